//! Choosing the paths to play: the shortest first, and none from a state that was seen before.

use std::collections::VecDeque;
use std::error::Error;
use std::mem::take;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::coverage::Covered;
use super::crew::Crew;
use super::findings::{Findings, Summary};
use super::path::{End, Leg, Path, Question};
use super::traps::Questions;
use super::way::Way;
use crate::arguments::{Limits, Scene};
use crate::production::Production;

/// The most paths that the threads are given at once.
const BATCH: usize = 256;

/// A path that has yet to be looked at.
#[derive(Default)]
struct Waiting {
    path: Path,
    /// The state in which its last question is asked.
    from: Option<usize>,
    /// Its own leg and those after it by the first option, once they have been played.
    legs: VecDeque<Leg>,
}

#[derive(Default)]
struct Search {
    queue: VecDeque<Waiting>,
    seen: Questions,
    findings: Findings,
    summary: Summary,
}

pub fn search(
    production: &Production,
    scene: &Scene,
    limits: &Limits,
) -> Result<(Findings, Vec<Covered>, Summary), Box<dyn Error>> {
    let deadline = Instant::now() + Duration::from_secs_f64(limits.time_limit);
    let mut crew = Crew::new(production, scene, limits.patience, deadline);
    // It draws nothing unless the standard error is a terminal.
    let style = ProgressStyle::with_template("exploring for {elapsed}: {msg}")?;
    let progress = ProgressBar::no_length().with_style(style);

    let mut search = Search { queue: [Waiting::default()].into(), ..Search::default() };
    while let Some(next) = search.queue.front() {
        search.summary.depth = next.path.answers.len();
        let budget_left = limits.budget.get() - search.summary.paths;
        if budget_left == 0 {
            search.summary.stopped_by = Some(format!("`--budget {}`", limits.budget));
            break;
        }
        if next.legs.is_empty() {
            progress.set_message(search.progress());
            search.play_batch(&mut crew, budget_left.min(BATCH), &progress);
        }
        if !search.take_next() {
            search.summary.stopped_by = Some(format!("`--time-limit {}`", limits.time_limit));
            break;
        }
    }
    progress.finish_and_clear();
    search.summary.questions = search.seen.len();
    search.summary.trap = search.seen.trap();
    Ok((search.findings, crew.performer.coverage.lines(), search.summary))
}

impl Search {
    fn progress(&self) -> String {
        format!(
            "{} paths played, {} waiting, {} choices deep, {} broken",
            self.summary.paths,
            self.queue.len(),
            self.summary.depth,
            self.findings.failures()
        )
    }

    /// Plays those of the first `count` paths that have no legs yet.
    fn play_batch(&mut self, crew: &mut Crew<'_>, count: usize, progress: &ProgressBar) {
        let front = self.queue.iter_mut().take(count);
        let unplayed: Vec<_> = front.filter(|waiting| waiting.legs.is_empty()).collect();
        let paths = unplayed.iter().map(|waiting| waiting.path.clone()).collect();
        for (waiting, legs) in unplayed.into_iter().zip(crew.play(paths, || progress.tick())) {
            waiting.legs = legs;
        }
    }

    /// Takes in the first path, which has been played. Returns whether that was done in time.
    fn take_next(&mut self) -> bool {
        let Waiting { path, from, mut legs } =
            self.queue.pop_front().expect("the queue has a path");
        let Leg { reports, end } = legs.pop_front().expect("the path has been played");
        for (report, time) in reports {
            self.findings.add_report(report, &path.answers, time);
        }
        match end {
            End::Question(question) => self.branch(path, from, &question, legs),
            End::Standstill { verdicts, length } => {
                self.seen.add_exit(from);
                for (verdict, line) in verdicts {
                    let way = Way { answers: path.answers.clone(), length };
                    self.findings.add_standstill(verdict, line, way);
                }
            }
            End::OutOfTime => return false,
        }
        self.summary.paths += 1;
        true
    }

    /// `legs` are those that follow by the first option.
    fn branch(
        &mut self,
        mut path: Path,
        from: Option<usize>,
        question: &Question,
        mut legs: VecDeque<Leg>,
    ) {
        let Some(state) = self.seen.add(question.fingerprint, from, &path.answers) else {
            return;
        };
        path.answers.extend(vec![0; question.asked.withdrawn]);
        for option in 0..question.asked.options {
            let answers = [&path.answers[..], &[option]].concat();
            let path = Path { answers, last_question: question.time };
            self.queue.push_back(Waiting { path, from: Some(state), legs: take(&mut legs) });
        }
    }
}
