//! A save is loaded into a screenplay that has been edited.

use crate::rig::*;

/// `;` ends a line, and `'` is a double quote.
fn written(text: &str) -> Playbook {
    screenplay(&text.replace(';', "\n").replace('\'', "\""))
}

/// Saves `old` after a second, in which any menu is answered with its second option. Gives what
/// `new` does from there, after the number of restarts.
fn patched(old: &str, new: &str) -> Result<String, String> {
    let mut game = Game::new(&written(old));
    game.stage().queue_answers([1]);
    game.stage().set_auto_play(true);
    let mut game = game.play(10.0).patch(&written(new)).map_err(|error| error.to_string())?;
    // The next save must be in terms of the new text.
    let restarts = game.restarted.len();
    game.reload();
    game.play(40.0);
    assert_eq!(game.reports(), [""; 0]);
    Ok(format!("{restarts}: {}", events()))
}

#[track_caller]
fn gives(old: &str, new: &str, expected: &str) {
    assert_eq!(patched(old, new).as_deref(), Ok(expected));
}

#[track_caller]
fn is_refused(old: &str, new: &str, reason: &str) {
    let error = patched(old, new).unwrap_err();
    assert!(error.contains(reason), "{error}");
}

#[test]
fn lines_round_the_statement_come_and_go() {
    let old = "note 1; wait 5s; note 2; wait 15s; note 3; note 4";
    gives(old, "# Hello; note 0; wait 5s; note 9; wait 15s; note 5; note 4", "0: 5@20 4@20");
    gives(old, "wait 15s; note 3", "0: 3@20");
    gives(old, "if never; note 0; end; note 2; repeat 2; wait 15s; note 3; end", "0: 3@20");
}

#[test]
fn a_repeat_keeps_its_count() {
    let new = "repeat 1; note 0; end; repeat 3; wait 6s; note 1; end";
    gives("repeat 3; wait 6s; note 1; end", new, "0: 1@12 1@18");
}

#[test]
fn a_reworded_statement_starts_again() {
    gives("note 1; wait 15s; note 2", "note 1; wait 3s; note 2", "1: 2@13");
    gives("note 1; wait 15s; note 2", "note 1; note 5; wait 3s; note 6", "1: 6@13");
    gives("wait 15s", "wait 3s; note 2", "1: 2@13");
}

#[test]
fn a_removed_statement_gives_way_to_the_next() {
    gives("note 1; wait 15s; note 2", "note 1; note 2", "1: 2@10");
    gives("note 1; wait 15s", "note 1", "1: ");
}

#[test]
fn a_block_that_gains_an_arm_starts_again() {
    let old = "together; wait 15s; wait 5s; end; note 1";
    gives(old, "together; wait 15s; wait 5s; note 0; end; note 1", "1: 0@10 1@25");
}

#[test]
fn a_line_is_added_to_an_arm() {
    let old = "together; wait 5s; do; wait 15s; end; end; note 1";
    gives(old, "together; wait 5s; do; note 0; wait 15s; note 2; end; end; note 1", "0: 2@15 1@15");
}

const MENU: &str = "choice; option 'A'; wait 20s; note 1; option 'B'; wait 20s; note 2; end";

#[test]
fn a_choice_that_was_made_stands_whatever_the_menu_gains() {
    let ends_as_b = |new: &str| {
        let played = patched(MENU, new).unwrap();
        assert!(played.starts_with("0: 2@") && played.matches('@').count() == 1, "{played}");
    };
    let [a, b, c] = [("A", 1), ("B", 2), ("C", 3)]
        .map(|(text, n)| format!("option '{text}'; wait 20s; note {n};"));
    for order in [[&c, &a, &b], [&a, &c, &b], [&a, &b, &c], [&b, &a, &c], [&c, &b, &a]] {
        ends_as_b(&format!("choice; {}{}{} end", order[0], order[1], order[2]));
    }
    ends_as_b(&MENU.replace("'B'", "'Bee'"));
    ends_as_b(&format!("choice; {b} end"));
}

#[test]
fn an_open_menu_that_has_changed_is_asked_again() {
    let mut game = Game::new(&written(MENU));
    game.play(1.0).tap(Button::Down).play(0.25);
    let new = MENU.replace("option 'B'", "option 'C'; note 3; option 'B'");
    let mut game = game.patch(&written(&new)).unwrap();
    game.play(1.0);
    let shown = View::new(&game.director, &game.world).dialogue().unwrap();
    assert_eq!((shown.options, shown.selected), (["A", "C", "B"].map(String::from).to_vec(), 0));
    game.tap(Button::Down).play(0.25).tap(Button::Confirm).play(0.25);
    assert_eq!(events(), "\"\" picked:C 3@2.5");
    assert_eq!(game.restarted.len(), 1);
}

#[test]
fn a_place_that_is_gone_is_refused() {
    let gone = "`main` (test.scene:1): the statement that it was at is gone";
    is_refused(MENU, "choice; option 'A'; wait 20s; note 1; end", gone);
    is_refused("note 1; if not x; wait 15s; end; note 2", "note 1; note 2", gone);
    is_refused("note 1; wait 15s; note 2", "fadeout; narrate 'Hi'", gone);
    let caller = "script main; call a; script a; wait 15s";
    is_refused(caller, "script main; call b; script b; wait 15s", "there is no script `a`");
}

#[test]
fn a_reworded_call_does_not_leave_its_callee_running() {
    let rest = "; note 3; script a; wait 15s; note 1; script b; wait 1s; note 2";
    gives(
        &format!("script main; call a{rest}"),
        &format!("script main; call b{rest}"),
        "1: 2@11 3@11",
    );
}

#[test]
fn a_game_may_refuse_any_restart() {
    let bytes = Game::new(&written("wait 15s")).play(1.0).save();
    let load = |text| {
        let book = written(text);
        save::load(&bytes, || {
            let mut director = Director::new();
            director.allow_saving(Saves::new("test", 1).playbook(&book).refuse_changes());
            director
        })
    };
    assert!(load("note 1; wait 15s").is_ok());
    let error = load("wait 3s").unwrap_err().to_string();
    assert!(
        error.contains("`main` (test.scene:1): the statement that it was at has changed"),
        "{error}"
    );
}

#[test]
fn new_actors_and_handlers_join_a_game_under_way() {
    let old = "actor Ann at 0 0 player; actor Cat at 5 5; script main; remove Cat";
    let new = "actor Ann at 0 0 player; actor Cat at 5 5; actor Bob at 0 1; on talk Bob chat; \
               on press back chat; script main; remove Cat; script chat; note 1";
    let mut game = Game::new(&written(old)).play(1.0).patch(&written(new)).unwrap();
    game.play(0.25).reload();
    game.tap(Button::Confirm).play(0.25).tap(Button::Back).play(0.25);
    assert_eq!((events().as_str(), game.find("Cat")), ("1@1.25 1@1.5", None));
}

#[test]
fn a_conversation_outlasts_a_change_to_its_handlers() {
    let cast = "actor Ann at 0 0 player; actor Bob at 0 1; on talk Bob chat;";
    let scripts = "script main; note 0; script chat; wait 2s; note 1";
    let mut game = Game::new(&written(&format!("{cast}{scripts}")));
    game.play(1.0).tap(Button::Confirm).play(1.0);
    let mut game = game.patch(&written(&format!("{cast} on exit Bob chat; {scripts}"))).unwrap();
    assert!(game.stage().is_input_locked());
    game.play(2.0).tap(Button::Confirm).play(3.0);
    assert_eq!(events(), "1@3 1@6");
}
