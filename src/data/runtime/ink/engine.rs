//! One story on one director: its counts, its variables, and a flow for each script that is in it.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use bladeink::story::Story as Ink;
use bladeink::story::error::{ErrorHandler, ErrorType};
use bladeink::value_type::ValueType;

use crate::data::program::story::{BY_ZERO, Knot, Story, TRAIL, from_ink, to_ink};
use crate::data::runtime::reports::warn;
use crate::data::text::diagnostic::quoted;
use crate::internal::{Fit, effect, recorded, unrecorded};
use crate::stage::{Value, random_below, set_var, with_stage};
use crate::util::catch_panic;
use crate::{init_resource, with_resource};

/// ink may carry out this many times this many instructions for one line.
const SLICES: u32 = 100;
const SLICE: u16 = 5000;
/// ink adds to its seed as it goes, which must not overflow.
const SEEDS: usize = 1 << 24;

/// A director's resource, so a story's counts outlast its scripts and changes of world.
#[derive(Default)]
pub(crate) struct Engines(pub Vec<Rc<RefCell<Engine>>>);

pub(crate) struct Engine {
    pub story: Rc<Story>,
    pub ink: Ink,
    pub flows: BTreeSet<usize>,
    /// After a load: the flows whose knots have changed.
    pub misfits: BTreeMap<usize, Fit>,
    complaints: Rc<RefCell<Complaints>>,
}

#[derive(Default)]
struct Complaints {
    error: Option<String>,
    warnings: Vec<String>,
}

impl ErrorHandler for Complaints {
    fn error(&mut self, message: &str, kind: ErrorType) {
        let message = plain(message);
        match kind {
            ErrorType::Error => self.error = Some(message),
            ErrorType::Warning => self.warnings.push(message),
        }
    }
}

/// An error of ink's, without the advice to programmers that it may start with.
fn plain(message: &str) -> String {
    if message.contains(BY_ZERO) {
        return BY_ZERO.to_owned();
    }
    message.rsplit("ERROR: ").next().unwrap_or(message).to_owned()
}

/// What ink does up to the end of its next line.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Beat {
    /// The indices of the lines that ran.
    pub trail: Vec<usize>,
    pub text: String,
    pub tags: Vec<String>,
    pub warnings: Vec<String>,
    pub failure: Option<Failure>,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Failure {
    Error(String),
    /// It never came to the end of a line.
    Runaway,
}

/// One script's place in a story.
pub(super) struct Flow {
    engine: Rc<RefCell<Engine>>,
    key: usize,
}

impl Flow {
    pub fn start(Knot { story, name }: &Knot, arguments: &[Value]) -> Result<Self, String> {
        let engine = unrecorded(|| engine_of(story))?;
        let key = recorded("flow", || engine.borrow_mut().add_flow());
        let flow = Self { engine, key };
        if let Some(name) = name {
            let arguments = arguments.iter().map(|value| to_ink(value, false)).collect();
            let go = |engine: &mut Engine| {
                engine
                    .ink
                    .choose_path_string(name, true, Some(&arguments))
                    .map_err(|error| error.to_string())
            };
            recorded("knot", || flow.with(go)?)?;
        }
        Ok(flow)
    }

    fn with<O>(&self, access: impl FnOnce(&mut Engine) -> O) -> Result<O, String> {
        let engine = &mut *self.engine.borrow_mut();
        engine.ink.switch_flow(&self.key.to_string()).map_err(|error| error.to_string())?;
        Ok(access(engine))
    }

    /// `None` at a choice or at the end.
    pub fn next(&self) -> Result<Option<Beat>, String> {
        recorded("beat", || {
            let beat = self.with(|engine| engine.ink.can_continue().then(|| engine.next()))?;
            if beat.as_ref().is_some_and(|beat| beat.failure.is_some()) {
                self.engine.borrow_mut().recover(self.key)?;
            }
            Ok(beat)
        })
    }

    pub fn choices(&self) -> Result<Vec<(String, Vec<String>)>, String> {
        let all = |engine: &mut Engine| engine.ink.get_current_choice_infos().into_iter();
        recorded("choices", || {
            Ok(self.with(all)?.map(|choice| (choice.text, choice.tags)).collect())
        })
    }

    /// Whether a load has found its place as it was saved.
    pub fn fit(&self) -> Fit {
        self.engine.borrow().misfits.get(&self.key).cloned().unwrap_or(Fit::Same)
    }

    pub fn choose(&self, index: usize) -> Result<(), String> {
        recorded("choose", || {
            self.with(|engine| engine.ink.choose_choice_index(index))?.map_err(|it| it.to_string())
        })
    }
}

impl Drop for Flow {
    fn drop(&mut self) {
        effect(|| {
            let engine = &mut *self.engine.borrow_mut();
            // Only the default flow cannot be removed.
            let _ = engine.ink.remove_flow(&self.key.to_string());
            engine.flows.remove(&self.key);
        });
    }
}

fn engine_of(story: &Rc<Story>) -> Result<Rc<RefCell<Engine>>, String> {
    init_resource(Engines::default);
    let known = with_resource(|Engines(all): &mut Engines| {
        // Nothing else has a story that has been unloaded or replaced.
        all.retain(|engine| Rc::strong_count(&engine.borrow().story) > 1);
        all.iter().find(|engine| Rc::ptr_eq(&engine.borrow().story, story)).cloned()
    });
    if let Some(engine) = known {
        return Ok(engine);
    }
    let engine = Rc::new(RefCell::new(Engine::new(story, new_seed())?));
    with_resource(|Engines(all): &mut Engines| all.push(Rc::clone(&engine)));
    Ok(engine)
}

fn new_ink(story: &Story, seed: i32, complaints: &Rc<RefCell<Complaints>>) -> Result<Ink, String> {
    let mut ink = Ink::new_with_seed(&story.json, seed).map_err(|error| error.to_string())?;
    ink.set_error_handler(Rc::<RefCell<Complaints>>::clone(complaints));
    ink.set_allow_external_function_fallbacks(true);
    Ok(ink)
}

fn new_seed() -> i32 {
    random_below(SEEDS) as i32
}

impl Engine {
    pub fn new(story: &Rc<Story>, seed: i32) -> Result<Self, String> {
        let complaints = Rc::default();
        let ink = new_ink(story, seed, &complaints)?;
        Ok(Self {
            story: Rc::clone(story),
            ink,
            flows: BTreeSet::new(),
            misfits: BTreeMap::new(),
            complaints,
        })
    }

    fn add_flow(&mut self) -> usize {
        let key = self.flows.last().map_or(0, |last| last.saturating_add(1));
        self.flows.insert(key);
        key
    }

    /// A flow that fails may leave half-built text behind, which would swallow all later lines.
    /// So the other flows and the counts move to a new player.
    fn recover(&mut self, failed_flow: usize) -> Result<(), String> {
        let mut ink = new_ink(&self.story, new_seed(), &self.complaints)?;
        let removed = self.ink.remove_flow(&failed_flow.to_string());
        // After a panic, as at a number that overflows, ink has no state to give.
        if let Ok(state) = removed.and_then(|()| self.ink.save_state()) {
            ink.load_state(&state).map_err(|error| error.to_string())?;
        }
        self.ink = ink;
        Ok(())
    }

    fn next(&mut self) -> Beat {
        let before = self.take_variables();
        let mut beat = Beat::default();
        if let Err(failure) = self.run_to_line_end(&mut beat.trail) {
            beat.failure = Some(failure);
        }
        beat.text = self.ink.get_current_text().unwrap_or_default();
        beat.tags = self.ink.get_current_tags().unwrap_or_default();
        if matches!(beat.failure, Some(Failure::Runaway)) {
            // The line before the loop is whole. One that the loop keeps adding to is not.
            beat.text.truncate(beat.text.find('\n').unwrap_or(0));
        }
        let Complaints { error, warnings } = self.complaints.take();
        beat.failure = beat.failure.or(error.map(Failure::Error));
        beat.warnings = warnings;
        self.give_variables(before);
        beat
    }

    /// ink can be limited only by time, so it gets a clock that counts its instructions as seconds.
    fn run_to_line_end(&mut self, trail: &mut Vec<usize>) -> Result<(), Failure> {
        let count = Cell::new(0);
        self.ink.set_time_source(move || {
            count.set(count.get() + 1);
            // A clock that goes back is the one thing at which ink gives a line up.
            Duration::from_secs(count.get() % u64::from(SLICES * u32::from(SLICE)))
        });
        loop {
            let result = self.run_slice();
            // Taking it after each slice keeps it short, since ink copies it for each line.
            self.take_trail(trail);
            match result {
                Ok(()) if self.ink.is_async_continue_active() => {}
                Ok(()) => return Ok(()),
                Err(error) if error.contains("TimeSource") => return Err(Failure::Runaway),
                Err(error) => return Err(Failure::Error(error)),
            }
        }
    }

    fn run_slice(&mut self) -> Result<(), String> {
        let result = catch_panic(|| self.ink.continue_async(f32::from(SLICE) * 1000.0));
        result?.map_err(|error| plain(&error.to_string()))
    }

    fn take_trail(&mut self, trail: &mut Vec<usize>) {
        if let Some(ValueType::String(left)) = self.ink.get_variable(TRAIL) {
            let indices = left.string.split(' ').filter_map(|index| index.parse().ok());
            trail.extend(indices.filter(|index: &usize| *index < self.story.lines.len()));
            // The variable has just been read, so it is there to be set.
            let _ = self.ink.set_variable(TRAIL, &"".into());
        }
    }

    /// Brings ink's variables up to date with the stage's, and gives their values.
    fn take_variables(&mut self) -> Vec<Option<Value>> {
        let mut values = Vec::new();
        for name in &self.story.shared {
            let own = self.ink.get_variable(name);
            let value = own.as_ref().and_then(from_ink);
            let wanted = with_stage(|stage| stage.vars.get(name).cloned());
            match (own, wanted.filter(|wanted| Some(wanted) != value.as_ref())) {
                (Some(ValueType::List(_)), Some(_)) => {
                    warn(format_args!("only ink can change its list {}", quoted(name)));
                    // It then differs from ink's value, which therefore goes back to the stage.
                    values.push(None);
                }
                (own, Some(wanted)) => {
                    let new = to_ink(&wanted, matches!(own, Some(ValueType::Float(_))));
                    // Its name came from the story, so it is there to be set.
                    let _ = self.ink.set_variable(name, &new);
                    values.push(from_ink(&new));
                }
                (_, None) => values.push(value),
            }
        }
        values
    }

    /// Sets those of the stage's variables that ink has changed.
    fn give_variables(&self, before: Vec<Option<Value>>) {
        for (name, before) in self.story.shared.iter().zip(before) {
            let now = self.ink.get_variable(name).as_ref().and_then(from_ink);
            if let Some(value) = now.filter(|now| Some(now) != before.as_ref()) {
                set_var(name, value);
            }
        }
    }
}
