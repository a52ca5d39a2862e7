//! Putting a library's files on a director's stage, and taking them off again.
//!
//! `staged` is the record of what is there, and this file brings the stage up to date with a
//! library. `element`, `events` and `cast` each handle one kind of thing.

mod cast;
mod element;
pub(crate) mod events;
mod staged;

use std::rc::Rc;

use self::staged::{Changes, with_staged};
use super::compile::file::File;
use super::declarations::SetUpKind;
use super::runtime::library::Library;
use super::runtime::name_cache::NameCache;
use super::runtime::reports::FileLine;
use crate::stage::{change_map, physics, with_stage};
use crate::{Script, spawn};

pub(crate) use self::cast::offer_camera;
pub(crate) use self::element::Origin;
pub(crate) use self::element::attach_for;
pub(crate) use self::events::start_event;

impl Library {
    /// Brings the stage up to date with the files. `Playbook::set_up` has the rules.
    pub fn set_up(&self) {
        let files = self.files();
        let Changes { to_set_up, to_despawn, scenery_to_clear } =
            with_staged(|staged| staged.update(self, &files));

        element::despawn_files(self, &to_despawn);
        with_stage(|stage| {
            for scenery in &scenery_to_clear {
                scenery.clear(stage);
            }
            for (file, kind_of_set_up) in &to_set_up {
                // A screenplay's maps and art are the stage's, and outlast a world like its
                // variables.
                if *kind_of_set_up == SetUpKind::First || self.has_world() {
                    file.declarations.apply_to_stage(stage, *kind_of_set_up);
                }
            }
        });
        if !scenery_to_clear.is_empty() {
            fill_gaps(&files);
        }

        let fresh: Vec<_> = to_set_up.into_iter().map(|(file, _)| file).collect();
        for file in &fresh {
            element::build_all(self, file);
        }
        let first_element = fresh.iter().find_map(|file| {
            Some(FileLine::new(&file.text.name, file.declarations.elements.first()?.line))
        });
        if let Some(line) = first_element {
            events::add(self, &fresh);
            self.start_physics(line);
        }

        let name_cache = NameCache::default();
        for name in fresh.iter().flat_map(|file| file.declarations.cast.declared()) {
            self.find_or_spawn(name, &name_cache);
        }
    }

    /// Its reports name `line`.
    fn start_physics(&self, line: FileLine) {
        with_staged(|staged| {
            if self.has_physics() && !staged.physics.as_ref().is_some_and(Script::is_running) {
                let script = line.run(async { physics().await });
                staged.physics = Some(spawn(script).named("physics"));
            }
        });
    }
}

/// Lets the files that stay supply the tuning and the map that have left with another.
fn fill_gaps(files: &[Rc<File>]) {
    let has_map = with_stage(|stage| {
        for (name, value) in files.iter().rev().flat_map(|file| file.declarations.tuning()) {
            if stage.vars.get(name).is_none() {
                stage.set_var(name, value.clone());
            }
        }
        stage.map().is_some()
    });
    if !has_map
        && let Some(name) =
            files.iter().find_map(|file| file.declarations.scenery.map_names().next())
    {
        change_map(name);
    }
}
