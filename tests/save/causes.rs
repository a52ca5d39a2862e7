//! What cannot be saved warns when it happens, and `save` lists it with its script and line.

use downstage::{Report, with_world_stale};

use crate::rig::*;

fn causes(game: &mut Game) -> Vec<Report> {
    match game.director.save(&mut game.world) {
        Err(Error::Unsavable(causes)) => causes,
        other => panic!("expected causes, and got {:?}", other.map(|bytes| bytes.len())),
    }
}

/// The script must have one cause, which is its only warning too, and is on the caller's line.
#[track_caller]
fn assert_cause<F: Future + 'static>(words: &str, script: impl Fn(Cast) -> F + 'static) {
    let line = std::panic::Location::caller().line();
    let saves = saves_with(move |cast| join((script(cast), forever())));
    let mut game = Game::new(saves.leave_out::<u8>());
    game.director.insert_resource(0_u8);
    game.director.insert_resource(0.0_f32);
    game.world.insert_one(game.cast().hero, 0_u8).unwrap();
    game.tick(100);
    game.tick(100);
    let (warnings, causes) = (game.director.reports(), causes(&mut game));
    assert_eq!(warnings, causes);
    let [cause] = &causes[..] else { panic!("{causes:#?}") };
    assert!(cause.message.contains(words), "{cause}");
    assert_eq!((&*cause.file, cause.line), (file!(), line), "{cause}");
}

#[test]
fn a_bare_with_world_is_a_cause() {
    assert_cause("`side_effect`", async |_| with_world(|_| ()));
    assert_cause("`side_effect`", async |_| with_world_stale(|_| ()));
}

#[test]
fn a_wait_on_a_plain_signal_is_a_cause() {
    assert_cause("`Signal::saved`", async |_| Signal::<()>::new().next().await);
}

#[test]
fn a_type_that_is_not_registered_is_a_cause_when_a_script_uses_it() {
    assert_cause("resource `u8`", async |_| with_resource(|_: &mut u8| ()));
    let fade = || tween_resource(|level: &mut f32| level).to(1.0);
    assert_cause("resource `f32`", move |_| fade().over(1.0));
    assert_cause("component `u8`", async |cast| cast.hero.get::<u8>());
}

#[test]
fn a_value_that_a_replay_could_not_make_again_is_a_cause() {
    let stop = |_: &mut Pos, _| std::ops::ControlFlow::Break(1);
    assert_cause("ends with a value", move |cast| cast.hero.each_frame(stop));
}

#[test]
fn a_semaphore_from_outside_the_save_is_a_cause() {
    let tokens = Semaphore::new(1);
    assert_cause("semaphore is not saved", move |_| tokens.acquire());
}

#[test]
fn a_script_with_no_name_is_a_cause() {
    assert_cause("no name", async |_| side_effect(|| drop(spawn(forever()))));
}

#[test]
fn a_queue_that_is_filled_from_a_saved_loop_is_a_cause() {
    let mut game = Game::new(saves_with(move |_| async move {
        let queue = Queue::new();
        saved_loop((), async |()| {
            queue.push(forever());
            wait(1.0).await;
        })
        .await
    }));
    game.tick(2500);
    assert_eq!(game.reports().len(), 1);
    assert!(causes(&mut game)[0].message.contains("`Queue`"));
}

#[test]
fn a_wait_for_a_foreign_future_is_a_cause() {
    let mut game = Game::new(saves_with(async |_| {
        let (_sender, receiver) = futures::channel::oneshot::channel::<()>();
        receiver.await
    }));
    game.tick(100);
    let warnings = game.director.reports();
    assert_eq!(warnings, causes(&mut game));
    assert_eq!(warnings[0].name, "main");
    assert!(warnings[0].message.contains("no Downstage action"), "{warnings:?}");
}

#[test]
fn a_component_that_is_not_registered_is_a_cause_while_it_is_there() {
    let mut game = Game::new(saves_with(async |_| ()));
    let entity = game.world.spawn((Pos::default(), 1_u8));
    game.tick(100);
    let warnings = game.director.reports();
    assert_eq!(warnings, causes(&mut game));
    assert!(warnings[0].message.contains("beside `pos` that is not registered"), "{warnings:?}");
    game.world.despawn(entity).unwrap();
    game.reload();
}

#[test]
fn a_cause_goes_with_its_iteration() {
    let mut game = Game::new(saves_with(|_| {
        saved_loop(true, async |is_first| {
            if std::mem::take(is_first) {
                with_world(|_| ());
            }
            wait(1.0).await;
        })
    }));
    game.tick(500);
    assert_eq!(causes(&mut game).len(), 1);
    game.tick(1000);
    game.reload();
}

#[test]
fn every_cause_is_listed_once_and_the_game_goes_on() {
    let mut game = Game::new(saves_with(async |_| {
        with_world(|_| ());
        log_after(1.0, "goes on").await;
    }));
    for _ in 0..100 {
        game.director.spawn(forever());
    }
    game.world.spawn((1_u8,));
    game.tick(100);
    let names: Vec<_> = causes(&mut game).into_iter().map(|cause| cause.name).collect();
    assert_eq!(names, ["main", "forever", "director"]);
    game.tick(1000);
    assert_eq!(events(), "goes on@1");
}

#[test]
fn an_unknown_name_is_a_fault_of_that_script() {
    let mut game = Game::new(saves_with(|_| saved("nobody", ())));
    game.tick(100);
    let reports = game.reports();
    assert!(reports.len() == 1 && reports[0].contains("no script \"nobody\""), "{reports:?}");
}

#[test]
fn a_director_must_be_allowed_to_save_and_to_load() {
    assert_eq!(Director::new().save(&mut World::new()), Err(Error::NotAllowed));
    let bytes = Game::new(saves_with(async |_| ())).save();
    assert_eq!(save::load(&bytes, Director::new).unwrap_err(), Error::NotAllowed);
}
