//! Times Downstage beside other ways to run game scripts, and prints a Markdown table.

mod actions;
mod chart;
mod count;
mod lua;
mod ours;
mod polled;
mod race;
mod scripts;
mod systems;
mod woken;
mod work;

use std::error::Error;
use std::process::{Command, Stdio};

use race::{FIELD, race};
use work::Workload;

const USAGE: &str = "arguments: [WORKLOAD...] [CONTENDER...] [SCRIPTS...] [--turns N] [CHART.svg]
       or: WORKLOAD SCRIPTS --frames N";

const ONE_RACE: &str = "--one-race";

struct Row {
    workload: Workload,
    count: u32,
    names: Vec<&'static str>,
    /// A frame of each contender.
    nanos: Vec<f64>,
}

impl Row {
    fn fastest_peer(&self) -> (&'static str, f64) {
        let all = self.names.iter().copied().zip(self.nanos.iter().copied());
        let peers = all.skip(1).filter(|(name, _)| *name != FIELD[FIELD.len() - 1].0);
        peers.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(("", f64::NAN))
    }

    fn print(&self) {
        let (name, per) = match self.workload {
            Workload::Sleep => ("sleep (whole frame)", 1),
            other => (other.name(), self.count),
        };
        let cell = |nanos: &f64| match nanos / f64::from(per) {
            each @ ..100.0 => format!("{each:.1}"),
            each => format!("{each:.0}"),
        };
        let cells: Vec<_> = self.nanos.iter().map(cell).collect();
        let ratio = self.nanos[0] / self.fastest_peer().1;
        println!("| {name} | {} | {ratio:.2} | {} |", self.count, cells.join(" | "));
    }
}

fn or_all<T: Copy>(picked: Vec<T>, all: &[T]) -> Vec<T> {
    if picked.is_empty() { all.to_vec() } else { picked }
}

/// Runs a race in a process of its own. A heap that earlier races have churned would scatter the
/// scripts, which slows the peers that visit all of them every frame.
fn race_apart(
    names: &[&str],
    workload: Workload,
    count: u32,
    turns: u32,
) -> Result<Vec<f64>, Box<dyn Error>> {
    let output = Command::new(std::env::current_exe()?)
        .args([ONE_RACE, workload.name(), &count.to_string(), "--turns", &turns.to_string()])
        .args(names)
        .stderr(Stdio::inherit())
        .output()?;
    if !output.status.success() {
        return Err("the race failed".into());
    }
    Ok(String::from_utf8(output.stdout)?.lines().map(str::parse).collect::<Result<_, _>>()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut workloads = Vec::new();
    let mut field = Vec::new();
    let mut counts = Vec::new();
    let mut turns = 5;
    let mut frames = None;
    let mut picture = None;
    let mut arguments = std::env::args().skip(1);
    let mut is_one_race = false;
    while let Some(word) = arguments.next() {
        if let Some(workload) = Workload::ALL.into_iter().find(|it| it.name() == word) {
            workloads.push(workload);
        } else if let Some(contender) = FIELD.into_iter().find(|(name, _)| *name == word) {
            field.push(contender);
        } else if word == "--turns" {
            turns = arguments.next().ok_or(USAGE)?.parse::<std::num::NonZeroU32>()?.get();
        } else if word == "--frames" {
            frames = Some(arguments.next().ok_or(USAGE)?.parse()?);
        } else if word == ONE_RACE {
            is_one_race = true;
        } else if word.ends_with(".svg") {
            picture = Some(word);
        } else {
            counts.push(word.parse().map_err(|_| USAGE)?);
        }
    }
    if let Some(frames) = frames {
        count::run(*workloads.first().ok_or(USAGE)?, *counts.first().ok_or(USAGE)?, frames);
        return Ok(());
    }
    let mut field = or_all(field, &FIELD);
    let mut rows = Vec::new();
    field.retain(|(name, _)| *name != FIELD[0].0);
    field.insert(0, FIELD[0]);
    if let (true, [workload], [count]) = (is_one_race, &workloads[..], &counts[..]) {
        for nanos in race(&field, *workload, *count, turns)? {
            println!("{nanos}");
        }
        return Ok(());
    }
    let names: Vec<_> = field.iter().map(|(name, _)| *name).collect();
    println!("| Workload | Scripts | Ratio | {} |", names.join(" | "));
    println!("|---|{}", "--:|".repeat(names.len() + 2));
    let counts = or_all(counts, &[10_000, 100_000]);
    for workload in or_all(workloads, &Workload::ALL) {
        for &count in &counts {
            let nanos = race_apart(&names, workload, count, turns)?;
            let row = Row { workload, count, names: names.clone(), nanos };
            row.print();
            rows.push(row);
        }
    }
    rows.retain(|row| row.workload != Workload::Sleep);
    if let Some(path) = picture {
        std::fs::write(path, chart::chart(&rows))?;
    }
    Ok(())
}
