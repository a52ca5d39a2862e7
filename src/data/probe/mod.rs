//! Watching a book's scripts, for tools that test a story.
//!
//! [`lines`] lists what there is to reach, and [`fingerprint`] tells states apart, but for
//! what [`extras`] are doing.

mod extras;
mod fingerprint;
#[cfg(feature = "ink")]
mod ink;
mod lines;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use hecs::World;

pub use self::lines::ScriptLine;
use super::playbook::Playbook;
use super::runtime::notes::Tap;
use crate::Director;

/// Tells which lines a book's scripts come to, and whether two states of play are the same.
/// `downstage explore` is built on it.
///
/// It knows the files that are loaded when it is made, and the scripts that start after that and
/// before it is dropped. A book has one probe at a time.
///
/// ```
/// use std::{cell::RefCell, rc::Rc};
/// use downstage::data::{Playbook, Probe, Source, Verbs};
/// use downstage::stage::prelude::*;
///
/// let book = Playbook::new(Verbs::new());
/// book.load([Source::new("a.scene", "loop \n wait 2s \n end \n set done true")])?;
/// let reached = Rc::new(RefCell::new(Vec::new()));
/// let log = Rc::clone(&reached);
/// let probe = Probe::new(&book, move |index| log.borrow_mut().push(index));
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(book.script("main"));
/// let [first, second, third] = [1.0; 3].map(|dt| {
///     director.tick(&mut world, dt);
///     probe.fingerprint(&director, &world)
/// });
/// assert!(first != second && first == third);
/// assert_eq!(probe.lines().iter().map(|line| line.line).collect::<Vec<_>>(), [2, 4]);
/// assert_eq!(*reached.borrow(), [0, 0]);
/// # Ok::<(), downstage::data::LoadError>(())
/// ```
#[must_use = "dropping this stops the watching"]
#[doc(hidden)]
pub struct Probe {
    lines: Vec<ScriptLine>,
    uses_grid: bool,
    reads_places: bool,
    /// The library refers to it weakly.
    _tap: Rc<Tap>,
}

impl Probe {
    /// Has `observer` called as a script comes to a line, or a handler starts, with the index of
    /// that in [`lines`](Self::lines). A pilot that only walks, waits and gestures comes to all of
    /// its lines at once.
    pub fn new(book: &Playbook, observer: impl Fn(usize) + 'static) -> Self {
        let (names, lines): (Vec<_>, Vec<_>) = lines::of(book.library()).into_iter().unzip();
        // Speed: a file's scripts share its name, so the address of that identifies the file.
        let key = |file: &Arc<str>, line| (Arc::as_ptr(file).addr(), line);
        let places = names.iter().zip(&lines).map(|(file, line)| key(file, line.line));
        let mut indices: HashMap<_, _> = places.zip((0..).map(|at| at..=at)).collect();
        // A search does not wait for a routine to come round, and no line of one is conditional.
        for code in book.library().scripts().iter().filter(|code| extras::is_routine(code)) {
            let keys: Vec<_> = code.ops.iter().map(|(_, line)| key(&code.file, *line)).collect();
            let own = keys.iter().filter_map(|key| Some(*indices.get(key)?.start()));
            if let Some((first, last)) = own.clone().min().zip(own.max()) {
                indices.extend(keys.into_iter().map(|key| (key, first..=last)));
            }
        }
        let tap = Rc::new(Tap::new(Box::new(move |file, line| {
            // The names are kept, so that no file that is loaded later gets one of their addresses.
            let _ = &names;
            for index in indices.get(&key(file, line)).cloned().into_iter().flatten() {
                observer(index);
            }
        })));
        book.library().set_tap(&tap);
        let uses_grid = fingerprint::uses_grid(book.library());
        Self { lines, uses_grid, reads_places: book.library().survey().reads_places, _tap: tap }
    }

    /// Every line that does something, by file and then by number. Those that only part or close a
    /// block, such as `else`, `option` and `end`, are left out.
    pub fn lines(&self) -> &[ScriptLine] {
        &self.lines
    }

    /// A hash of all that decides what the scripts do from now on. It leaves out the time of day,
    /// what is only seen or heard, and routines that nothing can notice. It knows nothing of a game's own components, resources and
    /// scripts in Rust, apart from what those scripts wait on.
    ///
    /// Compare only those of one probe.
    pub fn fingerprint(&self, director: &Director, world: &World) -> u128 {
        let extras = if self.reads_places { HashSet::new() } else { extras::find(director, world) };
        fingerprint::of(director, world, self.uses_grid, &extras)
    }
}

impl std::fmt::Debug for Probe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Probe").field("lines", &self.lines.len()).finish_non_exhaustive()
    }
}
