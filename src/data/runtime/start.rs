//! Starting scripts by name, and saying where those that run are.

use std::rc::{Rc, Weak};

use hecs::Entity;

use super::interpreter::{Cursor, Failure, Interpreter};
use super::library::{Library, LibraryId, ScriptBody};
use super::notes;
use super::playing::{self, Listing};
use crate::data::program::code::{Address, Code, Op};
use crate::data::program::operand::LocalValue;
use crate::data::text::diagnostic::quoted;
use crate::data::text::word::Word;
use crate::internal::{WeakEntity, WorldEpoch, is_loading, named_call, recorded, unrecorded};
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

/// What a new script ends with.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Owner {
    /// Nothing: it runs by itself.
    Free,
    /// The script that starts it.
    Branch,
    /// This actor, whose pilot it is. It begins at this label.
    Pilot(Entity, Option<Word>),
}

/// All that it takes to start a script, and so to start it again in a load.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Request {
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "only a load reads it"))]
    pub library: LibraryId,
    name: Word,
    owner: Owner,
    arguments: Vec<LocalValue>,
    myself: Option<WeakEntity>,
    failure: Option<Failure>,
}

/// A script that has been started.
pub(crate) struct Launched {
    pub script: Script,
    failure: Option<Failure>,
}

impl Launched {
    /// Waits for a branch to end.
    pub async fn ending(self) -> Result<(), Stopped> {
        self.script.await?;
        let has_failed = recorded("failed", || self.failure.is_some_and(|it| it.get()));
        if has_failed { Err(Stopped::Faulted) } else { Ok(()) }
    }
}

/// The name by which a load repeats a [`Request`].
pub(crate) const START: &str = "downstage.start";

fn launch(script: impl Future<Output = ()> + 'static, owner: &Owner) -> Script {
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
    owner: Owner,
    caller: Option<&Interpreter>,
    arguments: Vec<LocalValue>,
) -> Result<Launched, String> {
    start_as(library, name, owner, caller, arguments, caller.and_then(|caller| caller.actor))
}

/// Starts the script of an `on` line, in which `self` is the player.
pub(crate) fn start_handler(
    library: &Library,
    name: &str,
    player: WeakEntity,
    arguments: Vec<LocalValue>,
) -> Result<Launched, String> {
    start_as(library, name, Owner::Branch, None, arguments, Some(player))
}

/// `myself` is who `self` is, unless the script is a pilot.
fn start_as(
    library: &Library,
    name: &str,
    owner: Owner,
    caller: Option<&Interpreter>,
    arguments: Vec<LocalValue>,
    myself: Option<WeakEntity>,
) -> Result<Launched, String> {
    let failure = recorded("failure", || matches!(owner, Owner::Branch).then(Failure::default));
    let request = Request {
        library: library.id(),
        name: name.into(),
        owner,
        arguments,
        myself,
        failure: failure.clone(),
    };
    let script = named_call(START, request, |request| request.carry_out(library, caller))?;
    Ok(Launched { script, failure })
}

impl Request {
    pub fn carry_out(
        self,
        library: &Library,
        caller: Option<&Interpreter>,
    ) -> Result<Script, String> {
        let Self { name, owner, arguments, myself, failure, .. } = self;
        let (name, entry) = library.entry(&name, matches!(owner, Owner::Pilot(..)))?;
        entry.check_count(&name, arguments.len())?;
        let listing = Listing::new(library, &name);
        let script = match entry {
            ScriptBody::Rust(script) => {
                let listing = Rc::new(listing);
                let kept = Rc::clone(&listing);
                let run = async move {
                    let _listing = kept;
                    script().await;
                };
                let script = launch(run, &owner);
                listing.fill(script.handle(), Weak::new());
                script
            }
            ScriptBody::Data(code) => {
                let (actor, label) = match &owner {
                    Owner::Pilot(actor, label) => (Some(WeakEntity::new(*actor)), label.as_deref()),
                    Owner::Free | Owner::Branch => (myself, None),
                };
                let at = entry_of(&code, label)?;
                let lineage = caller.map(|caller| unrecorded(|| caller.lineage_of(&code)));
                let mut interpreter = Interpreter::new(library, code, actor);
                interpreter.lineage = lineage.unwrap_or_default();
                interpreter.cursor.get_mut().locals = arguments;
                let interpreter = Rc::new(interpreter);
                let script = launch(Rc::clone(&interpreter).run(at, failure), &owner);
                let waiter = caller.filter(|_| matches!(owner, Owner::Branch));
                notes::launch(&interpreter, script.handle(), waiter, at);
                let listing = interpreter.listing.get_or_init(|| listing);
                listing.fill(script.handle(), Rc::downgrade(&interpreter));
                script
            }
        };
        Ok(script.named(name.to_string()))
    }
}

fn entry_of(code: &Code, label: Option<&str>) -> Result<Address, String> {
    let Some(label) = label else {
        return Ok(0);
    };
    // A load goes to the saved place, so the label need not be there any more.
    let found = code.entries.get(label).copied().or(is_loading().then_some(0));
    found.ok_or_else(|| {
        format!("{} has no label {} to start from", quoted(&code.name), quoted(label))
    })
}

/// Starts code that was written in a string. It runs by itself.
pub(crate) fn start_code(interpreter: Interpreter) -> Script {
    let interpreter = Rc::new(interpreter);
    let name = interpreter.cursor.borrow().code.name.to_string();
    let script = spawn(Rc::clone(&interpreter).run(0, None)).named(name);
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
