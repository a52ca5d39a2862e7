//! A picture of the live scripts.

use std::fmt;

use hecs::Entity;

use super::clock::Clock;
use crate::director::diagnostics::WaitInfo;
use crate::director::executor::Engine;
use crate::director::ids::{ROOT_CLOCK, TaskId};
use crate::director::parts::{DeferredOp, Owner};

/// Deeper branches are indented no further, so that a long chain prints no quadratic text.
const MAX_INDENT: usize = 32;

/// One live script, from [`Director::inspect`](crate::Director::inspect). It displays as a line for
/// itself and one for each wait, indented by its depth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptInfo {
    /// Its [name](crate::Script::named).
    pub name: String,
    /// 0, or for a branch one more than that of its parent, which comes before it.
    pub depth: usize,
    /// The entity that it is attached to.
    pub owner: Option<Entity>,
    /// The clock that it runs on.
    pub clock: Clock,
    /// Whether it or its clock is paused.
    pub paused: bool,
    /// What it waits on. There is nothing if it has yet to start, or awaits a foreign future.
    pub waits: Vec<WaitInfo>,
}

impl fmt::Display for ScriptInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = "  ".repeat(self.depth.min(MAX_INDENT));
        write!(f, "{indent}{}", self.name)?;
        if let Some(owner) = self.owner {
            write!(f, " of {owner:?}")?;
        }
        if let Some(clock) = self.clock.shared.id().filter(|clock| *clock != ROOT_CLOCK) {
            write!(f, " on clock {clock}")?;
        }
        if self.paused {
            f.write_str(" (paused)")?;
        }
        for wait in &self.waits {
            write!(f, "\n{indent}  - {wait}")?;
        }
        Ok(())
    }
}

pub(super) fn inspect(engine: &Engine) -> Vec<ScriptInfo> {
    let tasks = engine.tasks.borrow();
    let describe = |id: TaskId, depth| ScriptInfo {
        name: tasks.name(&tasks[id]).to_owned(),
        depth,
        owner: tasks[id].owner,
        clock: Clock::of(engine, tasks[id].clock()),
        paused: !engine.may_run(id),
        waits: engine.waits_of(id),
    };
    let mut all = Vec::new();
    let mut roots = engine.live_tasks_beneath(ROOT_CLOCK);
    roots.retain(|id| tasks[*id].parent().is_none());
    for root in roots {
        let mut ancestors = Vec::new();
        for id in tasks.family(root).into_iter().filter(|id| tasks[*id].status().is_running()) {
            while ancestors.last().is_some_and(|last| Some(*last) != tasks[id].parent()) {
                ancestors.pop();
            }
            all.push(describe(id, ancestors.len()));
            ancestors.push(id);
        }
    }
    // The host's latest spawns have yet to be given a clock and an owner.
    for op in engine.deferred.borrow().ops() {
        if let DeferredOp::Start(id, info) = op {
            let owner = if let Owner::Entity(entity) = info.owner { Some(entity) } else { None };
            all.push(ScriptInfo { owner, paused: false, ..describe(*id, 0) });
        }
    }
    all
}
