//! When a picture shows, and when it goes.

use downstage::Skipped;
use downstage::stage::{credits, picture, set_picture, skip_current_scene};

use crate::rig::*;

#[test]
fn a_picture_with_no_time_stays_until_the_next_or_none() {
    let (mut game, script) =
        Game::of("picture a | wait 1s | picture b | wait 1s | picture NONE | wait 1s | picture a");
    let seen = [0.0, 1.0, 1.0, 1.0, 99.0].map(|dt| game.tick(dt).picture());
    assert_eq!(seen, ["a 1.00", "b 1.00", "-", "a 1.00", "a 1.00"]);
    assert!(!script.is_running());
}

#[test]
fn timed_pictures_wait_and_dip_through_black_at_any_frame_rate() {
    for steps in [1, 7, 64] {
        let (mut game, script) = Game::of("picture b | picture a 2s | picture b 1s");
        let seen = [0.2, 0.8, 0.9, 0.225, 0.375, 0.6].map(|dt| {
            for _ in 0..steps {
                game.tick(dt / f64::from(steps));
            }
            game.picture()
        });
        assert_eq!(seen, ["a 0.50", "a 1.00", "a 0.25", "b 0.50", "b 1.00", "-"], "{steps}");
        assert!(!script.is_running());
    }
}

#[test]
fn a_picture_from_another_script_replaces_a_timed_one_whose_script_still_waits() {
    let (mut game, script) = Game::of(
        "together | picture a 4s | do | wait 1s | picture b | wait 1s | picture none | end | end",
    );
    let seen = [0.5, 1.0, 1.0].map(|dt| game.tick(dt).picture());
    assert_eq!(seen, ["a 1.00", "b 1.00", "-"]);
    assert!(script.is_running());
}

#[test]
fn a_pause_holds_a_picture_and_credits_and_a_cancel_takes_them_away() {
    let (mut game, script) = Game::of(r#"together | picture a 4s | credits "c.txt" 4s | end"#);
    let state = |game: &mut Game| (game.picture(), game.credits().map(|it| it.progress));
    game.tick(0.2);
    script.pause();
    assert_eq!(state(game.tick(9.0)), ("a 0.50".into(), Some(0.05)));
    script.resume();
    assert_eq!(state(game.tick(0.8)), ("a 1.00".into(), Some(0.25)));
    script.cancel();
    assert_eq!(state(game.tick(0.0)), ("-".into(), None));
}

#[test]
fn a_take_over_holds_those_of_a_pilot() {
    let (mut game, _) = Game::of(
        r#"script main | moveto Ada 0 0 | pilot Ada show | wait 1s | takeover Ada | wait 5s
        script show | credits "c.txt" 4s"#,
    );
    let seen = [1.0, 5.0, 1.0].map(|dt| game.tick(dt).credits().unwrap().progress);
    assert_eq!(seen, [0.25, 0.25, 0.5]);
}

#[test]
fn the_skip_key_ends_a_script_that_only_shows_a_picture_or_credits() {
    for verb in ["picture a", r#"credits "c.txt""#] {
        let (mut game, _) =
            Game::of(&format!("script main | start x | script x | {verb} 60s | set done 1"));
        game.tick(1.0);
        let skipped = skip_current_scene(&mut game.director, &mut game.world, |_, _| {});
        assert_eq!(skipped, Some(Skipped::Ended));
        assert_eq!((game.picture(), game.credits()), ("-".into(), None));
        assert!(game.stage().var("done").is_true());
    }
}

#[test]
fn a_picture_and_credits_outlast_their_world() {
    let mut game = Game::default();
    game.stage().add_sheet("a", plain([1, 1], [255; 4]));
    game.director.spawn(async {
        set_picture(Some("a"));
        credits("Fin", 4.0).await;
    });
    game.tick(1.0);
    game.director.leave_world(&mut game.world);
    game.world = World::new();
    assert_eq!(game.tick(1.0).picture(), "a 1.00");
    assert_eq!(game.credits().unwrap().progress, 0.5);
}

#[test]
fn no_time_at_all_shows_nothing() {
    let (mut game, script) = Game::of(r#"picture a 0s | credits "c.txt" 0s"#);
    assert_eq!((game.tick(0.0).picture(), game.credits()), ("-".into(), None));
    assert!(!script.is_running());
}

#[test]
fn art_that_is_called_none_is_shown_in_quotes_and_the_bare_word_warns() {
    let lines = r#"art none "n.png" | picture "none" | wait 1s | picture none"#;
    let warning = "4:9 this takes the picture away, and does not show the art `none`";
    assert_eq!(problems_of(lines), [warning]);
    let (mut game, _) = Game::of(lines);
    assert_eq!([0.0, 1.0].map(|dt| game.tick(dt).picture()), ["none 1.00", "-"]);
}

#[test]
fn a_parameter_names_the_art_even_if_it_is_called_none() {
    let (mut game, _) =
        Game::of(r#"script main | call show "b" | script show none | picture none"#);
    assert_eq!(game.tick(0.0).picture(), "b 1.00");
}

#[test]
fn wrong_arguments_are_errors_with_their_place() {
    for (line, expected) in [
        ("picture", "2:1 `picture` needs more: the name of some art or `none` is missing"),
        ("picture dawm", "2:9 there is no art `dawm`"),
        ("picture none 2s", "2:9 there is no art `none`"),
        ("picture dawn 1s 2s", "2:17 too many arguments: `picture` takes 2 here, not 3"),
    ] {
        assert_eq!(problems_of(&format!(r#"art dawn "d.png" | {line}"#)), [expected]);
    }
}

#[test]
fn art_that_the_stage_lacks_warns_and_still_takes_its_time() {
    let mut game = Game::default();
    let script = game.director.spawn(picture("lost", 2.0));
    assert_eq!(game.tick(1.0).reports(), ["there is no art `lost` to show as a picture"]);
    assert!(script.is_running());
}
