//! What a journal is made of. These types are part of the format of a save.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::data::Encoded;
use super::handles::HandleId;
use crate::director::diagnostics::Report;

/// Polls, scopes and waits are numbered from one counter, so the numbers give their order.
pub(crate) type Number = u64;

/// The parent of a scope that has none.
pub(crate) const NO_SCOPE: Number = 0;

/// A hash of what was called and of its arguments. It tells whether the code still fits.
pub(crate) type Label = u32;

/// Encodes the state of something at the time of a save. `None` means that it has been dropped.
pub(crate) type Probe = Box<dyn Fn() -> Option<Encoded>>;

/// A stretch of history that is kept or dropped as a whole. Scopes form trees.
#[derive(Serialize, Deserialize)]
pub(crate) struct Scope {
    pub parent: Number,
    pub role: Role,
    pub entries: Vec<Entry>,
    /// The branches that it started by name. They end if it starts again.
    pub branches: Vec<HandleId>,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Role {
    /// A root: a registered function that was called, and that spawned the scripts beneath it.
    Call {
        name: String,
        arguments: String,
    },
    Script {
        status: HandleId,
        ended_at: Option<Number>,
    },
    /// It has iterations, and no entries of its own.
    Loop {
        current: Option<Number>,
        is_over: bool,
    },
    /// One that has no `began_in` is to start again from its state.
    Iteration {
        state: String,
        began_in: Option<Number>,
    },
}

/// What is known about a scope, and can be worked out again after a load.
#[derive(Default)]
pub(crate) struct Tally {
    /// How many of its children hold a live script. A live script counts for its own scope too.
    pub pins: u32,
    pub iterations: BTreeSet<Number>,
    /// How many effects there have been since the last entry that is not a `Mark`.
    pub effects: u32,
    /// For a script: the scope in which its last poll was held at an await.
    pub halted_in: Option<Number>,
    /// The size of its entries, and of the finished history that is kept with it.
    pub bytes: usize,
    pub is_known_large: bool,
    /// Why it cannot be saved.
    pub causes: Vec<Report>,
    /// How many entries a replay has used.
    pub replayed: usize,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub poll: Number,
    /// How far the counter had moved since the poll began. It orders entries across scopes.
    pub step: Number,
    pub event: Event,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Event {
    /// The script got further in this poll, though it was told nothing.
    Mark,
    /// The script paused or cancelled itself, and was held at the next await.
    Halt {
        effects: u32,
    },
    Read {
        label: Label,
        value: String,
    },
    /// A wait began, or something else whose state is saved while it lasts.
    Begin {
        label: Label,
        key: Number,
        /// Its state at the time of the save, if it still existed.
        progress: Option<String>,
        #[serde(skip)]
        probe: Option<Probe>,
    },
    End {
        key: Number,
        value: String,
    },
    Spawn(Number),
    Loop {
        label: Label,
        scope: Number,
    },
    Patched(Label),
    /// The loop before this has panicked in its first poll.
    Panic,
}

impl Event {
    pub fn bytes(&self) -> usize {
        const OVERHEAD: usize = 16;
        match self {
            Self::Read { value, .. } | Self::End { value, .. } => OVERHEAD + value.len(),
            _ => OVERHEAD,
        }
    }

    pub fn child(&self) -> Option<Number> {
        match self {
            Self::Spawn(scope) | Self::Loop { scope, .. } => Some(*scope),
            _ => None,
        }
    }

    pub fn describe(&self) -> &'static str {
        match self {
            Self::Read { .. } => "a read",
            Self::Begin { .. } | Self::End { .. } => "a wait",
            Self::Spawn(_) => "a spawn",
            Self::Loop { .. } => "a verb or a loop",
            Self::Mark | Self::Halt { .. } | Self::Patched(_) | Self::Panic => "nothing",
        }
    }

    /// Whether code that does not ask for it still fits. So a patch may remove a call that only
    /// writes, or a test of `patched`.
    pub fn is_optional(&self) -> bool {
        matches!(self, Self::Mark | Self::Halt { .. } | Self::Patched(_) | Self::Panic)
    }
}
