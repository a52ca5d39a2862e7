//! `join`, `select`, `alongside` and the other wrappers.

use std::cell::Cell;
use std::rc::Rc;

use downstage::prelude::*;

use crate::rig::*;

async fn guarded(secs: f64, name: &'static str) -> &'static str {
    let _guard = guard(name);
    wait(secs).await;
    name
}

#[test]
fn join_ends_with_its_last_member_and_keeps_the_shape() {
    assert_at_any_rate(6, r#"b@1 a@2 ("a", "b")@2 d@3 c@4 ["c", "d"]@4 e@5 ["e"]@5"#, |rig| {
        rig.spawn(async {
            log(format!("{:?}", join((guarded(2.0, "a"), guarded(1.0, "b"))).await));
            log(format!("{:?}", join([guarded(2.0, "c"), guarded(1.0, "d")]).await));
            log(format!("{:?}", join(vec![guarded(1.0, "e")]).await));
        });
    });
}

#[test]
fn select_ends_with_its_first_member_and_drops_the_losers_at_that_instant() {
    assert_at_any_rate(3, r#"b@1 a@1 c@1 Second("b")@1 e@2 d@2 (1, "e")@2"#, |rig| {
        rig.spawn(async {
            let mut race =
                Box::pin(select((guarded(2.0, "a"), guarded(1.0, "b"), guarded(3.0, "c"))));
            log(format!("{:?}", (&mut race).await));
            log(format!("{:?}", select([guarded(2.0, "d"), guarded(1.0, "e")]).await));
        });
    });
}

#[test]
fn a_tie_goes_to_the_first_written_whichever_was_set_first() {
    async fn in_two_steps(first: f64) {
        wait(first).await;
        wait(1.0 - first).await;
    }
    assert_at_any_rate(2, "First(())@1 3@2", |rig| {
        rig.spawn(async {
            log(format!("{:?}", select((in_two_steps(0.5), wait(1.0))).await));
            let many = (0..20)
                .map(|index| in_two_steps(if index < 3 { 2.0 } else { 1.0 / f64::from(index) }));
            log(select(many.collect::<Vec<_>>()).await.0);
        });
    });
}

#[test]
fn an_empty_select_never_ends() {
    let mut rig = Rig::new();
    assert_eq!(rig.run(select(Vec::<Script>::new()).timeout(5.0)), Ok(None));
}

#[test]
fn alongside_ends_with_its_lead_and_polls_the_rest_once_more() {
    assert_at_any_rate(3, "early@0.5 lead@1 tie@1 endless@1 lead@1", |rig| {
        rig.spawn(async {
            let rest =
                (log_after(1.0, "tie"), guarded(f64::INFINITY, "endless"), log_after(0.5, "early"));
            log(guarded(1.0, "lead").alongside(rest).await);
        });
    });
}

#[test]
fn alongside_starts_the_rest_even_if_the_lead_is_instant() {
    let mut rig = Rig::new();
    rig.run(wait(0.0).alongside(guarded(1.0, "one")).alongside(vec![guarded(1.0, "two")])).unwrap();
    assert_eq!(rig.log(), "one@0 two@0");
}

#[test]
fn finally_runs_once_whether_the_action_ends_is_dropped_or_never_starts() {
    assert_at_any_rate(3, "ended@1 dropped@2 unstarted@2", |rig| {
        rig.spawn(async {
            wait(1.0).finally(|| log("ended")).await;
            wait(5.0).finally(|| log("dropped")).timeout(1.0).await;
            select((wait(0.0), wait(1.0).finally(|| log("unstarted")))).await;
        });
    });
}

#[test]
fn a_long_join_polls_only_the_members_that_are_due() {
    let (mut rig, polls) = (Rig::new(), Rc::new(Cell::new(0)));
    let members = (1..=1000).map(|index| {
        let (polls, mut wait) = (Rc::clone(&polls), wait(f64::from(index) / 1000.0));
        std::future::poll_fn(move |cx| {
            polls.set(polls.get() + 1);
            std::pin::Pin::new(&mut wait).poll(cx)
        })
    });
    rig.run(join(members.collect::<Vec<_>>())).unwrap();
    assert_eq!((polls.get(), rig.director.clock().now().as_millis()), (2000, 1000));
}

#[test]
fn long_and_short_groups_poll_in_the_same_order() {
    for padding in [0, 20] {
        let mut rig = Rig::new();
        let signal = Signal::new();
        let member = |index| {
            let signal = signal.clone();
            async move {
                match index {
                    1 => wait(1.0).finally(move || signal.emit(())).await,
                    0 | 2 => signal.next().await,
                    3 => drop(wait_frames(3).await),
                    _ => return,
                }
                log(index);
            }
        };
        rig.spawn(join((0..4 + padding).map(member).collect::<Vec<_>>()));
        rig.ticks(5, 0.75);
        assert_eq!(rig.log(), "1@1 2@1 0@1 3@3");
    }
}

#[test]
fn a_group_whose_member_pauses_the_script_holds_the_others_and_loses_no_wake() {
    for padding in [0, 20] {
        let mut rig = Rig::new();
        let signal = Signal::new();
        let waited = signal.clone();
        let script = spawn_with_handle(&mut rig, move |me| async move {
            let member = async |index| {
                match index {
                    0 => waited.next().await,
                    1 => me.pause(),
                    2 => {}
                    _ => return,
                }
                log(index);
            };
            join((0..3 + padding).map(member).collect::<Vec<_>>()).await;
        });
        rig.tick(1.0);
        signal.emit(());
        script.resume();
        rig.tick(1.0);
        let log = rig.log();
        assert!(["1@0 0@1 2@1", "1@0 2@1 0@1"].contains(&&*log) && !script.is_running(), "{log}");
    }
}
