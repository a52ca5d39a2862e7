//! The loaded files, and the way to their scripts.

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use futures_core::FusedFuture;
use hecs::Entity;

use super::assets::{Media, file_decoder};
use super::compile::file::translation;
use super::compile::link::{Linked, link};
use super::front_end::Context;
use super::program::signature::VerbTable;
use super::runtime::argument::ScriptArgument;
use super::runtime::library::{Library, Step};
use super::runtime::reports::warn_of_error;
use super::runtime::start::{self, Bookmark, Owner};
use super::staging::{self, events};
use super::text::diagnostic::{Diagnostic, LoadError, Problems};
use super::text::po::is_po;
use super::text::shown::TextCheck;
use super::text::source::Source;
use super::text::word::{Catalogue, Thing};
use super::verbs::Verbs;
use super::world::element_types::ElementTypes;
use super::world::elements;
use super::world::loader::Reading;
use super::world::properties::Properties;
use super::{front_end, includes, wording};
use crate::internal::set_spawn_site;
use crate::stage::{Bitmap, Sound};
use crate::util::BoxFuture;
use crate::{Director, EventGraph, Stopped};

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

struct Shared {
    library: Library,
    verbs: VerbTable,
    options: RefCell<LoadOptions>,
}

/// What the game has said about how to read files.
#[derive(Clone)]
struct LoadOptions {
    media: Media,
    element_types: ElementTypes,
    /// The names that the game supplies.
    given: Catalogue,
    text_check: Option<Rc<dyn TextCheck>>,
}

impl Playbook {
    /// A book with no files, whose scripts may use these verbs.
    pub fn new(verbs: Verbs) -> Self {
        let options = LoadOptions {
            media: Media::default(),
            element_types: elements::built_in(),
            given: Catalogue::default(),
            text_check: None,
        };
        Self(Rc::new(Shared {
            library: Library::new(verbs.bodies),
            verbs: verbs.table,
            options: RefCell::new(options),
        }))
    }

    /// Says how to read the art and sound that files declare, such as with `render::read_png` and
    /// `player::read_sound`. Without this the game adds sheets and sounds of those names itself.
    pub fn read_media(
        &self,
        picture: fn(fs::File) -> io::Result<Bitmap>,
        sound: fn(fs::File) -> io::Result<Sound>,
    ) -> &Self {
        let media = &mut self.0.options.borrow_mut().media;
        media.picture = Some(file_decoder(picture));
        media.sound = Some(file_decoder(sound));
        self
    }

    /// Tells later loads of something that the game supplies, or of a script that the game starts
    /// as a [pilot](Self::pilot).
    pub fn declare(&self, thing: Thing, name: &str) -> &Self {
        self.0.options.borrow_mut().given.add(thing, name);
        self
    }

    /// Adds or replaces a Rust script that files may `call`, `start` and `cancel`.
    #[track_caller]
    pub fn add_script<F: IntoFuture + 'static>(
        &self,
        name: &str,
        script: impl Fn() -> F + 'static,
    ) -> &Self {
        let script = Rc::new(script);
        let site = Location::caller();
        let start = Rc::new(move || {
            let script = Rc::clone(&script);
            Box::pin(async move {
                set_spawn_site(site);
                let output = script().await;
                warn_of_error(&output, site);
            }) as BoxFuture<'static>
        });
        self.0.options.borrow_mut().given.scripts.add(name);
        self.0.library.add_script(name, start);
        self
    }

    /// Adds or replaces a type of element for XML worlds.
    ///
    /// `read` takes the element's properties at load; any that it does not ask for is an error.
    /// What it returns is called with the element's new entity in each set-up, and the result runs
    /// as a script that is attached to it. If that call panics, the panic is reported and only that
    /// element is left out.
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
        self.0.options.borrow_mut().element_types.add(name, read);
        self
    }

    #[cfg(feature = "render")]
    pub(crate) fn set_text_check(&self, check: Rc<dyn TextCheck>) {
        self.0.options.borrow_mut().text_check = Some(check);
    }

    /// Keeps worlds from starting [`physics`](crate::stage::physics), for a game that has its own.
    pub fn leave_out_physics(&self) -> &Self {
        self.0.library.leave_out_physics();
        self
    }

    /// Has `observer` called as each verb starts, in place of any earlier one.
    pub fn observe(&self, observer: impl Fn(&Step<'_>) + 'static) -> &Self {
        self.0.library.observe(Rc::new(observer));
        self
    }

    /// Has `observer` called as a verb ends [`Blocked`](crate::Outcome::Blocked), in place of any
    /// earlier one. The step has the time of that end, and the arguments that the verb started
    /// with.
    #[doc(hidden)]
    pub fn observe_blocked(&self, observer: impl Fn(&Step<'_>) + 'static) -> &Self {
        self.0.library.observe_blocked(Rc::new(observer));
        self
    }

    /// Adds files, in place of any with the same paths, and returns the warnings. All files share
    /// their names. Scripts that are running go on as they were, and new starts use the new text.
    ///
    /// The files that they `include` are read too, unless the game loads them itself.
    ///
    /// # Errors
    /// With everything that is wrong. The book then stays as it was.
    pub fn load(
        &self,
        sources: impl IntoIterator<Item = Source>,
    ) -> Result<Vec<Diagnostic>, LoadError> {
        self.load_if(sources, |problems| !problems.has_errors()).finish()
    }

    /// Removes the file that was loaded from this path, and says whether there was one. Any file
    /// that only it included goes with it.
    ///
    /// Its names are free at once, so the next level may use them again. Its elements, events, map
    /// and tuning constants leave the stage at the next [`set_up`](Self::set_up). Scripts that are
    /// running go on. The other files are checked again at the next [`load`](Self::load), so they
    /// may use names that each level supplies.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    /// use downstage::stage::prelude::*;
    ///
    /// let level = |x| format!("<Player><Position x='{x}' y='0'/></Player>");
    /// let book = Playbook::new(Verbs::new());
    /// book.load([Source::new("1.xml", level(10))])?;
    ///
    /// let script = async move {
    ///     book.set_up();
    ///     book.unload("1.xml");
    ///     book.load([Source::new("2.xml", level(20))]).unwrap();
    ///     book.set_up();
    ///     actor("player").unwrap().position()
    /// };
    /// assert_eq!(Director::new().run(&mut World::new(), script), Ok(Some([20.0, 0.0])));
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    pub fn unload(&self, path: impl AsRef<Path>) -> bool {
        let library = &self.0.library;
        let was_loaded = library.remove_file(path.as_ref());
        for orphan in includes::orphans(&library.files(), &*self.0.options.borrow().media.assets) {
            library.remove_file(&orphan);
        }
        was_loaded
    }

    /// Keeps what was read if `is_kept` says so.
    pub(crate) fn load_if(
        &self,
        sources: impl IntoIterator<Item = Source>,
        is_kept: fn(&Problems) -> bool,
    ) -> Problems {
        let mut problems = Problems::default();
        let mut files = self.0.library.files();
        // A copy, since the game's element types may call this book as they read.
        let LoadOptions { media, element_types, given, text_check } =
            self.0.options.borrow().clone();
        let reading =
            Reading { library: self.0.library.downgrade(), verbs: &self.0.verbs, media: &media };
        // A translation decides which file of an ink story is read, so it is read first.
        let mut sources: Vec<_> = sources.into_iter().collect();
        sources.sort_by_key(|source| !is_po(source.path()));
        let language = translation(&files).map(|(_, po)| po.language.clone());
        let language = RefCell::new(language);
        let outline = |source: Source, problems: &mut Problems| {
            let text = Rc::new(source.decode(problems)?);
            let context = Context {
                reading: &reading,
                types: &element_types,
                language: language.borrow().clone(),
            };
            let file = front_end::outline(&text, &context, problems)?;
            if let Some(po) = &file.declarations.wording.translation {
                language.replace(Some(po.language.clone()));
            }
            Some(file)
        };
        let is_whole =
            includes::read_into(&mut files, sources, &*media.assets, &outline, &mut problems);
        // With a file missing, the names that it has would all be errors in the others.
        let Linked { scripts, snippets, survey } = if is_whole {
            link(&files, &self.0.verbs, given, &mut problems)
        } else {
            Linked::default()
        };
        if is_whole {
            wording::check(&files, &survey.shown, text_check.as_deref(), &mut problems);
        }
        if !is_kept(&problems) {
            return problems;
        }
        let written = files.iter().flat_map(|file| &file.declarations.unchecked.snippets);
        for (snippet, compiled) in written.zip(snippets) {
            snippet.commit(compiled);
        }
        self.0.library.set_files(files, scripts, survey);
        problems
    }

    /// The names of the files' scripts, in written order.
    pub fn scripts(&self) -> Vec<String> {
        self.0.library.script_names()
    }

    /// Checks that [`script`](Self::script) could start this one.
    ///
    /// # Errors
    /// With the reason, if it is unknown, is a pilot or has parameters.
    pub fn check(&self, script: &str) -> Result<(), String> {
        let (name, body) = self.0.library.entry(script, false)?;
        body.check_count(&name, 0)
    }

    /// The loaded files, and the tilesets, templates, art, sound and credits that they name, found
    /// or not. It is for a game that watches them, or must not write over them.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0
            .library
            .files()
            .iter()
            .flat_map(|file| [&file.text.path].into_iter().chain(file.declarations.files.paths()))
            .cloned()
            .collect()
    }

    /// Runs a script as a branch, after a [`set_up`](Self::set_up), and says how it ended. An
    /// unknown name is a fault of the script that awaits this.
    #[track_caller]
    pub fn script(
        &self,
        name: &str,
    ) -> impl FusedFuture<Output = Result<(), Stopped>> + Debug + use<> {
        self.script_with(name, Vec::new())
    }

    /// Like [`script`](Self::script), for a script with parameters. A wrong number of arguments is
    /// a fault of the script that awaits this.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    /// use downstage::stage::prelude::*;
    ///
    /// let book = Playbook::new(Verbs::new());
    /// book.load([Source::new("loot.scene", "script loot who what n \n give who what (2 * n)")])?;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let hero = world.spawn((Items::default(),));
    /// let loot = book.script_with("loot", vec![hero.into(), "coin".into(), 3.into()]);
    /// director.run(&mut world, loot)??;
    /// assert_eq!(world.get::<&Items>(hero)?.count("coin"), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn script_with(
        &self,
        name: &str,
        arguments: Vec<ScriptArgument>,
    ) -> impl FusedFuture<Output = Result<(), Stopped>> + Debug + use<> {
        let arguments = arguments.into_iter().map(ScriptArgument::into_passed).collect();
        staging::run_script(&self.0.library, name, arguments)
    }

    /// Starts a script as an actor's [pilot](crate::stage::PilotExt::pilot), from its start or a
    /// label.
    ///
    /// # Errors
    /// If there is no such script or label, or the script was not [declared](Self::declare) a
    /// pilot.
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
        let owner = Owner::Pilot(actor, label.map(Into::into));
        start::start(&self.0.library, name, owner, None, Vec::new()).map(|launched| launched.script)
    }

    /// Brings the stage up to date with the files' constants, declarations and worlds.
    ///
    /// Each file is set up once, and again after it is reloaded, in place of its older elements.
    /// What an [unloaded](Self::unload) file put there is removed. After
    /// [`leave_world`](crate::leave_world) the elements, events and declared actors are made anew.
    /// Variables then keep their values, except `Gravity`, `PlayerSpeed` and `JumpSpeed`.
    ///
    /// # Panics
    /// Outside a script.
    pub fn set_up(&self) {
        self.0.library.set_up();
    }

    /// A new graph of the worlds' events and links, such as for its [`to_dot`](EventGraph::to_dot).
    pub fn graph(&self) -> EventGraph {
        events::graph(&self.0.library)
    }

    /// Whether any file is a world with something in it.
    pub fn has_world(&self) -> bool {
        self.0.library.has_world()
    }

    /// Where each of this book's scripts is in a director, oldest first.
    pub fn bookmarks(&self, director: &Director) -> Vec<Bookmark> {
        self.0.library.bookmarks(director)
    }

    #[cfg(any(feature = "lsp", feature = "_shell"))]
    pub(crate) fn change_media(&self, change: impl FnOnce(&mut Media)) {
        change(&mut self.0.options.borrow_mut().media);
    }

    pub(super) fn library(&self) -> &Library {
        &self.0.library
    }

    /// A book with no files, and all else that this one has.
    #[cfg(any(feature = "editor", feature = "lsp"))]
    pub(crate) fn blank_copy(&self) -> Self {
        Self(Rc::new(Shared {
            library: self.0.library.blank_copy(),
            verbs: self.0.verbs.clone(),
            options: self.0.options.clone(),
        }))
    }

    #[cfg(feature = "editor")]
    pub(crate) fn describe(&self) -> (VerbTable, super::world::schema::Schemas) {
        let Shared { library, verbs, options } = &*self.0;
        let types = options.borrow().element_types.clone();
        let reading = Reading { library: library.downgrade(), verbs, media: &Media::default() };
        (verbs.clone(), super::world::describe(&reading, &types))
    }
}

/// What the language server needs.
#[cfg(feature = "lsp")]
impl Playbook {
    /// The verbs and the names that the game supplies.
    pub(super) fn supplied(&self) -> (VerbTable, Catalogue) {
        (self.0.verbs.clone(), self.0.options.borrow().given.clone())
    }

    pub(super) fn files(&self) -> Vec<Rc<super::compile::file::File>> {
        self.0.library.files()
    }
}

impl Debug for Playbook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playbook").field("scripts", &self.scripts()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::data::assets::{Asset, Memory};

    #[test]
    fn a_map_finds_its_tileset_and_art_in_memory_and_is_told_of_their_letter_case() {
        let map = "<map version='1' orientation='orthogonal' width='1' height='1' tilewidth='2' \
 tileheight='2'><tileset firstgid='1' source='Sets/cave.tsx'/><layer width='1' \
 height='1'><data encoding='csv'>1</data></layer></map>";
        let set = "<tileset name='cave' tilewidth='2' tileheight='2' tilecount='1' columns='1'>\
 <image source='Cave.png' width='2' height='2'/></tileset>";
        let files = [("level/sets/cave.tsx", set), ("level/sets/cave.png", "four")];
        let assets = Memory::new(files.map(|(path, text)| (path.into(), text.as_bytes().into())));
        let decoded = Rc::new(RefCell::new(String::new()));
        let log = Rc::clone(&decoded);
        let picture = move |mut asset: Asset| {
            asset.read_to_string(&mut log.borrow_mut())?;
            Ok(Bitmap::new([2, 2]))
        };
        let book = Playbook::new(Verbs::new());
        book.0.options.borrow_mut().media =
            Media { assets: Rc::new(assets), picture: Some(Rc::new(picture)), sound: None };

        let warnings = book.load([Source::new("level/a.tmx", map)]).unwrap();
        let mut messages: Vec<_> =
            warnings.iter().map(|warning| warning.message.replace('\\', "/")).collect();
        messages.sort();
        let expected = [
            "level/Sets/cave.tsx is spelled level/sets/cave.tsx on the disk",
            "level/sets/Cave.png is spelled level/sets/cave.png on the disk",
        ];
        assert_eq!(messages, expected);
        assert_eq!(*decoded.borrow(), "four");
    }
}
