//! Conditions, loops, labels, choices, and statements side by side.

use crate::reading::*;

#[test]
fn durations_are_frames_seconds_or_milliseconds() {
    assert_plays(
        "set n 60 | wait 30 | mark 1 | wait 0.5S | mark 2 | wait 200ms | mark 3 | wait n | wait $1E | wait -5 | mark 4",
        "set n 60@0, 1@0.5, 2@1, 3@1.2, 4@2.7",
    );
}

#[test]
fn conditions_compare_and_combine() {
    let cases = [
        ("unset", false),
        ("not unset", true),
        ("unset == 0", true),
        ("unset = false", true),
        ("unset == \"\"", true),
        ("n == 0.3", true),
        ("n >= 0.3 and n <= 0.3", true),
        ("n < 0.3 or n > 0.3", false),
        ("n <> 1 and n != 2", true),
        ("word == \"b\"", true),
        ("word > \"a\"", true),
        ("word == 0", false),
        ("word != 0", true),
        ("word < 1", false),
        ("true or false and false", true),
        ("(true or false) and false", false),
        ("not n > 1", true),
        ("!(n>0)", false),
        ("hero has KEY", true),
        ("hero has map", false),
        ("not", false),
        ("not == 0 and and == or", true),
    ];
    for (condition, holds) in cases {
        let mut reading = Reading::new(&format!(
            "spawn hero | give hero key | set n 0.1 | add n 0.2 | set word \"b\" | if {condition} | mark true | else | mark false | end"
        ));
        assert!(reading.tick(0.0).log().ends_with(&format!(", {holds}@0")), "{condition}");
    }
}

#[test]
fn else_if_chains_and_repeats_nest() {
    assert_plays(
        "repeat 3 | add i 1 | if i == 1 | mark 1 | else if i == 2 | repeat i | mark 2 | end | else | repeat 0 | mark 0 | end | end if | end",
        "add i 1@0, 1@0, add i 1@0, 2@0, 2@0, add i 1@0",
    );
}

#[test]
fn together_ends_with_the_last_and_drops_what_is_meanwhile() {
    assert_plays(
        "together | meanwhile loop | wait 1s | mark 0 | end | do | wait 2s | mark 2 | end | wait 1s | meanwhile mark 1 | end | mark 3",
        "1@0, 0@1, 0@2, 2@2, 3@2",
    );
    assert_plays(
        "together | end | together | meanwhile wait 5s | end | together | mark 1 | meanwhile mark 2 | end",
        "1@0, 2@0",
    );
}

#[test]
fn first_ends_with_the_first_and_a_tie_goes_to_the_first_written() {
    assert_plays(
        "first | meanwhile wait 1 | do | wait 1s | mark 1 | end | do | wait 1s | mark 2 | end | wait 5s | end | mark 3",
        "1@1, 3@1",
    );
}

#[test]
fn goto_and_stop_leave_every_block_that_they_are_in() {
    assert_plays(
        "repeat 9 | together | do | wait 2s | mark 0 | end | first | do | wait 1s | goto out | end | end | end | end | mark 0 | out: mark 1 | together | wait 5s | stop | end | mark 0",
        "1@1",
    );
}

#[test]
fn no_word_is_reserved_as_a_name_or_label() {
    assert_plays(
        "script script | moveto end 1 1 | moveto self 2 1 | moveto west 1 2 | goto loop | mark 0 | loop: if: set else 4 | face end \"west\" | mark else | call 1 | script 1 | 10: mark 1",
        "moveto end 1 1@0, moveto self 2 1@0, moveto west 1 2@0, set else 4@0, face end west@0, 4@0, call 1@0, 1@0",
    );
}

#[test]
fn a_choice_counts_the_options_that_are_available_and_with_none_falls_through() {
    let mut reading = Reading::new(
        "choice | option \"a\" if false | mark 1 | option \"b\" | mark 2 | option \"c\" | mark 3 | end | choice \"?\" | option \"d\" if no | mark 4 | end | mark 5",
    );
    assert_eq!(reading.tick(1.0).view().dialogue().unwrap().options, ["b", "c"]);
    reading.stage().choose(0);
    assert_eq!(reading.tick(0.0).log(), "2@1, 5@1");
}

#[test]
fn text_has_escapes_and_variables_and_is_filled_in_once() {
    let mut reading = Reading::new(
        r##"set who "\{gold}" | set gold 2 | narrate "{who} \"#{ gold }\" \\\n\{{unset}}" # no text"##,
    );
    assert_eq!(reading.tick(1.0).view().dialogue().unwrap().lines, [r##"{gold} "#2" \"##, "{0}"]);
}

#[test]
fn a_loop_that_takes_no_time_is_a_runaway_and_a_long_straight_script_is_not() {
    for (lines, line) in [("mark 1 | loop | end", 3), ("x: goto x", 1), ("script a | call a", 2)] {
        let reports = Reading::new(lines).tick(1.0).reports();
        assert!(
            reports.len() == 1 && reports[0].contains(&format!("(a.scene:{line}) ran away")),
            "{reports:?}"
        );
    }
    let mut reading = Reading::new(&"add n 1 | ".repeat(120_000));
    assert_eq!(reading.tick(0.0).stage().var("n").number(), 120_000.0);
}
