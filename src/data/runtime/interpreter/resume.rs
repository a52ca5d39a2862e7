//! Bringing an interpreter back after a load, perhaps to code that has been edited.
//!
//! Each statement is one iteration of the journal, so only the one under way is replayed. What
//! outlasts a statement is saved as data.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use serde::{Deserialize, Serialize};

use super::{Holds, Interpreter};
use crate::data::program::alignment::{Mark, Place, align};
use crate::data::program::code::{Address, Code, Op};
use crate::data::program::operand::LocalValue;
use crate::internal::{Fit, decode, encode, keep, mark_line, unrecorded, with_resource_or};
use crate::save::Part;

const CHANGED: &str = "the statement that it was at has changed";
const GONE: &str = "the statement that it was at is gone, and nothing shows where to go on";

#[derive(Serialize, Deserialize)]
struct Kept<H> {
    /// The turns that are left, by the address of each `repeat` that has some.
    counters: Vec<(Address, u64)>,
    locals: Vec<LocalValue>,
    holds: H,
}

/// A director's resource: the versions of the scripts that its journals are in, by their hashes.
#[derive(Default)]
struct Outlines {
    /// Each is kept alive by the journals that need it.
    in_use: BTreeMap<u64, Weak<Rc<Code>>>,
    /// Those of the save that was loaded.
    saved: BTreeMap<u64, Vec<Mark>>,
    /// Where their instructions are now, by the old hash and the new.
    moves: BTreeMap<[u64; 2], Rc<[Place]>>,
}

fn with_outlines<O>(access: impl FnOnce(&mut Outlines) -> O) -> O {
    unrecorded(|| with_resource_or(|| Some(Outlines::default()), access))
}

/// A save holds each outline once, however many copies of its script are running.
pub(crate) fn outlines_part() -> Part {
    let save = |outlines: &mut Outlines| {
        let live = outlines.in_use.values().filter_map(Weak::upgrade);
        let all = live.map(|code| (code.outline().hash, code.outline().marks.clone()));
        encode(&all.collect::<BTreeMap<_, _>>())
    };
    let load = |text: &str| decode(text).map(|saved| with_outlines(|own| own.saved = saved));
    Part {
        name: "downstage.outlines".to_owned(),
        save: Rc::new(move || Some(with_outlines(save))),
        load: Rc::new(load),
        after_load: None,
        carry_over: None,
    }
}

/// Has saves hold the code's outline for as long as the running iteration is kept.
fn keep_outline(code: &Rc<Code>) {
    let used = with_outlines(|outlines| {
        let known = outlines.in_use.entry(code.outline().hash).or_default();
        let used = known.upgrade().unwrap_or_else(|| Rc::new(Rc::clone(code)));
        *known = Rc::downgrade(&used);
        used
    });
    keep("outline", move || {
        let _used = &used;
        Some(())
    });
}

impl Interpreter {
    /// Notes where the instructions of the version that was saved are in today's code.
    pub(super) fn align(&self, saved: u64, code: &Code) {
        let now = code.outline();
        let moves = |Outlines { saved: all, moves, .. }: &mut Outlines| {
            let old = all.get(&saved).map(Vec::as_slice).unwrap_or_default();
            Rc::clone(
                moves.entry([saved, now.hash]).or_insert_with(|| align(old, &now.marks).into()),
            )
        };
        self.moves.replace((saved != now.hash).then(|| with_outlines(moves)));
    }

    fn place_of(&self, saved: Address) -> Place {
        match &*self.moves.borrow() {
            Some(moves) => moves.get(saved).copied().unwrap_or(Place::Gone),
            None => Place::Same(saved),
        }
    }

    /// Moves a thread's saved address to today's code. It must stay among its `own`.
    pub(super) fn fit(
        &self,
        code: &Code,
        at: &mut Address,
        own: &std::ops::RangeInclusive<Address>,
    ) -> Fit {
        let (now, fit) = match self.place_of(*at) {
            Place::Same(now) if own.contains(&now) => (now, Fit::Same),
            Place::Changed(now) if own.contains(&now) => (now, Fit::Changed(CHANGED.to_owned())),
            _ => (*own.start(), Fit::Gone(GONE.to_owned())),
        };
        // The report of a misfit names this line.
        let line = code.ops.get(now).or(code.ops.last()).map_or(1, |(_, line)| *line);
        mark_line(&code.file, line, &code.control);
        *at = now;
        fit
    }

    /// Has saves hold the counters, parameters and holds until the result is dropped. In a replay
    /// it puts the saved ones back.
    pub(super) fn keep_cursor(self: &Rc<Self>, code: &Rc<Code>) -> impl Sized + use<> {
        keep_outline(code);
        let guard = Rc::new((Rc::downgrade(self), Rc::clone(code)));
        let weak = Rc::downgrade(&guard);
        let state = move || {
            let (interpreter, code) = &*weak.upgrade()?;
            interpreter.upgrade()?.encode_cursor(code)
        };
        if let Some(Ok(kept)) = keep("cursor", state).map(|text| unrecorded(|| decode(&text))) {
            self.restore_cursor(code, kept);
        }
        guard
    }

    fn encode_cursor(&self, code: &Code) -> Option<String> {
        let cursor = self.cursor.borrow();
        let left = |(at, (op, _)): (Address, &(Op, u32))| match op {
            Op::Again(counter, _) => Some((at, *cursor.counters.get(*counter)?)),
            _ => None,
        };
        // Speed: most scripts have no `repeat` under way.
        let ops = if cursor.counters.iter().any(|left| *left > 0) { &code.ops[..] } else { &[] };
        let counters = ops.iter().enumerate().filter_map(left).filter(|it| it.1 > 0).collect();
        encode(&Kept { counters, locals: cursor.locals.clone(), holds: &*self.holds.borrow() }).ok()
    }

    fn restore_cursor(&self, code: &Code, Kept { counters, locals, holds }: Kept<Holds>) {
        self.holds.replace(holds);
        let cursor = &mut *self.cursor.borrow_mut();
        for (own, saved) in cursor.locals.iter_mut().zip(locals) {
            *own = saved;
        }
        for (saved, left) in counters {
            if let Place::Same(at) | Place::Changed(at) = self.place_of(saved)
                && let Some((Op::Again(counter, _), _)) = code.ops.get(at)
            {
                cursor.counters[*counter] = left;
            }
        }
    }
}
