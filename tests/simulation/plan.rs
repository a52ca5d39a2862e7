//! Random scripts, as data.

use std::rc::Rc;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub const ACTORS: usize = 3;
pub const CLOCKS: usize = 3;
pub const MAPS: [&str; 2] = ["field", "cave"];
pub const HUDS: [&str; 2] = ["purse", "quest"];

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// Few lengths, so that deadlines often tie.
    fn secs(&mut self) -> f32 {
        self.pick(&[0.0, 0.05, 0.1, 0.25, 0.5, 1.0])
    }

    fn point(&mut self) -> [f32; 2] {
        [self.below(5), self.below(5)].map(|tile| tile as f32 * 16.0)
    }
}

pub type Steps = Rc<[Step]>;

/// An index into the cast of whichever world there is when the step starts.
pub type Actor = usize;

#[derive(Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Step {
    Wait(f32),
    Say(Actor),
    Ask(Actor),
    TimedSay(Actor, f32),
    TimedAsk(Actor, f32),
    AskText,
    Hud(usize),
    HideHud(usize),
    RemoveHud(usize),
    Voice,
    Show(Show),
    WaitUntilTime(f32),
    Duck(f32),
    HandOver,
    NextPress,
    Act(Actor, Verb),
    Fault(Actor, Fault),
    Cancel(usize),
    LeaveWorld,
    Holding(Guard, Steps),
    Join(Steps, Steps),
    Select(Steps, Steps),
    Timeout(f32, Steps),
    Unless(f32, Steps),
    Queue(Steps),
    Branch(Steps),
    Spawn { clock: usize, steps: Steps },
    Pilot(Actor, Steps),
    Trigger { by: Option<Actor>, corner: [f32; 2], steps: Steps },
    Talk(Actor, Steps),
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Verb {
    Walk([f32; 2]),
    WalkToActor(Actor),
    Chase(Actor),
    Glide([f32; 2]),
    Jump([f32; 2]),
    Place([f32; 2]),
    Emote,
    Shake,
    Animate,
    Emit,
    WaitForFlag,
    CameraFollow,
    CameraPan,
    Despawn,
    AwaitDespawn,
    Steer([f32; 2]),
    Bob([f32; 2]),
    Curve([f32; 2]),
    Punch,
    Swap(Actor),
    Hide,
    Turn,
    Insert([f32; 2]),
    Listen,
    Warp(usize, [f32; 2]),
    Follow(Actor),
    SetSolid,
    Bark,
    Rename,
    WalkPath([f32; 2], [f32; 2]),
    WalkToTarget(Actor),
    Forward,
    Ring,
    SetActive(bool),
    SetState,
    Fade,
    Burst,
    Give,
    Fall,
    SayStarting([f32; 2]),
}

/// What changes the screen, the sound or the set.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Show {
    Fade,
    Flash,
    Caption,
    Quake,
    Music(bool),
    Chime,
    Wall([f32; 2]),
    Map(usize),
    AwaitMap,
    Dice,
    HudWith,
}

/// Which of a user's closures panics.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Fault {
    Script,
    Guard,
    TweenLerp,
    EachFrame,
    BulkFrame,
    TriggerCondition,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Guard {
    Lock,
    Letterbox,
    TakeOver(Actor),
    Permit,
    Pause(usize),
    Cancel(usize),
}

pub fn steps(random: &mut Random, depth: u32) -> Steps {
    (0..=random.below(4)).map(|_| step(random, depth)).collect()
}

fn step(random: &mut Random, depth: u32) -> Step {
    if depth > 0 && random.below(2) == 0 { nested(random, depth - 1) } else { leaf(random) }
}

fn leaf(random: &mut Random) -> Step {
    use Fault::{BulkFrame, EachFrame, Guard, Script, TriggerCondition, TweenLerp};

    let actor = random.below(ACTORS);
    match random.below(56) {
        0..5 => Step::Wait(random.secs()),
        5..10 => Step::Say(actor),
        10..13 => Step::Ask(actor),
        13 => Step::HandOver,
        14 => Step::NextPress,
        15 => Step::Fault(
            actor,
            random.pick(&[Script, Guard, TweenLerp, EachFrame, BulkFrame, TriggerCondition]),
        ),
        16 => Step::Cancel(random.below(100)),
        17 if random.below(3) == 0 => Step::LeaveWorld,
        18 => Step::TimedSay(actor, random.secs()),
        19 => Step::TimedAsk(actor, random.secs()),
        20 => Step::Voice,
        21 => Step::WaitUntilTime(3.0 * random.secs()),
        22 => Step::Duck(random.secs()),
        23 => Step::AskText,
        24..26 => Step::Hud(random.below(HUDS.len())),
        26 => Step::HideHud(random.below(HUDS.len())),
        27 => Step::RemoveHud(random.below(HUDS.len())),
        28..33 => Step::Show(show(random)),
        _ => Step::Act(actor, verb(random)),
    }
}

fn show(random: &mut Random) -> Show {
    let own = [
        Show::Music(random.below(3) > 0),
        Show::Wall(random.point()),
        Show::Map(random.below(MAPS.len())),
    ];
    let plain = [
        Show::Fade,
        Show::Flash,
        Show::Caption,
        Show::Quake,
        Show::Chime,
        Show::AwaitMap,
        Show::Dice,
        Show::HudWith,
    ];
    random.pick(&[&own[..], &plain].concat())
}

fn verb(random: &mut Random) -> Verb {
    match random.below(42) {
        0..3 => Verb::Walk(random.point()),
        3 => Verb::WalkToActor(random.below(ACTORS)),
        4 => Verb::Chase(random.below(ACTORS)),
        5 => Verb::Glide(random.point()),
        6 => Verb::Jump(random.point()),
        7 => Verb::Place(random.point()),
        8 => Verb::Emote,
        9 => Verb::Shake,
        10 => Verb::Animate,
        11 => Verb::Emit,
        12 => Verb::WaitForFlag,
        13 => Verb::CameraFollow,
        14 => Verb::CameraPan,
        15 => Verb::AwaitDespawn,
        16 => Verb::Steer(random.point()),
        17 => Verb::Bob(random.point()),
        18 => Verb::Curve(random.point()),
        19 => Verb::Punch,
        20 => Verb::Swap(random.below(ACTORS)),
        21 => Verb::Hide,
        22 => Verb::Turn,
        23 => Verb::Insert(random.point()),
        24 => Verb::Listen,
        25 => Verb::Warp(random.below(MAPS.len()), random.point()),
        26 => Verb::Follow(random.below(ACTORS)),
        27 => Verb::SetSolid,
        28 => Verb::Bark,
        29 => Verb::Rename,
        30 => Verb::WalkPath(random.point(), random.point()),
        31 => Verb::WalkToTarget(random.below(ACTORS)),
        32 => Verb::Ring,
        33 => Verb::SetActive(random.below(2) == 0),
        34 => Verb::SetState,
        35 => Verb::Fade,
        36 => Verb::Burst,
        37 => Verb::Give,
        38 => Verb::Fall,
        39 => Verb::SayStarting(random.point()),
        40 => Verb::Forward,
        _ => Verb::Despawn,
    }
}

fn nested(random: &mut Random, depth: u32) -> Step {
    let inner = steps(random, depth);
    let actor = random.below(ACTORS);
    match random.below(21) {
        0..2 => Step::Holding(Guard::Lock, inner),
        2 => Step::Holding(Guard::Letterbox, inner),
        3..6 => Step::Holding(Guard::TakeOver(actor), inner),
        6 => Step::Join(inner, steps(random, depth)),
        7 => Step::Select(inner, steps(random, depth)),
        8 => Step::Timeout(random.secs(), inner),
        9 => Step::Queue(inner),
        10 => Step::Branch(inner),
        11 => Step::Spawn { clock: random.below(CLOCKS), steps: inner },
        12..14 => Step::Pilot(actor, inner),
        14..16 => Step::Holding(Guard::Permit, inner),
        16 => Step::Holding(Guard::Pause(random.below(100)), inner),
        17 => Step::Holding(Guard::Cancel(random.below(100)), inner),
        18 => Step::Unless(3.0 * random.secs(), inner),
        19 => Step::Talk(actor, inner),
        _ => {
            let by = random.pick(&[None, Some(actor)]);
            Step::Trigger { by, corner: random.point(), steps: inner }
        }
    }
}
