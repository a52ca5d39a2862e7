//! The stage's verbs, as data scripts call them. Each file adds one group.

pub(crate) mod actors;
mod cards;
pub(crate) mod flow;
pub(crate) mod pilot;
mod requests;
pub(crate) mod scene;
pub(crate) mod story;
mod values;
pub(crate) mod world;

use std::rc::Rc;

use super::Verbs;

impl Verbs {
    /// Every verb of the stage.
    pub fn new() -> Self {
        let mut verbs = Self::empty();
        for add in [
            flow::add,
            values::add,
            actors::add,
            scene::add,
            cards::add,
            story::add,
            pilot::add,
            world::add,
            requests::add,
        ] {
            add(&mut verbs);
        }
        let names: Vec<_> = verbs.table.names().map(str::to_owned).collect();
        for name in names {
            for overload in verbs.table.overloads_mut(&name).iter_mut().filter_map(Rc::get_mut) {
                overload.starts_script = matches!(&*name, "call" | "start");
                overload.makes_request = matches!(&*name, "save" | "load" | "endgame" | "quit");
                // These end scripts, whose guards may do anything.
                overload.keeps_names =
                    !matches!(&*name, "cancel" | "remove" | "removeworldelement");
            }
        }
        verbs
    }
}

impl Default for Verbs {
    fn default() -> Self {
        Self::new()
    }
}
