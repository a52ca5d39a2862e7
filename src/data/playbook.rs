//! The loaded files, and the way to their scripts.

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::path::PathBuf;
use std::rc::{Rc, Weak};
use std::time::Duration;
use std::{fs, io};

use futures_core::FusedFuture;
use hecs::Entity;

use super::code::Code;
use super::cue::{self, Tie};
use super::diagnostic::{Diagnostic, LoadError, Problems, nearest, quoted};
use super::link::{Entry, File, link};
use super::props::Media;
use super::screenplay;
use super::source::Source;
use super::verbs::{Pending, Verbs};
use super::word::{Catalogue, Index, Thing, Word};
use crate::stage::{Bitmap, Sound, Value, actor, camera_follow, with_stage};
use crate::{ActionExt, Stopped, init_resource, report_warning, root_clock, with_resource};

/// Data scripts by name, with the verbs and names that they may use. Clones are the same book, and
/// any number of directors may play from it.
///
/// ```
/// use downstage::data::{Playbook, Source, Verbs};
/// use downstage::stage::prelude::*;
///
/// let book = Playbook::new(Verbs::new());
/// book.add_script("fanfare", || wait(2.0));
/// book.load([Source::new("intro.scene", "moveto hero 0 0 \n call fanfare \n walkto hero 4 0")])?;
///
/// let script = async move { (book.script("main").await, now().as_secs()) };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok((Ok(()), 3)));
/// # Ok::<(), downstage::data::LoadError>(())
/// ```
#[derive(Clone)]
pub struct Playbook(Rc<Shared>);

type Observer = Rc<dyn Fn(&Step<'_>)>;

struct Shared {
    verbs: Verbs,
    state: RefCell<State>,
}

#[derive(Default)]
struct State {
    media: Media,
    /// The names that the game supplies.
    given: Catalogue,
    rust_scripts: Index<Rc<dyn Fn() -> Pending>>,
    files: Vec<Rc<File>>,
    scripts: Index<Rc<Code>>,
    observer: Option<Observer>,
}

/// A verb as it starts, for [`Playbook::observe`].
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

/// The files of any book that are on a director's stage already.
#[derive(Default)]
struct Staged {
    files: Vec<Weak<File>>,
}

impl Playbook {
    /// A book with no files, whose scripts may use these verbs.
    pub fn new(verbs: Verbs) -> Self {
        Self(Rc::new(Shared { verbs, state: RefCell::default() }))
    }

    /// Says how to read the art and sound that files declare, such as with `render::read_png` and
    /// `player::read_sound`. Without this the game adds sheets and sounds of those names itself.
    pub fn read_media(
        &self,
        picture: fn(fs::File) -> io::Result<Bitmap>,
        sound: fn(fs::File) -> io::Result<Sound>,
    ) -> &Self {
        self.0.state.borrow_mut().media = Media { picture: Some(picture), sound: Some(sound) };
        self
    }

    /// Tells later loads of something that the game supplies, or of a script that the game starts as a
    /// [pilot](Self::pilot).
    pub fn declare(&self, thing: Thing, name: &str) -> &Self {
        self.0.state.borrow_mut().given.add(thing, name);
        self
    }

    /// Adds or replaces a Rust script that files may `call`, `start` and `cancel`.
    pub fn add_script<F: IntoFuture + 'static>(
        &self,
        name: &str,
        script: impl Fn() -> F + 'static,
    ) -> &Self {
        let script = Rc::new(script);
        let start = Rc::new(move || {
            let script = Rc::clone(&script);
            Box::pin(async move { drop(script().await) }) as Pending
        });
        let state = &mut *self.0.state.borrow_mut();
        state.given.scripts.add(name);
        state.rust_scripts.entry(name, || start.clone()).1 = start.clone();
        self
    }

    /// Has `observer` called as each verb starts, in place of any earlier one.
    pub fn observe(&self, observer: impl Fn(&Step<'_>) + 'static) -> &Self {
        self.0.state.borrow_mut().observer = Some(Rc::new(observer));
        self
    }

    /// Adds files, in place of any with the same paths, and returns the warnings. All files share
    /// their names. Scripts that are running go on as they were, and new starts use the new text.
    ///
    /// # Errors
    /// With everything that is wrong. The book then stays as it was.
    pub fn load(
        &self,
        sources: impl IntoIterator<Item = Source>,
    ) -> Result<Vec<Diagnostic>, LoadError> {
        let (mut problems, mut is_whole) = (Problems::default(), true);
        let (mut files, media, given) = {
            let state = self.0.state.borrow();
            (state.files.clone(), state.media, state.given.clone())
        };
        for source in sources {
            let Some(text) = source.decode(&mut problems).map(Rc::new) else {
                is_whole = false;
                continue;
            };
            let (sections, props) = screenplay::outline(&text, &self.0.verbs, media, &mut problems);
            let file = Rc::new(File { text, sections, props });
            match files.iter_mut().find(|old| old.text.path == file.text.path) {
                Some(old) => *old = file,
                None => files.push(file),
            }
        }
        // With a file missing, the names that it has would all be errors in the others.
        let scripts = if is_whole {
            link(&files, &self.0.verbs, given, &mut problems)
        } else {
            Index::default()
        };
        let warnings = problems.finish()?;
        let state = &mut *self.0.state.borrow_mut();
        (state.files, state.scripts) = (files, scripts);
        Ok(warnings)
    }

    /// The names of the files' scripts, in written order.
    pub fn scripts(&self) -> Vec<String> {
        self.0.state.borrow().scripts.names().map(str::to_owned).collect()
    }

    /// Checks that [`script`](Self::script) could start this one.
    ///
    /// # Errors
    /// With the reason, if it is unknown or a pilot.
    pub fn check(&self, script: &str) -> Result<(), String> {
        self.entry(script, false).map(drop)
    }

    /// The loaded files, and the art and sound that they declare, for a game that watches them.
    pub fn paths(&self) -> Vec<PathBuf> {
        let state = self.0.state.borrow();
        state
            .files
            .iter()
            .flat_map(|file| [&file.text.path].into_iter().chain(&file.props.paths))
            .cloned()
            .collect()
    }

    /// Runs a script as a branch, after a [`set_up`](Self::set_up), and says how it ended. An unknown
    /// name is a fault of the script that awaits this.
    #[track_caller]
    pub fn script(
        &self,
        name: &str,
    ) -> impl FusedFuture<Output = Result<(), Stopped>> + Debug + use<> {
        let (book, name) = (self.clone(), name.to_owned());
        async move {
            book.set_up();
            Ok::<_, String>(cue::start(&book, &name, Tie::Branch)?.await.flatten())
        }
        .or_fail()
    }

    /// Starts a script as an actor's [pilot](crate::stage::PilotExt::pilot), from its start or a label.
    ///
    /// # Errors
    /// If there is no such script or label, or the script was not [declared](Self::declare) a pilot.
    ///
    /// # Panics
    /// Outside a script.
    pub fn pilot(
        &self,
        actor: Entity,
        name: &str,
        label: Option<&str>,
    ) -> Result<crate::Script, String> {
        self.set_up();
        cue::start(self, name, Tie::Pilot(actor, label)).map(|script| script.handle())
    }

    /// Puts what the files declare on the stage: each file's once, and again after it is reloaded.
    ///
    /// # Panics
    /// Outside a script.
    pub fn set_up(&self) {
        let mut files = self.0.state.borrow().files.clone();
        init_resource(Staged::default);
        with_resource(|staged: &mut Staged| {
            staged.files.retain(|file| file.strong_count() > 0);
            files.retain(|file| {
                !staged.files.iter().any(|known| known.as_ptr() == Rc::as_ptr(file))
            });
            staged.files.extend(files.iter().map(Rc::downgrade));
        });
        files.iter().for_each(|file| with_stage(|stage| file.props.dress(stage)));
        let roles = files.iter().flat_map(|file| file.props.roles.iter());
        roles.filter(|(_, role)| role.is_declared).for_each(|(name, _)| _ = self.bring_on(name));
    }

    /// The actor with this name, which is spawned if it is not there and a file has a role for it.
    pub(super) fn bring_on(&self, name: &str) -> Option<Entity> {
        actor(name).or_else(|| {
            let files = self.0.state.borrow().files.clone();
            let roles = files.iter().filter_map(|file| file.props.roles.get(name));
            let Some(role) = roles.max_by_key(|role| role.is_declared) else {
                report_warning(format_args!("{} is not on the stage", quoted(name)));
                return None;
            };
            let actor = role.spawn(name);
            if with_stage(|stage| stage.camera_is_idle()) {
                camera_follow(actor);
            }
            Some(actor)
        })
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn entry(&self, name: &str, as_pilot: bool) -> Result<(Word, Entry), String> {
        let state = self.0.state.borrow();
        match (state.scripts.get(name), state.rust_scripts.find(name)) {
            (Some(code), _) if code.is_pilot == as_pilot => {
                Ok((code.name.clone(), Entry::Data(Rc::clone(code))))
            }
            (Some(_), _) if as_pilot => {
                Err(format!("{} was not loaded as a pilot; declare it as one first", quoted(name)))
            }
            (Some(_), _) => Err(format!("{} is a pilot, so it needs an actor", quoted(name))),
            (None, Some((name, script))) => Ok((name.clone(), Entry::Rust(Rc::clone(script)))),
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

    pub(super) fn pilot_code(&self, name: &str) -> Result<Rc<Code>, String> {
        match self.entry(name, true)? {
            (_, Entry::Data(code)) => Ok(code),
            (_, Entry::Rust(_)) => {
                Err(format!("`gotoscript` cannot go to {}, which is written in Rust", quoted(name)))
            }
        }
    }

    #[inline]
    pub(super) fn announce(
        &self,
        script: &str,
        verb: &str,
        arguments: impl FnOnce() -> Vec<Value>,
    ) {
        let observer = self.0.state.borrow().observer.clone();
        observer.inspect(|observer| {
            observer(&Step { time: root_clock().now(), script, verb, arguments: arguments() })
        });
    }
}

impl Debug for Playbook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playbook").field("scripts", &self.scripts()).finish_non_exhaustive()
    }
}
