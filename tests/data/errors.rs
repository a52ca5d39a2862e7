//! What is wrong is found at load, and named with its place.

use downstage::data::{Playbook, Source};

use crate::reading::*;

#[test]
fn each_mistake_has_one_message_at_its_place() {
    let cases = [
        ("wiat 1", "1:1 there is no verb `wiat` (did you mean `wait`?)"),
        ("spawn smith | face smiht west", "2:6 there is no actor `smiht` (did you mean `smith`?)"),
        ("actor a | moveto bob 1 1", "2:8 there is no actor `bob`"),
        ("script main | call mian", "2:6 there is no script `mian` (did you mean `main`?)"),
        ("top: | goto tpo", "2:6 this script has no label `tpo` (did you mean `top`?)"),
        ("wait 0,5", "1:7 the comma makes `0,5` two values, which is too many here"),
        ("wait 0,5s", "1:7 the comma makes `0,5s` two values, which is too many here"),
        ("if x > 0,5 | end", "1:9 the comma makes `0,5` two values, which is too many here"),
        ("wait 5sec", "1:6 expected a duration such as `30`, `0.5s` or `200ms`, found `5sec`"),
        ("moveto é 1 \"2\"", "1:12 expected a number, found the text `2`"),
        ("moveto a 1", "1:1 `moveto` needs more: a number is missing"),
        ("repeat 1.5 | end", "1:8 expected a whole number from 0 up, found `1.5`"),
        ("narrate \"hi", "1:9 this text has no closing quote"),
        ("narrate 'hi'", "1:9 text goes in double quotes, not single ones"),
        ("narrate \"{hi\"", "1:9 a `{` in this text has no variable and `}` after it"),
        ("narrate \"\\q\"", "1:9 `\\q` means nothing in text"),
        ("narrate hello", "1:9 no script sets the variable `hello`"),
        (
            "set gold 1 | if glod | end",
            "2:4 no script sets the variable `glod` (did you mean `gold`?)",
        ),
        ("loop | wait 1", "1:1 this `loop` has no `end`"),
        ("end", "1:1 this `end` closes nothing"),
        (
            "togehter | meanwhile wait 1 | end",
            "1:1 there is no verb `togehter` (did you mean `together`?)",
        ),
        ("do | else | end", "2:1 this `else` is not directly inside an `if`"),
        ("meanwhile wait 1", "1:1 `meanwhile` works only directly inside `together` or `first`"),
        ("first | end", "1:1 this `first` has no statement to wait for"),
        ("choice | wait 1 | end", "2:1 a `choice` starts with an `option`"),
        ("a: | A:", "2:1 this script already has a label `A`"),
        (
            "goto in | repeat 2 | in: | end",
            "1:6 cannot jump into a `repeat`, `together` or `first`",
        ),
        ("gotostep 1", "1:10 there is no step 1"),
        ("script a | script A", "2:8 there is already a script `A`"),
        ("wait 1 | script a", "1:1 this statement is in no script"),
        (
            "script a | spawn x | pilot x p | start p | script p",
            "4:7 `p` is a pilot, so it needs an actor",
        ),
        (
            "script a | spawn x | pilot x p up | script p",
            "3:11 `p` has no label `up` to start from",
        ),
        ("script a | gotoscript b | script b", "2:1 `gotoscript` works only in a pilot"),
        ("hide self", "1:6 `self` is an actor only in a pilot, or in a world's code"),
        ("script a | actor b", "2:1 `actor` is a declaration"),
        ("sound bell \"b.wav\" | sound bel", "2:7 there is no sound `bel` (did you mean `bell`?)"),
        ("actor a art b", "1:13 there is no art `b`"),
        ("actor a | actor A", "2:7 the actor `A` is declared twice"),
        ("map m | row \".\" | row \"x\" | end", "3:5 this map has no `key` for `x`"),
        ("map m | row \".\" | row \"..\" | end", "3:5 this row has 2 tiles, and the first has 1"),
    ];
    for (lines, expected) in cases {
        assert_eq!(diagnose(source("a.scene", lines)), [expected], "{lines}");
    }
}

#[test]
fn all_errors_come_at_once_with_their_source_lines() {
    let error = Playbook::new(verbs())
        .load([source("act/one.scene", "goto nowhere | \twiat 1")])
        .unwrap_err();
    let expected = "\
error: this script has no label `nowhere`
 --> act/one.scene:1:6
  |
1 | goto nowhere
  |      ^^^^^^^

error: there is no verb `wiat`
 --> act/one.scene:2:2
  |
2 |     wiat 1
  |     ^^^^
  |
  = help: did you mean `wait`?

could not load, because of 2 errors";
    assert_eq!(error.to_string(), expected);
}

#[test]
fn input_past_a_limit_is_refused() {
    let only = |text: String| diagnose(Source::new("a.scene", text));
    assert_eq!(only("do\n".repeat(64) + &"end\n".repeat(64)), [""; 0]);
    assert_eq!(only("do\n".repeat(99_999)), ["65:1 blocks may nest at most 64 deep"]);
    assert_eq!(
        only(format!("if {}x\nend", "(".repeat(900))),
        ["1:904 a condition may nest at most 64 deep"]
    );
    assert_eq!(
        only(format!("mark{}", " 1".repeat(20_000))),
        ["1:20004 a line may have at most 10000 words"]
    );
    assert_eq!(
        only(" ".repeat((64 << 20) + 1)),
        ["0:0 cannot read a.scene: it is larger than the limit of 64 MiB"]
    );
    let error =
        Playbook::new(verbs()).load([Source::new("a.scene", "x\n".repeat(5000))]).unwrap_err();
    assert!(error.to_string().ends_with("5000 errors, of which 1000 are shown"));
}

#[test]
fn reading_stops_once_errors_are_past_counting() {
    let attributes = format!("<Door {}/>", "a='' ".repeat(50_000));
    for (path, text) in [
        ("a.scene", "x\n".repeat(50_000)),
        ("a.scene", "art\n".repeat(50_000)),
        ("a.xml", "<a/>".repeat(50_000)),
        ("a.xml", attributes),
    ] {
        let error = Playbook::new(verbs()).load([Source::new(path, text)]).unwrap_err();
        assert!(
            error.to_string().ends_with("over 10000 errors, of which 1000 are shown"),
            "{path}"
        );
    }
}

#[test]
fn what_follows_too_many_errors_is_not_read() {
    // Each last line is a warning, if it is reached.
    for (path, wrong, last) in [
        ("a.scene", "x\n", "sound unheard"),
        ("a.scene", "art\n", "art unseen \"none.png\""),
        ("a.xml", "<a/>", "<Event Id='e' code='Sound(unheard)'/>"),
    ] {
        let warnings = [10, 50_000].map(|count| {
            let book = Playbook::new(verbs());
            book.read_media(|_| unreachable!(), |_| unreachable!());
            let error = book.load([Source::new(path, wrong.repeat(count) + last)]).unwrap_err();
            error.diagnostics.iter().filter(|found| !found.is_error).count()
        });
        assert_eq!(warnings, [1, 0], "{last}");
    }
}

#[test]
fn the_attributes_of_one_element_count_towards_the_limit() {
    assert_eq!(
        diagnose(Source::new("a.xml", format!("<Door {}/>", "a='' ".repeat(2_000_000)))),
        ["1:2 a file may have at most 2000000 elements and attributes"]
    );
}

#[test]
fn an_error_far_along_a_line_keeps_its_column_and_shows_only_what_is_near() {
    let error = Playbook::new(verbs())
        .load([Source::new("a.scene", format!("narrate \"{}\" x", "é".repeat(9000)))])
        .unwrap_err()
        .to_string();
    assert!(error.contains("a.scene:1:9012") && error.len() < 1000, "{error}");
}
