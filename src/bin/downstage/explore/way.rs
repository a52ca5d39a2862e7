//! The flags that take `run` to something that was found.

use std::fmt;
use std::time::Duration;

use clap::{Args, FromArgMatches};

use crate::arguments::{LONGEST, Unattended};

#[derive(Clone)]
pub struct Way {
    /// The options to pick, as indices.
    pub answers: Vec<usize>,
    /// How long to run, where `run` would stop too soon by itself.
    pub length: Option<Duration>,
}

impl Way {
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if !self.answers.is_empty() {
            let options: Vec<_> = self.answers.iter().map(|at| (at + 1).to_string()).collect();
            flags.extend(["--choose".to_owned(), options.join(",")]);
        }
        if let Some(length) = self.length {
            let secs = length.as_secs_f64().ceil().min(LONGEST);
            flags.extend(["--for".to_owned(), secs.to_string()]);
        }
        flags
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = self.flags();
        if flags.is_empty() { f.write_str("before any choice") } else { flags.join(" ").fmt(f) }
    }
}

/// Reads flags as `run` does.
pub fn parse(flags: &[String]) -> Result<Unattended, clap::Error> {
    let command = Unattended::augment_args(clap::Command::new("run").no_binary_name(true));
    Unattended::from_arg_matches(&command.try_get_matches_from(flags)?)
}
