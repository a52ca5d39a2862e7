//! A picture of the live scripts.

use std::fmt;
use std::sync::Weak;
use std::time::Duration;

use hecs::Entity;

use super::clock::Clock;
use super::clocks::ROOT;
use super::engine::Engine;
use super::notes::{Note, WaitKind};
use super::slots::{DataLine, ScriptId};
use super::time::{self, NEVER};

pub(super) const FOREIGN: &str = "a future that is no Downstage action";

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

/// One thing that a script waits on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaitInfo {
    /// What kind of thing it is.
    pub kind: WaitKind,
    /// The verb of a data script that it is part of.
    pub verb: Option<String>,
    /// The time left on the script's clock, if that is known.
    pub left: Option<Duration>,
    /// The Rust or data file in which it is written.
    pub file: String,
    /// The line in that file.
    pub line: u32,
}

impl WaitInfo {
    pub(super) fn new(note: Note, data: Option<&DataLine>, left: Option<Duration>) -> Self {
        let (file, line) = data
            .map(|data| (&*data.file, data.line))
            .or(note.place.map(|place| (place.file(), place.line())))
            .unwrap_or_default();
        Self {
            kind: note.kind,
            verb: data.map(|data| data.verb.to_string()).filter(|verb| !verb.is_empty()),
            left,
            file: file.to_owned(),
            line,
        }
    }

    /// Its verb, or else its kind.
    pub(super) fn title(&self) -> String {
        self.verb.clone().unwrap_or_else(|| match self.kind {
            WaitKind::Time => "wait".to_owned(),
            other => format!("{other:?}").to_lowercase(),
        })
    }
}

impl fmt::Display for WaitInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}:{}", self.title(), self.file, self.line)?;
        self.left.map_or(Ok(()), |left| write!(f, ", {:.2} s left", left.as_secs_f64()))
    }
}

impl fmt::Display for ScriptInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indent = "  ".repeat(self.depth.min(32));
        write!(f, "{indent}{}", self.name)?;
        self.owner.map_or(Ok(()), |owner| write!(f, " of {owner:?}"))?;
        self.clock
            .0
            .index
            .get()
            .filter(|clock| **clock != ROOT)
            .map_or(Ok(()), |clock| write!(f, " on clock {clock}"))?;
        f.write_str(if self.paused { " (paused)" } else { "" })?;
        self.waits.iter().try_for_each(|wait| write!(f, "\n{indent}  - {wait}"))
    }
}

impl Engine {
    pub(super) fn waits_of(&self, script: ScriptId) -> Vec<WaitInfo> {
        let (now, slots) = (self.time_of(script).unwrap_or(0), self.slots.borrow());
        let info = |note: Note, line: Option<&DataLine>| {
            WaitInfo::new(
                note,
                line,
                (note.until != NEVER).then(|| time::to_duration(note.until.saturating_sub(now))),
            )
        };
        let mut waits: Vec<_> =
            slots[script].note().map(|note| info(note, None)).into_iter().collect();
        if let Some(extra) = &slots[script].extra {
            waits.extend(extra.notes.iter().map(|(note, line)| info(*note, line.as_ref())));
            waits.extend(
                extra
                    .memos
                    .members
                    .iter()
                    .filter_map(Weak::upgrade)
                    .map(|kept| info(kept.note, kept.line.as_ref())),
            );
        }
        waits
    }

    pub(super) fn inspect(&self) -> Vec<ScriptInfo> {
        let (slots, clocks, mut all) = (self.slots.borrow(), self.clocks.borrow(), Vec::new());
        let roots = self
            .scripts_on(&clocks.subtree(ROOT))
            .into_iter()
            .filter(|script| slots[*script].parent().is_none());
        for root in roots {
            let mut line = Vec::new();
            for script in
                slots.family(root).into_iter().filter(|script| slots[*script].status.is_running())
            {
                let (slot, clock) = (&slots[script], clocks.node(slots[script].clock));
                while line.pop_if(|above| Some(*above) != slot.parent()).is_some() {}
                let (name, paused) = (slots.name(slot).to_owned(), slot.paused || clock.paused);
                all.push(ScriptInfo {
                    name,
                    depth: line.len(),
                    owner: slot.owner,
                    clock: clock.handle.clone(),
                    paused,
                    waits: self.waits_of(script),
                });
                line.push(script);
            }
        }
        // The host's latest spawns are on no clock yet.
        for script in self.unstarted() {
            let (name, clock) =
                (slots.name(&slots[script.0]).to_owned(), clocks.node(ROOT).handle.clone());
            all.push(ScriptInfo {
                name,
                depth: 0,
                owner: script.1,
                clock,
                paused: false,
                waits: Vec::new(),
            });
        }
        all
    }
}
