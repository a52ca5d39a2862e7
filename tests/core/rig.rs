//! A director, a world and a log of events.

use downstage::prelude::*;
use downstage::{ReportKind, Seconds};

pub use self::pos::*;

#[path = "pos.rs"]
mod pos;

struct Log(Clock, Vec<String>);

/// Logs `what@seconds`, by the root clock.
pub fn log(what: impl std::fmt::Display) {
    with_resource(|Log(clock, log)| log.push(format!("{what}@{}", clock.now().as_secs_f64())));
}

pub async fn log_after(secs: f64, what: &'static str) {
    wait(secs).await;
    log(what);
}

/// Logs when dropped.
pub fn guard(what: &'static str) -> downstage::Defer {
    defer(move || log(what))
}

pub async fn forever() {
    wait(f32::INFINITY).await;
}

/// Spawns a script that gets its own handle.
pub fn spawn_with_handle<F: Future<Output = ()>>(
    rig: &mut Rig,
    script: impl FnOnce(Script) -> F + 'static,
) -> Script {
    let handle = Signal::new();
    let next = handle.next();
    let script = rig.director.spawn(async move { script(next.await).await });
    handle.emit(script.handle());
    script
}

pub struct Rig {
    pub director: Director,
    pub world: World,
}

impl Rig {
    pub fn new() -> Self {
        Self::with(Director::new())
    }

    pub fn with(mut director: Director) -> Self {
        director.insert_resource(Log(director.clock(), Vec::new()));
        Self { director, world: World::new() }
    }

    #[track_caller]
    pub fn spawn<T: 'static>(
        &mut self,
        script: impl IntoFuture<Output = T> + 'static,
    ) -> Script<T> {
        self.director.spawn(script)
    }

    #[track_caller]
    pub fn run<T: 'static>(
        &mut self,
        script: impl IntoFuture<Output = T> + 'static,
    ) -> Result<T, Stopped> {
        self.director.run(&mut self.world, script)
    }

    pub fn tick(&mut self, dt: impl Seconds) {
        self.director.tick(&mut self.world, dt);
    }

    pub fn ticks(&mut self, count: u32, dt: impl Seconds) {
        (0..count).for_each(|_| self.tick(dt));
    }

    pub fn actor(&mut self) -> Entity {
        self.world.spawn((Pos::default(),))
    }

    pub fn pos(&self, entity: Entity) -> (f32, f32) {
        let pos = self.world.get::<&Pos>(entity).unwrap();
        (pos.x, pos.y)
    }

    pub fn place(&mut self, entity: Entity, x: f32) {
        self.world.get::<&mut Pos>(entity).unwrap().x = x;
    }

    /// Drains the log into one line.
    pub fn log(&mut self) -> String {
        std::mem::take(&mut self.director.resource_mut::<Log>().unwrap().1).join(" ")
    }

    /// The message of the only report, which must be of this kind.
    #[track_caller]
    pub fn only_report(&mut self, kind: ReportKind) -> String {
        let mut reports = self.director.reports();
        assert_eq!(
            reports.iter().map(|report| report.kind).collect::<Vec<_>>(),
            [kind],
            "{reports:#?}"
        );
        reports.remove(0).message
    }
}

/// Plays a scene for `secs` at several frame rates and in one step. Each must give this log, and
/// no report.
#[track_caller]
pub fn assert_at_any_rate(secs: u32, expected: &str, scene: impl Fn(&mut Rig)) {
    for (ticks, dt) in [7, 60, 144]
        .map(|fps| (secs * fps, 1.0 / f64::from(fps)))
        .into_iter()
        .chain([(1, f64::from(secs))])
    {
        let mut rig = Rig::new();
        scene(&mut rig);
        rig.ticks(ticks, dt);
        assert_eq!(rig.director.reports(), []);
        assert_eq!(rig.log(), expected, "with a dt of {dt}");
    }
}
