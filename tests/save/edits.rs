//! Loading a save into code that has changed.

use std::ops::ControlFlow;

use downstage::save::patched;
use serde::{Deserialize, Serialize};

use crate::rig::*;

/// Plays `old` for 1.5 s and saves, then loads into `new` and plays for 2 s. Gives the events since
/// the load, and how many things started again.
fn patch(old: Saves, new: Saves) -> Result<(String, usize), Error> {
    let mut game = Game::new(old);
    game.tick(1500);
    events();
    let (mut game, restarted) = Game::load(&game.save(), new)?;
    // The next save must fit the new code.
    game.reload();
    game.tick(1000);
    game.reload();
    game.tick(1000);
    assert_eq!(game.reports(), [""; 0]);
    Ok((events(), restarted.len()))
}

#[track_caller]
fn assert_loads(old: Saves, new: Saves, events: &str, restarted: usize) {
    assert_eq!(patch(old, new), Ok((events.to_owned(), restarted)));
}

#[track_caller]
fn assert_refused(old: Saves, new: Saves, words: &str) {
    let error = patch(old, new).unwrap_err();
    assert!(matches!(error, Error::Changed(_)) && error.to_string().contains(words), "{error}");
}

/// A script that loops over `body`, which is told the number of the lap.
fn laps(body: impl AsyncFn(Cast, u32) + Copy + 'static) -> Saves {
    saves_with(move |cast| {
        saved_loop(0, async move |lap| {
            *lap += 1;
            body(cast.clone(), *lap).await;
        })
    })
}

fn one_second_laps() -> Saves {
    laps(async |_, lap| log_after(1.0, lap).await)
}

#[test]
fn code_that_has_not_been_reached_may_change() {
    let old = saves_with(async |_| log_after(2.0, "old").await);
    let new = saves_with(async |cast: Cast| {
        wait(2.0).await;
        log_after(0.5, x_of(cast.hero)).await;
    });
    assert_loads(old, new, "0@2.5", 0);
}

#[test]
fn code_that_only_finished_iterations_ran_may_change() {
    let new = laps(async |_, lap| log_after(if lap == 1 { 0.1 } else { 1.0 }, lap).await);
    assert_loads(one_second_laps(), new, "2@2 3@3", 0);
}

#[test]
fn a_call_that_only_writes_may_be_added_or_removed() {
    let with_write = || {
        saves_with(async |cast: Cast| {
            cast.hero.set(Pos { x: 5.0, y: 0.0 });
            wait(2.0).await;
            log(x_of(cast.hero));
        })
    };
    let without = || {
        saves_with(async |cast: Cast| {
            wait(2.0).await;
            log(x_of(cast.hero));
        })
    };
    assert_loads(without(), with_write(), "0@2", 0);
    assert_loads(with_write(), without(), "5@2", 0);
}

#[test]
fn an_await_that_is_added_changed_or_removed_starts_the_iteration_again() {
    let two_waits = || {
        laps(async |_, lap| {
            wait(0.25).await;
            log_after(0.75, lap).await;
        })
    };
    assert_loads(one_second_laps(), two_waits(), "2@2.5 3@3.5", 1);
    assert_loads(one_second_laps(), laps(async |_, lap| log_after(1.5, lap).await), "2@3", 1);
    assert_loads(two_waits(), laps(async |_, lap| log_after(0.75, lap).await), "2@2.25 3@3", 1);
}

#[test]
fn a_read_that_is_added_or_removed_starts_the_iteration_again() {
    let with_read = || {
        laps(async |cast, lap| {
            cast.hero.exists();
            log_after(1.0, lap).await;
        })
    };
    assert_loads(one_second_laps(), with_read(), "2@2.5 3@3.5", 1);
    assert_loads(with_read(), one_second_laps(), "2@2.5 3@3.5", 1);
}

#[test]
fn code_that_does_not_fit_is_not_unwound_and_has_no_effect_in_the_load() {
    struct Tripwire;
    impl Drop for Tripwire {
        fn drop(&mut self) {
            if std::thread::panicking() {
                EVENTS.with_borrow_mut(|events| events.push("unwound".to_owned()));
            }
        }
    }

    let new = laps(async |cast, _| {
        let _tripwire = Tripwire;
        log(cast.hero.get::<Pos>().unwrap().x);
        wait(9.0).await;
    });
    assert_loads(one_second_laps(), new, "0@1.5", 1);
}

#[test]
fn a_restart_repeats_effects_lets_go_cancels_branches_and_runs_no_guard() {
    let version = |secs: f32| {
        saves_with(move |Cast { hero, .. }| async move {
            hero.attach(log_after(0.25, "handed back"));
            saved_loop((), async |()| {
                log("top");
                let _guard = guard("guard");
                let _hold = hero.take_over();
                branch(log_after(1.6, "branch"));
                branch(saved("named", ()));
                wait(secs).await;
                ControlFlow::Break(())
            })
            .await;
        })
        .script("named", |()| log_after(1.6, "named"))
    };
    let events = "top@1.5 guard@2.5 handed back@2.75";
    let (found, restarted) = patch(version(2.0), version(1.0)).unwrap();
    assert_eq!((&*found, restarted), (events, 1));
}

#[test]
fn only_the_innermost_iteration_starts_again() {
    let version = |secs: f32| {
        saves_with(move |_| {
            saved_loop((), async move |()| {
                log("outer");
                saved_loop(0, async |lap| {
                    *lap += 1;
                    log_after(secs.into(), *lap).await;
                })
                .await
            })
        })
    };
    assert_loads(version(1.0), version(1.5), "2@3", 1);
}

#[test]
fn loops_side_by_side_each_start_again() {
    let version = |secs: f64| {
        let drip = move |name| saved_loop((), async move |()| log_after(secs, name).await);
        saves_with(move |_| join([drip("a"), drip("b")]))
    };
    assert_loads(version(1.0), version(1.5), "a@3 b@3", 2);
}

#[test]
fn a_change_outside_any_loop_is_refused_with_the_script_and_the_line() {
    let (new, line) = (saves_with(async |_| wait(3.0).await), line!());
    let Err(Error::Changed(reports)) = patch(saves_with(async |_| wait(2.0).await), new) else {
        panic!("it was not refused");
    };
    let places: Vec<_> = reports.iter().map(|it| (&*it.name, &*it.file, it.line)).collect();
    assert_eq!(places, [("main", file!(), line)]);
}

#[test]
fn a_script_that_now_ends_early_is_refused() {
    assert_refused(saves_with(|_| forever()), saves_with(async |_| ()), "`main`");
}

#[test]
fn refuse_changes_refuses_what_would_start_again() {
    let new = laps(async |_, lap| log_after(1.5, lap).await).refuse_changes();
    assert_refused(one_second_laps(), new, "its code has changed");
    assert_loads(one_second_laps(), one_second_laps().refuse_changes(), "2@2 3@3", 0);
}

#[test]
fn the_old_iteration_goes_without_what_is_patched_in() {
    let new = || {
        laps(async |_, lap| {
            if patched("bow") {
                log_after(0.25, "bow").await;
            }
            log_after(1.0, lap).await;
        })
    };
    assert_loads(one_second_laps(), new(), "2@2 bow@2.25 3@3.25 bow@3.5", 0);
    assert_loads(new(), new(), "2@2.5 bow@2.75", 0);
}

#[test]
fn a_component_may_gain_a_field_with_a_default() {
    #[derive(Serialize, Deserialize)]
    struct Old {
        health: u32,
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct New {
        health: u32,
        #[serde(default)]
        armour: u32,
    }

    let old = saves_with(async |Cast { hero, .. }| {
        hero.set(Old { health: 3 });
        log_after(2.0, hero.with(|old: &mut Old| old.health).unwrap()).await;
    });
    let new = saves_with(async |Cast { hero, .. }| {
        log_after(2.0, hero.with(|new: &mut New| new.health).unwrap()).await;
        log(format!("{:?}", hero.remove::<New>().unwrap()));
    });
    let events = "3@2 New { health: 3, armour: 0 }@2";
    assert_loads(old.component::<Old>("stats"), new.component::<New>("stats"), events, 0);
}

#[test]
fn a_name_that_is_unknown_is_refused() {
    let plain = || saves_with(async |_| ());
    let with_script = || saves_with(async |_| drop(spawn(saved("ghost", ()))));
    assert_refused(with_script().script("ghost", |()| forever()), plain(), "`ghost`");
    assert_refused(with_script().restarting_script("ghost", |()| forever()), plain(), "`ghost`");
    let with_component = saves_with(async |cast: Cast| cast.hero.set(1_u8));
    assert_refused(with_component.component::<u8>("byte"), plain(), "`byte`");
    let with_resource = saves_with(async |_| downstage::init_resource(|| 1_u8));
    assert_refused(with_resource.resource::<u8>("byte"), plain(), "`byte`");
}

#[test]
fn a_value_of_another_type_is_refused() {
    let old = || saves_with(async |cast: Cast| cast.hero.set(1_u8)).component::<u8>("byte");
    assert_refused(old(), saves_with(async |_| ()).component::<String>("byte"), "cannot be read");
    let new = saves_with(|_| saved_loop(String::new(), async |_| wait(1.0).await));
    assert_refused(one_second_laps(), new, "has changed its type");
}
