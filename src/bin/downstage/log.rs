//! Noting the verbs and the lines of a run as they happen.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use downstage::data::{Playbook, Step};
use downstage::root_clock;
use downstage::stage::Value;
use downstage::stage::prelude::*;

use crate::transcript::Remark;

/// A run stops when it has had this many events.
const MAX_EVENTS: usize = 1_000_000;

pub struct Event {
    pub time: Duration,
    pub script: String,
    pub verb: String,
    pub arguments: Vec<Value>,
    /// It is the end of a walk that found no way, and not the start of a verb.
    pub is_blocked: bool,
}

#[derive(Default)]
pub struct Entries {
    pub events: Vec<Event>,
    pub remarks: Vec<Remark>,
}

/// Clones are the same log. The default one notes nothing.
#[derive(Clone, Default)]
pub struct Log {
    entries: Option<Rc<RefCell<Entries>>>,
    traces: bool,
}

impl Log {
    /// Takes the place of any earlier log of this book.
    pub fn of(book: &Playbook) -> Self {
        let entries = Rc::<RefCell<Entries>>::default();
        let log = Rc::clone(&entries);
        book.observe(move |step| record(&log, event(step)));
        let log = Rc::clone(&entries);
        book.observe_blocked(move |step| record(&log, Event { is_blocked: true, ..event(step) }));
        Self { entries: Some(entries), traces: false }
    }

    /// Says whether directors keep a trace too.
    pub fn tracing(self, traces: bool) -> Self {
        Self { traces, ..self }
    }

    /// Notes this director's dialogue.
    pub fn watch(&self, director: &mut Director) {
        if let Some(entries) = self.entries.clone() {
            Stage::of(director).observe_dialogue(move |line| {
                let Entries { events, remarks } = &mut *entries.borrow_mut();
                remarks.push(Remark { after_events: events.len(), line: line.clone() });
            });
        }
        if self.traces {
            director.start_trace();
        }
    }

    pub fn take(&self) -> Entries {
        self.entries.as_deref().map(RefCell::take).unwrap_or_default()
    }

    pub fn clear(&self) {
        self.take();
    }
}

fn event(step: &Step<'_>) -> Event {
    Event {
        time: step.time,
        script: step.script.to_owned(),
        verb: step.verb.to_owned(),
        arguments: step.arguments.clone(),
        is_blocked: false,
    }
}

/// Adds an event, and stops the run if there are too many.
fn record(entries: &RefCell<Entries>, event: Event) {
    entries.borrow_mut().events.push(event);
    if entries.borrow().events.len() == MAX_EVENTS {
        report_warning(format_args!("the run was stopped after {MAX_EVENTS} events"));
        root_clock().pause();
        root_clock().cancel_all();
    }
}
