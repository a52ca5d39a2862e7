//! Downstage, as an [`Executor`].

use std::any::Any;
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::time::Duration;

use downstage::toolkit::*;
use downstage::{Lens, TweenField};
use futures::FutureExt;

use crate::executor::{Action, CLOCK_PARENTS, Event, Executor, PERMITS, Start, Toolkit, TweenPlan};

struct Position([f32; 2]);

pub struct Game {
    host: RefCell<(Director, World)>,
    actors: Vec<Entity>,
    clocks: Vec<Clock>,
    signal: Signal<usize>,
    semaphore: Semaphore,
    scripts: RefCell<Vec<Script>>,
    events: RefCell<Vec<Event>>,
}

pub type Real = Rc<Game>;

fn length(millis: u32) -> Duration {
    Duration::from_millis(millis.into())
}

fn tween<L: Lens>(
    field: TweenField<L>,
    value: fn(f32) -> L::Value,
    plan: TweenPlan,
) -> Action<Outcome> {
    let mut tween = field.to(value(plan.to)).over(length(plan.millis));
    if let Some(from) = plan.from {
        tween = tween.from(value(from));
    }
    if plan.is_yoyo {
        tween = tween.yoyo();
    }
    Box::pin(match plan.repeats {
        Some(times) => tween.repeat(times),
        None => tween.looping(),
    })
}

impl Game {
    fn script(&self, script: usize) -> Script {
        self.scripts.borrow()[script].clone()
    }
}

impl Executor for Real {
    fn new(actors: usize) -> Self {
        let (director, mut world) = (Director::new(), World::new());
        let mut clocks = vec![director.clock()];
        for parent in &CLOCK_PARENTS[1..] {
            clocks.push(clocks[*parent].child());
        }
        Self::from(Game {
            actors: (0..actors).map(|_| world.spawn((Position([0.0; 2]),))).collect(),
            host: RefCell::new((director, world)),
            clocks,
            signal: Signal::new(),
            semaphore: Semaphore::new(PERMITS),
            scripts: RefCell::default(),
            events: RefCell::default(),
        })
    }

    fn host_spawn(&self, script: Action) {
        let script = self.host.borrow_mut().0.spawn(script);
        self.scripts.borrow_mut().push(script);
    }

    fn tick(&self, millis: u32) {
        let (director, world) = &mut *self.host.borrow_mut();
        director.tick(world, length(millis));
    }

    fn finish(&self) -> Vec<Event> {
        let (_director, world) = self.host.take();
        for actor in &self.actors {
            self.log("at last".to_owned(), world.get::<&Position>(*actor).ok().map(|at| at.0));
        }
        self.events.take()
    }

    fn log(&self, what: String, position: Option<[f32; 2]>) {
        let millis = self.clocks[0].now().as_secs_f64() * 1000.0;
        self.events.borrow_mut().push(Event { millis, what, position });
    }

    fn script_count(&self) -> usize {
        self.scripts.borrow().len()
    }

    fn start(&self, how: Start, script: Action) {
        let script = match how {
            Start::Spawn { clock } => spawn(script).on_clock(&self.clocks[clock]),
            Start::Branch => branch(script),
            Start::Attach { actor } => self.actors[actor].attach(script),
        };
        self.scripts.borrow_mut().push(script);
    }

    fn cancel(&self, script: usize) {
        self.script(script).cancel();
    }

    fn set_paused(&self, script: usize, paused: bool) {
        if paused { self.script(script).pause() } else { self.script(script).resume() }
    }

    fn set_clock_paused(&self, clock: usize, paused: bool) {
        if paused { self.clocks[clock].pause() } else { self.clocks[clock].resume() }
    }

    fn set_scale(&self, clock: usize, scale: f32) {
        self.clocks[clock].set_scale(scale);
    }

    fn emit(&self, value: usize) {
        self.signal.emit(value);
    }

    fn position(&self, actor: usize) -> Option<[f32; 2]> {
        self.actors[actor].with(|at: &mut Position| at.0)
    }

    fn set_position(&self, actor: usize, position: [f32; 2]) {
        // To the rules, these are the same.
        match actor % 2 {
            0 => self.actors[actor].set(Position(position)),
            _ => self.actors[actor].insert((Position(position), ())),
        }
    }

    fn despawn(&self, actor: usize) {
        self.actors[actor].despawn();
    }

    fn take_over(&self, actor: usize) -> Box<dyn Any> {
        Box::new(self.actors[actor].take_over())
    }

    fn wait(&self, millis: u32) -> Action {
        Box::pin(wait(length(millis)))
    }

    fn wait_frame(&self) -> Action {
        Box::pin(wait_frame().map(drop))
    }

    fn next_emission(&self) -> Action {
        Box::pin(self.signal.next().map(drop))
    }

    fn end_of(&self, script: usize) -> Action<Result<(), Stopped>> {
        Box::pin(self.script(script))
    }

    fn tween(&self, plan: TweenPlan) -> Action<Outcome> {
        let actor = self.actors[plan.actor];
        if plan.axes == [true; 2] {
            return tween(actor.tween(|at: &mut Position| &mut at.0), |value| [value; 2], plan);
        }
        let axis = usize::from(plan.axes[1]);
        tween(actor.tween(move |at: &mut Position| &mut at.0[axis]), |value| value, plan)
    }

    fn join(&self, members: Vec<Action>) -> Action {
        Box::pin(join(members).map(drop))
    }

    fn select(&self, members: Vec<Action>) -> Action<usize> {
        Box::pin(select(members).map(|(winner, ())| winner))
    }

    fn alongside(&self, lead: Action, rest: Vec<Action>) -> Action {
        Box::pin(lead.alongside(rest))
    }

    fn timeout(&self, action: Action, millis: u32) -> Action<bool> {
        Box::pin(action.timeout(length(millis)).map(|output| output.is_some()))
    }
}

impl Toolkit for Real {
    fn pause_guard(&self, script: usize) -> Box<dyn Any> {
        Box::new(self.script(script).pause_guard())
    }

    fn cancel_guard(&self, script: usize) -> Box<dyn Any> {
        Box::new(self.script(script).cancel_on_drop())
    }

    fn acquire(&self) -> Action<Box<dyn Any>> {
        Box::pin(self.semaphore.acquire().map(|permit| Box::new(permit) as _))
    }

    fn despawned(&self, actor: usize) -> Action {
        Box::pin(self.actors[actor].despawned())
    }

    fn next_even_emission(&self) -> Action<usize> {
        Box::pin(self.signal.next_where(|value| value % 2 == 0))
    }

    fn wait_until_time(&self, millis: u32) -> Action {
        Box::pin(wait_until_time(length(millis)))
    }

    fn entity_until(&self, actor: usize, least: f32) -> Action<Outcome> {
        Box::pin(self.actors[actor].until(move |at: &Position| at.0[0] >= least))
    }

    fn entity_each_frame(&self, actor: usize, least: f32) -> Action<Option<u32>> {
        let step = move |at: &mut Position, dt: f32| match at.0[0] >= least {
            true => ControlFlow::Break((dt * 1000.0 + 0.01) as u32),
            false => ControlFlow::Continue(()),
        };
        Box::pin(self.actors[actor].each_frame(step))
    }

    fn unless(&self, action: Action, actor: usize, least: f32) -> Action<bool> {
        let this = self.clone();
        let holds = move || this.position(actor).is_some_and(|at| at[0] >= least);
        Box::pin(action.unless(holds).map(|output| output.is_some()))
    }
}
