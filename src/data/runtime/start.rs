//! Starting scripts by name, and saying where those that run are.

use std::rc::{Rc, Weak};

use hecs::Entity;

use super::interpreter::{Cursor, Interpreter};
use super::library::{Library, ScriptBody};
use super::notes;
use super::playing::{self, Listing};
use crate::data::program::code::Op;
use crate::data::program::operand::Operand;
use crate::data::text::diagnostic::quoted;
use crate::internal::{WeakEntity, WorldEpoch};
use crate::stage::PilotExt;
use crate::{Director, Script, Stopped, branch, spawn};

/// Where a running data script is, from [`Playbook::bookmarks`].
///
/// [`Playbook::bookmarks`]: crate::data::Playbook::bookmarks
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bookmark {
    /// The script's name.
    pub script: String,
    /// The file that its lines are in, as reports name it.
    pub file: String,
    /// The actor whose pilot it is.
    pub actor: Option<Entity>,
    /// The line that it is on, and then those that it is carrying out side by side.
    pub lines: Vec<u32>,
    /// For each `repeat` that it is in, the line and the turns that are still to start.
    pub repeats: Vec<(u32, u64)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    Free,
    Branch,
    /// With the label to start from.
    Pilot(Entity, Option<&'a str>),
}

type Handle = Script<Result<(), Stopped>>;

fn launch(script: impl Future<Output = Result<(), Stopped>> + 'static, owner: Owner<'_>) -> Handle {
    match owner {
        Owner::Free => spawn(script),
        Owner::Branch => branch(script),
        Owner::Pilot(actor, _) => actor.pilot(script),
    }
}

/// `caller` is the data script whose verb starts it, if any.
pub(crate) fn start(
    library: &Library,
    name: &str,
    owner: Owner<'_>,
    caller: Option<&Interpreter>,
    arguments: Vec<Operand>,
) -> Result<Handle, String> {
    start_as(library, name, owner, caller, arguments, caller.and_then(|caller| caller.actor))
}

/// Starts the script of an `on` line, as a branch.
pub(crate) fn start_handler(
    library: &Library,
    name: &str,
    player: WeakEntity,
    arguments: Vec<Operand>,
) -> Result<Handle, String> {
    start_as(library, name, Owner::Branch, None, arguments, Some(player))
}

/// `myself` is who `self` is, unless the script is a pilot.
fn start_as(
    library: &Library,
    name: &str,
    owner: Owner<'_>,
    caller: Option<&Interpreter>,
    arguments: Vec<Operand>,
    myself: Option<WeakEntity>,
) -> Result<Handle, String> {
    let (name, entry) = library.entry(name, matches!(owner, Owner::Pilot(..)))?;
    entry.check_count(&name, arguments.len())?;
    let listing = Listing::new(library, &name);
    let script = match entry {
        ScriptBody::Rust(script) => {
            let listing = Rc::new(listing);
            let kept = Rc::clone(&listing);
            let run = async move {
                let _listing = kept;
                script().await;
                Ok(())
            };
            let script = launch(run, owner);
            listing.fill(script.handle(), Weak::new());
            script
        }
        ScriptBody::Data(code) => {
            let (actor, label) = match owner {
                Owner::Pilot(actor, label) => (Some(WeakEntity::new(actor)), label),
                Owner::Free | Owner::Branch => (myself, None),
            };
            let find = |label| {
                code.entries.get(label).copied().ok_or_else(|| {
                    format!("{} has no label {} to start from", quoted(&name), quoted(label))
                })
            };
            let at = label.map_or(Ok(0), find)?;
            let lineage = caller.map(|caller| caller.lineage_of(&code)).unwrap_or_default();
            let mut interpreter = Interpreter::new(library, code, actor);
            interpreter.lineage = lineage;
            interpreter.cursor.get_mut().locals = arguments;
            let interpreter = Rc::new(interpreter);
            let script = launch(Rc::clone(&interpreter).run(at), owner);
            let waiter = caller.filter(|_| matches!(owner, Owner::Branch));
            notes::launch(&interpreter, script.handle(), waiter, at);
            let listing = interpreter.listing.get_or_init(|| listing);
            listing.fill(script.handle(), Rc::downgrade(&interpreter));
            script
        }
    };
    Ok(script.named(name.to_string()))
}

/// Starts code that has no name to be found by.
pub(crate) fn start_code(interpreter: Interpreter) -> Handle {
    let interpreter = Rc::new(interpreter);
    let name = interpreter.cursor.borrow().code.name.to_string();
    let script = spawn(Rc::clone(&interpreter).run(0)).named(name);
    notes::launch(&interpreter, script.handle(), None, 0);
    notes::react(&interpreter);
    script
}

impl Library {
    /// Where each of this library's scripts is in a director, oldest first.
    pub fn bookmarks(&self, director: &Director) -> Vec<Bookmark> {
        let epoch = WorldEpoch::of(director);
        let running = playing::interpreters(self, director);
        running.iter().map(|interpreter| bookmark(interpreter, epoch)).collect()
    }
}

fn bookmark(interpreter: &Interpreter, epoch: WorldEpoch) -> Bookmark {
    let Cursor { code, threads, counters, .. } = &*interpreter.cursor.borrow();
    let places = || threads.iter().flatten();
    let repeats = code.ops.iter().enumerate().filter_map(|(top, (op, line))| match op {
        Op::Again(counter, end) if places().any(|at| (top..*end).contains(at)) => {
            Some((*line, counters[*counter]))
        }
        _ => None,
    });
    Bookmark {
        script: code.name.to_string(),
        file: code.file.to_string(),
        actor: interpreter.actor.filter(|_| code.is_pilot).and_then(|actor| actor.get_in(epoch)),
        lines: places().map(|at| code.ops[*at].1).collect(),
        repeats: repeats.collect(),
    }
}
