//! Putting a library's files on a director's stage, and taking them off again.
//!
//! `staged` is the record of what is there, and this file brings the stage up to date with a
//! library. `element`, `events`, `cast`, `player`, `handlers` and `wording` each handle one kind of thing.

mod cast;
mod element;
pub(crate) mod events;
mod handlers;
mod player;
mod staged;
mod wording;

use std::rc::Rc;

use self::staged::{Changes, with_staged};
use super::compile::file::File;
use super::declarations::SetUpKind;
use super::runtime::library::Library;
use super::runtime::name_cache::NameCache;
use super::runtime::reports::FileLine;
use crate::stage::{change_map, physics, with_stage};
use crate::{ActionExt, Script, spawn};

pub(crate) use self::cast::make_role_player;
pub(crate) use self::element::{Origin, attach_for, spawn_for};
pub(crate) use self::events::start_event;
pub(crate) use self::handlers::Pickup;
pub(crate) use self::player::{Home, make_player, respawn};

impl Library {
    /// Brings the stage up to date with the files. `Playbook::set_up` has the rules.
    pub fn set_up(&self) {
        let files = self.files();
        let Changes { to_set_up, to_despawn, scenery_to_clear, is_start } =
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

        let firsts = to_set_up.iter().filter(|(_, kind)| *kind == SetUpKind::First);
        wording::apply(&files, &firsts.map(|(file, _)| file).collect::<Vec<_>>());

        let fresh: Vec<_> = to_set_up.into_iter().map(|(file, _)| file).collect();
        for file in &fresh {
            element::build_all(self, file);
        }
        element::amend(self, &files, &fresh);
        let first_line = fresh.iter().find_map(|file| {
            let of_element = file.declarations.elements.first().map(|element| element.line);
            let line = of_element.or(file.declarations.has_play().then_some(1))?;
            Some(FileLine::new(&file.text.name, line))
        });
        if let Some(line) = first_line {
            events::add(self, &fresh);
            self.start_physics(line);
        }

        if !fresh.is_empty() || !to_despawn.is_empty() {
            handlers::replace(self, &files, is_start);
        }
        let mut declared: Vec<_> =
            fresh.iter().flat_map(|file| file.declarations.cast.declared()).collect();
        // The camera goes to the first that comes on.
        declared.sort_by_key(|(_, role)| !role.is_player);
        let name_cache = NameCache::default();
        for (name, _) in declared {
            self.find_or_spawn(name, &name_cache);
        }
        handlers::watch_all(self);
    }

    /// Its reports name `line`.
    fn start_physics(&self, line: FileLine) {
        with_staged(|staged| {
            if self.has_physics() && !staged.physics.as_ref().is_some_and(Script::is_running) {
                let script = line.run(async { physics().alongside(player::catch_falls()).await });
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
