//! The files as a `Player`. The window, pictures and input files all use this one, since the
//! size of its dialogue box decides how many presses a line takes.

use std::cell::RefCell;
use std::rc::Rc;

use downstage::player::Player;
use downstage::stage::prelude::*;

use crate::arguments::Unattended;
use crate::production::{Ending, Production, VIEW, ZOOM};
use crate::supervisor::supervise;

/// Where each set-up leaves a script's handle.
pub type Latest = Rc<RefCell<Option<Script<Ending>>>>;

/// `before` is called at the start of each set-up. Also gives the scene's script.
pub fn player(
    production: Rc<RefCell<Production>>,
    before: impl Fn(&mut Director) + 'static,
) -> (Player, Latest) {
    let title = production.borrow().title.clone();
    let latest = Latest::default();
    let place = Rc::clone(&latest);
    let set_up = move |director: &mut Director, _: &mut World| {
        before(director);
        let scene = production.borrow().start(director);
        director.spawn(async { with_resource(Stage::add_backdrop) });
        place.borrow_mut().insert(scene).handle()
    };
    (Player::new(&title, VIEW, set_up).zoom(ZOOM), latest)
}

/// The same with the supervisor as its stand-in, whose script it gives.
pub fn supervised_player(
    production: &Production,
    options: &Unattended,
    before: impl Fn(&mut Director) + 'static,
) -> (Player, Latest) {
    let (player, scene) = player(Rc::new(RefCell::new(production.clone())), before);
    let options = options.clone();
    let latest = Latest::default();
    let place = Rc::clone(&latest);
    let player = player.stand_in(move |director, _| match scene.take() {
        Some(scene) => place.borrow_mut().insert(supervise(director, scene, &options)).handle(),
        None => director.spawn(async {}),
    });
    (player, latest)
}
