//! Warnings of lines that load, and would then fail in silence.

use downstage::data::{Playbook, Thing};

use crate::reading::*;

/// Each diagnostic as `line:column message; help`.
fn advice(book: &Playbook, lines: &str) -> Vec<String> {
    let found = book.load([source("a.scene", lines)]).unwrap_or_else(|error| error.diagnostics);
    let brief = |it: downstage::data::Diagnostic| {
        format!("{}:{} {}; {}", it.line, it.column, it.message, it.help.unwrap())
    };
    found.into_iter().map(brief).collect()
}

#[test]
fn each_mistake_has_a_place_and_a_suggestion() {
    let quotes = "a bare word here is a variable; text goes in double quotes";
    let cases = [
        ("set mood happy", "1:10 no script sets the variable `happy`", quotes),
        ("set mood 1 | if mood == sad | end", "2:12 no script sets the variable `sad`", quotes),
        ("if met_elder | end", "1:4 no script sets the variable `met_elder`", "give it a value"),
        (
            "set gold 1 | mark \"é {glod + 1}\"",
            "2:10 no script sets the variable `glod`",
            "`gold`?",
        ),
        (
            "set gold 1 | set n = gold-1",
            "2:9 no script sets the variable `gold-1`",
            "a space on each",
        ),
        ("mark \"{1 +}\"", "1:8 `1 +` is no expression and no variable", "write `\\{`"),
        (
            "spawn a | give a herb | if a has hreb | end",
            "3:10 nothing gives the item `hreb`",
            "`herb`?",
        ),
        ("spawn a | take a key", "2:8 nothing gives the item `key`", "`give` it somewhere"),
        ("fadeout 1s #ffffff", "1:12 this colour is read as a comment", "`\"#ffffff\"`"),
        ("spawn a | tint a #f80", "2:1 `tint` needs more", "`\"#ff8800\"`"),
        ("caption \"One\" 3", "1:15 a bare duration counts frames, so this is 3 frames", "`3s`"),
        ("wait 2", "1:6 a bare duration counts frames", "`2s` for seconds, or `33ms`"),
        ("loop | wait 0.5 | end", "2:6 a bare duration counts frames", "`0.5s`"),
        ("stop | mark 1 | mark 2", "2:1 nothing can reach this line", "`stop`"),
        ("while true | wait 1s | end | mark 1", "4:1 nothing can reach", "`break`"),
        ("loop | choice | option \"a\" | break | end | mark 1 | end", "6:1 nothing can reach", ""),
        ("goto a | if 1 | mark 1 | end | a: mark 2", "2:1 nothing can reach", ""),
    ];
    for (lines, start, help) in cases {
        let found = advice(&Playbook::new(verbs()), lines);
        let is_right = found.len() == 1 && found[0].starts_with(start) && found[0].contains(help);
        assert!(is_right, "{lines}: {found:?}");
    }
}

#[test]
fn sound_lines_give_no_warning() {
    let cases = [
        "set \"a + b\" 1 | set \"my name\" 2 | mark \"{a + b} {my name} {lights}\"",
        "fadeout 1s red #ffffff | fadeout # decade | wait 30 | wait 0",
        "loop | wait 1 | choice | option \"a\" once | break | end | mark 1 | end | mark 2",
        "first | loop | wait 1 | end | wait 1s | end | mark 1",
        "script a | spawn b | pilot b c late | script c | stop | late: wait 2",
        "script a | spawn b | call c \"key\" | take b key | script c what | give b what",
        "item bun at 1 1 | spawn b | if b has bun | end",
    ];
    for lines in cases {
        assert_eq!(advice(&Playbook::new(verbs()), lines), [""; 0], "{lines}");
    }
}

#[test]
fn a_game_declares_the_variables_and_items_that_its_code_sets() {
    let book = Playbook::new(verbs());
    let lines = "spawn a | if score > 9 and a has sword | end";
    assert_eq!(advice(&book, lines).len(), 2);
    book.declare(Thing::Variable, "Score").declare(Thing::Item, "sword");
    assert_eq!(advice(&book, lines), [""; 0]);
}

#[test]
fn a_mistyped_flag_or_actor_is_answered_with_the_one_that_was_meant() {
    let scene = "actor Baker \n script main \n setflag Baker angry \n if Baker is angyr or Baker is up \n\
                 call greet Bakr \n end \n script greet who";
    let book = downstage::data::Playbook::new(downstage::data::Verbs::new());
    let warnings = book.load([downstage::data::Source::new("a.scene", scene)]).unwrap();
    let helps: Vec<_> = warnings.iter().map(|it| (it.line, it.help.as_deref().unwrap())).collect();
    assert_eq!(helps, [(4, "did you mean `angry`?"), (5, "did you mean `Baker`?")]);
}
