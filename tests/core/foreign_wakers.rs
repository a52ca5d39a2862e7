//! A user's waker that panics.

use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Wake, Waker};

use downstage::ReportKind;
use downstage::prelude::*;

use crate::rig::*;

struct Broken;

impl Wake for Broken {
    fn wake(self: Arc<Self>) {
        panic!("broken waker");
    }
}

/// Polls `action` once with a broken waker, and keeps it until the second second.
async fn poll_with_broken_waker(action: impl Future) {
    let mut action = pin!(action);
    let waker = Waker::from(Arc::new(Broken));
    assert!(action.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
    log_after(2.0, "owner").await;
}

fn assert_one_report_and_no_script_lost(mut rig: Rig, expected: &str) {
    rig.tick(3.0);
    assert!(rig.only_report(ReportKind::Panic).ends_with("broken waker"));
    assert_eq!(rig.log(), expected);
}

#[test]
fn at_the_end_of_a_script_the_other_waiters_are_still_woken() {
    let mut rig = Rig::new();
    let awaited = rig.spawn(wait(1.0));
    rig.spawn(poll_with_broken_waker(awaited.handle()));
    rig.spawn(awaited.finally(|| log("waiter")));
    assert_one_report_and_no_script_lost(rig, "waiter@1 owner@2");
}

#[test]
fn at_an_emission_the_emitter_and_the_other_listeners_go_on() {
    let mut rig = Rig::new();
    let signal = Signal::new();
    rig.spawn(poll_with_broken_waker(signal.next()));
    rig.spawn(signal.next().finally(|| log("listener")));
    rig.spawn(async move {
        wait(1.0).await;
        signal.emit(());
        log("emitter");
    });
    assert_one_report_and_no_script_lost(rig, "emitter@1 listener@1 owner@2");
}

#[test]
fn at_a_deadline_the_script_goes_on() {
    let mut rig = Rig::new();
    rig.spawn(poll_with_broken_waker(wait(1.0)));
    assert_one_report_and_no_script_lost(rig, "owner@2");
}
