//! Playing one path from the start, and saying where it leads.

use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use downstage::stage::prelude::*;
use downstage::{Listener, Report, root_clock};

use super::coverage::Coverage;
use super::requests::take_requests;
use super::standstill::{Verdict, judge, timers};
use crate::production::Production;
use crate::supervisor::LIMIT;

/// Scripts keep exact time at any frame rate, so a tick can be long. It only decides how closely
/// `--for` is given.
const TICK: Duration = Duration::from_secs(1);
/// The longest tick over ground that an earlier path has covered.
const REPLAY_TICK: Duration = Duration::from_secs(60);
/// Once the first script has ended, the others get this share of the patience. Most paths end that
/// way, so the search would otherwise spend most of its time there.
const SHARE_AFTER_END: f64 = 0.1;
/// A play goes on by the first option for this many legs in all.
///
/// Speed: those paths then need no replay of their own, which halves the time for two-way choices.
const LEGS: usize = 5;
/// A question takes its answer before time can be paused, so this many first options are always
/// queued. It is more than one since a question may be withdrawn, and another asked, at once.
const SPARE_ANSWERS: usize = 64;

#[derive(Clone, Default)]
pub struct Path {
    /// The options to pick, as indices.
    pub answers: Vec<usize>,
    /// When the last of those questions is asked.
    pub last_question: Duration,
}

/// What happens from one question to the next.
pub struct Leg {
    /// Each with a time by which it has been made.
    pub reports: Vec<(Report, Duration)>,
    pub end: End,
}

pub enum End {
    Question(Question),
    /// Nothing new has happened for as long as the patience lasts.
    Standstill {
        /// With the index of each line.
        verdicts: Vec<(Verdict, usize)>,
        /// How long to `run` for, if that would stop too soon by itself.
        length: Option<Duration>,
    },
    OutOfTime,
}

pub struct Question {
    pub asked: Asked,
    pub time: Duration,
    pub fingerprint: u128,
}

#[derive(Clone, Copy)]
pub struct Asked {
    pub options: usize,
    /// The questions before it in the same instant. Each was withdrawn, but used up an answer.
    pub withdrawn: usize,
}

/// All that one thread needs to play paths.
pub struct Performer {
    production: Production,
    pub coverage: Coverage,
    /// In seconds of the story.
    patience: f64,
    deadline: Instant,
}

/// A path that is being played.
struct Play {
    director: Director,
    world: World,
    scene: Script,
    /// It ends when a script first waits for a button or a hand-over, where `run` stops by itself.
    first_need: Script,
    /// The question at which time has been paused.
    asked: Rc<Cell<Option<Asked>>>,
}

impl Performer {
    pub fn new(production: Production, patience: f64, deadline: Instant) -> Self {
        Self { coverage: Coverage::new(&production.book), production, patience, deadline }
    }

    /// Gives the leg after the path's last answer, and some that follow by the first option.
    pub fn play(&self, path: &Path) -> VecDeque<Leg> {
        let mut legs = VecDeque::new();
        if Instant::now() > self.deadline {
            legs.push_back(Leg { reports: Vec::new(), end: End::OutOfTime });
            return legs;
        }
        let mut play = self.start(path);
        let mut last_question = path.last_question;
        while legs.len() < LEGS {
            let mut reports = Vec::new();
            let end = self.play_leg(&mut play, last_question, &mut reports);
            legs.push_back(Leg { reports, end });
            let Some(Leg { end: End::Question(question), .. }) = legs.back() else {
                break;
            };
            last_question = question.time;
            Stage::of(&mut play.director).queue_answers(vec![0; question.asked.withdrawn + 1]);
            play.director.clock().resume();
        }
        legs
    }

    fn start(&self, path: &Path) -> Play {
        self.coverage.begin_path();
        let mut director = Director::new();
        let scene = self.production.start(&mut director);
        let stage = Stage::of(&mut director);
        stage.queue_answers(path.answers.iter().copied());
        stage.queue_answers([0; SPARE_ANSWERS]);
        let (questions, need) = (stage.questions(), stage.next_need());
        let asked = Rc::default();
        director.spawn(pause_at_questions(questions, path.answers.len(), Rc::clone(&asked)));
        if self.production.book.makes_requests() {
            director.spawn(take_requests());
        }
        let first_need = director.spawn(need);
        Play { director, world: World::new(), scene, first_need, asked }
    }

    fn play_leg(
        &self,
        play: &mut Play,
        last_question: Duration,
        reports: &mut Vec<(Report, Duration)>,
    ) -> End {
        self.coverage.set_last_question(last_question);
        // The news that the patience ran out after, and when the timers that were then set end.
        let mut last_chance: Option<(Duration, Duration)> = None;
        loop {
            let to_replay = last_question.saturating_sub(play.director.clock().now());
            play.director.tick(&mut play.world, to_replay.clamp(TICK, REPLAY_TICK));
            let now = play.director.clock().now();
            reports.extend(play.director.reports().into_iter().map(|report| (report, now)));
            if let Some(asked) = play.asked.take() {
                let fingerprint = self.coverage.probe.fingerprint(&play.director, &play.world);
                return End::Question(Question { asked, time: now, fingerprint });
            }
            if Instant::now() > self.deadline {
                return End::OutOfTime;
            }

            let news = self.coverage.last_news();
            let share = if play.scene.is_running() { 1.0 } else { SHARE_AFTER_END };
            if now < news + Duration::from_secs_f64(self.patience * share) {
                continue;
            }
            // A wait that is longer than the patience still ends, and may lead to news.
            last_chance.take_if(|(after, _)| *after != news);
            let (_, until) =
                *last_chance.get_or_insert_with(|| (news, now + longest_timer(&play.director)));
            if now >= until {
                return self.standstill(play);
            }
        }
    }

    fn standstill(&self, play: &mut Play) -> End {
        let book = &self.production.book;
        let verdicts = judge(&mut play.director, &mut play.world, book, &self.coverage);
        let stuck_by = self.coverage.last_news() + TICK;
        let is_past_run = !play.scene.is_running()
            || !play.first_need.is_running()
            || stuck_by.as_secs_f64() > LIMIT;
        End::Standstill { verdicts, length: is_past_run.then_some(stuck_by) }
    }
}

fn longest_timer(director: &Director) -> Duration {
    timers(director).iter().filter_map(|wait| wait.left).max().unwrap_or_default()
}

/// Pauses all time at the end of each instant that has a question, after the first `known` ones.
async fn pause_at_questions(
    mut questions: Listener<usize>,
    known: usize,
    place: Rc<Cell<Option<Asked>>>,
) {
    for _ in 0..known {
        questions.next().await;
    }
    while let Some(options) = questions.next().await {
        let mut asked = Asked { options, withdrawn: 0 };
        // A timeout of zero comes after everything else in this instant.
        while let Some(Some(options)) = questions.next().timeout(0.0).await {
            asked = Asked { options, withdrawn: asked.withdrawn + 1 };
        }
        place.set(Some(asked));
        root_clock().pause();
    }
}
