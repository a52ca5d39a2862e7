//! Ending a run that nobody attends, at an exact instant.

use std::cell::RefCell;
use std::future::pending;
use std::rc::Rc;
use std::time::Duration;

use downstage::player::files::story::Story;
use downstage::player::input_ended;
use downstage::stage::prelude::*;
use downstage::stage::update_huds;
use downstage::toolkit::try_with_resource;
use downstage::{Clock, root_clock};

use crate::arguments::Unattended;
use crate::production::{Ending, Production};

/// The seconds after which a script that has not ended is stopped. With an input file, they count
/// from its end.
pub const LIMIT: f64 = 600.0;
/// No signal tells of a new line of dialogue, so it is looked for this often.
const LOOK_EVERY: f64 = 1.0 / 60.0;

/// Stops all time at the instant that the run is over. So what comes out does not depend on where
/// that falls in a frame. Clones are the same supervisor.
#[derive(Clone)]
pub struct Supervisor {
    length: Option<f64>,
    has_input: bool,
    /// The first script only keeps a world going, so there is no end to wait for.
    is_idle: bool,
    timer: Rc<RefCell<Timer>>,
}

/// The time that a run has taken. The `load` verb sets the game's clock back, and not this.
#[derive(Default)]
struct Timer {
    /// In the directors before this one.
    spent: Duration,
    /// This director's clock, and what it read when the run came to it.
    current: Option<(Clock, Duration)>,
    /// When the run is over, in seconds, once that is known.
    deadline: Option<f64>,
}

impl Timer {
    fn elapsed(&self) -> Duration {
        let current = self.current.as_ref().map(|(clock, start)| clock.now() - *start);
        self.spent + current.unwrap_or_default()
    }

    fn switch_to(&mut self, clock: Clock) {
        self.spent = self.elapsed();
        let start = clock.now();
        self.current = Some((clock, start));
    }

    /// The seconds that are left of `length`, which counts from the first call.
    fn left_of(&mut self, length: f64) -> f64 {
        let elapsed = self.elapsed().as_secs_f64();
        let deadline = *self.deadline.get_or_insert(elapsed + length);
        (deadline - elapsed).max(0.0)
    }
}

impl Supervisor {
    pub fn new(production: &Production, options: &Unattended) -> Self {
        let has_input = options.input.is_some();
        let is_idle = has_input && production.is_bare_world();
        Self { length: options.length, has_input, is_idle, timer: Rc::default() }
    }

    /// For a run that starts again.
    pub fn reset(&self) {
        self.timer.take();
    }

    /// Call it for a game that has just been started, and again after each load.
    pub fn start(&self, director: &mut Director) -> Script<Ending> {
        let Self { length, has_input, is_idle, timer } = self.clone();
        timer.borrow_mut().switch_to(director.clock());
        let time_is_up = move |length| wait(timer.borrow_mut().left_of(length));
        let scene = director.resource::<Story>().map(|story| story.script.handle());
        let scene = scene.filter(|_| !is_idle);
        let stage = Stage::of(director);
        let need = player_needed(stage.is_player_needed(), stage.next_need());
        let supervise = async move {
            match length {
                Some(length) => time_is_up(length).await,
                None if has_input => {
                    input_ended().await;
                    select((end_of(&scene), player_awaited(), time_is_up(LIMIT))).await;
                }
                None => {
                    select((end_of(&scene), need, time_is_up(LIMIT))).await;
                }
            }
            end_of_instant().await;
            let is_waiting = with_resource(|stage: &mut Stage| {
                if has_input { stage.is_waiting_for_player() } else { stage.is_player_needed() }
            });
            update_huds().await;
            root_clock().pause();
            let has_faulted = try_with_resource(|story: &mut Story| story.has_faulted);
            match scene.map_or(Some(Ok(())), |scene| scene.take_result()) {
                Some(Err(_)) => Ending::Fault,
                Some(Ok(())) if has_faulted == Some(true) => Ending::Fault,
                Some(Ok(())) if length.is_none() => Ending::Ended,
                _ if is_waiting => Ending::Input,
                _ => Ending::Time,
            }
        };
        director.spawn(supervise).named(if has_input { "input" } else { "auto-play" })
    }
}

async fn end_of(scene: &Option<Script>) {
    if let Some(scene) = scene {
        // The supervisor reads how it ended from its own handle.
        let _ = scene.handle().await;
    }
}

/// A loaded game may need the player from its start, and then there is no `next_need`.
async fn player_needed(was_needed: bool, next_need: impl Future<Output = ()>) {
    if was_needed {
        // An answer that is queued for the open question gets its turn first.
        end_of_instant().await;
        if with_resource(|stage: &mut Stage| stage.is_player_needed()) {
            return;
        }
    }
    next_need.await;
}

/// Lets everything else in this instant happen first.
async fn end_of_instant() {
    pending::<()>().timeout(0.0).await;
}

/// Waits until a script waits for a press.
async fn player_awaited() {
    loop {
        end_of_instant().await;
        if with_resource(Stage::is_waiting_for_player) {
            return;
        }
        let need = with_resource(|stage: &mut Stage| stage.next_need());
        select((need, wait(LOOK_EVERY))).await;
    }
}
