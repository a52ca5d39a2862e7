//! The work that every contender does.
//!
//! Downstage ends a wait at its exact deadline. The others count whole frames, so they carry what
//! is left over into the next wait. All then do the same work by each frame's end.

use std::cell::Cell;

use hecs::{Entity, World};

/// Time is counted in 1/3000 s, which holds a frame and a millisecond exactly.
pub const SECOND: u32 = 3000;
pub const FRAME: u32 = SECOND / 60;
const MILLISECOND: u32 = SECOND / 1000;
/// Longer than any run.
pub const AGES: u32 = 100_000 * SECOND;
/// How far each one-second move goes.
pub const STRIDE: [f32; 2] = [3000.0, 6000.0];

pub struct Decisions(pub u32);
pub struct Position(pub [f32; 2]);

/// One frame of steering towards a far goal, by a step that rounds to the same bits everywhere.
#[inline]
pub fn steer(Position(at): &mut Position) {
    const GOAL: [f32; 2] = [90_000.0, 40_000.0];
    for (at, goal) in at.iter_mut().zip(GOAL) {
        *at += ((goal - *at) / 64.0).clamp(-2.0, 2.0);
    }
}

#[inline]
pub fn steer_entity(world: &mut World, me: Entity) {
    if let Ok(position) = world.query_one_mut::<&mut Position>(me) {
        steer(position);
    }
}

/// What one script does.
#[derive(Clone, Copy)]
pub enum Role {
    /// Loops a wait of 0.2 to 2 s and a write to its own component.
    Think(Entity, Dice),
    /// Waits this long, then loops a 1 s move of its own position.
    Move(Entity, u32),
    /// Steers its own position in every frame.
    Steer(Entity),
    /// Resumes every frame.
    Yield,
    /// Resumes once, a frame later, and ends.
    Blink,
    Sleep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Workload {
    Ai,
    TweenInStep,
    TweenStaggered,
    Game,
    Steer,
    Yield,
    Churn,
    Sleep,
}

impl Workload {
    pub const ALL: [Self; 8] = [
        Self::Ai,
        Self::TweenInStep,
        Self::TweenStaggered,
        Self::Game,
        Self::Steer,
        Self::Yield,
        Self::Churn,
        Self::Sleep,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ai => "ai",
            Self::TweenInStep => "tween-in-step",
            Self::TweenStaggered => "tween-staggered",
            Self::Game => "game",
            Self::Steer => "steer",
            Self::Yield => "yield",
            Self::Churn => "churn",
            Self::Sleep => "sleep",
        }
    }

    /// The scripts to start once, and those to start before every frame.
    pub fn cast(self, count: u32, world: &mut World) -> (Vec<Role>, Vec<Role>) {
        let role = |index: u32| {
            let me = world.spawn((Position([0.0; 2]), Decisions(0)));
            let mut dice = Dice(index.wrapping_mul(0x9e37_79b1) | 1);
            let (share, delay) = (dice.below(100), dice.below(1000) * MILLISECOND);
            match (self, share) {
                (Self::Ai, _) | (Self::Game, 0..70) => Role::Think(me, dice),
                (Self::TweenStaggered, _) | (Self::Game, 70..95) => Role::Move(me, delay),
                (Self::Yield | Self::Game, _) => Role::Yield,
                (Self::TweenInStep, _) => Role::Move(me, 0),
                (Self::Steer, _) => Role::Steer(me),
                (Self::Churn, _) => Role::Blink,
                (Self::Sleep, _) => Role::Sleep,
            }
        };
        (0..count).map(role).partition(|role| !matches!(role, Role::Blink))
    }
}

/// A script's own random numbers.
#[derive(Clone, Copy)]
pub struct Dice(pub u32);

impl Dice {
    #[inline]
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.0 >> 16) * limit) >> 16
    }

    #[inline]
    pub fn pause(&mut self) -> u32 {
        (200 + self.below(1801)) * MILLISECOND
    }
}

thread_local! {
    static RESUMES: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub fn count_resumes(count: u64) {
    RESUMES.set(RESUMES.get() + count);
}

pub fn take_resumes() -> u64 {
    RESUMES.take()
}

#[inline]
pub fn decide(world: &mut World, me: Entity) {
    if let Ok(decisions) = world.query_one_mut::<&mut Decisions>(me) {
        decisions.0 += 1;
    }
}

/// The moves of one script, a frame at a time.
pub struct Mover {
    from: [f32; 2],
    elapsed: u32,
}

impl Mover {
    /// The mover, and the frames until its first write.
    pub fn after(delay: u32) -> (Self, u32) {
        let frames = delay / FRAME + 1;
        (Self { from: [0.0; 2], elapsed: frames * FRAME - delay }, frames)
    }

    #[inline]
    pub fn step(&mut self) -> [f32; 2] {
        if self.elapsed >= SECOND {
            self.from = [0, 1].map(|axis| self.from[axis] + STRIDE[axis]);
            self.elapsed -= SECOND;
        }
        let share = self.elapsed as f32 * (1.0 / SECOND as f32);
        self.elapsed += FRAME;
        [0, 1].map(|axis| self.from[axis] + STRIDE[axis] * share)
    }
}

#[inline]
pub fn place(world: &mut World, me: Entity, at: [f32; 2]) {
    if let Ok(position) = world.query_one_mut::<&mut Position>(me) {
        position.0 = at;
    }
}

/// The waits of one script, in whole frames.
pub struct Thinker {
    dice: Dice,
    overshoot: u32,
}

impl Thinker {
    pub fn new(dice: Dice) -> Self {
        Self { dice, overshoot: 0 }
    }

    #[inline]
    pub fn frames(&mut self) -> u32 {
        let left = self.dice.pause() - self.overshoot;
        let frames = left.div_ceil(FRAME);
        self.overshoot = frames * FRAME - left;
        frames
    }
}

/// Changes if any entity has had a decision more or less, or stands a pixel off.
pub fn checksum(world: &mut World) -> u64 {
    let each = world.query_mut::<(Entity, &Position, &Decisions)>().into_iter();
    each.fold(0, |sum: u64, (me, Position([x, y]), Decisions(decisions))| {
        let own = u64::from(*decisions) + 3 * x.round() as u64 + 5 * y.round() as u64;
        sum.wrapping_add(own * (u64::from(me.id()) + 1))
    })
}

/// A way to run scripts.
pub trait Contender {
    fn start(&mut self, roles: &[Role]);
    /// Lets new scripts begin, and with `advance` runs a frame of 1/60 s.
    fn frame(&mut self, advance: bool);
    fn checksum(&mut self) -> u64;
}
