//! Stories in ink.

use std::collections::BTreeSet;

use downstage::ReportKind;
use downstage::stage::prelude::*;

use crate::rig::{Folder, Game, problems};

const CAST: &str = "actor Ada at 1 1\nactor Wren player at 1 2 facing north\n";

fn story(ink: &str) -> Game {
    Game::of(&[("a.ink", ink), ("cast.scene", CAST)])
}

#[test]
fn lines_choices_and_statements_take_the_same_time_at_any_frame_rate_and_when_skipped() {
    let ink = "ada: Hi: you.\nNote: no actor.\n>>> walkto Ada 5 1\nWell?\n\
               * Go[.] on.\n* [Stay.]\n  Ada: Good.\n- End.";
    let expected = [
        "0.00 Ada> Hi: you.",
        "1.40 Note: no actor.",
        "4.15 Well?",
        "5.40 [Go.][Stay.]",
        "6.40 Ada> Good.",
        "7.65 End.",
    ];
    for frames in [1, 70, 1440, 0] {
        let mut game = story(ink);
        game.stage().queue_answers([1]);
        for _ in 0..frames {
            game.tick(10.0 / f64::from(frames));
        }
        let rest = game.director.spawn(wait(10.0));
        game.director.skip(&mut game.world, &rest, |_, _| ());
        assert_eq!((game.said(), game.reports()), (expected.map(String::from).into(), vec![]));
    }
}

#[test]
fn tags_reach_the_box() {
    let mut game = story("# first\nHi # mood: glad\n* [Yes # kind]\n* [No]\n- -> END");
    assert_eq!(game.tick(0.5).dialogue().tags, ["first", "mood: glad"]);
    assert_eq!(game.tick(5.0).dialogue().option_tags, [vec!["kind"], vec![]]);
}

#[test]
fn variables_are_shared_both_ways_and_choices_see_what_a_statement_set() {
    let ink = "VAR gold = 7\nVAR share = 1.0\nVAR name = \"\"\nLIST mood = (calm), cross\n\
               === talk ===\n{gold / 2} {share / 2} {name}\n~ gold = gold + 1\n~ mood = cross\n\
               >>> set gold = gold * 10\n* {gold == 100} [Rich]\n* {gold != 100} [Poor]\n- -> DONE";
    let scene = "narrate \"{gold} {mood}\"\nadd gold 2\nset share 3\nset name \"Jo\"\ncall talk\n\
                 narrate \"{gold} {mood}\"";
    let mut game = Game::of(&[("a.ink", ink), ("a.scene", scene)]);
    game.stage().queue_answers([0]);
    assert_eq!(game.tick(30.0).texts(), ["7 calm", "4 1.5 Jo", "[Rich]", "100 cross"]);
    assert_eq!(game.stage().vars().count(), 4);
}

#[test]
fn a_knot_answers_a_handler_with_arguments_and_remembers_across_worlds() {
    let ink =
        "=== greet(word, count) ===\n>>> give self coin {count}\nAda: {word} {once|again}\n-> DONE";
    let scene = format!("{CAST}on talk Ada greet \"Hello\" 2\nscript main");
    let (book, problems) =
        Folder::with(&[("a.ink", ink), ("a.scene", &scene)]).load(&["a.ink", "a.scene"]);
    assert_eq!(problems, [""; 0]);
    let mut game = Game::of_book(&book);
    for expected in ["Ada> Hello once", "Ada> Hello again"] {
        game.tick(0.1).stage().press(Button::Confirm);
        assert!(game.tick(0.1).stage().is_input_locked());
        assert_eq!(game.tick(5.0).texts(), [expected]);
        let coins =
            game.director.run(&mut game.world, async { actor("Wren").unwrap().count("coin") });
        assert_eq!(coins, Ok(2));
        game.director.leave_world(&mut game.world);
        game.world.clear();
        game.director.spawn(book.script("main"));
    }
}

#[test]
fn two_scripts_share_a_story_and_one_can_be_paused_or_cancelled() {
    let ink = "VAR log = \"\"\n=== count(name) ===\n>>> lock\n- (top)\n>>> wait 1s\n\
               ~ log = log + name\n-> top";
    let (book, _) = Folder::with(&[("a.ink", ink)]).load(&["a.ink"]);
    let mut game = Game::new();
    let [a, b] =
        ["a", "b"].map(|name| game.director.spawn(book.script_with("count", vec![name.into()])));
    game.tick(2.5);
    a.pause();
    game.tick(1.0);
    b.cancel();
    a.resume();
    game.tick(1.0);
    a.cancel();
    assert_eq!(game.tick(5.0).stage().var("log").to_string(), "ababba");
    assert!(!game.stage().is_input_locked() && game.reports().is_empty());
}

#[test]
fn random_numbers_follow_the_seed() {
    let rolls = [1, 1, 2].map(|seed| {
        let mut game = story("{RANDOM(1, 1000000)} {~a|b|c|d}");
        game.stage().set_seed(seed);
        game.tick(1.0).texts()
    });
    assert!(rolls[0] == rolls[1] && rolls[0] != rolls[2], "{rolls:?}");
}

#[test]
fn load_errors_name_the_file_and_the_line_also_around_an_include() {
    let deep = format!("{}1{}", "{".repeat(65), "}".repeat(65));
    let long = format!("~ temp a = {}1", "1 + ".repeat(9999));
    let cases = [
        ("-> nowhere", "Divert target not found: '-> nowhere'"),
        ("{1:\n- 1: a\n- else: b\nx", "this `{` is not closed"),
        ("VAR größe = 1", "our ink compiler takes only A to Z, digits and `_` in a name"),
        ("* (a) [A] >>> wlakto 1", "there is no verb `wlakto`"),
        (">>> fadeout 1s \"#ffffff\"", "this text has no closing quote"),
        (">>> wlakto Ada 1 1", "there is no verb `wlakto`"),
        ("- (a) >>> walkto Bob 1 1 # tag", "there is no actor `Bob`"),
        (">>> wlakto Ada {1} 1", "there is no verb `wlakto`"),
        (">>> repeat 3", "`repeat` works only in a screenplay"),
        ("{missing(1)}", "there is no knot, function or label `missing` here"),
        ("gold {gold}", "this story has no variable `gold`"),
        (&deep, "ink may nest at most 64 deep"),
        (&long, "a line of ink may have at most 200 operators"),
    ];
    for (line, message) in cases {
        let top = "/* one\n two */ INCLUDE parts/b.ink\n";
        let files =
            [(format!("{top}{line}"), "x".to_owned()), (top.to_owned(), format!("x\n\n{line}"))];
        for ((a, b), name) in files.iter().zip(["a.ink", "parts/b.ink"]) {
            let folder = Folder::with(&[("a.ink", a), ("parts/b.ink", b), ("cast.scene", CAST)]);
            assert_eq!(folder.load(&["a.ink", "cast.scene"]).1, [format!("{name}:3 {message}")]);
        }
    }
}

#[test]
fn a_fault_names_its_line_and_the_story_can_be_played_again() {
    let cases = [
        ("~ zero = 1 / zero", ReportKind::Failed, "division by zero"),
        (
            ">>> walkto {\"Bob\"} 1 1",
            ReportKind::Failed,
            "there is no actor `Bob`, in `walkto Bob 1 1`",
        ),
        ("Last.", ReportKind::Failed, "ran out of content. Do you need a '-> DONE' or '-> END'?"),
        ("-> top", ReportKind::Runaway, ""),
    ];
    for (line, kind, message) in cases {
        let ink = format!(
            "VAR zero = 0\n=== bad ===\nFirst.\n- (top)\n{line}\n=== good ===\nFine.\n-> DONE"
        );
        let (book, _) = Folder::with(&[("a.ink", &ink)]).load(&["a.ink"]);
        let mut game = Game::new();
        game.stage().set_auto_play(true);
        game.director.spawn(book.script("bad"));
        assert_eq!(game.tick(9.0).texts()[0], "First.");
        let reports = game.director.reports();
        assert_eq!((reports.len(), reports[0].kind, reports[0].line), (1, kind, 5), "{reports:?}");
        assert!(reports[0].message.ends_with(message) && reports[0].file == "a.ink", "{reports:?}");
        game.director.spawn(book.script("good"));
        assert_eq!(game.tick(9.0).texts(), ["Fine."]);
    }
}

#[test]
fn a_compiled_story_plays_and_is_checked() {
    let json = |verb: &str| {
        let root =
            format!(r#"[["^>>> {verb} Ada 5 1","\n","^Ada: Hi.","\n","done",null],"done",null]"#);
        format!("\u{feff}{{\"inkVersion\":21,\"root\":{root},\"listDefs\":{{}}}}")
    };
    let mut game = Game::of(&[("a.ink.json", &json("walkto")), ("cast.scene", CAST)]);
    assert_eq!(game.tick(9.0).said(), ["1.00 Ada> Hi."]);
    assert_eq!(
        problems(&[("a.ink.json", &json("wlakto"))]),
        ["a.ink.json:1 there is no verb `wlakto`"]
    );
    for damaged in ["", "{}", "{\n\"root\": [", &"[".repeat(9999)] {
        let found = problems(&[("a.ink.json", damaged)]);
        assert!(found.len() == 1 && found[0].contains("compiled story"), "{found:?}");
    }
}

#[test]
fn a_story_is_translated_by_file_and_one_with_no_translation_is_named() {
    let files = [("a.ink", "Hello."), ("a.de.ink", "Hallo."), ("de_AT.po", ""), ("fr.po", "")];
    let folder = Folder::with(&files);
    let (book, problems) = folder.load(&["a.ink", "de_AT.po"]);
    assert_eq!((Game::of_book(&book).tick(1.0).texts(), problems), (vec!["Hallo.".into()], vec![]));
    let (book, problems) = folder.load(&["a.ink", "fr.po"]);
    assert_eq!(Game::of_book(&book).tick(1.0).texts(), ["Hello."]);
    assert_eq!(problems, ["a.ink:1 the story a.ink has no translation, so it is shown as it is"]);
}

#[test]
fn a_knot_gives_way_to_another_script_and_may_have_any_name() {
    let ink = "-> main\n=== main ===\n-> a\n=== a ===\nInk.\n-> DONE";
    assert_eq!(Game::of(&[("a.ink", ink)]).tick(1.0).texts(), ["Ink."]);
    let found = problems(&[("a.ink", ink), ("b.scene", "script a")]);
    assert_eq!(found, ["a.ink:4 there is another script `a`, which wins"]);
}

#[test]
fn a_knot_may_have_many_choices_in_a_row_up_to_a_stated_limit() {
    let block = "* [a]\n* [b]\n- x\n";
    let mut game = story(&block.repeat(80));
    game.stage().queue_answers([1; 80]);
    assert_eq!(game.tick(999.0).texts().len(), 160);
    let message = "a stitch may have at most 250 lines that start with `-`; begin another";
    assert_eq!(problems(&[("a.ink", &block.repeat(9999))]), [format!("a.ink:753 {message}")]);
}

#[test]
fn a_value_is_never_a_statement_and_stays_text_inside_one() {
    let ink = "VAR name = \"\"\n{name}\n>>> narrate \"{name}!\"\n>>> narrate \"{true:A|B}\\# \\{1 + 1\\}\"";
    let name = r#">>> set "x" {1} \"#;
    let (book, _) = Folder::with(&[("a.ink", ink)]).load(&["a.ink"]);
    let mut game = Game::new();
    game.stage().set_auto_play(true);
    game.director.spawn(async move {
        book.set_up();
        set_var("name", name);
        book.script("main").await
    });
    assert_eq!(game.tick(9.0).texts(), [name, &format!("{name}!"), "A# 2"]);
}

#[test]
fn included_files_are_translated_too_and_a_translation_keeps_its_names() {
    let files = [
        ("a.ink", "INCLUDE b.ink\nINCLUDE c.ink\nINCLUDE d.ink\nVAR gold = 1"),
        ("a.de.ink", "INCLUDE b.ink\nINCLUDE c.ink\nINCLUDE d.ink\nVAR geld = 1"),
        ("b.ink", "One."),
        ("b.de.ink", "Eins."),
        ("c.ink", "Two."),
        ("d.ink", "VAR silver = 2"),
        ("de.po", ""),
    ];
    let (book, problems) = Folder::with(&files).load(&["a.ink", "de.po"]);
    assert_eq!(Game::of_book(&book).tick(9.0).texts(), ["Eins.", "Two."]);
    let expected = [
        "c.ink:1 the story c.ink has no translation, so it is shown as it is",
        "a.de.ink:1 this translation has no `gold`",
    ];
    assert_eq!(
        problems.iter().collect::<BTreeSet<_>>(),
        expected.map(String::from).iter().collect()
    );
}

#[test]
fn a_line_whose_id_has_no_clip_is_listed() {
    let found = problems(&[("a.ink", "Hi.\nHo. # id: ho"), ("a.scene", "voices \".\"")]);
    assert_eq!(found, ["a.ink:2 there is no voice clip for `ho`"]);
}
