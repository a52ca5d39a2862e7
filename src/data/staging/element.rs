//! Spawning a world's elements, and removing them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use hecs::Entity;

use super::staged::with_staged;
use crate::data::compile::file::File;
use crate::data::declarations::element::{Amendment, Placed};
use crate::data::runtime::library::{Library, LibraryId};
use crate::data::runtime::reports::FileLine;
use crate::data::text::word::{Word, WordMap};
use crate::internal::{Reporter, named_call, unrecorded};
use crate::stage::Name;
use crate::util::catch_panic;
use crate::{EntityExt, Script, defer, spawn, with_world};

/// The component that says which file an entity came from.
#[derive(Clone, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Origin {
    pub(super) library: LibraryId,
    /// A load finds the rest again by this, since files move and change.
    pub(super) key: ElementKey,
    #[cfg_attr(feature = "save", serde(skip))]
    pub path: PathBuf,
    /// Which of the elements that loaded it is, from 0.
    #[cfg_attr(feature = "save", serde(skip))]
    pub index: usize,
    #[cfg_attr(feature = "save", serde(skip))]
    line: FileLine,
}

impl Origin {
    pub(super) fn new(library: &Library, (key, file, index): Keyed<'_>) -> Self {
        let line = FileLine::new(&file.text.name, file.declarations.elements[index].line);
        Self { library: library.id(), key, path: file.text.path.clone(), index, line }
    }
}

/// Tells an element from the others of its library.
pub(super) type ElementKey = u64;

/// An element's key, its file, and its index there.
pub(super) type Keyed<'a> = (ElementKey, &'a Rc<File>, usize);

pub(super) const BUILD: &str = "downstage.element";
pub(super) const AMEND: &str = "downstage.amendment";

/// Every element of these files. Those with the same identity are told apart by their order.
pub(super) fn keyed(files: &[Rc<File>]) -> Vec<Keyed<'_>> {
    let mut counts = HashMap::<_, u64>::new();
    let mut all = Vec::new();
    for file in files {
        for (index, Placed { identity, .. }) in file.declarations.elements.iter().enumerate() {
            let count = counts.entry(identity.finish()).or_default();
            all.push((identity.number(*count).finish(), file, index));
            *count += 1;
        }
    }
    all
}

/// Notes that these are all of a library's elements.
pub(super) fn note_all(library: &Library, all: &[Keyed<'_>]) {
    let elements = all.iter().map(|(key, file, index)| (*key, (Rc::downgrade(file), *index)));
    with_staged(|staged| staged.of(library).elements = elements.collect());
}

/// Removes what these files of a library have put in the world.
pub(crate) fn despawn_files(library: &Library, paths: &[PathBuf]) {
    if paths.is_empty() {
        return;
    }
    let is_theirs =
        |origin: &Origin| origin.library == library.id() && paths.contains(&origin.path);
    with_world(|world| {
        let all = world.query_mut::<(Entity, &Origin)>().into_iter();
        let theirs: Vec<_> =
            all.filter(|(_, origin)| is_theirs(origin)).map(|(entity, _)| entity).collect();
        for entity in theirs {
            // It was found just above, so this cannot fail.
            let _ = world.despawn(entity);
        }
    });
}

/// Builds the elements of the `fresh` ones among a library's files, and notes which there are now.
pub(crate) fn build_all(library: &Library, files: &[Rc<File>], fresh: &[Rc<File>]) {
    let all = keyed(files);
    note_all(library, &all);
    for element in all {
        if fresh.iter().any(|file| Rc::ptr_eq(file, element.1)) {
            build(library, element);
        }
    }
}

pub(super) fn build(library: &Library, element: Keyed<'_>) -> Entity {
    let (key, file, index) = element;
    let entity = with_world(|world| world.spawn((Origin::new(library, element),)));
    if let Some(id) = &file.declarations.elements[index].id {
        entity.set(Name::new(&**id));
        library.remember_actor(id, entity);
    }
    named_call(BUILD, (library.id(), key, entity), |_| furnish(file, index, entity));
    entity
}

/// Gives an element's entity its components and its script.
pub(super) fn furnish(file: &File, index: usize, entity: Entity) {
    let Placed { name, line, build, .. } = &file.declarations.elements[index];
    let line = FileLine::new(&file.text.name, *line);
    match catch_panic(|| build(entity)) {
        Ok(script) => {
            entity.attach(line.run(script)).named(name.to_string());
        }
        Err(message) => {
            Reporter::in_file(name, &line.file, line.line).panic(message);
            entity.despawn();
        }
    }
}

/// Applies the screenplays' amendments to the elements, wherever either is from a fresh file.
pub(crate) fn amend(library: &Library, files: &[Rc<File>], fresh: &[Rc<File>]) {
    let is_fresh = |path: &Path| fresh.iter().any(|file| file.text.path == path);
    if !fresh.is_empty() {
        amend_where(library, files, |file, _, path| is_fresh(&file.text.path) || is_fresh(path));
    }
}

/// `is_due` is given the amendment's file, the element, and the path of the element's file.
pub(super) fn amend_where(
    library: &Library,
    files: &[Rc<File>],
    is_due: impl Fn(&File, Entity, &Path) -> bool,
) {
    if files.iter().all(|file| file.declarations.amendments.is_empty()) {
        return;
    }
    let mut by_name = WordMap::<Vec<_>>::default();
    with_world(|world| {
        for (entity, name, origin) in world.query_mut::<(Entity, &Name, &Origin)>() {
            if origin.library == library.id() {
                by_name.entry(name.as_str(), Vec::new).1.push((entity, origin.path.clone()));
            }
        }
    });
    let mut counts = WordMap::<usize>::default();
    for file in files {
        for Amendment { name, apply } in &file.declarations.amendments {
            let (_, count) = counts.entry(name, || 0);
            for (entity, path) in by_name.get(name).into_iter().flatten() {
                if is_due(file, *entity, path) {
                    named_call(AMEND, (library.id(), name.clone(), *count, *entity), |_| {
                        apply(*entity)
                    });
                }
            }
            *count += 1;
        }
    }
}

/// It is only for reports, so no journal needs it.
fn line_of(entity: Entity) -> FileLine {
    unrecorded(|| entity.with(|origin: &mut Origin| origin.line.clone())).unwrap_or_default()
}

/// Runs a script for an element, that goes on while the element is taken over. It ends when this
/// future is dropped, and its reports name the element's line.
pub(crate) async fn spawn_for(
    entity: Entity,
    name: Word,
    script: impl Future<Output = ()> + 'static,
) {
    let line = line_of(entity);
    let script = spawn(line.run(script)).named(name.to_string());
    let handle = script.handle();
    let _end = defer(move || handle.cancel());
    // A fault has been reported.
    let _ = script.await;
}

/// Attaches a further script to an element, or to what it has spawned. Its reports name the
/// element's line.
pub(crate) fn attach_for(
    entity: Entity,
    name: &'static str,
    script: impl Future<Output = ()> + 'static,
) -> Script {
    let line = line_of(entity);
    entity.attach(line.run(script)).named(name)
}
