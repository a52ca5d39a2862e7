//! Exact time: phases, no drift, odd inputs.

use std::time::Duration;

use downstage::prelude::*;
use downstage::{ReportKind, Seconds, Settings};

use crate::rig::*;

#[test]
fn a_tick_runs_host_changes_then_timers_then_the_frame_end() {
    let mut rig = Rig::new();
    let signal = Signal::new();
    let next = signal.next();
    rig.spawn(async {
        wait_frame().await;
        log("frame");
    });
    rig.spawn(log_after(1.5, "timer"));
    rig.spawn(async {
        next.await;
        log("signal");
    });
    rig.tick(1.0);
    signal.emit(());
    rig.spawn(async { log("spawned") });
    rig.tick(1.0);
    assert_eq!(rig.log(), "signal@1 spawned@1 timer@1.5 frame@2");
}

#[test]
fn calls_and_empty_actions_take_no_time_and_no_frame() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(async move {
        wait(0.0).await;
        wait(-3.0).await;
        wait(f32::NEG_INFINITY).await;
        wait_frames(0).await;
        join(()).await;
        join(Vec::<Script>::new()).await;
        until(|| true).await;
        log(format!("{:?}", actor.tween(x).to(5.0).over(0.0).await));
    });
    rig.spawn(async { log("next") });
    rig.tick(0.0);
    assert_eq!(rig.log(), "Done@0 next@0");
    assert_eq!(rig.pos(actor), (5.0, 0.0));
}

#[test]
fn eighty_eighths_end_at_ten_seconds_exactly() {
    assert_at_any_rate(10, "end@10", |rig| {
        rig.spawn(async {
            for _ in 0..80 {
                wait(0.125_f32).await;
            }
            log("end");
        });
    });
}

fn ending_tick(secs: f32, dt: impl Seconds) -> u32 {
    let mut rig = Rig::new();
    let script = rig.spawn(wait(secs));
    let mut ticks = 0;
    while script.is_running() {
        rig.tick(dt);
        ticks += 1;
    }
    ticks
}

#[test]
fn a_second_and_an_hour_end_on_their_tick_in_every_type_of_dt() {
    for fps in [60_u16, 144] {
        for secs in [1_u16, 3600] {
            let (expected, secs) = (u32::from(fps) * u32::from(secs), f32::from(secs));
            assert_eq!(ending_tick(secs, 1.0 / f32::from(fps)), expected);
            assert_eq!(ending_tick(secs, 1.0 / f64::from(fps)), expected);
            assert_eq!(ending_tick(secs, Duration::from_secs(1) / u32::from(fps)), expected);
        }
    }
}

#[test]
fn a_loop_of_one_frame_waits_fires_once_a_tick_for_good() {
    let mut rig = Rig::new();
    rig.director.insert_resource(0_u32);
    rig.spawn(async {
        loop {
            wait(1.0 / 60.0).await;
            with_resource(|count: &mut u32| *count += 1);
        }
    });
    for tick in 1..=100_000_u32 {
        rig.tick(Duration::from_secs_f32(1.0 / 60.0));
        assert_eq!(rig.director.resource(), Some(&tick));
    }
}

#[test]
fn lengths_snap_to_milliseconds_and_frames_and_otherwise_to_microseconds() {
    assert_eq!(0.3_f32.to_secs(), 0.3);
    assert_eq!(f64::from(0.3_f32).to_secs(), 0.3);
    assert_eq!(1234.567_f32.to_secs(), 1234.567);
    assert_eq!((7.0_f32 / 60.0).to_secs(), 7.0 / 60.0);
    assert_eq!(0.123_456_7_f64.to_secs(), 0.123_457);
    assert_eq!(1000.0001_f64.to_secs(), 1000.0001);
}

#[test]
fn a_deadline_just_past_the_frame_end_is_reached_without_drift() {
    let mut rig = Rig::new();
    rig.spawn(log_after(1.00005, "near"));
    rig.spawn(log_after(1.000051, "far"));
    rig.tick(1.0);
    assert_eq!(rig.log(), "near@1.00005");
    rig.tick(1.0);
    assert_eq!(rig.director.clock().now(), Duration::from_secs(2));
}

#[test]
fn a_bad_dt_counts_as_zero_and_is_reported() {
    for dt in [f32::NAN, f32::INFINITY, -1.0] {
        let mut rig = Rig::new();
        rig.spawn(async { log("ran") });
        rig.tick(dt);
        assert_eq!(rig.only_report(ReportKind::Warning), format!("a `dt` of {dt} counts as zero"));
        assert_eq!((rig.log(), rig.director.clock().now()), ("ran@0".into(), Duration::ZERO));
    }
}

#[test]
fn a_dt_over_the_maximum_step_is_cut() {
    let mut rig = Rig::new();
    rig.tick(1e30);
    rig.tick(Duration::MAX);
    assert_eq!(rig.director.clock().now(), Duration::from_secs(7200));
}

#[test]
fn a_nan_duration_is_a_fault_of_that_script_alone() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(log_after(1.0, "neighbour"));
    let faulty = [
        rig.spawn(wait(f32::NAN)),
        rig.spawn(forever().timeout(f64::NAN)).handle(),
        rig.spawn(actor.tween(x).to(1.0).over(f32::NAN)).handle(),
        rig.spawn(actor.tween(x).to(1.0).at_speed(f32::NAN)).handle(),
        rig.spawn(actor.tween(x).to(1.0).at_speed(-1.0)).handle(),
    ];
    rig.tick(1.0);
    assert!(faulty.iter().all(|script| script.take_result() == Some(Err(Stopped::Faulted))));
    let reports = rig.director.reports();
    assert!(reports.len() == 5 && reports.iter().all(|report| report.kind == ReportKind::Failed));
    assert_eq!((rig.log(), rig.pos(actor)), ("neighbour@1".into(), (0.0, 0.0)));
}

#[test]
fn an_infinite_wait_never_ends() {
    let mut rig = Rig::with(Director::with_settings(Settings::default().max_step(1e9)));
    let scripts = [rig.spawn(wait(f64::INFINITY)), rig.spawn(wait(Duration::MAX))];
    rig.ticks(2, 1e9);
    assert!(scripts.iter().all(Script::is_running));
}

#[test]
fn run_takes_no_time_for_set_up_and_gives_up_at_the_limit() {
    let mut rig = Rig::with(Director::with_settings(Settings::default().skip_limit(2.0)));
    assert_eq!(rig.run(async { 5 }), Ok(5));
    let endless = async {
        let _guard = guard("dropped");
        forever().await;
    };
    assert_eq!(rig.run(endless), Err(Stopped::TimedOut));
    assert_eq!((rig.log(), rig.director.len()), ("dropped@2".into(), 0));
}
