//! The commands that draw.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use downstage::player::{Player, Recording};
use downstage::stage::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::{Scene, Unattended};
use crate::production::{Ending, Production, supervise};
use crate::{Faults, print_status, timeline};

const VIEW: [u32; 2] = [320, 192];

/// Also gives the place where each run leaves its scene's handle.
fn player(production: Rc<RefCell<Production>>) -> (Player, Rc<RefCell<Option<Script<Ending>>>>) {
    let title = production.borrow().title.clone();
    let latest = Rc::new(RefCell::new(None));
    let place = Rc::clone(&latest);
    let set_up = move |director: &mut Director, _: &mut World| {
        let scene = production.borrow().start(director);
        director.spawn(async { with_resource(Stage::add_backdrop) });
        place.borrow_mut().insert(scene).handle()
    };
    (Player::new(&title, VIEW, set_up).zoom(2), latest)
}

pub fn play(scene: Scene) -> Faults {
    let production = Rc::new(RefCell::new(Production::new(&scene)?));
    let paths = production.borrow().book.paths();
    let current = Rc::clone(&production);
    let reload = move || {
        current.replace(Production::new(&scene).map_err(|error| error.to_string())?);
        Ok(current.borrow().book.paths())
    };
    let answer_hand_overs = |stage: &mut Stage, _: &mut World, _| {
        if let Some(what) = stage.handed_over() {
            print_status(format_args!("there is no game to run `{what}`, so its result is `true`"));
            stage.hand_back(true);
        }
    };
    Ok(player(production).0.systems(answer_hand_overs).watch(paths, reload).play()?)
}

pub fn render(production: Production, options: Unattended, output: &Path) -> Faults {
    let (length, ending) = timeline::rehearse(&production, &options);
    let linger = if options.length.is_some() { 0.0 } else { 1.0 };
    let recording = Recording::default()
        .fps(options.fps)
        .linger(linger)
        .limit(f64::INFINITY)
        .skip_at(options.skip_at.unwrap_or(f64::INFINITY));
    let bar = ProgressBar::new(((length.as_secs_f64() + linger) * 1000.0) as u64).with_style(
        ProgressStyle::with_template("rendering {wide_bar} {percent:>3}%  {eta} left")?,
    );
    let (player, scene) = player(Rc::new(RefCell::new(production)));
    let player = player.stand_in(move |director, _| match scene.take() {
        Some(scene) => supervise(director, scene, &options).handle(),
        None => director.spawn(async {}),
    });
    let faults =
        player.record(output, &recording, |played| bar.set_position(played.as_millis() as u64));
    bar.finish_and_clear();
    let faults = faults?;
    print_status(format_args!("wrote {}", output.display()));
    if ending == Ending::Input {
        print_status("the scene was waiting for the player; `--choose` answers its choices");
    }
    Ok(faults)
}
