//! The test's own record of what the scripts hold and need.

use std::cell::RefCell;
use std::collections::BTreeMap;

use downstage::current_script;
use downstage::toolkit::*;

pub const PERMITS: usize = 2;

/// A resource that scripts tween.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Volume(pub f32);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Claim {
    Line,
    Question,
    HandOver,
    Press,
    Lock,
    Hold(Entity),
    /// It waits for a permit, or holds one.
    WantsPermit,
    Permit,
    Voice,
}

impl Claim {
    pub fn needs_player(self) -> bool {
        matches!(self, Self::Line | Self::Question | Self::HandOver | Self::Press)
    }
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Entry {
    pub claim: Claim,
    pub script: Script,
    /// The player has pressed Confirm while this script was not paused.
    pub saw_confirm: bool,
}

/// How much the games did, over all seeds.
#[derive(Debug, Default)]
pub struct Totals {
    pub frames: usize,
    pub answers: usize,
    pub faults: usize,
    pub worlds: usize,
    pub skips: usize,
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Ledger {
    pub entries: BTreeMap<usize, Entry>,
    pub last_key: usize,
    /// The scripts that the host and the scripts may pause or cancel.
    pub scripts: Vec<Script>,
    pub clocks: Vec<Clock>,
    pub permits: Option<Semaphore>,
    /// The voices that the host has started, and not been told to stop. A load ends them.
    #[cfg_attr(feature = "save", serde(skip))]
    pub voices: Vec<downstage::stage::SoundId>,
    pub cast: Vec<Entity>,
    /// The entities of this world that have the handles of earlier worlds' entities.
    pub strangers: Vec<Entity>,
    /// How often each trigger's handler has fired. A save could not see a counter in the closure.
    pub firings: Vec<u32>,
    /// The game's physics, and the trigger that ends it.
    pub fixtures: Vec<Script>,
    pub answers: usize,
    pub worlds: usize,
    pub faults: usize,
    /// The messages of the injected panics that no report has named yet.
    pub unreported: Vec<String>,
    /// What a script has seen go wrong.
    pub failure: Option<String>,
}

thread_local! {
    // A position lens is a plain function, which can reach no other state.
    static LEDGER: RefCell<Ledger> = RefCell::default();
}

pub fn with<O>(access: impl FnOnce(&mut Ledger) -> O) -> O {
    LEDGER.with_borrow_mut(access)
}

/// The same, for a script. The ledger is outside the game, so a load must not use it again.
#[cfg(feature = "save")]
#[track_caller]
pub fn visit<O: serde::Serialize + serde::de::DeserializeOwned>(
    access: impl FnOnce(&mut Ledger) -> O,
) -> O {
    side_effect(|| with(access))
}

#[cfg(not(feature = "save"))]
pub use with as visit;

#[cfg(feature = "save")]
pub use downstage::save::side_effect;

#[cfg(not(feature = "save"))]
pub fn side_effect<O>(job: impl FnOnce() -> O) -> O {
    job()
}

pub fn fail(failure: &str) {
    visit(|ledger| ledger.failure = Some(failure.to_owned()));
}

/// Panics with a message that no other fault has.
pub fn inject_fault<T>() -> T {
    let message = visit(|ledger| {
        ledger.faults += 1;
        let message = format!("fault <{}>", ledger.faults);
        ledger.unreported.push(message.clone());
        message
    });
    // Unlike `panic!`, this prints nothing.
    std::panic::resume_unwind(Box::new(message))
}

/// Keeps an entry in the running script's name until dropped.
pub struct Noted(usize);

impl Noted {
    pub fn new(claim: Claim) -> Self {
        let entry = Entry { claim, script: current_script(), saw_confirm: false };
        Self(visit(|ledger| {
            ledger.last_key += 1;
            ledger.entries.insert(ledger.last_key, entry);
            ledger.last_key
        }))
    }

    pub fn key(&self) -> usize {
        self.0
    }

    pub fn saw_confirm(&self) -> bool {
        visit(|ledger| ledger.entries[&self.0].saw_confirm)
    }
}

impl Drop for Noted {
    fn drop(&mut self) {
        with(|ledger| ledger.entries.remove(&self.0));
    }
}
