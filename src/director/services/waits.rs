//! What one script waits on.

use crate::director::api::director::Director;
use crate::director::api::script::Script;
use crate::director::diagnostics::WaitInfo;

/// There is nothing if the script has ended.
pub(crate) fn waits_of(director: &Director, script: &Script) -> Vec<WaitInfo> {
    let task = director.engine.tasks.borrow().find(&script.status);
    task.map(|task| director.engine.waits_of(task)).unwrap_or_default()
}
