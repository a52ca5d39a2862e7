//! What each script is waiting on, for [`inspect`](crate::Director::inspect) and traces.
//!
//! A pending action notes itself in the turn each time it is polled, which allocates nothing. One
//! that may not be polled next time, or that is being traced, keeps a [`Memo`] instead.

use std::sync::Arc;
use std::task::Context;

use super::context;
use super::report::Place;
use super::slots::{DataLine, ScriptId};
use super::time::Time;
use super::trace::OpenSpan;
use super::turn;

/// What kind of thing a script waits on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaitKind {
    /// A length of time.
    Time,
    /// The limit of a [`timeout`](crate::ActionExt::timeout).
    Timeout,
    /// The end of a tween.
    Tween,
    /// The next frame.
    Frame,
    /// A signal.
    Signal,
    /// The end of another script.
    Script,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub kind: WaitKind,
    pub place: Option<Place>,
    /// In the script's own time.
    pub until: Time,
}

/// A note that lasts until its action drops it.
pub(super) struct Kept {
    pub script: ScriptId,
    pub note: Note,
    pub line: Option<DataLine>,
    pub span: Option<OpenSpan>,
}

#[derive(Default)]
pub(crate) struct Memo(Option<Arc<Kept>>);

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Memo")
    }
}

impl Memo {
    /// Call it as the action suspends.
    #[inline]
    pub fn note(&mut self, kind: WaitKind, until: Time, cx: &Context<'_>) {
        let is_noted = self.0.is_none()
            && turn::with(|turn| {
                let is_simple = turn.note.is_none() && !turn.lists_notes && turn.is_own(cx.waker());
                if is_simple {
                    turn.note = Some(Note { kind, place: turn.place, until });
                }
                is_simple
            });
        if !is_noted {
            self.note_slowly(kind, until, cx);
        }
    }

    #[inline(never)]
    fn note_slowly(&mut self, kind: WaitKind, until: Time, cx: &Context<'_>) {
        let turn = turn::with(|turn| *turn);
        let (Some(script), Some(engine)) = (turn.script, context::try_current()) else {
            return;
        };
        if self.0.as_ref().is_some_and(|kept| kept.script == script && kept.note.until == until) {
            return;
        }
        let (note, mut slots) =
            (Note { kind, place: turn.place, until }, engine.slots.borrow_mut());
        let extra = slots[script].extra();
        let line = extra.line.clone();
        if self.0.is_some() || !turn.is_own(cx.waker()) || engine.tracer.borrow().is_some() {
            let span = engine
                .tracer
                .borrow()
                .as_ref()
                .map(|tracer| tracer.open(script, note, line.as_ref()));
            let kept = self.0.insert(Arc::new(Kept { script, note, line, span }));
            extra.memos.push(Arc::downgrade(kept), |memo| memo.strong_count() > 0);
        } else {
            extra.notes.truncate(turn.listed as usize);
            extra.notes.push((note, line));
            turn::with(|turn| turn.listed += 1);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0 = None;
    }
}
