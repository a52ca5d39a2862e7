//! Putting a library's files on a director's stage, and taking them off again.
//!
//! `staged` is the record of what is there, and this file brings the stage up to date with a
//! library. `element`, `events`, `cast`, `player`, `handlers` and `wording` each handle one
//! kind of thing, and `saving` puts the record in a save.

mod cast;
mod element;
pub(crate) mod events;
mod handlers;
mod player;
#[cfg(feature = "save")]
pub(crate) mod saving;
mod staged;
mod wording;

use std::fmt::Debug;
use std::rc::Rc;

use futures_core::FusedFuture;

use self::staged::{Changes, with_staged};
use super::compile::file::File;
use super::declarations::SetUpKind;
use super::declarations::cast::Role;
use super::runtime::argument::Passed;
use super::runtime::library::Library;
use super::runtime::name_cache::NameCache;
use super::runtime::reports::FileLine;
use super::runtime::start::{self, Owner};
use super::text::word::Word;
#[cfg(feature = "save")]
use crate::internal::{ByName, Named};
use crate::internal::{effect, named_call};
use crate::stage::{change_map, physics, with_stage};
use crate::{ActionExt, Script, Stopped, spawn};

pub(crate) use self::cast::make_role_player;
pub(crate) use self::element::{Origin, attach_for, spawn_for};
pub(crate) use self::events::start_event;
pub(crate) use self::handlers::Pickup;
pub(crate) use self::player::{Home, make_player, respawn};

impl Library {
    /// Brings the stage up to date with the files. `Playbook::set_up` has the rules.
    pub fn set_up(&self) {
        effect(|| self.bring_up_to_date());
    }

    fn bring_up_to_date(&self) {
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
        let has_changed = !fresh.is_empty() || !to_despawn.is_empty();
        if has_changed {
            element::build_all(self, &files, &fresh);
        }
        element::amend(self, &files, &fresh);
        if let Some(line) = first_line(&fresh) {
            events::add(self, &fresh);
            self.start_physics(line);
        }

        if has_changed {
            handlers::replace(self, &files, is_start);
        }
        self.bring_on(fresh.iter().flat_map(|file| file.declarations.cast.declared()).collect());
        handlers::watch_all(self);
    }

    fn bring_on(&self, mut actors: Vec<(&Word, &Role)>) {
        // The camera goes to the first that comes on.
        actors.sort_by_key(|(_, role)| !role.is_player);
        let name_cache = NameCache::default();
        for (name, _) in actors {
            self.find_or_spawn(name, &name_cache);
        }
    }

    /// Its reports name `line`.
    fn start_physics(&self, line: FileLine) {
        let is_running =
            with_staged(|staged| staged.physics.as_ref().is_some_and(Script::is_running));
        if self.has_physics() && !is_running {
            named_call(PHYSICS, self.id(), |_| spawn_physics(line));
        }
    }
}

const PHYSICS: &str = "downstage.physics";

fn spawn_physics(line: FileLine) {
    let script = line.run(async { physics().alongside(player::catch_falls()).await });
    let script = spawn(script).named("physics");
    effect(|| with_staged(|staged| staged.physics = Some(script)));
}

/// The first line of these files that needs physics and events.
fn first_line(files: &[Rc<File>]) -> Option<FileLine> {
    files.iter().find_map(|file| {
        let of_element = file.declarations.elements.first().map(|element| element.line);
        let line = of_element.or(file.declarations.has_play().then_some(1))?;
        Some(FileLine::new(&file.text.name, line))
    })
}

#[cfg(feature = "save")]
const SCRIPT: &str = "downstage.script";

/// Sets up, and runs a script as a branch.
#[track_caller]
pub(crate) fn run_script(
    library: &Library,
    name: &str,
    arguments: Vec<Passed>,
) -> impl FusedFuture<Output = Result<(), Stopped>> + Debug + use<> {
    let (library, name) = (library.clone(), Word::from(name));
    #[cfg(feature = "save")]
    let by_name = ByName::new(SCRIPT.to_owned(), (library.id(), name.clone(), arguments.clone()));
    let script = async move {
        library.set_up();
        let arguments = arguments.into_iter().map(Passed::into_local).collect();
        let launched = start::start(&library, &name, Owner::Branch, None, arguments)?;
        Ok::<_, String>(launched.ending().await)
    };
    cfg_select! {
        feature = "save" => Named::new(by_name, script.or_fail()),
        _ => script.or_fail(),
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
