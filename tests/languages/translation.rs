//! What is shown in another language, and changing the language in play.

use downstage::stage::prelude::*;
use downstage::stage::{Anchor, bark, hud};

use crate::rig::{Game, translation};

#[test]
fn a_missing_empty_fuzzy_or_obsolete_entry_falls_back_and_an_id_tells_texts_apart() {
    let scene = r#"actor Baker
        talk Baker "Right"
        talk Baker "Right" id way
        narrate "Empty"
        narrate "Fuzzy"
        narrate "Old"
        choice "Right" id way
        option "Right" id fair once if true
        option "Right"
        end"#;
    let po = r#"msgid "Baker"
        msgstr "Bäcker"
        msgid "Right"
        msgstr "Richtig"
        msgctxt "way"
        msgid "Right"
        msgstr "Rechts"
        msgid "Empty"
        msgstr ""
        #, no-wrap, fuzzy
        msgid "Fuzzy"
        msgstr "Wirr"
        #, fuzzy
        #~ msgid "Old"
        #~ msgstr "Alt"
        msgctxt "fair"
        msgid "Right"
        msgstr "Recht""#;
    let texts = Game::of(&[("a.scene", scene), ("de.po", po)]).tick(60.0).texts();
    let expected =
        ["Bäcker> Richtig", "Bäcker> Rechts", "Empty", "Fuzzy", "Old", "Rechts[Recht][Richtig]"];
    assert_eq!(texts, expected);
}

#[test]
fn values_are_filled_in_afterwards_and_only_text_that_is_passed_to_be_shown_is_translated() {
    let scene = r#"actor Ada name "The smith"
        script main
        set word "nail"
        narrate "{word}: \"{2 * 3}\" \{x}"
        call sell Ada "nail"
        script sell keeper ware
        give keeper ware
        talk keeper "{keeper} has {count(keeper, 'nail')} {ware}""#;
    let po = r#"msgid "{word}: \"{2 * 3}\" \\{x}"
        msgstr "\\{y} {2 * 3}, {word}"
        msgid "nail"
        msgstr "Nagel"
        msgid "The smith"
        msgstr "Die Schmiedin"
        msgid "{keeper} has {count(keeper, 'nail')} {ware}"
        msgstr "{count(keeper, 'nail')} {ware} hat {keeper}""#;
    let texts = Game::of(&[("a.scene", scene), ("de.po", po)]).tick(60.0).texts();
    assert_eq!(texts, ["{y} 6, nail", "Die Schmiedin> 1 Nagel hat Die Schmiedin"]);
}

#[test]
fn a_line_that_loaded_before_has_no_id_and_a_games_verb_wins_over_a_new_declaration() {
    let mut game = Game::of(&[("a.scene", "set id 2s\ncaption \"Dawn\" id\nnarrate id")]);
    assert_eq!(game.tick(9.0).said(), ["2.00 2s"]);

    let mut verbs = downstage::data::Verbs::new();
    for verb in ["font", "voices", "markup", "language"] {
        verbs.add(verb, |text: String| add_var(&text, 1));
    }
    let book = downstage::data::Playbook::new(verbs);
    let scene = "font \"n\"\nvoices \"n\"\nmarkup \"n\"\nlanguage \"n\"";
    book.load([downstage::data::Source::new("a.scene", scene)]).unwrap();
    assert_eq!(Game::of_book(&book).tick(0.0).stage().var("n").number(), 4.0);
}

#[test]
fn all_that_is_on_the_screen_follows_a_change_of_language_and_keeps_its_values() {
    let mut game = Game::new();
    let ada = game.world.spawn((Name::new("Smith"), Position::new(0.0, 0.0), Sprite::new("a")));
    game.world.spawn((Position::new(0.0, 9.0), Sprite::new("").text("Smith")));
    game.stage().set_var("n", 1);
    game.director.spawn(async move {
        ada.set_text("Cat {n}");
        bark(ada, "Cat {n}", 9.0);
        hud("h", Anchor::Top, "Cat {n}");
        join((caption("Cat {n}", 9.0), ada.ask("Cat {n}", ["Cat {n}"]))).await;
    });
    game.tick(1.0).stage().set_var("n", 2);
    game.stage()
        .set_translation(translation("de", &[("Cat {n}", "{n} Katze"), ("Smith", "Schmied")]));
    game.tick(0.1);

    let (view, dialogue) = (game.view(), game.dialogue());
    let signs: Vec<_> =
        view.figures().iter().map(|it| it.text.as_deref().unwrap().to_owned()).collect();
    assert_eq!(signs, ["1 Katze", "Schmied"]);
    assert_eq!((&*view.barks()[0].text, view.caption().unwrap().0), ("1 Katze", "1 Katze"));
    assert_eq!(view.huds()[0].text, "2 Katze");
    assert_eq!(dialogue.name.unwrap(), "Schmied");
    assert_eq!([dialogue.lines, dialogue.options], [["1 Katze"], ["1 Katze"]]);

    game.stage().set_translation(None);
    assert_eq!(game.dialogue().lines, ["Cat 1"]);
}

#[test]
fn a_line_starts_again_in_the_new_language_even_while_it_is_paused() {
    let mut game = Game::new();
    game.stage().set_text_layout(3.0, 1, |text| text.len() as f32);
    game.stage().set_auto_play(true);
    let script = game.director.spawn(async {
        say("one two").await;
        now().as_millis()
    });
    assert_eq!(game.tick(0.9).dialogue().lines, ["two"]);
    script.pause();
    game.tick(0.1).stage().set_translation(translation("fr", &[("one two", "un de tro")]));
    assert_eq!(game.tick(5.0).dialogue().lines, ["un"]);
    script.resume();
    let pages = [0.3, 0.3, 0.5].map(|secs| game.tick(secs).dialogue().lines.concat());
    assert_eq!(pages, ["un", "de", "tro"]);
    game.tick(1.0);
    // It was paused from 0.9 s to 6 s, and the new text takes 1.45 s.
    assert_eq!(script.take_result(), Some(Ok(7450)));
}

#[test]
fn an_open_menu_keeps_its_selection_and_its_time() {
    let mut game = Game::new();
    game.stage().set_text_layout(3.0, 1, |text| text.len() as f32);
    let question = game.director.spawn(ask("Go?", ["Yes", "No"]).time_limit(5.0));
    game.tick(2.0).stage().press(Button::Down);
    game.stage().set_translation(translation("de", &[("Go?", "Los nun"), ("No", "Nein")]));
    let dialogue = game.tick(0.0).dialogue();
    assert_eq!((dialogue.options, dialogue.selected), (vec!["Yes".into(), "Nein".into()], 1));
    assert!(question.is_running() && game.tick(3.0).view().dialogue().is_some());
    game.tick(0.1);
    assert_eq!(question.take_result(), Some(Ok(0)));
}

#[test]
fn a_translation_that_cannot_be_shown_falls_back() {
    let mut game = Game::new();
    let stage = game.stage();
    stage.set_markup(true);
    stage.set_translation(translation("de", &[("a {n}", "x {m}"), ("b", "[b]x"), ("c {n}", "x")]));
    assert_eq!(["a {n}", "b", "c {n}"].map(|text| stage.translate(text)), ["a 0", "b", "x"]);
}

#[test]
fn signs_and_the_code_of_worlds_are_translated() {
    let world = r#"<Level><Sign Text="Inn {x}"><Position x="0" y="0"/></Sign>
        <Event Id="e" code='Narrate("Inn")'/></Level>"#;
    let po = "msgid \"Inn {x}\"\nmsgstr \"Krug {y}\"\nmsgid \"Inn\"\nmsgstr \"Gasthof\"";
    let mut game = Game::of(&[("a.scene", "startevent e"), ("w.xml", world), ("de.po", po)]);
    assert_eq!(game.tick(1.0).texts(), ["Gasthof"]);
    assert_eq!(game.view().figures()[0].text.as_deref(), Some("Krug {y}"));
}
