//! What the trees ask of an executor. Scripts, actors and clocks are indices; times are in ms.

use std::any::Any;
use std::pin::Pin;

use downstage::{Outcome, Stopped};

pub type Action<T = ()> = Pin<Box<dyn Future<Output = T>>>;

/// Each clock's parent. Clock 0 is the root.
pub const CLOCK_PARENTS: [usize; 4] = [0, 0, 0, 2];

/// Which coordinates of an actor a tween moves.
pub type Axes = [bool; 2];

/// The permits of the one semaphore.
pub const PERMITS: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct TweenPlan {
    pub actor: usize,
    pub axes: Axes,
    pub from: Option<f32>,
    pub to: f32,
    /// Of one way.
    pub millis: u32,
    pub is_yoyo: bool,
    /// `None` is forever.
    pub repeats: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Start {
    Spawn { clock: usize },
    Branch,
    Attach { actor: usize },
}

#[derive(Debug)]
pub struct Event {
    pub millis: f64,
    pub what: String,
    pub position: Option<[f32; 2]>,
}

impl Event {
    /// Allows for rounding, since the two executors need not calculate alike.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let same_position = match (self.position, other.position) {
            (Some(a), Some(b)) => (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 1e-3,
            (a, b) => a == b,
        };
        self.what == other.what && (self.millis - other.millis).abs() < 1e-5 && same_position
    }
}

pub trait Executor: Clone + 'static {
    fn new(actors: usize) -> Self;
    fn host_spawn(&self, script: Action);
    fn tick(&self, millis: u32);
    /// The events so far, and then one for each actor's position.
    fn finish(&self) -> Vec<Event>;

    fn log(&self, what: String, position: Option<[f32; 2]>);
    fn script_count(&self) -> usize;
    fn start(&self, how: Start, script: Action);
    fn cancel(&self, script: usize);
    fn set_paused(&self, script: usize, paused: bool);
    fn set_clock_paused(&self, clock: usize, paused: bool);
    fn set_scale(&self, clock: usize, scale: f32);
    fn emit(&self, value: usize);
    fn position(&self, actor: usize) -> Option<[f32; 2]>;
    fn set_position(&self, actor: usize, position: [f32; 2]);
    fn despawn(&self, actor: usize);
    fn take_over(&self, actor: usize) -> Box<dyn Any>;

    fn wait(&self, millis: u32) -> Action;
    fn wait_frame(&self) -> Action;
    fn next_emission(&self) -> Action;
    fn end_of(&self, script: usize) -> Action<Result<(), Stopped>>;
    fn tween(&self, plan: TweenPlan) -> Action<Outcome>;
    fn join(&self, members: Vec<Action>) -> Action;
    fn select(&self, members: Vec<Action>) -> Action<usize>;
    fn alongside(&self, lead: Action, rest: Vec<Action>) -> Action;
    fn timeout(&self, action: Action, millis: u32) -> Action<bool>;
}

/// The same for `downstage::toolkit`. A condition is that an actor's x is at least `least`.
pub trait Toolkit: Executor {
    fn pause_guard(&self, script: usize) -> Box<dyn Any>;
    fn cancel_guard(&self, script: usize) -> Box<dyn Any>;
    fn acquire(&self) -> Action<Box<dyn Any>>;
    fn despawned(&self, actor: usize) -> Action;
    fn next_even_emission(&self) -> Action<usize>;
    fn wait_until_time(&self, millis: u32) -> Action;
    fn entity_until(&self, actor: usize, least: f32) -> Action<Outcome>;
    /// Breaks at the first frame end at which the condition holds, with that frame's whole ms.
    fn entity_each_frame(&self, actor: usize, least: f32) -> Action<Option<u32>>;
    /// Gives whether the action ended.
    fn unless(&self, action: Action, actor: usize, least: f32) -> Action<bool>;
}
