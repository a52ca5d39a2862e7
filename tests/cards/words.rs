//! `endgame`, and that none of the new words is reserved.

use downstage::stage::{Request, add_var};

use crate::rig::*;

const WORDS: [&str; 6] = ["title", "view", "picture", "credits", "endgame", "none"];

#[test]
fn endgame_asks_the_host_and_a_skip_stops_there() {
    let book = Playbook::new(Verbs::new());
    book.load([source("a.scene", "wait 9s | endgame | wait 9s")]).unwrap();
    assert!(book.makes_requests());
    let (mut game, script) = Game::start(&book);
    game.tick(1.0);
    game.director.skip(&mut game.world, &script, |_, _| {});
    assert_eq!(game.stage().take_request(), Some(Request::EndGame));
    assert_eq!(game.director.clock().now().as_secs(), 9);
}

#[test]
fn endgame_warns_if_the_host_takes_no_requests() {
    let (mut game, _) = Game::of("endgame");
    let reports = game.tick(0.1).tick(0.1).tick(0.1).reports();
    assert_eq!(
        reports,
        ["`endgame` does nothing, since the game does not call `Stage::take_request`"]
    );
}

#[test]
fn a_games_own_verb_wins() {
    for word in WORDS {
        let mut verbs = Verbs::new();
        verbs.add(word, |_: String, times: u32| add_var("calls", times));
        let book = Playbook::new(verbs);
        let lines = format!(r#"{word} "c.txt" 1 | {word} "none" 2"#);
        assert_eq!(problems(&book, [source("a.scene", &lines)]), [""; 0]);
        assert_eq!((book.paths().len(), book.makes_requests()), (1, false));
        assert_eq!(Game::start(&book).0.tick(0.0).stage().var("calls").number(), 3.0, "{word}");
    }
}

#[test]
fn the_words_still_name_actors_labels_variables_and_scripts() {
    for word in WORDS {
        let lines = r#"W: moveto W 1 1 | add W 1 | if W < 2 | goto W | end | talk W "{W}""#;
        let book = Playbook::new(Verbs::new());
        let sources = [
            source("a.scene", &format!("{} | call {word}", lines.replace('W', word))),
            source("b.scene", &format!("script {word} | stop")),
        ];
        assert_eq!(problems(&book, sources), [""; 0]);
        let (mut game, _) = Game::start(&book);
        let view = game.tick(1.0).view();
        let line = view.dialogue().unwrap();
        assert_eq!((line.name, line.lines), (Some(word.to_owned()), vec!["2".to_owned()]));
    }
}
