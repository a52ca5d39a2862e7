//! A faulty script ends alone, and is reported.

use downstage::ReportKind;
use downstage::prelude::*;

use crate::rig::*;

async fn clumsy() {
    let _guard = guard("guard");
    branch(forever().finally(|| log("branch")));
    wait(1.0).await;
    with_world(|world| {
        world.spawn((7_u8,));
        panic!("tripped over {}", 7);
    })
}

#[test]
fn a_panic_ends_that_script_alone_with_its_guards_run_and_the_world_whole() {
    let mut rig = Rig::new();
    rig.actor();
    let (script, line) = (rig.spawn(clumsy()), line!());
    rig.spawn(async { log(format!("{:?}", script.await)) });
    rig.spawn(log_after(1.0, "neighbour"));
    rig.tick(2.0);
    assert_eq!(rig.log(), "guard@1 branch@1 Err(Faulted)@1 neighbour@1");
    assert_eq!(rig.world.len(), 2);
    let reports: Vec<_> = rig.director.reports().iter().map(ToString::to_string).collect();
    assert_eq!(reports, [format!("`clumsy` ({}:{line}) panicked: tripped over 7", file!())]);
    assert_eq!(rig.director.reports(), []);
}

#[test]
fn a_guard_that_panics_during_unwinding_does_not_abort() {
    let mut rig = Rig::new();
    let script = async {
        let _outer = guard("outer");
        let _inner = defer(|| panic!("second"));
        panic!("first");
    };
    assert_eq!(rig.run::<()>(script), Err(Stopped::Faulted));
    let messages: Vec<_> =
        rig.director.reports().into_iter().map(|report| report.message).collect();
    assert_eq!((messages, rig.log()), (vec!["second".into(), "first".into()], "outer@0".into()));
}

#[test]
fn a_destructor_that_panics_on_cancel_does_not_harm_the_canceller() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            std::panic::panic_any(5);
        }
    }
    let mut rig = Rig::new();
    let victim = rig.spawn(async {
        let _bomb = Bomb;
        forever().await;
    });
    assert_eq!(rig.run(async move { victim.cancel() }), Ok(()));
    assert_eq!(rig.only_report(ReportKind::Panic), "a panic with no message");
}

#[test]
fn a_panicking_easing_or_lens_faults_its_own_script_and_not_the_reader() {
    fn fragile(pos: &mut Pos) -> &mut f32 {
        assert!(pos.y == 0.0, "lens");
        &mut pos.x
    }
    let mut rig = Rig::new();
    let actors = [(); 4].map(|()| rig.actor());
    let eases = [Ease::Linear, Ease::Custom(|_| panic!("easing")), Ease::Linear, Ease::Linear];
    for (index, (actor, ease)) in actors.into_iter().zip(eases).enumerate() {
        rig.spawn(actor.tween(fragile).to(4.0).over(4.0).ease(ease))
            .named(format!("mover {index}"));
    }
    rig.spawn(async move {
        actors[2].with(|pos: &mut Pos| pos.y = 1.0);
        wait(0.5).await;
        log(actors[2].get::<Pos>().unwrap().x);
    });
    rig.tick(1.0);
    let reports: Vec<_> = rig
        .director
        .reports()
        .into_iter()
        .map(|report| report.name + ": " + &report.message)
        .collect();
    assert_eq!(reports, ["mover 2: lens", "mover 1: easing"]);
    assert_eq!(actors.map(|actor| rig.pos(actor).0), [1.0, 0.0, 0.0, 1.0]);
    assert_eq!((rig.log(), rig.director.len()), ("0@0.5".into(), 2));
}

#[test]
fn or_fail_unwraps_success_and_ends_the_script_on_failure_without_unwinding() {
    let mut rig = Rig::new();
    let script = async {
        let _guard = defer(|| log(std::thread::panicking()));
        log(async { Ok::<_, String>(1) }.or_fail().await + async { Some(2) }.or_fail().await);
        Entity::DANGLING.tween(x).to(1.0).over(1.0).or_fail().await;
        log("after");
    };
    assert_eq!(rig.run(script), Err(Stopped::Faulted));
    assert!(
        rig.only_report(ReportKind::Failed)
            .starts_with("an action ended `Gone`, at tests/core/faults.rs:")
    );
    assert_eq!(rig.log(), "3@0 false@1");
    rig.run(forever().timeout(0.0).or_fail()).unwrap_err();
    assert!(rig.only_report(ReportKind::Failed).starts_with("an action gave `None`"));
}

#[test]
fn undrained_reports_stay_bounded_and_keep_the_first() {
    let mut rig = Rig::new();
    assert_eq!(rig.run(async { (0..5000).for_each(report_warning) }), Ok(()));
    let reports = rig.director.reports();
    assert_eq!((reports.len(), &*reports[0].message), (1001, "0"));
    assert_eq!(reports[1000].message, "4000 more reports went to the log only");
}

#[test]
fn reports_go_to_the_log_too() {
    struct Capture(std::sync::Mutex<Vec<String>>);
    impl ::log::Log for Capture {
        fn enabled(&self, _: &::log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &::log::Record<'_>) {
            let line = format!("{} {}", record.level(), record.args());
            if line.contains("`logged`") {
                self.0.lock().unwrap().push(line);
            }
        }
        fn flush(&self) {}
    }
    static CAPTURE: Capture = Capture(std::sync::Mutex::new(Vec::new()));
    ::log::set_logger(&CAPTURE).unwrap();
    ::log::set_max_level(::log::LevelFilter::Warn);
    let mut rig = Rig::new();
    rig.spawn(async { report_warning("careful") }).named("logged");
    rig.tick(0.0);
    assert_eq!(*CAPTURE.0.lock().unwrap(), [format!("WARN {}", rig.director.reports()[0])]);
}
