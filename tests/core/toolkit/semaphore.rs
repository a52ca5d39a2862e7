//! Permits go out in order, and always come back.

use downstage::toolkit::*;
use downstage::{ReportKind, WaitKind};

use crate::rig::*;

fn attack(rig: &mut Rig, tokens: &Semaphore, name: &'static str) -> Script {
    let token = tokens.acquire();
    rig.spawn(async move {
        let _token = token.await;
        log(name);
        wait(1.0).await;
    })
}

#[test]
fn permits_go_out_first_come_first_served_and_a_holder_goes_to_the_back() {
    assert_at_any_rate(9, "greedy@0 a@0 b@1 c@1 greedy@2", |rig| {
        let tokens = Semaphore::new(2);
        let own = tokens.clone();
        rig.spawn(async move {
            for _ in 0..2 {
                let _token = own.acquire().await;
                log_after(0.0, "greedy").await;
                wait(1.0).await;
            }
        });
        for name in ["a", "b", "c"] {
            attack(rig, &tokens, name);
        }
    });
}

#[test]
fn a_permit_comes_back_from_a_cancel_even_before_it_is_taken() {
    assert_at_any_rate(9, "a@0 d@0.5", |rig| {
        let tokens = Semaphore::new(1);
        let [a, b, c, _] = ["a", "b", "c", "d"].map(|name| attack(rig, &tokens, name));
        rig.spawn(async move {
            wait(0.5).await;
            b.cancel();
            // This hands the permit to `c`, which is cancelled before it can run.
            a.cancel();
            c.cancel();
        });
    });
}

#[test]
fn a_paused_waiter_is_passed_over_and_keeps_its_place() {
    assert_at_any_rate(9, "a@0 c@1 b@2 d@3", |rig| {
        let tokens = Semaphore::new(1);
        let [_, b, ..] = ["a", "b", "c", "d"].map(|name| attack(rig, &tokens, name));
        rig.spawn(async move {
            let _stunned = b.pause_guard();
            wait(1.5).await;
        });
    });
}

#[test]
fn a_waiter_on_a_paused_clock_takes_a_free_permit_as_it_resumes() {
    assert_at_any_rate(9, "a@0 b@4", |rig| {
        let (tokens, clock) = (Semaphore::new(1), rig.director.clock().child());
        attack(rig, &tokens, "a");
        attack(rig, &tokens, "b").on_clock(&clock);
        rig.spawn(async move {
            clock.pause();
            wait(4.0).await;
            assert_eq!(tokens.available(), 1);
            clock.resume();
        });
    });
}

#[test]
fn a_fault_a_timeout_and_the_host_all_give_back() {
    let mut rig = Rig::new();
    let tokens = Semaphore::new(1);
    let hosts = tokens.try_acquire();
    let impatient = rig.spawn(tokens.acquire().timeout(0.5));
    let faulty = tokens.acquire();
    rig.spawn(async move {
        let _token = faulty.await;
        wait(f32::NAN).await;
    });
    attack(&mut rig, &tokens, "a");
    rig.tick(1.0);
    assert!(matches!(impatient.take_result(), Some(Ok(None))) && tokens.try_acquire().is_none());
    assert_eq!(rig.director.inspect()[0].waits[0].kind, WaitKind::Permit);
    drop(hosts);
    rig.tick(1.0);
    rig.only_report(ReportKind::Failed);
    assert_eq!((rig.log().as_str(), tokens.available()), ("a@1", 1));
}

#[test]
fn a_waiter_that_is_paused_before_it_can_take_its_permit_passes_it_on() {
    let mut rig = Rig::new();
    let tokens = Semaphore::new(1);
    let hosts = tokens.try_acquire();
    let [a, b, _] = ["a", "b", "c"].map(|name| attack(&mut rig, &tokens, name));
    rig.tick(1.0);
    a.pause();
    drop(hosts);
    rig.tick(0.5);
    // It has its place back at once, before it has been polled.
    a.resume();
    b.cancel();
    rig.tick(9.0);
    assert_eq!(rig.log(), "b@1 a@1.5 c@2.5");
}
