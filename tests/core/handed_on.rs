//! Actions and guards that leave the script that started them.

use downstage::prelude::*;
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};

use crate::rig::*;

#[test]
fn a_started_group_of_any_length_ends_on_time_in_another_script() {
    for count in [8, 9] {
        assert_at_any_rate(2, "done@1", |rig| {
            rig.spawn(async move {
                let mut all = Box::pin(join((0..count).map(|_| wait(1.0)).collect::<Vec<_>>()));
                (&mut all).timeout(0.5).await;
                spawn(all.map(|_| log("done")));
            });
        });
    }
}

#[test]
fn a_started_futures_unordered_goes_on_in_another_script() {
    assert_at_any_rate(2, "one@1 one@1.5", |rig| {
        rig.spawn(async move {
            let mut set: FuturesUnordered<_> = [0.5, 1.0, 1.5].map(wait).into_iter().collect();
            set.next().await;
            spawn(set.for_each(async |()| log("one")));
        });
    });
}

#[test]
fn a_shared_wait_outlives_the_older_script_that_started_it() {
    let mut rig = Rig::new();
    let door = wait(1.0).shared();
    let other = door.clone();
    rig.spawn(wait(10.0).then(|()| other.timeout(0.5)));
    rig.tick(10.0);
    rig.spawn(door.map(|()| log("open")));
    rig.tick(30.0);
    assert_eq!(rig.log(), "open@11");
}

#[test]
fn a_guard_that_the_host_drops_can_use_every_script_function() {
    let mut rig = Rig::new();
    let hero = rig.actor();
    let guard = rig.run(async move { [defer(move || _ = hero.tween(x).to(3.0).at_once())] });
    drop(guard);
    rig.tick(0.1);
    assert_eq!((rig.director.reports(), rig.pos(hero).0, rig.director.len()), (vec![], 3.0, 0));
}

#[test]
fn a_panic_in_a_guard_that_outlived_its_script_names_the_guards_line() {
    let mut rig = Rig::new();
    let (guard, line) = (rig.run(async { [defer(|| panic!("late"))] }), line!());
    drop(guard);
    rig.tick(0.1);
    let report = rig.director.reports().remove(0);
    assert_eq!((&*report.name, &*report.message, report.line), ("defer", "late", line));
}
