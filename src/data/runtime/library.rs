//! The loaded scripts and verbs, as running scripts need them.
//!
//! A `Playbook` is a library and the means to load files into it.

use std::cell::RefCell;
use std::path::Path;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use slab::Slab;

use super::interpreter::{Arguments, Started};
use super::notes::Tap;
use crate::data::compile::file::File;
use crate::data::compile::link::Survey;
use crate::data::program::code::{Code, count_error};
use crate::data::program::signature::VerbId;
use crate::data::text::diagnostic::{nearest, quoted};
use crate::data::text::word::{Word, WordMap};
use crate::internal::{is_loading, unrecorded};
use crate::root_clock;
use crate::stage::Value;
use crate::util::BoxFuture;

pub(crate) type VerbBody = Rc<dyn Fn(&mut Arguments<'_>) -> Started>;
/// By [`VerbId`].
pub(crate) type VerbBodies = Slab<VerbBody>;
type RustScript = Rc<dyn Fn() -> BoxFuture<'static>>;

/// Clones are the same library.
#[derive(Clone)]
pub(crate) struct Library(Rc<Shared>);

#[derive(Clone)]
pub(crate) enum ScriptBody {
    Data(Rc<Code>),
    Rust(RustScript),
}

impl ScriptBody {
    /// Checks that it has a parameter for each of this many arguments.
    pub fn check_count(&self, name: &str, given: usize) -> Result<(), String> {
        let parameters = match self {
            Self::Data(code) => &code.parameters[..],
            Self::Rust(_) => &[],
        };
        count_error(name, parameters, given).map_or(Ok(()), Err)
    }
}

/// For what the library itself keeps, which must not keep it alive.
#[derive(Clone)]
pub(crate) struct WeakLibrary(Weak<Shared>);

impl WeakLibrary {
    pub fn upgrade(&self) -> Option<Library> {
        self.0.upgrade().map(Library)
    }
}

type Observer = Rc<dyn Fn(&Step<'_>)>;

/// Tells libraries apart where a library cannot be kept, such as in a component.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LibraryId(u64);

impl LibraryId {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

struct Shared {
    id: LibraryId,
    verbs: VerbBodies,
    state: RefCell<State>,
}

#[derive(Clone, Default)]
struct State {
    files: Vec<Rc<File>>,
    /// The files' scripts, in written order.
    scripts: WordMap<Rc<Code>>,
    survey: Rc<Survey>,
    rust_scripts: WordMap<RustScript>,
    leaves_out_physics: bool,
    observer: Option<Observer>,
    blocked_observer: Option<Observer>,
    tap: Weak<Tap>,
}

/// A verb, for [`observe`](crate::data::Playbook::observe).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// The time on the director's clock.
    pub time: Duration,
    /// The script's name.
    pub script: &'a str,
    /// The verb, in lower case.
    pub verb: &'a str,
    /// The arguments' values: names as text, and durations in seconds.
    pub arguments: Vec<Value>,
}

impl Library {
    pub fn new(verbs: VerbBodies) -> Self {
        Self(Rc::new(Shared { id: LibraryId::new(), verbs, state: RefCell::default() }))
    }

    /// A library with no files, and all else that this one has.
    #[cfg(any(feature = "editor", feature = "lsp"))]
    pub fn blank_copy(&self) -> Self {
        let copy = Self::new(self.0.verbs.clone());
        copy.0.state.replace(self.0.state.borrow().clone());
        copy.set_files(Vec::new(), WordMap::default(), Survey::default());
        copy
    }

    #[inline]
    pub fn verb_body(&self, verb: VerbId) -> &VerbBody {
        &self.0.verbs[verb]
    }

    pub fn add_script(&self, name: &str, script: RustScript) {
        self.0.state.borrow_mut().rust_scripts.insert(name, script);
    }

    pub fn leave_out_physics(&self) {
        self.0.state.borrow_mut().leaves_out_physics = true;
    }

    pub fn observe(&self, observer: Observer) {
        self.0.state.borrow_mut().observer = Some(observer);
    }

    pub fn observe_blocked(&self, observer: Observer) {
        self.0.state.borrow_mut().blocked_observer = Some(observer);
    }

    pub fn set_tap(&self, tap: &Rc<Tap>) {
        self.0.state.borrow_mut().tap = Rc::downgrade(tap);
    }

    pub fn tap(&self) -> Option<Rc<Tap>> {
        self.0.state.borrow().tap.upgrade()
    }

    pub fn scripts(&self) -> Vec<Rc<Code>> {
        self.0.state.borrow().scripts.iter().map(|(_, code)| Rc::clone(code)).collect()
    }

    pub fn survey(&self) -> Rc<Survey> {
        Rc::clone(&self.0.state.borrow().survey)
    }

    pub fn set_files(&self, files: Vec<Rc<File>>, scripts: WordMap<Rc<Code>>, survey: Survey) {
        let state = &mut *self.0.state.borrow_mut();
        state.survey = survey.into();
        state.files = files;
        state.scripts = scripts;
    }

    /// Returns whether there was such a file.
    pub fn remove_file(&self, path: &Path) -> bool {
        let state = &mut *self.0.state.borrow_mut();
        let Some(index) = state.files.iter().position(|file| file.text.path == path) else {
            return false;
        };
        let file = state.files.remove(index);
        let mut scripts = WordMap::default();
        for (name, code) in state.scripts.iter() {
            if !Arc::ptr_eq(&code.file, &file.text.name) {
                scripts.entry(name, || Rc::clone(code));
            }
        }
        state.scripts = scripts;
        true
    }

    pub fn script_names(&self) -> Vec<String> {
        self.0.state.borrow().scripts.names().map(str::to_owned).collect()
    }

    pub fn has_world(&self) -> bool {
        self.files().iter().any(|file| file.declarations.is_world())
    }

    pub fn files(&self) -> Vec<Rc<File>> {
        self.0.state.borrow().files.clone()
    }

    pub fn has_physics(&self) -> bool {
        !self.0.state.borrow().leaves_out_physics
    }

    pub fn downgrade(&self) -> WeakLibrary {
        WeakLibrary(Rc::downgrade(&self.0))
    }

    pub fn id(&self) -> LibraryId {
        self.0.id
    }

    pub fn entry(&self, name: &str, as_pilot: bool) -> Result<(Word, ScriptBody), String> {
        let state = self.0.state.borrow();
        match (state.scripts.get(name), state.rust_scripts.find(name)) {
            (Some(code), _) if code.is_pilot == as_pilot => {
                Ok((code.name.clone(), ScriptBody::Data(Rc::clone(code))))
            }
            (Some(_), _) if as_pilot => {
                Err(format!("{} was not loaded as a pilot; declare it as one first", quoted(name)))
            }
            (Some(_), _) => Err(format!("{} is a pilot, so it needs an actor", quoted(name))),
            (None, Some((name, script))) => Ok((name.clone(), ScriptBody::Rust(Rc::clone(script)))),
            (None, None) => {
                let near = nearest(name, state.scripts.names().chain(state.rust_scripts.names()));
                Err(format!(
                    "there is no script {}{}",
                    quoted(name),
                    near.map(|near| format!(" (did you mean `{near}`?)")).unwrap_or_default()
                ))
            }
        }
    }

    pub fn pilot_code(&self, name: &str) -> Result<Rc<Code>, String> {
        match self.entry(name, true)? {
            (_, ScriptBody::Data(code)) => Ok(code),
            (_, ScriptBody::Rust(_)) => {
                Err(format!("`gotoscript` cannot go to {}, which is written in Rust", quoted(name)))
            }
        }
    }

    #[inline]
    pub fn is_observed(&self) -> bool {
        self.0.state.borrow().observer.is_some()
    }

    #[inline]
    pub fn announce(&self, script: &str, verb: &str, arguments: impl FnOnce() -> Vec<Value>) {
        let observer = self.0.state.borrow().observer.clone();
        if let Some(observer) = observer {
            tell(&observer, script, verb, arguments);
        }
    }

    #[inline]
    pub fn observes_blocked(&self) -> bool {
        self.0.state.borrow().blocked_observer.is_some()
    }

    pub fn announce_blocked(&self, script: &str, verb: &str, arguments: Option<Vec<Value>>) {
        let observer = self.0.state.borrow().blocked_observer.clone();
        if let Some((observer, arguments)) = observer.zip(arguments) {
            tell(&observer, script, verb, || arguments);
        }
    }
}

/// It leaves no trace in a journal, since a game may be loaded with or without an observer.
fn tell(observer: &Observer, script: &str, verb: &str, arguments: impl FnOnce() -> Vec<Value>) {
    if !is_loading() {
        unrecorded(|| {
            observer(&Step { time: root_clock().now(), script, verb, arguments: arguments() })
        });
    }
}

/// The libraries that a director saves. A save knows each by its place in this list.
#[cfg(feature = "save")]
#[derive(Clone, Default)]
pub(crate) struct SavedLibraries(pub Vec<Library>);

#[cfg(feature = "save")]
impl SavedLibraries {
    pub fn current() -> Rc<Self> {
        crate::internal::registered().unwrap_or_default()
    }

    pub fn find(id: LibraryId) -> Result<Library, String> {
        let found = Self::current().0.iter().find(|library| library.id() == id).cloned();
        found.ok_or_else(|| UNREGISTERED.to_owned())
    }
}

#[cfg(feature = "save")]
const UNREGISTERED: &str = "its playbook is not registered; add it with `Saves::playbook`";

#[cfg(feature = "save")]
impl serde::Serialize for LibraryId {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let index = SavedLibraries::current().0.iter().position(|library| library.id() == *self);
        index.ok_or_else(|| serde::ser::Error::custom(UNREGISTERED))?.serialize(to)
    }
}

#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for LibraryId {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let id = SavedLibraries::current().0.get(usize::deserialize(from)?).map(Library::id);
        id.ok_or_else(|| serde::de::Error::custom(UNREGISTERED))
    }
}
