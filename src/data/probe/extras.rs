//! Finding the extras: actors whose pilots only walk them about, with nothing to notice where.
//!
//! If each moment of such a routine were another state, no menu that loops in a village would ever
//! come back to one that it had been in.

use std::collections::HashSet;

use hecs::{Entity, World};

use crate::Director;
use crate::data::program::code::{Call, Code, Op};
use crate::data::program::operand::Operand;
use crate::data::runtime::notes::Launches;
use crate::internal::WorldEpoch;
use crate::stage::{Playable, Stage};

/// These change only where their own actor is, or what is seen and heard.
const IDLE_VERBS: &str = "animate bark burst delay emote face fade jump jumpto movepix moveto \
    movetotile movetox movetoxy movetoy setdir setdirtox setdirtoy setspeed shake slide sound \
    sparkle tint wait walkpath walkto";

fn is_idle(call: &Call) -> bool {
    let is_harmless = |(index, operand): (usize, &Operand)| match operand {
        Operand::Actor(_) => index > 0,
        // What is worked out may be random, or a fault.
        Operand::Computed(_) | Operand::Variable(_) | Operand::Timed(..) => false,
        _ => true,
    };
    IDLE_VERBS.split(' ').any(|verb| verb == &*call.overload.name)
        && call.operands.iter().enumerate().all(is_harmless)
}

pub(super) fn is_routine(code: &Code) -> bool {
    code.is_pilot
        && code.ops.iter().all(|(op, _)| match op {
            Op::Call(call) => is_idle(call),
            Op::Count(_, times) => matches!(times, Operand::Value(_)),
            Op::Jump(_) | Op::Again(..) | Op::Fork(_) | Op::Stop => true,
            _ => false,
        })
}

/// For a book in which no expression asks where an actor is.
pub(super) fn find(director: &Director, world: &World) -> HashSet<Entity> {
    let mut extras = HashSet::new();
    let (Some(launches), Some(stage)) =
        (director.resource::<Launches>(), director.resource::<Stage>())
    else {
        return extras;
    };
    for launch in launches.all.iter().filter(|launch| launch.script.is_running()) {
        if let Some(interpreter) = launch.interpreter.upgrade()
            && let Some(handle) = interpreter.actor
            && let Some(actor) = handle.get_in(WorldEpoch::of(director))
            && is_routine(&interpreter.cursor.borrow().code)
            && !world.satisfies::<&Playable>(actor)
            && !stage.is_watched(handle)
        {
            extras.insert(actor);
        }
    }
    extras
}
