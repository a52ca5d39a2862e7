//! Parameters, loops, `once` and `include`.

use std::path::{Path, PathBuf};

use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;

use crate::reading::*;

#[test]
fn parameters_are_local_to_each_call_and_all_else_is_global() {
    assert_plays(
        "script main | set n 9 | call count 2 | mark n depth | script count n | if n > 0 | \
         call count (n - 1) | end | add n 10 | add depth 1 | mark n \"{n}\"",
        "set n 9@0, call count 2@0, call count 1@0, call count 0@0, add n 10@0, add depth 1@0, \
         10 10@0, add n 10@0, add depth 1@0, 11 11@0, add n 10@0, add depth 1@0, 12 12@0, 9 3@0",
    );
}

#[test]
fn a_bare_word_passes_an_actor_if_there_is_one_and_a_parameter_stands_for_any_name() {
    assert_plays(
        "map loft | row \"..\" | end | actor Ada at 0 0 | actor Bo at 1 0 | script main | set Ada 5 | \
         set prize \"gem\" | start all Ada prize \"loft\" \"west\" 1s | call turn Ada Bo | \
         script all who item place way time | wait time | give who item | changemap place | \
         call turn who way | if who == Ada and who has item and who != Bo | mark \"{who}\" | end | \
         timedscript \"Take(who, item)\" 1s | script turn who to | face who to",
        "set Ada 5@0, set prize gem@0, start all Ada gem loft west 1s@0, call turn Ada Bo@0, \
         face Ada Bo@0, give Ada gem@1, changemap loft@1, call turn Ada west@1, face Ada west@1, \
         Ada@1, timedscript Take(who, item) 1@1, take Ada gem@2",
    );
}

#[test]
fn an_argument_of_the_wrong_kind_is_a_fault_that_names_the_parameter() {
    let mut reading = Reading::new("script main | call a 3 | script a who | hide who");
    let reports = reading.tick(0.0).reports();
    assert!(reports.len() == 1 && reports[0].contains("(a.scene:4)"), "{reports:?}");
    assert!(reports[0].ends_with("expected an actor, but `who` is the number 3"), "{reports:?}");
}

#[test]
fn chests_share_one_script_through_their_on_lines() {
    let mut game = Reading::new(
        "actor Wren player at 1 0 facing west | actor Left at 0 0 | actor Right at 2 0 | \
         on talk Left loot Left \"coin\" (2 + 1) if not done | on talk Right loot Right \"key\" 1 | \
         script main | script turn | face Wren east | script loot chest what n | give self what n | \
         hide chest",
    );
    assert_eq!(game.tick(0.1).tap(Button::Confirm).deeds(), "give Wren coin 3, hide Left");
    game.play("turn").tick(0.1).deeds();
    assert_eq!(game.tap(Button::Confirm).deeds(), "give Wren key 1, hide Right");
}

#[test]
fn rust_passes_arguments_and_an_actor_from_a_world_that_is_left_is_gone() {
    let mut reading =
        Reading::of_files(&[("a.scene", "script pay who n | wait 1s | give who coin n")]);
    let pay = |reading: &mut Reading, arguments| {
        reading.director.spawn(reading.book.script_with("pay", arguments));
        reading.tick(0.5);
    };
    let hero = reading.world.spawn((Items::default(),));
    pay(&mut reading, vec![hero.into(), 3.into()]);
    assert_eq!(reading.tick(1.0).world.get::<&Items>(hero).unwrap().count("coin"), 3);

    pay(&mut reading, vec![hero.into(), 3.into()]);
    reading.change_world();
    let stranger = reading.world.spawn((Items::default(),));
    assert_eq!(reading.tick(1.0).world.get::<&Items>(stranger).unwrap().count("coin"), 0);
    assert!(reading.reports()[0].ends_with("the actor that was passed is not on the stage"));

    pay(&mut reading, vec![]);
    let message = "the script `pay` takes 2 arguments (`who`, `n`), and is given 0";
    let reports = reading.reports();
    assert!(reports[0].contains(message), "{reports:?}");
    assert_eq!(reading.book.check("pay"), Err(message.to_owned()));
}

#[test]
fn break_and_continue_belong_to_the_innermost_loop_through_any_other_block() {
    let mut reading = Reading::new(
        "while n < 9 | add n 1 | repeat 3 | add m 1 | if m % 2 == 0 | continue | end | together | \
         wait 1s | if m > 4 | break | end | end | mark n m | end | if n == 2 | break | end | end while",
    );
    let log = reading.tick(9.0).log();
    let marks: Vec<_> = log.split(", ").filter(|entry| !entry.starts_with("add")).collect();
    assert_eq!((marks, reading.stage().var("m").number()), (vec!["1 1@1", "1 3@2"], 5.0));
    assert_eq!(reading.stage().var("n").number(), 2.0);
}

#[test]
fn an_endless_while_is_a_runaway() {
    let mut reading = Reading::new("while true | continue | end");
    assert_eq!(reading.tick(0.0).director.reports()[0].kind, downstage::ReportKind::Runaway);
}

#[test]
fn a_once_is_remembered_through_reloads_and_worlds_and_is_no_variable() {
    let lines = "once | mark 1 | else | mark 2 | end | once | mark 1 | end | choice | \
        option \"a\" once if true | mark 3 | option \"b\" once | mark 4 | end";
    let mut reading = Reading::new(lines);
    reading.stage().queue_answers([0, 0]);
    assert_eq!(reading.tick(9.0).deeds(), "1, 1, 3");
    reading.change_world();
    reading.start(&format!("once | mark 0 | end | {lines}"));
    assert_eq!(reading.tick(9.0).deeds(), "0, 2, 4");
    assert_eq!(reading.play("main").tick(9.0).deeds(), "2");
    assert_eq!((reading.stage().vars().count(), reading.director.is_empty()), (0, true));
}

#[test]
fn a_games_own_verbs_win_over_the_new_words() {
    let mut verbs = Verbs::new();
    for word in ["while", "once", "break", "continue", "assert", "include"] {
        verbs.add(word, |_: f32| ());
    }
    let mut game = Reading::with(Playbook::new(verbs));
    game.start("include 0 | while 1 | once 2 | break 3 | continue 4 | assert 0");
    assert_eq!(game.tick(0.0).deeds(), "include 0, while 1, once 2, break 3, continue 4, assert 0");
}

#[test]
fn mistakes_are_named_with_their_places() {
    let cases = [
        ("break", "1:1 this `break` is in no `loop`, `while` or `repeat`"),
        ("script a | call b 1 | script b", "2:6 the script `b` takes no arguments, and is given 1"),
        (
            "script a | start b | script b n",
            "2:7 the script `b` takes 1 argument (`n`), and is given 0",
        ),
        (
            "on press up b | script b n",
            "1:13 the script `b` takes 1 argument (`n`), and is given 0",
        ),
        ("script a n N", "1:12 `N` is a parameter already"),
        ("script a 3", "1:10 `3` cannot be the name of a parameter"),
        ("script a | spawn b | pilot b c | script c n", "4:8 a pilot cannot have parameters"),
        ("script a | include \"b.scene\"", "2:1 `include` is a declaration"),
    ];
    for (lines, expected) in cases {
        assert_eq!(diagnose(source("a.scene", lines)), [expected], "{lines}");
    }
}

fn folder_of(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("include").join(name);
    for (path, lines) in files {
        let path = folder.join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, lines.replace(" | ", "\r\n")).unwrap();
    }
    folder
}

#[test]
fn a_file_is_included_once_from_beside_its_includer_and_its_scripts_come_later() {
    let folder = folder_of(
        "once",
        &[
            (
                "game.scene",
                "include \"parts/a.scene\" | include \"./parts\\b.scene\" | script go | call b",
            ),
            (
                "parts/a.scene",
                "include \"b.scene\" | include \"../game.scene\" | include \"w.xml\" | script a",
            ),
            ("parts/b.scene", "include \"a.scene\" | script b | open gate"),
            (
                "parts/w.xml",
                "<Door Id='gate'><ClosedCollisionArea x='0' y='0' w='1' h='1'/></Door>",
            ),
        ],
    );
    for named in [&["game.scene"][..], &["game.scene", "parts/../parts/a.scene"]] {
        let book = Playbook::new(verbs());
        for _reload in 0..2 {
            assert_eq!(
                book.load(named.iter().map(|name| Source::file(folder.join(name)))),
                Ok(vec![])
            );
            assert_eq!(book.scripts(), ["go", "a", "b"]);
        }
    }
}

#[test]
fn an_included_file_follows_its_includer_and_one_in_memory_wins_over_the_disk() {
    let folder = folder_of("follows", &[("b.scene", "script disk")]);
    let [game, part] = ["game.scene", "b.scene"].map(|name| folder.join(name));
    let including = || Source::new(&game, "include \"b.scene\"\nscript go");
    let book = Playbook::new(verbs());
    book.load([including()]).unwrap();
    assert!(book.scripts() == ["go", "disk"] && book.paths().contains(&part));
    book.load([including(), Source::new(&part, "script memory")]).unwrap();
    assert_eq!(book.scripts(), ["go", "memory"]);
    book.load([Source::new(&game, "script go")]).unwrap();
    assert_eq!(book.scripts(), ["go"]);
    book.load([including()]).unwrap();
    assert!(book.unload(&game) && book.scripts().is_empty());

    let found = diagnose(Source::new(&game, "include \"none.scene\"\ncall elsewhere"));
    assert!(found.len() == 1 && found[0].starts_with("1:9 cannot include "), "{found:?}");
}

#[test]
fn a_hud_a_field_and_a_shown_name_work_with_parameters() {
    let mut game = Reading::new(
        "script main | spawn Ada 0 0 | rename Ada \"Lady A\" | call purse Ada \"Bo\" | give Ada coin 2 | \
         script purse who other | input other \"Who?\" | hud line top \"{who} owes {other} {count(who, coin)}\"",
    );
    game.stage().set_auto_play(false);
    game.tick(1.0).stage().type_text("Cy");
    game.tap(Button::Confirm);
    let texts: Vec<_> = game.view().huds().iter().map(|hud| hud.text.to_string()).collect();
    assert_eq!((texts, game.stage().vars().count()), (vec!["Lady A owes Cy 2".to_owned()], 0));
}

#[test]
fn input_takes_only_a_number_for_a_variable_that_holds_one() {
    let mut reading =
        Reading::new(r#"set a 1 | set b 1 | input a "?" | input b "?" | input c "?""#);
    for typed in ["12.5", "many", "7"] {
        reading.tick(0.1);
        reading.stage().type_text(typed);
        reading.stage().press(Button::Confirm);
    }
    reading.tick(0.1);
    let values = ["a", "b", "c"].map(|name| reading.stage().var(name));
    assert_eq!(values, [12.5.into(), 1.into(), "7".into()]);
}
