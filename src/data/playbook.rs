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
use super::link::{Entry, File, Linked, link};
use super::props::Media;
use super::screenplay;
use super::source::Source;
use super::verbs::{Pending, Verbs};
use super::word::{Catalogue, Index, Thing, Word};
use super::world::{self, ElementTypes, Properties, Reading};
use crate::stage::{Bitmap, Sound, Value};
use crate::{ActionExt, Stopped, root_clock};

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

/// For what the book itself keeps.
#[derive(Clone)]
pub(super) struct WeakBook(Weak<Shared>);

impl WeakBook {
    pub fn upgrade(&self) -> Option<Playbook> {
        self.0.upgrade().map(Playbook)
    }
}

type Observer = Rc<dyn Fn(&Step<'_>)>;

struct Shared {
    verbs: Verbs,
    state: RefCell<State>,
}

#[derive(Clone, Default)]
struct State {
    media: Media,
    element_types: ElementTypes,
    leaves_out_physics: bool,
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

impl Playbook {
    /// A book with no files, whose scripts may use these verbs.
    pub fn new(verbs: Verbs) -> Self {
        let book = Self(Rc::new(Shared { verbs, state: RefCell::default() }));
        world::add_elements(&book);
        book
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

    /// Adds or replaces a type of element for XML worlds.
    ///
    /// `read` takes the element's properties at load; any that it does not ask for is an error. What it
    /// returns is called with the element's new entity in each set-up, and the result runs as a script
    /// that is attached to it.
    ///
    /// ```
    /// use downstage::data::{Playbook, Properties, Source, Verbs};
    /// use downstage::stage::prelude::*;
    ///
    /// let book = Playbook::new(Verbs::new());
    /// book.add_element("Mine", |properties: &mut Properties<'_>| {
    ///     let fuse: f32 = properties.optional("Fuse").unwrap_or(3.0);
    ///     move |mine: Entity| wait(fuse).finally(move || mine.despawn())
    /// });
    /// book.load([Source::new("field.xml", "<Mine><Fuse>2</Fuse></Mine>")])?;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// director.spawn(async move { book.set_up() });
    /// let counts = [1.9, 0.1].map(|dt| { director.tick(&mut world, dt); world.len() });
    /// assert_eq!(counts, [1, 0]);
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    pub fn add_element<Build, F>(
        &self,
        name: &str,
        read: impl Fn(&mut Properties<'_>) -> Build + 'static,
    ) -> &Self
    where
        Build: Fn(Entity) -> F + 'static,
        F: IntoFuture + 'static,
    {
        let read: world::Read = Rc::new(move |properties| world::erase(read(properties)));
        self.0.state.borrow_mut().element_types.entry(name, || Rc::clone(&read)).1 =
            Rc::clone(&read);
        self
    }

    /// Keeps worlds from starting [`physics`](crate::stage::physics), for a game that has its own.
    pub fn leave_out_physics(&self) -> &Self {
        self.0.state.borrow_mut().leaves_out_physics = true;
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
        self.load_if(sources, |problems| !problems.has_errors()).finish()
    }

    /// Keeps what was read if `is_kept` says so.
    pub(super) fn load_if(
        &self,
        sources: impl IntoIterator<Item = Source>,
        is_kept: fn(&Problems) -> bool,
    ) -> Problems {
        let (mut problems, mut is_whole) = (Problems::default(), true);
        let (mut files, media, given, types) = {
            let state = self.0.state.borrow();
            (state.files.clone(), state.media, state.given.clone(), state.element_types.clone())
        };
        for source in sources {
            let Some(text) = source.decode(&mut problems).map(Rc::new) else {
                is_whole = false;
                continue;
            };
            let outline = match world::is_world(&text) {
                true => world::outline(
                    &text,
                    &Reading { book: self.downgrade(), verbs: &self.0.verbs, types: &types, media },
                    &mut problems,
                )
                .map(|props| (Vec::new(), props)),
                false => Some(screenplay::outline(&text, &self.0.verbs, media, &mut problems)),
            };
            let Some((sections, props)) = outline else {
                is_whole = false;
                continue;
            };
            let file = Rc::new(File { text, sections, props });
            match files.iter_mut().find(|old| old.text.path == file.text.path) {
                Some(old) => *old = file,
                None => files.push(file),
            }
        }
        // With a file missing, the names that it has would all be errors in the others.
        let Linked { scripts, snippets } = if is_whole {
            link(&files, &self.0.verbs, given, &mut problems)
        } else {
            Linked::default()
        };
        if !is_kept(&problems) {
            return problems;
        }
        files
            .iter()
            .flat_map(|file| &file.props.snippets)
            .zip(snippets)
            .for_each(|(snippet, compiled)| snippet.commit(compiled));
        let state = &mut *self.0.state.borrow_mut();
        (state.files, state.scripts) = (files, scripts);
        problems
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

    /// A book with no files, and all else that this one has.
    #[cfg(feature = "editor")]
    pub(super) fn blank_copy(&self) -> Self {
        let state =
            State { files: Vec::new(), scripts: Index::default(), ..self.0.state.borrow().clone() };
        Self(Rc::new(Shared { verbs: self.0.verbs.clone(), state: RefCell::new(state) }))
    }

    #[cfg(feature = "editor")]
    pub(super) fn describe(&self) -> (Verbs, world::schema::Schemas) {
        let (verbs, types) = (&self.0.verbs, &self.0.state.borrow().element_types.clone());
        (
            verbs.clone(),
            world::describe(&Reading {
                book: self.downgrade(),
                verbs,
                types,
                media: Media::default(),
            }),
        )
    }

    pub(super) fn files(&self) -> Vec<Rc<File>> {
        self.0.state.borrow().files.clone()
    }

    pub(super) fn has_physics(&self) -> bool {
        !self.0.state.borrow().leaves_out_physics
    }

    pub(super) fn downgrade(&self) -> WeakBook {
        WeakBook(Rc::downgrade(&self.0))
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
