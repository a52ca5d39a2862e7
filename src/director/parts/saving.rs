//! What the executor keeps for a director that can be saved.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use crate::director::ids::TaskId;
use crate::director::journal::entry::Number;
use crate::director::journal::recorder::Recorder;
use crate::util::{CallSite, NumberMap};

/// What a save does with a task that has no journal. One that has none of these makes it fail.
pub(crate) enum Standing {
    Restarts { name: String, arguments: String },
    LeftOut,
}

#[derive(Default)]
pub(crate) struct Saving {
    /// It is there once the game has allowed saving.
    pub recorder: OnceCell<Rc<Recorder>>,
    pub allowed_at: Cell<Option<CallSite>>,
    /// The archetypes that were last searched for components that are not registered.
    pub archetypes: Cell<Option<hecs::ArchetypesGeneration>>,
    pub standings: RefCell<NumberMap<TaskId, Standing>>,
    /// Tasks that were spawned with no name. The spawner may yet call `unsaved`.
    pub unnamed: RefCell<Vec<TaskId>>,
    /// During a load: the task of each script's scope, once it has its future.
    pub replayed: RefCell<NumberMap<Number, TaskId>>,
}
