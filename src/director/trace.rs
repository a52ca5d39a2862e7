//! A record of scripts and actions as spans in time.

use std::collections::HashMap;
use std::fmt::{self, Write as _};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, Weak};

use super::clocks::ROOT;
use super::engine::Engine;
use super::inspect::WaitInfo;
use super::link::Link;
use super::notes::Note;
use super::slots::{DataLine, ScriptId, Slots};
use super::time::{self, Time};
use super::wait_list::lock;

/// Spans of actions past this many are left out, and so are those of scripts.
const MAX_SPANS: usize = 1_000_000;

#[derive(Clone)]
struct Span {
    script: ScriptId,
    name: String,
    file: String,
    line: u32,
    start: Time,
    end: Time,
}

type Sink = Arc<Mutex<Vec<Span>>>;

/// An action's span, which ends when this is dropped.
pub(super) struct OpenSpan {
    span: Span,
    link: Arc<Link>,
    sink: Weak<Mutex<Vec<Span>>>,
}

impl OpenSpan {
    fn record(&self) {
        if let Some(sink) = self.sink.upgrade() {
            let mut spans = lock(&sink);
            if spans.len() < MAX_SPANS {
                spans
                    .push(Span { end: self.link.now.load(Ordering::Relaxed), ..self.span.clone() });
            }
        }
    }
}

impl Drop for OpenSpan {
    fn drop(&mut self) {
        self.record();
    }
}

pub(super) struct Tracer {
    link: Arc<Link>,
    began: Time,
    pub starts: HashMap<ScriptId, Time>,
    scripts: Vec<Span>,
    actions: Sink,
}

impl Tracer {
    pub fn new(link: &Arc<Link>) -> Self {
        Self {
            link: Arc::clone(link),
            began: link.now.load(Ordering::Relaxed),
            starts: HashMap::new(),
            scripts: Vec::new(),
            actions: Sink::default(),
        }
    }

    fn now(&self) -> Time {
        self.link.now.load(Ordering::Relaxed)
    }

    pub fn open(&self, script: ScriptId, note: Note, line: Option<&DataLine>) -> OpenSpan {
        let wait = WaitInfo::new(note, line, None);
        let span = Span {
            script,
            name: wait.title(),
            file: wait.file,
            line: wait.line,
            start: self.now(),
            end: 0,
        };
        OpenSpan { span, link: Arc::clone(&self.link), sink: Arc::downgrade(&self.actions) }
    }

    pub fn end_script(&mut self, script: ScriptId, slots: &Slots) {
        let (slot, place) = (&slots[script], slots.origin(&slots[script]).place);
        let start = self.starts.remove(&script).unwrap_or(self.began);
        let (file, line) =
            slot.line().map_or((place.file(), place.line()), |data| (&*data.file, data.line));
        if self.scripts.len() < MAX_SPANS {
            self.scripts.push(Span {
                script,
                name: slots.name(slot).to_owned(),
                file: file.to_owned(),
                line,
                start,
                end: self.now(),
            });
        }
    }
}

/// Every script and each action that took time, as spans on the director's clock. It displays as
/// Chrome trace JSON, which [Perfetto](https://ui.perfetto.dev) opens.
///
/// Each script is a thread, with further ones for actions that run side by side. At most a million
/// scripts and a million actions are kept.
pub struct Trace {
    /// Each script's span, and then its actions', by their starts.
    scripts: Vec<Vec<Span>>,
}

impl Engine {
    pub(super) fn finish_trace(&self) -> Trace {
        let Some(mut tracer) = self.tracer.take() else {
            return Trace { scripts: Vec::new() };
        };
        let slots = self.slots.borrow();
        for script in self.scripts_on(&self.clocks.borrow().subtree(ROOT)) {
            tracer.end_script(script, &slots);
            let memos = slots[script]
                .extra
                .iter()
                .flat_map(|extra| &extra.memos.members)
                .filter_map(Weak::upgrade);
            memos.for_each(|kept| kept.span.iter().for_each(OpenSpan::record));
        }
        let mut actions = std::mem::take(&mut *lock(&tracer.actions));
        for spans in [&mut tracer.scripts, &mut actions] {
            spans.sort_by_key(|span| span.start);
        }
        let places: HashMap<_, _> =
            tracer.scripts.iter().enumerate().map(|(place, span)| (span.script, place)).collect();
        let mut scripts: Vec<_> = tracer.scripts.into_iter().map(|span| vec![span]).collect();
        for action in actions {
            places.get(&action.script).inspect(|place| scripts[**place].push(action));
        }
        Trace { scripts }
    }
}

struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|letter| match letter {
            '"' | '\\' | '\0'..' ' => write!(f, "\\u{:04x}", u32::from(letter)),
            _ => f.write_char(letter),
        })?;
        f.write_char('"')
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let micros = |time: Time| time::to_duration(time).as_micros();
        f.write_str(
            r#"{"traceEvents":[{"ph":"M","name":"process_name","pid":1,"args":{"name":"scripts"}}"#,
        )?;
        let mut first_lane = 1;
        for spans in &self.scripts {
            // When each lane is next free. Spans in a lane must nest, so only actions that follow
            // each other share one.
            let mut lanes = vec![0];
            for (index, Span { name, file, line, start, end, .. }) in spans.iter().enumerate() {
                let lane =
                    lanes.iter().take(1000).position(|free| free <= start).unwrap_or(lanes.len());
                let (thread, category) =
                    (first_lane + lane, if index == 0 { "script" } else { "action" });
                if index == 0 || lane == lanes.len() {
                    write!(
                        f,
                        ",\n{{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":{thread},\"args\":{{\"name\":{}}}}}",
                        Quoted(&spans[0].name)
                    )?;
                }
                lanes.resize(lanes.len().max(lane + 1), 0);
                lanes[lane] = if index == 0 { 0 } else { *end };
                let (name, file, start, length) =
                    (Quoted(name), Quoted(file), micros(*start), micros(*end) - micros(*start));
                write!(
                    f,
                    ",\n{{\"ph\":\"X\",\"cat\":\"{category}\",\"name\":{name},\"pid\":1,\"tid\":{thread},\"ts\":{start},\"dur\":{length},"
                )?;
                write!(f, "\"args\":{{\"file\":{file},\"line\":{line}}}}}")?;
            }
            first_lane += lanes.len();
        }
        f.write_str("]}\n")
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Trace({} scripts)", self.scripts.len())
    }
}
