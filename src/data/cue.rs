//! Starting and cancelling scripts by name, and the list of those that run.

use std::rc::{Rc, Weak};

use hecs::Entity;

use super::code::{Code, Op};
use super::diagnostic::quoted;
use super::link::Entry;
use super::playbook::Playbook;
use super::run::{Cursor, Performer};
use super::word::Word;
use crate::stage::PilotExt;
use crate::stage::names::folded;
use crate::{Director, Script, Stopped, branch, init_resource, spawn, with_resource};

/// Where a running data script is, from [`Playbook::bookmarks`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bookmark {
    /// The script's name.
    pub script: String,
    /// The actor whose pilot it is.
    pub actor: Option<Entity>,
    /// The line that it is on, and then those that it is carrying out side by side.
    pub lines: Vec<u32>,
    /// For each `repeat` that it is in, the line and the turns that are still to start.
    pub repeats: Vec<(u32, u64)>,
}

#[derive(Clone, Copy)]
pub(super) enum Tie<'a> {
    Free,
    Branch,
    /// With the label to start from.
    Pilot(Entity, Option<&'a str>),
}

/// A director's running scripts, oldest first. Those written in Rust have no performer.
#[derive(Default)]
struct Playing {
    scripts: Vec<(Word, Weak<Performer>, Script)>,
    /// The length at which those that have ended are next cleared out.
    clear_at: usize,
}

type Handle = Script<Result<(), Stopped>>;

fn launch(script: impl Future<Output = Result<(), Stopped>> + 'static, tie: Tie<'_>) -> Handle {
    match tie {
        Tie::Free => spawn(script),
        Tie::Branch => branch(script),
        Tie::Pilot(actor, _) => actor.pilot(script),
    }
}

pub(super) fn start(book: &Playbook, name: &str, tie: Tie<'_>) -> Result<Handle, String> {
    let (name, entry) = book.entry(name, matches!(tie, Tie::Pilot(..)))?;
    let (performer, script) = match entry {
        Entry::Rust(script) => (
            Weak::new(),
            launch(
                async move {
                    script().await;
                    Ok(())
                },
                tie,
            ),
        ),
        Entry::Data(code) => {
            let (actor, label) = if let Tie::Pilot(actor, label) = tie {
                (Some(actor), label)
            } else {
                (None, None)
            };
            let find = |label| {
                code.entries.get(label).copied().ok_or_else(|| {
                    format!("{} has no label {} to start from", quoted(&name), quoted(label))
                })
            };
            let at = label.map_or(Ok(0), find)?;
            let performer = Performer::new(book, code, actor);
            (Rc::downgrade(&performer), launch(performer.perform(at), tie))
        }
    };
    let script = script.named(name.to_string());
    init_resource(Playing::default);
    with_resource(|playing: &mut Playing| {
        if playing.scripts.len() >= playing.clear_at {
            playing.scripts.retain(|(.., script)| script.is_running());
            playing.clear_at = 2 * playing.scripts.len() + 8;
        }
        playing.scripts.push((name, performer, script.handle()));
    });
    Ok(script)
}

/// Starts code that has no name to be found by.
pub(super) fn start_code(book: &Playbook, code: Rc<Code>, actor: Option<Entity>) -> Handle {
    let name = code.name.to_string();
    spawn(Performer::new(book, code, actor).perform(0)).named(name)
}

pub(super) fn cancel(name: &str) {
    let wanted = folded(name);
    init_resource(Playing::default);
    with_resource(|playing: &mut Playing| {
        for (first_name, performer, script) in &playing.scripts {
            // A pilot goes by the script that it has switched to.
            let name =
                performer.upgrade().map(|performer| performer.cursor.borrow().code.name.clone());
            if folded(name.as_ref().unwrap_or(first_name)) == wanted {
                script.cancel();
            }
        }
    });
}

impl Playbook {
    /// Where each of this book's scripts is in a director, oldest first.
    pub fn bookmarks(&self, director: &Director) -> Vec<Bookmark> {
        let scripts =
            director.resource::<Playing>().into_iter().flat_map(|playing| &playing.scripts);
        let running = scripts
            .filter(|(.., script)| script.is_running())
            .filter_map(|(_, performer, _)| performer.upgrade());
        running
            .filter(|performer| performer.book.is(self))
            .map(|performer| bookmark(&performer))
            .collect()
    }
}

fn bookmark(performer: &Performer) -> Bookmark {
    let Cursor { code, strands, counters } = &*performer.cursor.borrow();
    let places = || strands.iter().flatten();
    let repeats = code.ops.iter().enumerate().filter_map(|(top, (op, line))| match op {
        Op::Again(counter, end) if places().any(|at| (top..*end).contains(at)) => {
            Some((*line, counters[*counter]))
        }
        _ => None,
    });
    Bookmark {
        script: code.name.to_string(),
        actor: performer.actor,
        lines: places().map(|at| code.ops[*at].1).collect(),
        repeats: repeats.collect(),
    }
}
