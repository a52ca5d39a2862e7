//! The game's side of the executor.

use std::fmt;
use std::mem::take;
use std::panic::Location;
use std::rc::Rc;

use hecs::{Entity, World};

use super::clock::Clock;
use super::inspect::{ScriptInfo, inspect};
use super::script::Script;
use super::skip::{Skip, Skipped};
use super::take_over::forget_entities;
use crate::director::diagnostics::{Report, ReportKind, Trace, Tracer};
use crate::director::executor::current::{self, Entered};
use crate::director::executor::{Engine, Mode};
use crate::director::ids::ROOT_CLOCK;
use crate::director::parts::{Owner, Settings, Stopped};
use crate::director::resources::Resources;
use crate::director::time::{self, FRAME, Seconds};
use crate::util::catch_panic;

/// Runs scripts against a world that the game keeps.
///
/// A director stays on the thread that made it. Several may share a thread, even one inside
/// another's script. Dropping one cancels its scripts and discards their [`defer`](crate::defer)
/// closures unrun; call [`shutdown`](Self::shutdown) first to have them run.
///
/// ```
/// use downstage::prelude::*;
///
/// struct Door { open: f32 }
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let door = world.spawn((Door { open: 0.0 },));
/// director.spawn(async move {
///     wait(0.5).await;
///     door.tween(|door: &mut Door| &mut door.open).to(1.0).over(2.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// assert_eq!(world.get::<&Door>(door).unwrap().open, 0.25);
/// ```
pub struct Director {
    pub(crate) engine: Rc<Engine>,
    resources: Resources,
}

/// Puts the host's world and resources in the engine, and gives them back whatever happens.
struct WorldSwap<'a> {
    engine: &'a Engine,
    world: &'a mut World,
    resources: &'a mut Resources,
    _entered: Entered,
}

impl Drop for WorldSwap<'_> {
    fn drop(&mut self) {
        self.engine.host.swap(self.world, self.resources);
    }
}

impl Director {
    /// A director with the default [`Settings`].
    pub fn new() -> Self {
        Self::with_settings(Settings::default())
    }

    /// A director with limits of your own.
    pub fn with_settings(settings: Settings) -> Self {
        Self { engine: Rc::new(Engine::new(settings)), resources: Resources::default() }
    }

    /// Runs `work` with this director as the current one, and with the world in its engine.
    pub(crate) fn enter<O>(&mut self, world: &mut World, work: impl FnOnce(&Engine) -> O) -> O {
        let engine = &self.engine;
        engine.host.swap(world, &mut self.resources);
        let resources = &mut self.resources;
        let _swap = WorldSwap { engine, world, resources, _entered: Entered::new(engine) };
        work(engine)
    }

    /// Lets `dt` pass. Call it once a frame.
    ///
    /// 1. *Start:* what the host did since the last tick takes effect, at the old time.
    /// 2. *Timers:* each deadline up to the new time fires in order, with the clock standing at it.
    /// 3. *Frame end:* tweens are written as of the new time, and per-frame actions run.
    ///
    /// A NaN, infinite or negative `dt` counts as zero and is reported. One over
    /// [`max_step`](Settings::max_step) is cut to it. A script's fault ends that script alone.
    #[track_caller]
    pub fn tick(&mut self, world: &mut World, dt: impl Seconds) {
        let dt = match time::frame_length(dt) {
            Ok(dt) => dt,
            Err(secs) => {
                let message = format!("a `dt` of {secs} counts as zero");
                self.engine.report(None, ReportKind::Warning, message);
                0
            }
        };
        if !self.engine.tick_if_idle(dt) {
            self.enter(world, |engine| {
                engine.start_tick();
                engine.finish_tick(dt, &|| false);
            });
        }
        #[cfg(feature = "save")]
        if self.engine.recorder().is_some() {
            self.engine.warn_of_unsavable(world);
        }
    }

    /// The root clock, on which the host's scripts start.
    pub fn clock(&self) -> Clock {
        Clock::of(&self.engine, ROOT_CLOCK)
    }

    /// How many scripts and branches there are. One that the host cancels counts until the next
    /// tick.
    pub fn len(&self) -> usize {
        self.engine.tasks.borrow().len()
    }

    /// Whether there is no script.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Starts a script. It first runs at the next tick's start, before any time passes.
    #[track_caller]
    pub fn spawn<T: 'static>(
        &mut self,
        script: impl IntoFuture<Output = T> + 'static,
    ) -> Script<T> {
        Script::spawn(&self.engine, script, Owner::None, Location::caller())
    }

    /// Starts a script that is cancelled when `owner` is despawned.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let guard = world.spawn(());
    /// let patrol = director.attach(guard, wait(60.0));
    /// director.tick(&mut world, 1.0);
    /// world.despawn(guard).unwrap();
    /// assert!(!patrol.is_running());
    /// ```
    #[track_caller]
    pub fn attach<T: 'static>(
        &mut self,
        owner: Entity,
        script: impl IntoFuture<Output = T> + 'static,
    ) -> Script<T> {
        Script::spawn(&self.engine, script, Owner::Entity(owner), Location::caller())
    }

    /// Spawns a script and ticks at 1/60 s until it ends: for tests and set-up. Other scripts run
    /// too. If it needs no time, none passes.
    ///
    /// # Errors
    /// If the script is cancelled or has a fault, or is still running at the
    /// [limit](Settings::skip_limit), which stops it.
    #[track_caller]
    pub fn run<T: 'static>(
        &mut self,
        world: &mut World,
        script: impl IntoFuture<Output = T> + 'static,
    ) -> Result<T, Stopped> {
        let script = self.spawn(script);
        self.enter(world, |engine| {
            engine.start_tick();
            for frame in 0..engine.settings.skip_limit.div_ceil(FRAME) {
                if !script.is_running() {
                    break;
                }
                if frame > 0 {
                    engine.start_tick();
                }
                engine.finish_tick(FRAME, &|| false);
            }
            current::send_stop(&script.status, Stopped::TimedOut);
        });
        script.take_result().unwrap_or(Err(Stopped::TimedOut))
    }

    /// Ticks the whole director by the [skip step](crate::Settings::skip_step) until `script` ends,
    /// cutting the last step to that instant.
    ///
    /// `systems` is called after each step with its length, for the game's own per-frame work;
    /// [`with_resource`](crate::with_resource) works in it. It never hangs: see [`Skipped`].
    ///
    /// ```
    /// use downstage::{Skipped, prelude::*};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let scene = director.spawn(wait(90.005));
    /// assert_eq!(director.skip(&mut world, &scene, |_, _| ()), Skipped::Ended);
    /// assert_eq!(director.clock().now().as_millis(), 90_005);
    /// ```
    pub fn skip<T>(
        &mut self,
        world: &mut World,
        script: &Script<T>,
        systems: impl FnMut(&mut World, f32),
    ) -> Skipped {
        self.skip_until(world, script, script, systems)
    }

    /// Skips a stretch of `script`, which lasts for as long as `end` runs.
    pub(crate) fn skip_until<T>(
        &mut self,
        world: &mut World,
        script: &Script<T>,
        end: &Script<T>,
        systems: impl FnMut(&mut World, f32),
    ) -> Skipped {
        let find = |script: &Script<T>| self.engine.tasks.borrow().find(&script.status);
        match (find(script), find(end)) {
            (Some(task), Some(until)) => {
                self.enter(world, |engine| Skip { engine, task, until }.run(systems))
            }
            _ => Skipped::Ended,
        }
    }

    /// Whether a script or its clock was paused as of the last tick.
    pub fn is_paused<T>(&self, script: &Script<T>) -> bool {
        let found = self.engine.tasks.borrow().find(&script.status);
        script.is_running() && found.is_some_and(|script| !self.engine.may_run(script))
    }

    /// Drains the faults and warnings, oldest first. They also go to [`log`](https://docs.rs/log).
    /// Undrained, the first thousand are kept and the rest counted.
    ///
    /// ```
    /// use downstage::{ReportKind, prelude::*};
    ///
    /// async fn intro() { wait(f32::NAN).await }
    /// let mut director = Director::new();
    /// director.run(&mut World::new(), intro()).unwrap_err();
    /// let reports = director.reports();
    /// assert_eq!((reports[0].kind, &*reports[0].name), (ReportKind::Failed, "intro"));
    /// ```
    #[track_caller]
    pub fn reports(&mut self) -> Vec<Report> {
        self.engine.reports.borrow_mut().drain(Location::caller())
    }

    /// The live scripts as of the last tick, each followed by its branches.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// director.spawn(wait(2.0)).named("fuse");
    /// director.tick(&mut World::new(), 0.5);
    /// let fuse = &director.inspect()[0];
    /// assert_eq!((&*fuse.name, fuse.waits[0].left.unwrap().as_millis()), ("fuse", 1500));
    /// ```
    pub fn inspect(&self) -> Vec<ScriptInfo> {
        inspect(&self.engine)
    }

    /// Starts to record a [`Trace`], in place of any under way.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// director.start_trace();
    /// director.run(&mut World::new(), wait(0.25)).unwrap();
    /// assert!(director.finish_trace().to_string().contains(r#""ts":0,"dur":250000"#));
    /// ```
    pub fn start_trace(&mut self) {
        self.engine.tracer.replace(Some(Tracer::new(self.engine.clocks.borrow().shared_now())));
    }

    /// Stops recording. What is still running ends now in the trace.
    pub fn finish_trace(&mut self) -> Trace {
        self.engine.finish_trace()
    }

    /// Call this before clearing or replacing the world, since hecs then reuses its handles.
    ///
    /// Attached scripts are cancelled and their guards run. Running tweens stop writing and end
    /// [`Gone`](crate::Outcome::Gone), each at its own time. Other scripts live on. A script uses
    /// the function [`leave_world`](crate::leave_world).
    pub fn leave_world(&mut self, world: &mut World) {
        self.enter(world, |engine| {
            engine.stop_all(|task| task.owner.is_some());
            forget_entities();
        });
    }

    /// Cancels every script and runs its guards with the world. The director can be used again.
    pub fn shutdown(&mut self, world: &mut World) {
        self.enter(world, |engine| engine.stop_all(|_| true));
    }

    /// Stores a value for [`with_resource`](crate::with_resource), and returns any older one of its
    /// type.
    pub fn insert_resource<R: 'static>(&mut self, resource: R) -> Option<R> {
        self.resources.insert(Box::new(resource)).map(|old| *old)
    }

    /// The resource of this type.
    pub fn resource<R: 'static>(&self) -> Option<&R> {
        self.resources.get()
    }

    /// The resource of this type, to change.
    pub fn resource_mut<R: 'static>(&mut self) -> Option<&mut R> {
        self.resources.get_mut()
    }

    /// Takes the resource of this type out.
    pub fn remove_resource<R: 'static>(&mut self) -> Option<R> {
        self.resources.remove().map(|old| *old)
    }

    /// Makes the host's own state a resource for the length of one call.
    ///
    /// The state comes back even if `call` panics, and so does any resource that it displaced.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let (mut director, mut world, mut log) = (Director::new(), World::new(), String::new());
    /// director.spawn(async { with_resource(|log: &mut String| log.push_str("hello")) });
    /// director.lend(&mut log, |director| director.tick(&mut world, 0.1));
    /// assert_eq!(log, "hello");
    /// ```
    pub fn lend<R: Default + 'static, O>(
        &mut self,
        state: &mut R,
        call: impl FnOnce(&mut Self) -> O,
    ) -> O {
        self.lend_with(take(state), |returned| *state = returned, call)
    }

    /// Like [`lend`](Self::lend), for a type with no `Default`. It takes the state by value, and
    /// gives it back beside the value of `call`.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// struct Deck(Vec<u8>);
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// director.spawn(async { with_resource(|deck: &mut Deck| deck.0.pop()) });
    /// let deck = Deck(vec![1, 2]);
    /// let (deck, ()) = director.lend_owned(deck, |director| director.tick(&mut world, 0.1));
    /// assert_eq!(deck.0, [1]);
    /// ```
    ///
    /// # Panics
    /// If `call` removes the state. If `call` panics, the state is dropped.
    #[track_caller]
    pub fn lend_owned<R: 'static, O>(
        &mut self,
        state: R,
        call: impl FnOnce(&mut Self) -> O,
    ) -> (R, O) {
        let mut returned = None;
        let output = self.lend_with(state, |state| returned = Some(state), call);
        let Some(state) = returned else {
            let name = std::any::type_name::<R>();
            panic!("the `{name}` that `lend_owned` lent was removed; leave it in the director");
        };
        (state, output)
    }

    /// Afterwards, `give_back` gets the state, even if `call` panics.
    fn lend_with<R: 'static, O>(
        &mut self,
        state: R,
        give_back: impl FnMut(R),
        call: impl FnOnce(&mut Self) -> O,
    ) -> O {
        struct Lent<'a, R: 'static, F: FnMut(R)> {
            director: &'a mut Director,
            displaced: Option<R>,
            give_back: F,
        }
        impl<R, F: FnMut(R)> Drop for Lent<'_, R, F> {
            fn drop(&mut self) {
                let lent = match self.displaced.take() {
                    Some(displaced) => self.director.insert_resource(displaced),
                    None => self.director.remove_resource(),
                };
                if let Some(lent) = lent {
                    (self.give_back)(lent);
                }
            }
        }

        let lent = Lent { displaced: self.insert_resource(state), director: self, give_back };
        call(lent.director)
    }
}

impl Default for Director {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Director {
    fn drop(&mut self) {
        self.engine.mode.set(Mode::Closed);
        // The futures' destructors get an empty world, so that they can still use it.
        self.enter(&mut World::new(), |engine| engine.stop_all(|_| true));
        self.engine.remote.close();
        for resource in take(&mut self.resources).into_values() {
            if let Err(message) = catch_panic(|| drop(resource)) {
                log::error!("a resource panicked as its director was dropped: {message}");
            }
        }
    }
}

impl fmt::Debug for Director {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Director")
            .field("scripts", &self.len())
            .field("now", &self.clock().now())
            .finish_non_exhaustive()
    }
}
