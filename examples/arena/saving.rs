//! What a save holds.
//!
//! The scripts need little for it. Their endless loops are `saved_loop`s, and their signals are
//! saved ones. They read the whole world and the held buttons in a `side_effect`.

use downstage::save::{Saves, saved};
use downstage::stage::prelude::*;

use crate::fight::{Fight, Health, Target};
use crate::hero::Dashing;
use crate::hud::ShownScore;
use crate::{art, bouts};

/// A new game and a load both begin here.
pub fn prepare(director: &mut Director) -> Saves {
    art::dress(Stage::of(director));
    Saves::new("arena", 1)
        .stage()
        .component::<Health>("health")
        .component::<Target>("target")
        .component::<Dashing>("dashing")
        .resource::<Fight>("fight")
        .resource::<ShownScore>("score")
        .script("bouts", |()| bouts())
}

pub fn new_game(director: &mut Director, _: &mut World) -> Script {
    director.spawn(saved("bouts", ()))
}
