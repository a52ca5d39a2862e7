//! Playing every path through a story's choices.
//!
//! A running script cannot be copied, so each path is played from the start, with its answers
//! queued just as `run --choose` queues them. [`search`] decides which paths to play, and [`crew`]
//! shares them among threads. [`path`] plays one, [`coverage`] follows its lines, and
//! [`standstill`] judges it if it comes to no more questions. [`traps`] finds menus with no way out.
//! [`requests`] stands in for a host that saves. [`findings`] keeps and prints what
//! was found, each with its [`way`].

mod coverage;
mod crew;
mod findings;
mod path;
mod requests;
mod search;
mod standstill;
mod traps;
mod way;

use std::fmt;

use self::search::search;
use crate::arguments::{Limits, Scene};
use crate::production::Production;
use crate::{Faults, print};

/// The exit status of a search that found nothing, but did not finish.
pub const UNFINISHED: u8 = 3;

/// The error that stands for that status. The summary has already told the user.
#[derive(Debug)]
pub struct Unfinished;

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the search did not finish")
    }
}

impl std::error::Error for Unfinished {}

pub fn explore(scene: &Scene, limits: &Limits) -> Faults {
    let production = Production::new(scene)?.unattended(&way::parse(&[])?)?;
    let (mut findings, lines, summary) = search(&production, scene, limits)?;
    if summary.stopped_by.is_none() {
        findings.add_unheard(&lines);
    }
    findings.rehearse(&production)?;
    findings.print_warnings();
    print(|out| findings.write(out, &lines, &summary))?;
    match findings.failures() {
        0 if summary.stopped_by.is_some() => Err(Unfinished.into()),
        failures => Ok(failures),
    }
}
