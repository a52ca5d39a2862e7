//! The commands that draw.

use std::cell::RefCell;
use std::error::Error;
use std::path::Path;
use std::rc::Rc;

use downstage::player::Recording;
use downstage::player::files::{GameFiles, Launch};
use indicatif::{ProgressBar, ProgressStyle};

use crate::arguments::{Scene, Start, Unattended};
use crate::log::Log;
use crate::players::{player, supervised_player};
use crate::production::{Ending, Production};
use crate::{Faults, outcome, print_status};

/// In the window, the save key may be pressed at any time.
fn for_window(scene: &Scene, start: &Start) -> Result<Production, Box<dyn Error>> {
    let mut production = Production::new(scene)?.loading(start)?;
    production.is_saving = cfg!(feature = "save");
    Ok(production)
}

pub fn play(scene: Scene, start: Start, record: Option<&Path>) -> Faults {
    start.warn_of_unused(&scene);
    let production = Rc::new(RefCell::new(for_window(&scene, &start)?));
    if let Some(path) = record {
        production.borrow().check_output(path)?;
    }
    let paths = production.borrow().book.paths();
    let current = Rc::clone(&production);
    let reload = move || {
        current.replace(for_window(&scene, &start).map_err(|error| error.to_string())?);
        Ok(current.borrow().book.paths())
    };
    let player = player(production, Log::default(), || ())?.watch(paths, reload);
    match record {
        Some(path) => Ok(player.play_and_record(path)?),
        None => Ok(player.play()?),
    }
}

pub fn play_release(scene: Scene, start: Start) -> Faults {
    start.warn_of_unused(&scene);
    let Scene { files, language, script, seed, variables } = scene;
    let game = GameFiles::on_disk(&files.files, language.lang.as_slice());
    let launch = Launch { script, seed, variables, is_trial: true, ..Launch::default() };
    let player = game.release(launch)?;
    let player = match start.load {
        #[cfg(feature = "save")]
        Some(path) => player.start_from(&path)?,
        #[cfg(not(feature = "save"))]
        Some(_) => return Err("this build lacks the feature `save`, which `--load` needs".into()),
        None => player,
    };
    Ok(player.play()?)
}

pub fn render(production: &Production, options: &Unattended, output: &Path) -> Faults {
    let rehearsal = outcome::perform(production, options, &Log::default(), false)?;
    let linger = if options.length.is_some() { 0.0 } else { 1.0 };
    let recording = Recording::default().fps(options.fps).linger(linger).limit(f64::INFINITY);
    let recording = match production.input() {
        Some(input) => recording.input(input.clone()),
        None => recording.skip_at(options.skip_at.unwrap_or(f64::INFINITY)),
    };
    let bar = ProgressBar::new(((rehearsal.length.as_secs_f64() + linger) * 1000.0) as u64)
        .with_style(ProgressStyle::with_template(
            "rendering {wide_bar} {percent:>3}%  {eta} left",
        )?);
    let (player, _) = supervised_player(production, options, &Log::default())?;
    let faults =
        player.record(output, &recording, |played| bar.set_position(played.as_millis() as u64));
    bar.finish_and_clear();
    let faults = faults?;
    print_status(format_args!("wrote {}", output.display()));
    if rehearsal.ending == Ending::Input {
        match (&options.input, options.length) {
            (None, _) => {
                print_status(
                    "the scene was waiting for the player; `--choose` answers its choices",
                );
            }
            (Some(_), None) => {
                print_status("the scene was waiting for the player after the input file's end");
            }
            (Some(_), Some(_)) => {}
        }
    }
    Ok(faults)
}
