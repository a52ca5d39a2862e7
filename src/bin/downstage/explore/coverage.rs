//! Which lines have been reached: on any path, and on the one that is being played.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use downstage::data::{Playbook, Probe, ScriptLine};
use downstage::root_clock;

#[derive(Default)]
struct Log {
    /// For each line, whether any path has reached it.
    is_reached: Vec<bool>,
    /// For each line, when this path last came to it.
    entered: Vec<Option<Duration>>,
    /// When this path's last question was asked.
    last_question: Duration,
    /// When a script last came to a line for the first time since then.
    last_news: Duration,
}

impl Log {
    fn enter(&mut self, line: usize, now: Duration) {
        self.is_reached[line] = true;
        if self.entered[line].replace(now).is_none_or(|before| before <= self.last_question) {
            self.last_news = self.last_news.max(now);
        }
    }
}

pub struct Coverage {
    pub probe: Probe,
    log: Rc<RefCell<Log>>,
}

/// A line, and whether any path reached it.
pub struct Covered {
    pub line: ScriptLine,
    pub is_reached: bool,
}

impl Coverage {
    pub fn new(book: &Playbook) -> Self {
        let log = Rc::new(RefCell::new(Log::default()));
        let shared = Rc::clone(&log);
        let probe =
            Probe::new(book, move |line| shared.borrow_mut().enter(line, root_clock().now()));
        log.borrow_mut().is_reached = vec![false; probe.lines().len()];
        log.borrow_mut().entered = vec![None; probe.lines().len()];
        Self { probe, log }
    }

    pub fn begin_path(&self) {
        self.log.borrow_mut().entered.fill(None);
    }

    /// Notes when the path's latest question is asked. Every line is news again after it.
    pub fn set_last_question(&self, time: Duration) {
        let mut log = self.log.borrow_mut();
        log.last_question = time;
        log.last_news = time;
    }

    /// When this path last did something that it had not done since its last question.
    pub fn last_news(&self) -> Duration {
        self.log.borrow().last_news
    }

    /// Whether a script has come to this line in the later half of the time since the
    /// [last news](Self::last_news). A loop that turned a few times and then stuck has not.
    pub fn is_repeating(&self, line: usize, now: Duration) -> bool {
        let log = self.log.borrow();
        log.entered[line].is_some_and(|time| time > (log.last_news + now) / 2)
    }

    /// Whether some handler has not started on this path.
    pub fn has_idle_handler(&self) -> bool {
        let log = self.log.borrow();
        let mut lines = self.probe.lines().iter().zip(&log.entered);
        lines.any(|(line, entered)| line.is_handler && entered.is_none())
    }

    /// For each line, whether it has been reached.
    pub fn reached(&self) -> Vec<bool> {
        self.log.borrow().is_reached.clone()
    }

    /// Adds what another thread has [reached](Self::reached).
    pub fn add_reached(&self, reached: &[bool]) {
        for (own, other) in self.log.borrow_mut().is_reached.iter_mut().zip(reached) {
            *own |= other;
        }
    }

    pub fn lines(&self) -> Vec<Covered> {
        let log = self.log.borrow();
        let lines = self.probe.lines().iter().cloned().zip(log.is_reached.iter().copied());
        lines.map(|(line, is_reached)| Covered { line, is_reached }).collect()
    }
}
