//! Spawning a world's elements, and removing them.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use hecs::Entity;

use crate::data::compile::file::File;
use crate::data::declarations::element::{Amendment, Placed};
use crate::data::runtime::library::{Library, LibraryId};
use crate::data::runtime::reports::FileLine;
use crate::data::text::word::{Word, WordMap};
use crate::internal::Reporter;
use crate::stage::Name;
use crate::util::catch_panic;
use crate::{EntityExt, Script, defer, spawn, with_world};

/// The component that says which file an entity came from.
#[derive(Clone, PartialEq)]
pub(crate) struct Origin {
    library: LibraryId,
    pub path: PathBuf,
    /// Which of the elements that loaded it is, from 0.
    pub index: usize,
    line: FileLine,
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

pub(crate) fn build_all(library: &Library, file: &File) {
    for (index, Placed { id, name, line, build }) in file.declarations.elements.iter().enumerate() {
        let line = FileLine::new(&file.text.name, *line);
        let path = file.text.path.clone();
        let origin = Origin { library: library.id(), path, index, line: line.clone() };
        let entity = with_world(|world| world.spawn((origin,)));
        if let Some(id) = id {
            entity.set(Name::new(&**id));
            library.remember_actor(id, entity);
        }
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
}

/// Applies the screenplays' amendments to the elements, wherever either is from a fresh file.
pub(crate) fn amend(library: &Library, files: &[Rc<File>], fresh: &[Rc<File>]) {
    if fresh.is_empty() || files.iter().all(|file| file.declarations.amendments.is_empty()) {
        return;
    }
    let is_fresh = |path: &Path| fresh.iter().any(|file| file.text.path == path);
    let mut by_name = WordMap::<Vec<_>>::default();
    with_world(|world| {
        for (entity, name, origin) in world.query_mut::<(Entity, &Name, &Origin)>() {
            if origin.library == library.id() {
                by_name.entry(name.as_str(), Vec::new).1.push((entity, is_fresh(&origin.path)));
            }
        }
    });
    for file in files {
        let is_file_fresh = is_fresh(&file.text.path);
        for Amendment { name, apply } in &file.declarations.amendments {
            for (entity, is_new) in by_name.get(name).into_iter().flatten() {
                if is_file_fresh || *is_new {
                    apply(*entity);
                }
            }
        }
    }
}

/// Runs a script for an element, that goes on while the element is taken over. It ends when this
/// future is dropped, and its reports name the element's line.
pub(crate) async fn spawn_for(
    entity: Entity,
    name: Word,
    script: impl Future<Output = ()> + 'static,
) {
    let line = entity.with(|origin: &mut Origin| origin.line.clone()).unwrap_or_default();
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
    let line = entity.with(|origin: &mut Origin| origin.line.clone()).unwrap_or_default();
    entity.attach(line.run(script)).named(name)
}
