//! Whole bouts, with no window.

use downstage::stage::prelude::*;

use crate::fight::{Fight, Health};
use crate::hero::HEARTS;
use crate::shared::beats::Rehearsal;
use crate::{set_up, stand_in};

/// Plays until the first bout is over, and gives its captions.
fn captions(mut arena: Rehearsal, fps: u32) -> Vec<String> {
    let mut captions: Vec<String> = Vec::new();
    let mut most_warnings = 0;
    for _ in 0..400 * fps {
        arena.director.tick(&mut arena.world, 1.0 / f64::from(fps));
        let view = View::new(&arena.director, &arena.world);
        captions.extend(view.caption().map(|(text, _)| text.to_owned()));
        captions.dedup();
        let figures = view.figures();
        let warn =
            figures.iter().filter(|figure| &*figure.sheet != "boss" && figure.emote.is_some());
        most_warnings = most_warnings.max(warn.count());
        if view.stage().var("bouts").number() > 0.0 {
            break;
        }
        let stage = Stage::of(&mut arena.director);
        for cue in stage.take_cues() {
            assert!(stage.sound(&cue.name).is_some(), "there is no sound `{}`", cue.name);
        }
    }
    assert_eq!(arena.director.reports(), []);
    assert_eq!(most_warnings, Fight::TOKENS, "as many enemies attack at once as there are tokens");
    assert_eq!(arena.director.resource::<Fight>().unwrap().tokens.available(), Fight::TOKENS);
    captions.split_off(1)
}

#[test]
fn a_hero_who_stands_still_falls_in_the_first_wave() {
    assert_eq!(captions(Rehearsal::new(set_up), 60), ["Wave 1", "You fall..."]);
}

#[test]
fn the_stand_in_beats_every_wave_and_phase_at_any_frame_rate() {
    let waves = (1..=5).map(|number| format!("Wave {number}"));
    let boss = ["The Horned King", "It calls for help!", "It is furious!", "You win!"];
    let expected: Vec<_> = waves.chain(boss.map(String::from)).collect();
    for fps in [30, 60, 144] {
        let mut arena = Rehearsal::new(set_up).stand_in(stand_in::start);
        // Whether it would survive is a matter of luck, which is not what this is about.
        arena.director.spawn(each_frame(|_| {
            if let Some(hero) = actor("hero") {
                hero.set(Health(HEARTS));
            }
        }));
        assert_eq!(captions(arena, fps), expected);
    }
}

#[cfg(feature = "save")]
#[test]
fn a_whole_bout_plays_the_same_through_saves_and_loads() {
    use crate::saving::{new_game, prepare};

    let has_won = std::cell::Cell::new(false);
    let frame = |director: &mut Director, world: &mut World, _| {
        for _ in 0..7 {
            director.tick(world, 1.0 / 30.0);
            // The player is no part of the game, and is done before each save.
            let player = async {
                stand_in::react();
                if let Some(hero) = actor("hero") {
                    hero.set(Health(HEARTS));
                }
            };
            director.spawn(player).unsaved();
            director.tick(world, 0.1);
        }
        has_won.set(Stage::of(director).var("has_won").is_true());
    };
    crate::shared::saving::check(prepare, new_game, frame, 150);
    assert!(has_won.get());
}
