//! Stories in ink resume exactly, and survive edits.

use crate::rig::*;

const STORY: &str = "VAR n = 0
-> inn
=== inn ===
Hello.
- (menu)
* [Tea]
  ~ n += 1
  >>> wait 0.6s
  >>> note n
  -> menu
* [Cake]
  Here is cake.
  >>> note \"cake\"
  -> END
=== yard ===
Mud.
-> END
";

fn story(text: &str) -> Playbook {
    book(&[("test.ink", text)])
}

#[test]
fn lines_choices_statements_and_counts() {
    scene(story(STORY), 6)
        .taps(Button::Confirm, &[1000, 2000, 3500, 5000])
        .gives("\"Hello.\" \"\" picked:Tea 1@2.6 \"\" picked:Cake \"Here is cake.\" cake@5");
}

/// Saves at the first menu, and presses on in the new story.
fn from_the_menu(new: &str) -> Result<String, String> {
    let mut game = Game::new(&story(STORY));
    game.play(1.0).tap(Button::Confirm).play(1.0);
    let mut game = game.patch(&story(new)).map_err(|error| error.to_string())?;
    let restarts = game.restarted.len();
    game.reload();
    for _ in 0..2 {
        game.play(1.0).tap(Button::Confirm);
    }
    game.play(0.25);
    assert_eq!(game.reports(), [""; 0]);
    Ok(format!("{restarts}: {}", events()))
}

#[test]
fn other_knots_and_the_words_of_lines_may_change() {
    let new = STORY
        .replace("Here is", "Have some")
        .replace("=== inn", "=== cellar ===\nDark.\n-> END\n=== inn");
    let expected = "0: picked:Tea 1@3.6 \"\" picked:Cake \"Have some cake.\"";
    assert_eq!(from_the_menu(&new).as_deref(), Ok(expected));
}

#[test]
fn a_knot_whose_choices_have_changed_starts_again() {
    let new = STORY.replace("* [Tea]", "* [Ale]\n  Here is ale.\n  -> END\n* [Tea]");
    let expected = "1: \"Hello.\" \"\" picked:Ale \"Here is ale.\"";
    assert_eq!(from_the_menu(&new).as_deref(), Ok(expected));
    let swapped = STORY.replace("[Tea]", "[Milk]").replace("[Cake]", "[Tea]");
    assert_eq!(from_the_menu(&swapped).as_deref(), Ok("1: \"Hello.\" \"\" picked:Milk"));
}

#[test]
fn a_knot_that_is_gone_is_refused() {
    let error = from_the_menu(&STORY.replace("inn", "tavern")).unwrap_err();
    assert!(error.contains("it was in `inn`, which is gone"), "{error}");
}

#[test]
fn variables_may_come_and_go() {
    let mut game = Game::new(&story(&format!("VAR old = 1\n~ old = 2\n{STORY}")));
    game.play(1.0).tap(Button::Confirm).play(1.0);
    let new = format!("VAR fresh = 5\n{}", STORY.replace("Here is cake", "{fresh} cakes"));
    let mut game = game.patch(&story(&new)).unwrap();
    game.play(1.0).tap(Button::Confirm).play(1.0).tap(Button::Down).play(0.25);
    game.tap(Button::Confirm).play(0.25);
    assert_eq!(events(), "\"Hello.\" \"\" picked:Cake \"5 cakes.\"");
}
