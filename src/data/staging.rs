//! Putting a book's files on a director's stage.

use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use hecs::Entity;

use super::diagnostic::quoted;
use super::link::File;
use super::playbook::Playbook;
use super::world::{EventPlan, Placed};
use crate::stage::{Name, actor, camera_follow, physics, with_stage};
use crate::{
    ActionExt, EntityExt, EventGraph, Script, init_resource, report_warning, spawn, with_resource,
    with_world,
};

/// What of any book is on a director's stage already.
#[derive(Default)]
struct Staged {
    files: Vec<Weak<File>>,
    /// Each book's events, and the script that serves them. Its worlds need the book to be kept.
    graphs: Vec<(Playbook, EventGraph, Script)>,
    physics: Option<Script>,
}

/// The component that says which file an entity came from.
#[derive(Clone, PartialEq)]
pub(crate) struct Origin {
    pub path: PathBuf,
    /// Which of the elements that loaded it is, from 0.
    pub index: usize,
}

fn with_staged<O>(access: impl FnOnce(&mut Staged) -> O) -> O {
    init_resource(Staged::default);
    with_resource(access)
}

pub(super) fn start_event(id: &str) -> Result<(), String> {
    let graphs: Vec<_> =
        with_staged(|staged| staged.graphs.iter().map(|(_, graph, _)| graph.clone()).collect());
    graphs
        .iter()
        .find_map(|graph| graph.start(id).ok())
        .ok_or_else(|| format!("there is no event {}", quoted(id)))
}

/// Gives the camera to an actor, unless it has something to follow.
pub(super) fn offer_camera(actor: Entity) {
    if with_stage(|stage| stage.camera_is_idle()) {
        camera_follow(actor);
    }
}

/// Removes what an older version of a file put in the world.
fn strike(path: &Path) {
    with_world(|world| {
        let from_it = world
            .query_mut::<(Entity, &Origin)>()
            .into_iter()
            .filter(|(_, origin)| origin.path == path);
        from_it
            .map(|(entity, _)| entity)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|entity| _ = world.despawn(entity));
    });
}

fn build(file: &File) {
    for (index, Placed { id, name, line, build }) in file.props.elements.iter().enumerate() {
        let origin = Origin { path: file.text.path.clone(), index };
        let entity = with_world(|world| world.spawn((origin,)));
        id.as_ref().inspect(|id| entity.set(Name::new(&***id)));
        let (script, file, line) = (build(entity), file.text.name.clone(), *line);
        entity
            .attach(async move { script.at_line(&file, line, &"".into()).await })
            .named(name.to_string());
    }
}

impl Playbook {
    /// Puts the files' constants, declarations and worlds on the stage: each file's once, and again
    /// after it is reloaded, in place of its older elements.
    ///
    /// # Panics
    /// Outside a script.
    pub fn set_up(&self) {
        let mut files = self.files();
        with_staged(|staged| {
            staged.files.retain(|known| known.strong_count() > 0);
            files.retain(|file| {
                !staged.files.iter().any(|known| known.as_ptr() == Rc::as_ptr(file))
            });
            staged.files.extend(files.iter().map(Rc::downgrade));
        });
        for file in &files {
            strike(&file.text.path);
            with_stage(|stage| file.props.dress(stage));
        }
        if files.iter().any(|file| !file.props.elements.is_empty()) {
            files.iter().for_each(|file| build(file));
            self.start_world();
        }
        let roles = files.iter().flat_map(|file| file.props.roles.iter());
        roles.filter(|(_, role)| role.is_declared).for_each(|(name, _)| _ = self.bring_on(name));
    }

    fn start_world(&self) {
        let graph = self.graph();
        let server = spawn(graph.serve()).named("events");
        with_staged(|staged| {
            staged
                .graphs
                .extract_if(.., |(book, ..)| book.is(self))
                .for_each(|(.., old)| old.cancel());
            staged.graphs.push((self.clone(), graph, server));
            if self.has_physics() && !staged.physics.as_ref().is_some_and(Script::is_running) {
                staged.physics = Some(spawn(physics()).named("physics"));
            }
        });
    }

    /// A new graph of the worlds' events and links, such as for its [`to_dot`](EventGraph::to_dot).
    pub fn graph(&self) -> EventGraph {
        EventPlan::graph(self.files().iter().flat_map(|file| &file.props.events))
    }

    /// Whether any file is a world with something in it.
    pub fn has_world(&self) -> bool {
        self.files().iter().any(|file| !file.props.elements.is_empty() || file.props.sky.is_some())
    }

    /// The actor with this name, which is spawned if it is not there and a file has a role for it.
    pub(super) fn bring_on(&self, name: &str) -> Option<Entity> {
        actor(name).or_else(|| {
            let files = self.files();
            let roles = files.iter().filter_map(|file| file.props.roles.get(name));
            let Some(role) = roles.max_by_key(|role| role.is_declared) else {
                report_warning(format_args!("{} is not on the stage", quoted(name)));
                return None;
            };
            Some(role.spawn(name)).inspect(|actor| offer_camera(*actor))
        })
    }
}
