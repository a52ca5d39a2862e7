//! Signals and listeners.

use downstage::prelude::*;

use crate::rig::*;

#[test]
fn next_then_emit_then_await_delivers_the_signal_once() {
    let mut rig = Rig::new();
    let signal = Signal::new();
    let script = async move {
        signal.emit(0);
        let next = signal.next();
        signal.emit(1);
        signal.emit(2);
        (next.await, signal.next().timeout(1.0).await)
    };
    assert_eq!(rig.run(script), Ok((1, None)));
}

#[test]
fn waiters_resume_in_listening_order_at_that_instant_after_the_emitter_suspends() {
    assert_at_any_rate(1, "emitter@0.3 a7@0.3 b7@0.3", |rig| {
        let signal = Signal::new();
        let (a, b) = (signal.next(), signal.next());
        rig.spawn(async { log(format!("b{}", b.await)) });
        rig.spawn(async { log(format!("a{}", a.await)) });
        rig.spawn(async move {
            wait(0.3).await;
            signal.emit(7);
            log("emitter");
        });
    });
}

#[test]
fn a_listener_buffers_in_order_while_its_script_is_busy() {
    assert_at_any_rate(4, "1@0.1 2@1.1 3@2.1 closed@3.1", |rig| {
        let signal = Signal::new();
        signal.emit(0);
        let mut listener = signal.listen();
        rig.spawn(async move {
            while let Some(value) = listener.next().await {
                log(value);
                wait(1.0).await;
            }
            log("closed");
        });
        rig.spawn(async move {
            for value in 1..=3 {
                wait(0.1).await;
                signal.emit(value);
            }
        });
    });
}

#[test]
fn a_listener_that_loses_a_race_loses_no_value() {
    let mut rig = Rig::new();
    let signal = Signal::new();
    let script = async move {
        let mut listener = signal.listen();
        let timed_out = listener.next().timeout(1.0).await;
        signal.emit(5);
        select((wait(0.0), listener.next())).await;
        (timed_out, listener.next().await)
    };
    assert_eq!(rig.run(script), Ok((None, Some(5))));
}
