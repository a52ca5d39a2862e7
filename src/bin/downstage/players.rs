//! The files as a `Player`. The window, pictures, input files and saves all use this one, since the
//! size of its dialogue box decides how many presses a line takes.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;

use downstage::player::files::story;
use downstage::player::{Playback, Player};
use downstage::stage::prelude::*;

use crate::arguments::Unattended;
use crate::log::Log;
use crate::production::{Ending, Production};
use crate::supervisor::Supervisor;

/// Where each set-up, and each load, leaves the supervisor's handle.
pub type Latest = Rc<RefCell<Option<Script<Ending>>>>;

/// `on_start` is called each time that the run is set up afresh.
///
/// # Errors
/// If the save of `--load` is refused.
pub fn player(
    production: Rc<RefCell<Production>>,
    log: Log,
    on_start: impl Fn() + 'static,
) -> io::Result<Player> {
    let title = production.borrow().title.clone();
    let (current, own_log) = (Rc::clone(&production), log.clone());
    let set_up = move |director: &mut Director, _: &mut World| {
        on_start();
        own_log.clear();
        let production = current.borrow();
        let opening = production.open(director);
        #[cfg(feature = "save")]
        if production.is_saving {
            return story::start_saved(director, opening);
        }
        own_log.watch(director);
        production.attend(director);
        story::start_drawn(director, &production.book, opening)
    };
    let book = production.borrow().book.clone();
    let player = Player::new(&title, book.view_size(), set_up).zoom(book.zoom());
    #[cfg(feature = "save")]
    if production.borrow().is_saving {
        return with_saves(player, production, log);
    }
    Ok(player)
}

#[cfg(feature = "save")]
fn with_saves(player: Player, production: Rc<RefCell<Production>>, log: Log) -> io::Result<Player> {
    let first_save = production.borrow().first_save.clone();
    let (game, _) = production.borrow().book.game();
    let player = player.saves(&game, move |director| {
        let production = production.borrow();
        log.watch(director);
        if let Some(helper) = production.attend(director) {
            helper.unsaved();
        }
        story::saves(&production.book)
    });
    match first_save {
        Some(path) => player.start_from(&path),
        None => Ok(player),
    }
}

/// The same with the supervisor as its stand-in, whose script it gives.
pub fn supervised_player(
    production: &Production,
    options: &Unattended,
    log: &Log,
) -> io::Result<(Player, Latest)> {
    let supervisor = Supervisor::new(production, options);
    let to_reset = supervisor.clone();
    let production = Rc::new(RefCell::new(production.clone()));
    let player = player(production, log.clone(), move || to_reset.reset())?;
    let latest = Latest::default();
    let place = Rc::clone(&latest);
    let player = player.stand_in(move |director, _| {
        place.borrow_mut().insert(supervisor.start(director)).handle()
    });
    Ok((player, latest))
}

/// A playback that goes a frame at a time, as the command line says.
pub struct Stepper<'p> {
    pub playback: Playback<'p>,
    dt: f64,
    /// `None` with an input file, which has the skip in it.
    skip_at: Option<f64>,
}

impl<'p> Stepper<'p> {
    pub fn new(player: &'p Player, production: &Production, options: &Unattended) -> Self {
        let (playback, skip_at) = match production.input() {
            Some(input) => (Playback::with_input(player, input.clone()), None),
            None => (Playback::unattended(player), options.skip_at),
        };
        Self { playback, dt: 1.0 / options.fps, skip_at }
    }

    pub fn step(&mut self) {
        let now = self.playback.time().as_secs_f64();
        match self.skip_at.take_if(|at| *at < now + self.dt) {
            Some(at) => {
                self.playback.step((at - now).max(0.0));
                self.playback.skip();
            }
            None => self.playback.step(self.dt),
        }
    }
}
