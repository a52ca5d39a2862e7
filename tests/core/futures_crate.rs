//! The `futures` crate inside scripts.

use std::task::Poll;

use downstage::prelude::*;
use futures::channel::mpsc;
use futures::stream::FuturesUnordered;
use futures::{StreamExt, future};

use crate::rig::*;

#[test]
fn join_and_select_macros_keep_exact_time() {
    assert_at_any_rate(3, "joined@1.25 short@1.75", |rig| {
        rig.spawn(async {
            futures::join!(wait(0.5), wait(1.25));
            log("joined");
            futures::select_biased! {
                () = wait(0.6) => log("long"),
                () = wait(0.5) => log("short"),
            }
        });
    });
}

#[test]
fn join_all_keeps_exact_time_past_the_size_where_it_changes_wakers() {
    assert_at_any_rate(2, "all@1", |rig| {
        rig.spawn(async {
            future::join_all((1..=100).map(|index| wait(f64::from(index) / 100.0))).await;
            log("all");
        });
    });
}

#[test]
fn futures_unordered_sees_all_its_due_waits_in_one_turn() {
    assert_at_any_rate(2, "c@0.5 a@1 b@1 other@1", |rig| {
        let late = async {
            wait(0.25).await;
            log_after(0.75, "b").await;
        };
        let members = [
            future::Either::Left(log_after(1.0, "a")),
            future::Either::Right(late),
            future::Either::Left(log_after(0.5, "c")),
        ];
        rig.spawn(FuturesUnordered::from_iter(members).count());
        rig.spawn(log_after(1.0, "other"));
    });
}

#[test]
fn actions_polled_once_and_then_moved_under_another_waker_still_end() {
    // An action that kept only its first waker hung here.
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(async move {
        let (signal, child) = (Signal::new(), spawn(wait(3.5)));
        let next = signal.next();
        spawn(wait(2.5).finally(move || signal.emit(())));
        let mut all = Box::pin(join((
            wait(0.5),
            wait_frame(),
            next,
            child,
            actor.tween(x).to(1.0).over(4.5),
        )));
        assert!(futures::poll!(&mut all).is_pending());
        FuturesUnordered::from_iter([all]).count().await;
        log("end");
    });
    rig.ticks(6, 1.0);
    assert_eq!(rig.log(), "end@4.5");
}

#[test]
fn a_channel_fed_from_another_thread_is_read_at_the_next_ticks_start() {
    let mut rig = Rig::new();
    let (sender, receiver) = mpsc::unbounded();
    rig.spawn(receiver.for_each(async |value: u8| log(value)));
    rig.tick(1.0);
    let feed = move || [1, 2].into_iter().try_for_each(|value| sender.unbounded_send(value));
    std::thread::spawn(feed).join().unwrap().unwrap();
    rig.tick(1.0);
    assert_eq!((rig.log(), rig.director.len()), ("1@1 2@1".into(), 0));
}

#[test]
fn a_listener_is_a_stream() {
    assert_at_any_rate(3, "[0, 2]@3", |rig| {
        let signal = Signal::new();
        let evens = signal.listen().filter(|value| future::ready(value % 2 == 0));
        rig.spawn(async { log(format!("{:?}", evens.collect::<Vec<_>>().await)) });
        rig.spawn(async move {
            for value in 0..3 {
                wait(1.0).await;
                signal.emit(value);
            }
        });
    });
}

#[test]
fn a_script_that_wakes_itself_is_polled_64_times_and_then_carried_over() {
    let mut rig = Rig::new();
    rig.director.insert_resource(0_u32);
    rig.spawn(future::poll_fn(|cx| {
        with_resource(|polls: &mut u32| *polls += 1);
        cx.waker().wake_by_ref();
        Poll::<()>::Pending
    }));
    for polls in [64_u32, 128] {
        rig.tick(1.0);
        assert_eq!(rig.director.resource(), Some(&polls));
    }
    assert_eq!(rig.director.reports(), []);
}

#[test]
fn a_script_that_acts_between_self_wakes_is_not_carried_over() {
    let mut rig = Rig::new();
    rig.spawn(async {
        for _ in 0..1000 {
            future::poll_fn(|cx| Poll::Ready(cx.waker().clone())).await.wake();
            futures::pending!();
            wait(0.0).await;
        }
        log("end");
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "end@0");
}
