//! What each script is waiting on, for [`inspect`](crate::Director::inspect) and traces.
//!
//! A pending action notes itself in the turn each time it is polled, which allocates nothing. One
//! that may not be polled next time, or that is being traced, keeps a [`Memo`] instead.

use std::sync::Arc;
use std::task::Context;

use super::context;
use super::report::Place;
use super::slots::{DataLine, ScriptId, Slot};
use super::time::{NEVER, Time};
use super::trace::OpenSpan;
use super::turn::{self, Turn};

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

impl WaitKind {
    /// When a wait of this kind ends, if it is the one that set the alarm.
    #[inline]
    fn end(self, alarm: Time) -> Time {
        if matches!(self, Self::Time | Self::Timeout | Self::Tween) { alarm } else { NEVER }
    }
}

impl Turn {
    /// Returns whether the note is the poll's first, and needs no listing.
    #[inline(always)]
    pub(super) fn note_first(&mut self, kind: WaitKind, until: Time) -> bool {
        let is_simple = self.note.is_none() && !self.lists_notes;
        if is_simple {
            self.note = Some(Note { kind, place: self.place, until });
        }
        is_simple
    }
}

impl Slot {
    /// Keeps the first note of a poll.
    #[inline(always)]
    pub(super) fn keep_note(&mut self, turn: &Turn) {
        self.wait_kind = None;
        match &turn.note {
            Some(note) if note.until == note.kind.end(turn.alarm.at) => {
                (self.wait_kind, self.wait_place) = (Some(note.kind), note.place);
            }
            Some(note) => self.list_note(note),
            None => {}
        }
    }

    #[cold]
    fn list_note(&mut self, note: &Note) {
        self.extra().notes.insert(0, (*note, None));
    }

    pub(super) fn note(&self) -> Option<Note> {
        let note =
            |kind: WaitKind| Note { kind, place: self.wait_place, until: kind.end(self.alarm.at) };
        self.wait_kind.map(note)
    }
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
    #[inline(always)]
    pub fn note(&mut self, kind: WaitKind, until: Time, cx: &Context<'_>) {
        let is_noted = self.0.is_none()
            && turn::with(|turn| turn.is_own(cx.waker()) && turn.note_first(kind, until));
        if !is_noted {
            self.note_slowly(kind, until, cx);
        }
    }

    #[inline(never)]
    fn note_slowly(&mut self, kind: WaitKind, until: Time, cx: &Context<'_>) {
        let (script, place, listed, is_own) =
            turn::with(|turn| (turn.script, turn.place, turn.listed, turn.is_own(cx.waker())));
        let (Some(script), Some(engine)) = (script, context::try_current()) else {
            return;
        };
        if self.0.as_ref().is_some_and(|kept| kept.script == script && kept.note.until == until) {
            return;
        }
        let (note, mut slots) = (Note { kind, place, until }, engine.slots.borrow_mut());
        let extra = slots[script].extra();
        if self.0.is_some() || !is_own || engine.tracer.borrow().is_some() {
            let line = extra.line.clone();
            let span = engine
                .tracer
                .borrow()
                .as_ref()
                .map(|tracer| tracer.open(script, note, line.as_ref()));
            let kept = self.0.insert(Arc::new(Kept { script, note, line, span }));
            extra.memos.push(Arc::downgrade(kept), |memo| memo.strong_count() > 0);
        } else {
            match (extra.notes.get_mut(listed as usize), &extra.line) {
                (Some((old, Some(old_line))), Some(line)) => {
                    *old = note;
                    old_line.set(&line.file, line.line, &line.verb);
                }
                (Some(old), line) => *old = (note, line.clone()),
                (None, line) => extra.notes.push((note, line.clone())),
            }
            turn::with(|turn| turn.listed += 1);
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0 = None;
    }
}
