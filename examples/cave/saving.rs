//! All that saving needs. The cutscene itself does not change.

use downstage::save::{Saves, saved};
use downstage::stage::prelude::*;

use crate::battle::{Battle, Widget};
use crate::{art, explore, graph, populate, scene};

/// A new game and a load both begin here.
pub fn prepare(director: &mut Director) -> Saves {
    art::dress(Stage::of(director));
    Saves::new("cave", 1)
        .stage()
        .component::<Battle>("battle")
        .component::<Widget>("widget")
        .script("function", |cast| explore(cast, scene::cutscene))
        .script("graph", |cast| explore(cast, graph::cutscene))
}

pub fn new_game(as_graph: bool) -> impl Fn(&mut Director, &mut World) -> Script {
    move |director, world| {
        let cast = populate(Stage::of(director), world);
        director.spawn(saved(if as_graph { "graph" } else { "function" }, cast))
    }
}
