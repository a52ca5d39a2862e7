//! Tags in square brackets.

use downstage::stage::prelude::*;

use crate::rig::{Game, problems, translation};

fn scene(lines: &str) -> Game {
    Game::of(&[("a.scene", &format!("markup on\n{lines}"))])
}

#[test]
fn brackets_are_text_unless_their_own_file_opts_in_and_always_in_a_value() {
    let plain = "script plain\nnarrate \"[b]a[[\"";
    let marked =
        "markup on\nscript main\nset v \"[b]\"\nnarrate \"[i]{v}[/i][[x]\"\nnarrate v\ncall plain";
    let texts = Game::of(&[("a.scene", marked), ("b.scene", plain)]).tick(9.0).texts();
    assert_eq!(texts, ["[b][x]", "[b]", "[b]a[["]);
}

#[test]
fn spans_nest_and_carry_over_from_line_to_line() {
    let mut game = scene("narrate \"a [b]b  [color #ff0000]c d[/color][/b] [I]é[/I]\"");
    game.stage().set_text_layout(5.0, 3, |text| text.chars().count() as f32);
    assert_eq!(game.tick(1.0).dialogue().lines, ["a b c", "d é"]);
    let mut spans = Vec::new();
    for line in game.view().styled_dialogue().unwrap().lines {
        for span in line.spans {
            let is_red = span.color == Some(Color::hex(0xff0000));
            let marks = [(span.bold, "b"), (span.italic, "i"), (is_red, "r")];
            let marks: String = marks.iter().filter(|(is_on, _)| *is_on).map(|it| it.1).collect();
            spans.push(format!("{}:{marks}", &line.text[span.range]));
        }
    }
    assert_eq!(spans, ["a :", "b :b", "c:br", "d:br", " :", "é:i"]);
}

#[test]
fn a_pause_holds_after_its_character_and_a_speed_scales_the_typing() {
    let mut game =
        scene("narrate \"e\u{301}q\u{323}\u{307}[pause 1s]c[speed 0.5]de[/speed]f[pause 500ms]\"");
    let mut seen = Vec::new();
    for step in 1..=80 {
        let dialogue = game.tick(0.025).dialogue();
        let now = (dialogue.lines.concat(), dialogue.complete);
        if seen.last().is_none_or(|(_, before)| *before != now) {
            seen.push((step * 25, now));
        }
    }
    let seen: Vec<_> =
        seen.iter().map(|(ms, (text, done))| format!("{ms} {text} {done}")).collect();
    let expected = [
        "25 é false",
        "50 éq\u{323}\u{307} false",
        "1075 éq\u{323}\u{307}c false",
        "1125 éq\u{323}\u{307}cd false",
        "1175 éq\u{323}\u{307}cde false",
        "1200 éq\u{323}\u{307}cdef false",
        "1700 éq\u{323}\u{307}cdef true",
    ];
    assert_eq!(seen, expected);
}

#[test]
fn a_pause_adds_its_time_at_any_frame_rate_on_any_page_and_when_skipped() {
    let lines = "narrate \"aaaa[pause 2s] bbbb [pause 1s]cccc\"\nnarrate \"End\"";
    for (width, frames) in [(40.0, 1), (4.0, 1), (4.0, 70), (9.0, 1440), (4.0, 0)] {
        let mut game = scene(lines);
        game.stage().set_text_layout(width, 1, |text| text.len() as f32);
        for _ in 0..frames {
            game.tick(10.0 / f64::from(frames));
        }
        let rest = game.director.spawn(wait(10.0));
        game.director.skip(&mut game.world, &rest, |_, _| ());
        assert_eq!(game.said(), ["0.00 aaaa bbbb cccc", "4.70 End"], "{width} {frames}");
    }
}

#[test]
fn a_press_ends_a_pause() {
    let mut game = scene("narrate \"a[pause 9s]b\"");
    game.tick(0.5).stage().press(Button::Confirm);
    assert_eq!(game.tick(0.0).dialogue().lines, ["ab"]);
}

#[test]
fn plurals_follow_the_language_that_the_text_is_in() {
    let text = "[plural n|one:{n} one|other:other]";
    let all = "[plural n|zero:z|one:o|two:t|few:f|many:m|other:x]";
    let mut game = Game::new();
    game.stage().set_markup(true);
    let mut forms = |language: &str, texts: &[(&str, &str)]| {
        game.stage().set_translation(translation(language, texts));
        let form = |count: f64| {
            game.stage().set_var("n", count);
            game.stage().translate(text)
        };
        [0.0, 1.0, 2.0, 5.0, 11.0, 21.0, 1.5].map(form).join(",")
    };
    assert_eq!(forms("ru", &[(text, all)]), "m,o,f,m,m,o,x");
    assert_eq!(forms("ar", &[(text, all)]), "z,o,t,f,m,m,x");
    assert_eq!(forms("pt_BR", &[(text, all)]), "o,o,x,x,x,x,o");
    assert_eq!(forms("pt-PT", &[(text, all)]), "x,o,x,x,x,x,x");
    assert_eq!(forms("ja", &[(text, all)]), "x,x,x,x,x,x,x");
    assert_eq!(forms("ja", &[]), "other,1 one,other,other,other,other,other");
}

#[test]
fn a_plural_counts_a_parameter_or_an_expression_in_the_declared_language() {
    let lines = "language pl\nscript main\ncall s 3\nscript s n\n\
                 narrate \"[plural n|few:[b]f[/b]|other:x] [plural n + 2|many:m|other:x]\"";
    assert_eq!(scene(lines).tick(1.0).texts(), ["f m"]);
}

#[test]
fn bad_markup_is_a_load_error_that_names_the_cause() {
    let deep = "[b]".repeat(65);
    let cases = [
        ("[b]a", "`[b]` has no `[/b]`"),
        ("a[/i]", "this `[/i]` closes nothing"),
        ("[b][i]a[/b][/i]", "`[i]` must be closed before `[/b]`"),
        ("[sighs]", "there is no tag `[sighs]`"),
        ("a [b", "a `[` has no `]`"),
        ("[color {c}]a[/color]", "a `[` has no `]`"),
        ("[color mauve]a[/color]", "`[color mauve]` needs a colour"),
        ("[speed 0]a[/speed]", "`[speed 0]` needs a number above 0"),
        ("[pause 30]", "`[pause 30]` needs a time"),
        ("[plural n|one:a]", "a plural needs the form `other`"),
        ("[plural n|lots:a|other:b]", "there is no plural form `lots`"),
        ("[plural n|other:b", "a `[plural` has no closing `]`"),
        (&deep, "markup may nest at most 64 deep"),
    ];
    for (text, cause) in cases {
        let found = problems(&[("a.scene", &format!("markup on\nnarrate \"{text}\""))]);
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("a.scene:2 {cause}")),
            "{found:?}"
        );
    }
}

#[test]
fn bad_markup_from_rust_warns_and_shows_as_it_is_written() {
    let mut game = Game::new();
    game.stage().set_markup(true);
    game.director.spawn(say("[b]{n}"));
    assert_eq!(game.tick(1.0).texts(), ["[b]0"]);
    let reports = game.reports();
    assert!(reports.len() == 1 && reports[0].contains("`[b]` has no `[/b]`"), "{reports:?}");
    assert!(reports[0].contains("markup.rs"), "{reports:?}");
}
