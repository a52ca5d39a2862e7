//! What the core offers to `stage` and `data` besides its public API.
//!
//! Those folders use nothing else of the core's inside, so that it can change without them.

pub(crate) use crate::action::signal::saved_signal;
pub(crate) use crate::director::api::functions::{branch_at, spawn_at};
pub(crate) use crate::director::api::world::with_resource_or;
#[cfg(feature = "data")]
pub(crate) use crate::director::journal::Fit;
pub(crate) use crate::director::journal::{
    Data, Loop, answer, call as named_call, compacted, effect, forever, is_loading,
    is_on as is_journaled, recorded, unrecorded, verb as journaled_verb,
};
#[cfg(feature = "save")]
pub(crate) use crate::director::journal::{
    data::{Encoded, decode, encode},
    handles::{self, Shared},
    registry::IfChanged,
};
pub(crate) use crate::director::parts::{PlayerNeeds, TweenWatch, WorldEpoch};
pub(crate) use crate::director::services::epoch::{EpochWatch, WeakEntity};
#[cfg(feature = "save")]
pub(crate) use crate::director::services::journal::{after_replay, require_call};
pub(crate) use crate::director::services::journal::{
    begin_effect, recorded_change, require_director,
};
pub(crate) use crate::director::services::motion::{
    GridStep, has_tweens, is_between_frames, is_running_within, next_tick, watch_tweens,
};
pub(crate) use crate::director::services::pause_watch::{PauseWatch, pauses_changed};
pub(crate) use crate::director::services::reporter::{
    ClosureReporter, call_site, describe_running, running_name, try_current_clock, warn_once,
};
#[cfg(feature = "data")]
pub(crate) use crate::director::services::reporter::{Reporter, run_away, set_spawn_site};
#[cfg(feature = "data")]
pub(crate) use crate::director::services::waits::waits_of;
pub(crate) use crate::director::tweens::Playback;
#[cfg(all(feature = "save", feature = "data"))]
pub(crate) use crate::director::{
    journal::{
        keep,
        named::{ByName, Named},
    },
    leaf::mark_line,
    services::journal::registered,
};
#[cfg(feature = "data")]
pub(crate) use crate::flow::runner::graph::edit::{remove_event, set_event_line};
