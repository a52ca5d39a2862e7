//! The commands that draw.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use downstage::player::{Player, Recording};
use downstage::stage::Bitmap;
use downstage::stage::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::{Scene, Unattended};
use crate::production::{Ending, Production, supervise};
use crate::{Faults, tell, timeline};

const VIEW: [u32; 2] = [320, 192];

fn picture(size: [u32; 2], color: impl Fn(u32, u32) -> Color) -> Sheet {
    let mut bitmap = Bitmap::new(size);
    (0..)
        .zip(bitmap.pixels_mut())
        .for_each(|(index, pixel)| *pixel = color(index % size[0], index / size[0]).to_bytes());
    Sheet::new(bitmap)
}

/// Tiles, on which motion shows.
fn floor() -> Sheet {
    picture([32, 32], |x, y| {
        Color::hex(if x % 16 == 15 || y % 16 == 15 {
            0x3c4a58
        } else if x / 16 == y / 16 {
            0x4a5c68
        } else {
            0x465662
        })
    })
}

/// An evening sky over hills.
fn sky() -> Sheet {
    picture(VIEW, |x, y| {
        let crest = |top: f32, width: f32| {
            top + 9.0 * (x as f32 / width).sin() + 5.0 * (x as f32 * 2.3 / width + top).sin()
        };
        let band = ((y as f32 / 20.0) + 0.12 * ((x + y) % 2) as f32).floor() / 7.0;
        match y as f32 {
            y if y > crest(156.0, 29.0) => Color::hex(0x343460),
            y if y > crest(128.0, 41.0) => Color::hex(0x4c4478),
            _ => Color::lerp(&Color::hex(0x283468), &Color::hex(0xb86c88), band),
        }
    })
}

/// Gives a scene with no backdrop one that suits it.
async fn add_backdrop() {
    with_resource(|stage: &mut Stage| {
        let is_side_on = stage.var("gravity").is_true();
        if stage.background().is_none() && (is_side_on || stage.map().is_none()) {
            stage.add_sheet("bare backdrop", if is_side_on { sky() } else { floor() });
            stage.set_background("bare backdrop");
        }
    });
}

/// Also gives the place where each run leaves its scene's handle.
fn player(production: Rc<RefCell<Production>>) -> (Player, Rc<RefCell<Option<Script<Ending>>>>) {
    let (title, latest) = (production.borrow().title.clone(), Rc::new(RefCell::new(None)));
    let place = Rc::clone(&latest);
    let set_up = move |director: &mut Director, _: &mut World| {
        let scene = production.borrow().start(director);
        director.spawn(add_backdrop());
        place.borrow_mut().insert(scene).handle()
    };
    (Player::new(&title, VIEW, set_up).zoom(2), latest)
}

pub fn play(scene: Scene) -> Faults {
    let production = Rc::new(RefCell::new(Production::new(&scene)?));
    let (paths, current) = (production.borrow().book.paths(), Rc::clone(&production));
    let reload = move || {
        current.replace(Production::new(&scene).map_err(|error| error.to_string())?);
        Ok(current.borrow().book.paths())
    };
    let answer_hand_overs = |stage: &mut Stage, _: &mut World, _| {
        if let Some(what) = stage.handed_over() {
            tell(format_args!("there is no game to run `{what}`, so its result is `true`"));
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
    tell(format_args!("wrote {}", output.display()));
    if ending == Ending::Input {
        tell("the scene was waiting for the player; `--choose` answers its choices");
    }
    Ok(faults)
}
