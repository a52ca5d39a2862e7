//! `run --check-saves`: one game that never stops, beside one that is saved and loaded every frame.

use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;
use std::time::Duration;

use downstage::ReportKind;

use crate::arguments::Unattended;
use crate::log::Log;
use crate::players::{Stepper, player};
use crate::print_status;
use crate::production::Production;

/// Plays both games for as long as a run has lasted.
pub fn check(
    production: &Production,
    options: &Unattended,
    length: Duration,
) -> Result<(), Box<dyn Error>> {
    let log = Log::of(&production.book);
    let player = player(Rc::new(RefCell::new(production.clone())), log.clone(), || ())?;
    let straight = Stepper::new(&player, production, options);
    let reloaded = Stepper::new(&player, production, options);
    let mut games = Games { straight, reloaded, log };
    let mut frames = 0;
    let mut outcome = games.save_and_load();
    while outcome.is_ok() && games.straight.playback.time() < length {
        frames += 1;
        outcome = games.step().and_then(|()| games.save_and_load());
    }
    if let Err(difference) = outcome {
        let time = games.straight.playback.director().clock().now().as_secs_f64();
        let place = format!("in frame {frames}, at {time:.3} s");
        return Err(format!("the check of saves failed {place}: {difference}").into());
    }
    print_status(format_args!(
        "no difference with a save and a load after each of {frames} frames"
    ));
    Ok(())
}

struct Games<'p> {
    straight: Stepper<'p>,
    reloaded: Stepper<'p>,
    /// Both write to it, so it is emptied after each one's turn.
    log: Log,
}

impl Games<'_> {
    fn step(&mut self) -> Result<(), String> {
        self.straight.step();
        let expected = happenings(&self.log, &mut self.straight);
        self.reloaded.step();
        let found = happenings(&self.log, &mut self.reloaded);
        let count = expected.len().max(found.len());
        let Some(index) = (0..count).find(|index| expected.get(*index) != found.get(*index)) else {
            return Ok(());
        };
        let [expected, found] =
            [&expected, &found].map(|list| list.get(index).map_or("nothing", String::as_str));
        Err(format!("the game that never stopped has {expected}, and the loaded one {found}"))
    }

    fn save_and_load(&mut self) -> Result<(), String> {
        // This drops what the games did as they were set up.
        happenings(&self.log, &mut self.straight);
        happenings(&self.log, &mut self.reloaded);
        self.reloaded.playback.check_save(&mut self.straight.playback)?;
        match happenings(&self.log, &mut self.reloaded).first() {
            Some(happening) => Err(format!("the load itself has {happening}")),
            None => Ok(()),
        }
    }
}

/// Takes a game's verbs, lines and faults. Warnings are left out, since a loaded game does not
/// know which of them it has given before.
fn happenings(log: &Log, game: &mut Stepper<'_>) -> Vec<String> {
    let entries = log.take();
    let mut found = Vec::new();
    for event in entries.events {
        let ending = if event.is_blocked { ", blocked" } else { "" };
        let (verb, arguments) = (event.verb, event.arguments);
        found.push(format!(
            "`{verb}` {arguments:?} in `{}` at {:?}{ending}",
            event.script, event.time
        ));
    }
    for remark in entries.remarks {
        found.push(format!("the line {:?}", remark.line));
    }
    for report in game.playback.reports() {
        if report.kind != ReportKind::Warning {
            found.push(format!("the fault \"{report}\""));
        }
    }
    found
}
