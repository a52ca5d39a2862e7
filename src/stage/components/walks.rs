//! What an actor's walks tell other walkers and the physics.

use hecs::{Entity, World};

use crate::Signal;
use crate::internal::PauseWatch;
use crate::stage::base::block::Block;
use crate::stage::base::claims::Claims;

/// A line of followers that is longer than this is not one party. It also ends a search through
/// actors who follow each other.
const MAX_PARTY: usize = 64;
/// Of a long stride, only this many cells ahead are reserved.
const RESERVED_CELLS: f32 = 2.0;

/// The component of an actor that walks or is followed, or did or was once.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Walks {
    /// Only the newest takes further steps.
    pub all: Claims<WalkState>,
    pub followers: Claims<Entity>,
    /// Emitted as it starts a stride, once it has had a follower.
    pub set_off: Option<Signal>,
    /// How often a script has placed it or started it gliding.
    pub moves: u64,
    pub warps: u64,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct WalkState {
    pub script: PauseWatch,
    /// Whom it follows.
    pub leader: Option<Entity>,
    /// The points that it has planned, from where it stood then.
    pub plan: Vec<[f32; 2]>,
    /// How many of those points are behind it.
    pub passed: usize,
    /// While it gives way, the points that the other has still to walk.
    pub making_room_for: Vec<[f32; 2]>,
    pub activity: Activity,
}

impl WalkState {
    /// The points that it has not yet left behind.
    pub fn ahead(&self) -> &[[f32; 2]] {
        self.plan.get(self.passed..).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Activity {
    /// It will not move unless something changes, so there is no point in waiting for it.
    Standing,
    Striding(Stride),
    /// It means to go on.
    Waiting {
        /// Who is in its way, if it knows.
        behind: Option<Entity>,
        /// What it would cost to give way, once it is in a deadlock.
        retreat_cost: Option<usize>,
    },
}

/// A move in a straight line, or round one corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Stride {
    pub from: [f32; 2],
    pub to: [f32; 2],
    pub speed: f32,
}

impl Stride {
    /// Whether a point is between its ends on both axes, give or take `margin`.
    pub fn spans(&self, at: [f32; 2], margin: f32) -> bool {
        let point = |at| Block { at, size: [0.0; 2] };
        point(self.from).joined(&point(self.to)).grown(margin).touches(&point(at))
    }
}

impl Walks {
    /// The walk that is moving the actor now.
    pub fn running(&self) -> Option<&WalkState> {
        self.all.iter().rev().find(|walk| !walk.script.is_paused())
    }

    /// The ground that the actor covers, and is about to. A paused walk keeps its reservation,
    /// because it goes on without looking again.
    pub fn reserved(&self, actor: Block) -> Block {
        let mut area = actor;
        for walk in self.all.iter() {
            if let Activity::Striding(stride) = walk.activity
                && stride.spans(actor.at, actor.longer_side() / 2.0)
            {
                let ahead = [0, 1].map(|i| {
                    let most = RESERVED_CELLS * actor.size[i];
                    (stride.to[i] - actor.at[i]).min(most).max(-most)
                });
                area = area.joined(&actor.shifted(ahead));
            }
        }
        area
    }
}

/// Whether `actor` follows `leader`, or follows someone who does.
pub(crate) fn follows(world: &World, actor: Entity, leader: Entity) -> bool {
    let leader_of = |actor: &Entity| {
        let walks = world.get::<&Walks>(*actor).ok()?;
        walks.all.iter().rev().find_map(|walk| walk.leader)
    };
    std::iter::successors(leader_of(&actor), leader_of).take(MAX_PARTY).any(|ahead| ahead == leader)
}
