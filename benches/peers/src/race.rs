//! Timing the contenders in turns.

use std::time::Instant;

use async_executor::LocalExecutor;
use hecs::World;

use crate::work::{Contender, Role, Workload, take_resumes};
use crate::{actions, lua, ours, polled, systems, woken};

/// Long enough for every script to have been through its loop.
const WARM_UP: u32 = 180;
/// A turn is one second, so that it holds every phase of a tween.
const TURN: u32 = 60;

type Maker = fn(World) -> Box<dyn Contender>;

/// Downstage is first and the limit is last; the peers stand between.
pub const FIELD: [(&str, Maker); 9] = [
    ("Downstage", |world| Box::new(ours::Ours::new(world))),
    ("koryto", |world| Box::new(polled::WithKoryto::new(world))),
    ("cosync", |world| Box::new(polled::WithCosync::new(world))),
    ("LocalPool", |world| Box::new(woken::Woken::<woken::Pool>::new(world))),
    ("async-executor", |world| Box::new(woken::Woken::<LocalExecutor<'static>>::new(world))),
    ("tokio", |world| Box::new(woken::Woken::<woken::Tokio>::new(world))),
    ("Lua", |world| Box::new(lua::WithLua::new(world))),
    ("actions", |world| Box::new(actions::Actions::new(world))),
    ("systems", |world| Box::new(systems::Systems::new(world))),
];

struct Runner {
    contender: Box<dyn Contender>,
    each_frame: Vec<Role>,
    resumes: u64,
    nanos: Vec<f64>,
}

impl Runner {
    fn new(make: Maker, workload: Workload, count: u32) -> Self {
        let mut world = World::new();
        let (once, each_frame) = workload.cast(count, &mut world);
        let mut contender = make(world);
        contender.start(&once);
        contender.frame(false);
        let warm_up = if each_frame.is_empty() { WARM_UP } else { 4 };
        let mut runner = Self { contender, each_frame, resumes: 0, nanos: Vec::new() };
        runner.run(warm_up);
        runner
    }

    /// Gives the nanoseconds a frame.
    fn run(&mut self, frames: u32) -> f64 {
        let start = Instant::now();
        for _ in 0..frames {
            self.contender.start(&self.each_frame);
            self.contender.frame(true);
        }
        let elapsed = start.elapsed();
        self.resumes += take_resumes();
        elapsed.as_secs_f64() * 1e9 / f64::from(frames)
    }
}

/// Each contender's nanoseconds a frame, as the median of its turns.
///
/// # Errors
/// If a contender did other work than the first.
pub fn race(
    field: &[(&str, Maker)],
    workload: Workload,
    count: u32,
    turns: u32,
) -> Result<Vec<f64>, String> {
    let mut runners: Vec<_> =
        field.iter().map(|(_, make)| Runner::new(*make, workload, count)).collect();
    let frames = if workload == Workload::Churn { TURN / 6 } else { TURN };
    for _ in 0..turns {
        for runner in &mut runners {
            let nanos = runner.run(frames);
            runner.nanos.push(nanos);
        }
    }
    let mut expected = None;
    let finish = |(runner, (name, _)): (&mut Runner, &(&str, Maker))| {
        let done = (runner.contender.checksum(), runner.resumes);
        let expected = *expected.get_or_insert(done);
        if done != expected {
            return Err(format!("{}: {name} did {done:?}, not {expected:?}", workload.name()));
        }
        runner.nanos.sort_by(f64::total_cmp);
        Ok(runner.nanos[runner.nanos.len() / 2])
    };
    runners.iter_mut().zip(field).map(finish).collect()
}

#[test]
fn every_contender_does_the_same_work() {
    for workload in Workload::ALL {
        assert_eq!(race(&FIELD, workload, 200, 2).map(|times| times.len()), Ok(FIELD.len()));
    }
}

#[test]
fn a_contender_that_shirks_is_found_out() {
    /// Sleeps through its first whole frame, and so misses the scripts that would start in it.
    struct Late(ours::Ours, u32);
    impl Contender for Late {
        fn start(&mut self, roles: &[Role]) {
            if self.1 != 1 {
                self.0.start(roles);
            }
        }

        fn frame(&mut self, advance: bool) {
            if self.1 != 1 {
                self.0.frame(advance);
            }
            self.1 += 1;
        }

        fn checksum(&mut self) -> u64 {
            self.0.checksum()
        }
    }

    let late: Maker = |world| Box::new(Late(ours::Ours::new(world), 0));
    for workload in Workload::ALL.into_iter().filter(|workload| *workload != Workload::Sleep) {
        assert!(race(&[FIELD[0], ("late", late)], workload, 200, 1).is_err(), "{workload:?}");
    }
}
