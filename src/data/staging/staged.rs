//! The record of what each library has put on a director's stage.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use super::element::ElementKey;
use super::events::Events;
use super::handlers::Handlers;
use crate::Script;
use crate::data::compile::file::File;
use crate::data::declarations::SetUpKind;
use crate::data::declarations::scenery::SKY;
use crate::data::runtime::library::{Library, LibraryId, WeakLibrary};
use crate::data::text::word::{Word, WordMap};
use crate::internal::{WeakEntity, WorldEpoch, unrecorded, with_resource_or};
use crate::stage::Stage;

/// A director's resource.
#[derive(Default)]
pub(crate) struct Staged {
    pub libraries: Vec<StagedLibrary>,
    pub physics: Option<Script>,
}

pub(crate) struct StagedLibrary {
    pub id: LibraryId,
    library: WeakLibrary,
    /// The library, while it has a level on the stage. A world's code runs only while its library
    /// is kept.
    pub level: Option<Library>,
    /// The world that it was last set up in.
    pub epoch: WorldEpoch,
    files: Vec<StagedFile>,
    /// The named entities that it has made.
    pub cast: WordMap<WeakEntity>,
    /// There are some, if only an empty graph, once it has set up an element.
    pub events: Option<Events>,
    pub handlers: Handlers,
    /// The file of each element that it has built, and the element's index there.
    pub elements: BTreeMap<ElementKey, (Weak<File>, usize)>,
}

/// It outlives its file, which must not be kept in memory for this alone.
struct StagedFile {
    file: Weak<File>,
    path: PathBuf,
    events: Vec<Word>,
    scenery: Leftovers,
}

/// What a file has set that would get in the way of the next level.
#[derive(Clone)]
pub(crate) struct Leftovers {
    tuning: Vec<Word>,
    maps: Vec<Word>,
    has_sky: bool,
}

/// What `set_up` has to do.
#[derive(Default)]
pub(crate) struct Changes {
    pub to_set_up: Vec<(Rc<File>, SetUpKind)>,
    /// The files whose elements must go.
    pub to_despawn: Vec<PathBuf>,
    pub scenery_to_clear: Vec<Leftovers>,
    /// None of the library's files was in this world before.
    pub is_start: bool,
}

pub(crate) fn with_staged<O>(access: impl FnOnce(&mut Staged) -> O) -> O {
    // A load has restored it before any replay.
    unrecorded(|| with_resource_or(|| Some(Staged::default()), access))
}

impl Staged {
    pub fn of(&mut self, library: &Library) -> &mut StagedLibrary {
        let known = self.libraries.iter().position(|staged| staged.id == library.id());
        let index = known.unwrap_or(self.libraries.len());
        if known.is_none() {
            self.libraries.push(StagedLibrary {
                id: library.id(),
                library: library.downgrade(),
                level: None,
                epoch: WorldEpoch::current(),
                files: Vec::new(),
                cast: WordMap::default(),
                events: None,
                handlers: Handlers::default(),
                elements: BTreeMap::new(),
            });
        }
        &mut self.libraries[index]
    }

    /// Records that a library's `files` are on the stage, and says what it takes to make that true.
    pub fn update(&mut self, library: &Library, files: &[Rc<File>]) -> Changes {
        self.libraries.retain(|staged| staged.library.upgrade().is_some());
        let epoch = WorldEpoch::current();
        let own = self.of(library);
        own.level = files.iter().any(|file| file.declarations.is_world()).then(|| library.clone());
        let mut changes = own.update(files, epoch);

        // A new level takes the place of those that other libraries had in worlds that are left.
        if changes.to_set_up.iter().any(|(file, _)| file.declarations.is_world()) {
            for old in self.libraries.iter_mut().filter(|staged| staged.epoch != epoch) {
                old.stop_events();
                if old.level.take().is_some() {
                    let scenery = old.files.iter().map(|file| file.scenery.clone());
                    changes.scenery_to_clear.extend(scenery);
                }
            }
        }
        changes
    }
}

impl StagedLibrary {
    #[cfg(feature = "save")]
    pub fn files(&self) -> Vec<Rc<File>> {
        self.files.iter().filter_map(|staged| staged.file.upgrade()).collect()
    }

    /// Unlike [`files`](Self::files), it counts a file that has been unloaded and is still on the
    /// stage.
    #[cfg(feature = "save")]
    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    fn stop_events(&mut self) {
        if let Some(events) = self.events.take() {
            events.stop();
        }
        std::mem::take(&mut self.handlers).stop();
    }

    pub fn update(&mut self, files: &[Rc<File>], epoch: WorldEpoch) -> Changes {
        let mut changes = Changes::default();
        let is_new_world = std::mem::replace(&mut self.epoch, epoch) != epoch;
        if is_new_world {
            self.cast = WordMap::default();
            self.stop_events();
        }

        changes.is_start = is_new_world || self.files.is_empty();

        let is_outdated = |staged: &mut StagedFile| !files.iter().any(|file| staged.is(file));
        for old in self.files.extract_if(.., is_outdated) {
            if let Some(events) = &mut self.events {
                events.remove(&old.events);
            }
            // A reloaded file's map stays the current one.
            if !files.iter().any(|file| file.text.path == old.path) {
                changes.scenery_to_clear.push(old.scenery);
            }
            changes.to_despawn.push(old.path);
        }

        for file in files {
            if !self.files.iter().any(|staged| staged.is(file)) {
                self.files.push(StagedFile::new(file));
                changes.to_set_up.push((Rc::clone(file), SetUpKind::First));
            } else if is_new_world {
                // The game may have left the world without clearing it.
                changes.to_despawn.push(file.text.path.clone());
                changes.to_set_up.push((Rc::clone(file), SetUpKind::Again));
            }
        }
        changes
    }
}

impl StagedFile {
    fn new(file: &Rc<File>) -> Self {
        let declarations = &file.declarations;
        Self {
            file: Rc::downgrade(file),
            path: file.text.path.clone(),
            events: declarations.events.iter().map(|event| event.id.clone()).collect(),
            scenery: Leftovers {
                tuning: declarations.tuning().map(|(name, _)| name.clone()).collect(),
                maps: declarations.scenery.map_names().cloned().collect(),
                has_sky: declarations.scenery.has_sky(),
            },
        }
    }

    fn is(&self, file: &Rc<File>) -> bool {
        self.file.as_ptr() == Rc::as_ptr(file)
    }
}

impl Leftovers {
    pub fn clear(&self, stage: &mut Stage) {
        for name in &self.tuning {
            stage.vars.remove(name);
        }
        for name in &self.maps {
            stage.scenery.leave_map(name);
        }
        if self.has_sky {
            stage.scenery.leave_background(SKY);
        }
    }
}
