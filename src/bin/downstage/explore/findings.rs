//! What the search has found, and printing it.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use downstage::data::ScriptLine;
use downstage::{Report, ReportKind};

use super::coverage::Covered;
use super::standstill::{Verdict, needs_host};
use super::way::{self, Way};
use crate::log::Log;
use crate::outcome::perform;
use crate::print_status;
use crate::production::Production;

#[derive(Default)]
pub struct Summary {
    pub paths: usize,
    /// The states in which a question was asked.
    pub questions: usize,
    /// The choices on the last path that was taken up.
    pub depth: usize,
    /// The limit that it ran into, as a flag.
    pub stopped_by: Option<String>,
    /// The way to a question from which all answers lead to more questions.
    pub trap: Option<Way>,
}

/// Each thing is kept with the first way that led to it, which is a shortest one.
#[derive(Default)]
pub struct Findings {
    faults: Vec<(Report, Way)>,
    warnings: Vec<(Report, Way)>,
    /// A message may hold values, so reports are told apart by their kind and place alone.
    reported: HashSet<(ReportKind, String, u32)>,
    /// By the index of the line.
    standstills: BTreeMap<(Verdict, usize), Way>,
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn place(line: &ScriptLine) -> String {
    format!("`{}` ({}:{})", line.script, line.file, line.line)
}

impl Findings {
    pub fn add_report(&mut self, report: Report, answers: &[usize], time: Duration) {
        if self.reported.insert((report.kind, report.file.clone(), report.line)) {
            let is_warning = report.kind == ReportKind::Warning;
            let list = if is_warning { &mut self.warnings } else { &mut self.faults };
            list.push((report, Way { answers: answers.to_vec(), length: Some(time) }));
        }
    }

    pub fn add_standstill(&mut self, verdict: Verdict, line: usize, way: Way) {
        self.standstills.entry((verdict, line)).or_insert(way);
    }

    /// A script that listens is stuck only if no path at all takes it to its next line. That is
    /// known once the search has finished, and only if there was nothing that it could not try.
    pub fn add_unheard(&mut self, lines: &[Covered]) {
        if !self.untried(lines).is_empty() {
            return;
        }
        let is_unheard = |at: usize| {
            let mut rest = lines[at + 1..].iter().filter(|next| !next.line.is_handler);
            rest.next()
                .is_some_and(|next| next.line.script == lines[at].line.script && !next.is_reached)
        };
        let listening = self.of(Verdict::Listening).filter(|(at, _)| is_unheard(*at));
        let unheard: Vec<_> = listening.map(|(at, way)| (at, way.clone())).collect();
        for (at, way) in unheard {
            self.add_standstill(Verdict::Endless, at, way);
        }
    }

    /// Drops `--for` from the way to each report that `run` comes to without it.
    pub fn rehearse(&mut self, production: &Production) -> Result<(), Box<dyn Error>> {
        for (report, way) in self.faults.iter_mut().chain(&mut self.warnings) {
            let plain = Way { length: None, ..way.clone() };
            let options = way::parse(&plain.flags())?;
            let production = production.clone().unattended(&options)?;
            let outcome = perform(&production, &options, &Log::default(), false)?;
            if outcome.reports.kept.contains(report) {
                *way = plain;
            }
        }
        Ok(())
    }

    fn of(&self, verdict: Verdict) -> impl Iterator<Item = (usize, &Way)> {
        let found = self.standstills.range((verdict, 0)..=(verdict, usize::MAX));
        found.map(|((_, line), way)| (*line, way))
    }

    pub fn failures(&self) -> usize {
        self.faults.len() + self.of(Verdict::Endless).count()
    }

    pub fn print_warnings(&self) {
        for (report, way) in &self.warnings {
            print_status(format_args!("{report}\n  {way}\n"));
        }
    }

    /// Where the story may go on in ways that choices alone do not take it.
    fn untried(&self, lines: &[Covered]) -> Vec<String> {
        let mut untried = Vec::new();
        for (at, Covered { line, is_reached }) in lines.iter().enumerate() {
            let has = |verdict| self.standstills.contains_key(&(verdict, at));
            let what = if line.is_handler && !is_reached {
                "is a handler that no choice sets off"
            } else if needs_host(line) && *is_reached {
                match line.verb.as_deref() {
                    Some("handover") => "hands over to the game",
                    _ => "waits for a button",
                }
            } else if has(Verdict::UpToPlayer) {
                "waits for something that the player may do"
            } else if has(Verdict::Looping) {
                "was still looping when `--patience` ran out"
            } else {
                continue;
            };
            untried.push(format!("{} {what}", place(line)));
        }
        untried
    }

    pub fn write(
        &self,
        out: &mut dyn Write,
        lines: &[Covered],
        summary: &Summary,
    ) -> io::Result<()> {
        for (report, way) in &self.faults {
            writeln!(out, "{report}\n  {way}\n")?;
        }
        for (at, way) in self.of(Verdict::Endless) {
            let line = &lines[at].line;
            let verb = line.verb.as_deref().unwrap_or_default();
            writeln!(out, "{} waits forever: nothing ends this `{verb}`\n  {way}\n", place(line))?;
        }

        if summary.stopped_by.is_none() {
            if let Some(way) = &summary.trap {
                writeln!(out, "no answers lead out of the menus from here on:\n  {way}\n")?;
            }
            let untried = self.untried(lines);
            write_list(out, "not tried:", &untried)?;
            let heading = if untried.is_empty() {
                "never reached:"
            } else {
                "never reached, though what was not tried may lead there:"
            };
            write_list(out, heading, &unreached(lines))?;
        }

        let endless = self.of(Verdict::Endless).count();
        writeln!(
            out,
            "played {} through {}: {}, {}",
            counted(summary.paths, "path"),
            counted(summary.questions, "state"),
            counted(self.faults.len(), "fault"),
            counted(endless, "endless wait")
        )?;
        if let Some(limit) = &summary.stopped_by {
            writeln!(
                out,
                "did not finish: it stopped at {limit}, on paths of {}",
                counted(summary.depth, "choice")
            )?;
        }
        Ok(())
    }
}

fn write_list(out: &mut dyn Write, heading: &str, items: &[String]) -> io::Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "{heading}\n  {}\n", items.join("\n  "))
}

/// For each file that has any, its name and ranges of lines.
fn unreached(lines: &[Covered]) -> Vec<String> {
    let statements: Vec<_> = lines.iter().filter(|it| !it.line.is_handler).collect();
    let mut files = Vec::new();
    for file in statements.chunk_by(|a, b| a.line.file == b.line.file) {
        let runs = file.chunk_by(|a, b| a.is_reached == b.is_reached);
        let ranges = runs.filter(|run| !run[0].is_reached).map(|run| {
            let (first, last) = (run[0].line.line, run[run.len() - 1].line.line);
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        });
        let ranges: Vec<_> = ranges.collect();
        if !ranges.is_empty() {
            files.push(format!("{}: {}", file[0].line.file, ranges.join(", ")));
        }
    }
    files
}
