//! What a script needs: `use downstage::prelude::*;`.

#[doc(no_inline)]
pub use hecs::{Entity, World};

pub use crate::{
    ActionExt, Clock, Director, Distance, Ease, EntityExt, EventGraph, Hold, Lerp, List, Listener,
    Outcome, Queue, Script, Signal, Stopped, Winner, branch, current_clock, defer, each_frame,
    init_resource, join, needs_player, now, report_warning, select, skipping, spawn, until, wait,
    wait_frame, wait_frames, with_resource, with_world, with_world_stale,
};
