//! The verbs that put words on the screen besides dialogue, and that ask the player for some.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hecs::Entity;

use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{Caller, HudName, Place};
use crate::data::verbs::closure::Spawned;
use crate::data::verbs::deferred::{LiveText, Variable};
use crate::internal::effect;
use crate::stage::text::shown::ShownText;
use crate::stage::{Destination, Say, ShownName, add_hud, filled_in, shown_bark, spawn_hud};
use crate::{ActionExt, EntityExt};

fn hud(name: HudName, Place(place): Place, text: LiveText) -> Spawned {
    let line = text.line();
    let updates = add_hud(&name, place, move || text.now());
    Spawned(updates.map(|updates| spawn_hud(line.run(updates.or_fail()))))
}

async fn input(Caller(caller): Caller, variable: Variable, text: ShownText) {
    caller.begin_scene();
    let typed = Arc::new(OnceLock::new());
    let destination = match &variable {
        Variable::Global(name) => Destination::Variable(name.to_string()),
        Variable::Local(..) => {
            Destination::Caller { default: variable.get().to_string(), typed: Arc::clone(&typed) }
        }
    };
    Say::new(None, text).filling(destination).await;
    effect(|| {
        if let Some(typed) = typed.get() {
            variable.set(variable.get().replaced_by_typed(typed));
        }
    });
}

fn rename(who: Entity, name: ShownText) {
    who.set(ShownName::of(filled_in(name.clone()).text, name));
}

fn bark(who: Entity, text: ShownText, time: Option<Duration>) {
    shown_bark(who, text, time.map(|time| time.as_secs_f64()));
}

pub(crate) fn add(verbs: &mut Verbs) {
    verbs.add("hud", hud).doc(
        "HUD PLACE TEXT",
        "Fixes text to the screen at a place such as `top_left`, and keeps it up to date.",
    );
    verbs
        .add("input", input)
        .help("Asks the player to type the variable's text. On auto-play it keeps its value.");
    verbs
        .add("rename", rename)
        .help("Changes the name that is shown. Scripts go on using its own.");
    verbs.add("bark", bark).help("Shows words in a bubble over its head, and goes straight on.");
}
