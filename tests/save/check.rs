//! `check` finds what `save` cannot see.

use std::cell::Cell;

use downstage::save::Mismatch;

use crate::rig::*;

fn check<F: Future + 'static>(script: impl Fn(Entity) -> F + 'static) -> Result<(), Mismatch> {
    let saves = Saves::new("test", 1).component::<Pos>("pos").script("main", script);
    let set_up = || {
        let mut director = Director::new();
        director.allow_saving(saves.clone());
        director
    };
    let new_game = |director: &mut Director, world: &mut World| {
        director.spawn(saved("main", world.spawn((Pos::default(),))));
    };
    save::check(set_up, new_game, |director, world, _| director.tick(world, 0.25), 12)
}

#[test]
fn a_sound_game_passes() {
    let patrol = |hero: Entity| {
        saved_loop(1.0_f32, async move |step| {
            *step *= -2.0;
            let _hold = hero.take_over();
            spawn(hero.tween(y).by(*step).over(0.9));
            hero.tween(x).by(*step).over(0.6).await;
        })
    };
    assert_eq!(check(patrol), Ok(()));
}

#[test]
fn a_cell_that_iterations_share_is_found_with_its_frame_and_value() {
    let mismatch = check(async |hero| {
        let laps = Cell::new(0.0);
        saved_loop((), async |()| {
            laps.set(laps.get() + 1.0);
            hero.set(Pos { x: laps.get(), y: 0.0 });
            wait(1.0).await;
        })
        .await
    });
    assert_eq!(
        mismatch.unwrap_err().to_string(),
        "after frame 7: the `pos` of entity 0v1 is (x:2.0,y:0.0), and should be (x:3.0,y:0.0)"
    );
}

#[test]
fn a_script_that_does_not_replay_as_it_ran_is_named() {
    let runs = std::rc::Rc::new(Cell::new(0));
    let mismatch = check(move |_| {
        runs.set(runs.get() + 1);
        // The third run is the first replay.
        wait(if runs.get() < 3 { 1.0 } else { 2.0 })
    });
    let Mismatch { frame, message, .. } = mismatch.unwrap_err();
    assert!(frame == 0 && message.contains("`main`"), "{frame}: {message}");
}

#[test]
fn a_game_that_cannot_be_saved_fails_with_the_cause() {
    let mismatch = check(async |_| {
        wait(0.6).await;
        with_world(|_| ());
        forever().await;
    });
    let Mismatch { frame, message, .. } = mismatch.unwrap_err();
    assert!(frame == 2 && message.contains("`with_world`"), "{frame}: {message}");
}
