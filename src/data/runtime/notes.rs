//! What running scripts note down for a `Probe`. With no probe they note nothing.
//!
//! A pending verb keeps its arguments inside its future, where nothing can read them. So they are
//! noted as it starts.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use super::interpreter::Interpreter;
use crate::data::program::code::Address;
use crate::data::program::operand::LocalValue;
use crate::internal::{WeakEntity, unrecorded, with_resource_or};
use crate::{Script, root_clock};

type LineObserver = Box<dyn Fn(&Arc<str>, u32)>;

/// A probe, as its library knows it.
pub(crate) struct Tap {
    /// Hears each file and line that a script comes to.
    pub on_line: LineObserver,
    last_serial: Cell<u64>,
}

impl Tap {
    pub fn new(on_line: LineObserver) -> Self {
        Self { on_line, last_serial: Cell::new(0) }
    }
}

/// The start of a statement that may take time.
pub(crate) struct Begun {
    /// Counts up. Of two scripts that wait for the same thing, the earlier goes on first.
    pub serial: u64,
    pub time: Duration,
    pub arguments: Box<dyn Debug>,
}

/// The notes of one interpreter.
pub(crate) struct Notes {
    pub tap: Rc<Tap>,
    /// The latest start on each line.
    pub begun: RefCell<BTreeMap<u32, Begun>>,
    /// It keeps its entry in [`Launches::copies`] alive.
    copied: OnceCell<Rc<Copied>>,
}

impl Notes {
    pub fn new(tap: Rc<Tap>) -> Box<Self> {
        Box::new(Self { tap, begun: RefCell::default(), copied: OnceCell::new() })
    }

    pub fn begin(&self, line: u32, arguments: impl Debug + 'static) {
        let serial = self.tap.last_serial.get() + 1;
        self.tap.last_serial.set(serial);
        let begun = Begun {
            serial,
            time: unrecorded(|| root_clock().now()),
            arguments: Box::new(arguments),
        };
        self.begun.borrow_mut().insert(line, begun);
    }
}

pub(crate) struct Launch {
    pub script: Script,
    pub interpreter: Weak<Interpreter>,
    /// The interpreter that waits for its end. It is only compared.
    pub caller: Option<*const Interpreter>,
    pub start: Address,
}

/// What a hud or delayed code has kept of the script that made it.
pub(crate) struct Copied {
    pub actor: Option<WeakEntity>,
    pub locals: Vec<LocalValue>,
}

/// A director's resource.
#[derive(Default)]
pub(crate) struct Launches {
    /// Oldest first. Some may have ended.
    pub all: Vec<Launch>,
    /// Oldest first. Some may be gone.
    pub copies: Vec<Weak<Copied>>,
    /// The code of worlds that has ever started, by file, line and name. It says
    /// which of the triggers that fire once are spent.
    pub reactions: BTreeSet<(Arc<str>, u32, String)>,
}

fn with_launches(access: impl FnOnce(&mut Launches)) {
    unrecorded(|| with_resource_or(|| Some(Launches::default()), access));
}

/// Notes a script that has just been spawned, to begin at `start`.
pub(crate) fn launch(
    interpreter: &Rc<Interpreter>,
    script: Script,
    caller: Option<&Interpreter>,
    start: Address,
) {
    if interpreter.notes.is_none() {
        return;
    }
    let caller = caller.map(std::ptr::from_ref);
    let launch = Launch { script, interpreter: Rc::downgrade(interpreter), caller, start };
    with_launches(|launches| {
        // Pruning only before the list would grow keeps a launch at constant cost.
        if launches.all.len() == launches.all.capacity() {
            launches.all.retain(|launch| launch.script.is_running());
            launches.all.reserve(launches.all.len());
        }
        launches.all.push(launch);
    });
}

/// Notes that a world's code has been started.
pub(crate) fn react(interpreter: &Interpreter) {
    if interpreter.notes.is_some() {
        let code = Rc::clone(&interpreter.cursor.borrow().code);
        let line = code.ops.first().map_or(0, |(_, line)| *line);
        with_launches(|launches| {
            launches.reactions.insert((Arc::clone(&code.file), line, code.name.to_string()));
        });
    }
}

/// Notes an interpreter that has another's `self` and parameters, for as long as it is kept.
pub(crate) fn copy(interpreter: &Interpreter) {
    let Some(notes) = &interpreter.notes else {
        return;
    };
    let locals = interpreter.cursor.borrow().locals.clone();
    let copied = notes.copied.get_or_init(|| Rc::new(Copied { actor: interpreter.actor, locals }));
    with_launches(|launches| {
        launches.copies.retain(|copy| copy.strong_count() > 0);
        launches.copies.push(Rc::downgrade(copied));
    });
}
