//! Sharing paths among the machine's cores.
//!
//! A book stays on its thread, so each helper loads the files for itself. Results come back in the
//! order of the paths, so the number of threads changes nothing that is printed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use super::path::{Leg, Path, Performer};
use super::way;
use crate::arguments::Scene;
use crate::production::{Production, blank_book};

const MAX_THREADS: usize = 8;
/// Fewer paths than this are not worth loading the files again for.
const WORTH_HELP: usize = 32;
/// As much as the main thread has, so that whatever plays there plays here.
const STACK_BYTES: usize = 8 << 20;

struct Batch {
    paths: Vec<Path>,
    /// The first path that no thread has taken.
    next: AtomicUsize,
}

/// The legs of paths, each with its path's index in the batch.
type Played = Vec<(usize, VecDeque<Leg>)>;

impl Batch {
    /// Plays paths until none is left.
    fn work(&self, performer: &Performer, after_each: impl Fn()) -> Played {
        let mut played = Vec::new();
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(path) = self.paths.get(index) else {
                return played;
            };
            played.push((index, performer.play(path)));
            after_each();
        }
    }
}

/// Its thread ends when this is dropped.
struct Helper {
    batches: Sender<Arc<Batch>>,
    /// With the lines that it has reached.
    results: Receiver<(Played, Vec<bool>)>,
}

pub struct Crew<'a> {
    /// That of the main thread, which gathers the lines that all have reached.
    pub performer: Performer,
    scene: &'a Scene,
    patience: f64,
    deadline: Instant,
    /// `None` until there has been enough to do.
    helpers: Option<Vec<Helper>>,
}

impl<'a> Crew<'a> {
    pub fn new(
        production: &Production,
        scene: &'a Scene,
        patience: f64,
        deadline: Instant,
    ) -> Self {
        let performer = Performer::new(production.clone(), patience, deadline);
        Self { performer, scene, patience, deadline, helpers: None }
    }

    /// Gives each path's legs. `on_progress` is called now and then.
    pub fn play(&mut self, paths: Vec<Path>, on_progress: impl Fn()) -> Vec<VecDeque<Leg>> {
        if self.helpers.is_none() && paths.len() >= WORTH_HELP {
            self.helpers = Some(self.hire());
        }
        let helpers = self.helpers.as_deref().unwrap_or_default();
        let batch = Arc::new(Batch { paths, next: AtomicUsize::new(0) });
        for helper in helpers {
            // A helper that has given up leaves the paths to the others.
            let _ = helper.batches.send(Arc::clone(&batch));
        }
        let mut played = batch.work(&self.performer, on_progress);
        for (more, reached) in helpers.iter().filter_map(|helper| helper.results.recv().ok()) {
            played.extend(more);
            self.performer.coverage.add_reached(&reached);
        }
        assert_eq!(played.len(), batch.paths.len(), "a thread has panicked");
        played.sort_by_key(|(index, _)| *index);
        played.into_iter().map(|(_, legs)| legs).collect()
    }

    fn hire(&self) -> Vec<Helper> {
        // A pipe cannot be read twice.
        if !self.scene.files.files.iter().all(|path| path.is_file()) {
            return Vec::new();
        }
        let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        (1..threads).filter_map(|_| self.start_helper()).collect()
    }

    fn start_helper(&self) -> Option<Helper> {
        let (batches, to_play) = channel::<Arc<Batch>>();
        let (done, results) = channel();
        let (scene, patience, deadline) = (self.scene.clone(), self.patience, self.deadline);
        let lines = self.performer.coverage.probe.lines().to_vec();
        let help = move || {
            let performer = Performer::new(load_again(&scene)?, patience, deadline);
            // A file may have been saved since the main thread read it.
            if performer.coverage.probe.lines() != lines {
                return None;
            }
            for batch in to_play {
                done.send((batch.work(&performer, || ()), performer.coverage.reached())).ok()?;
            }
            Some(())
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(help).ok()?;
        Some(Helper { batches, results })
    }
}

/// It prints no warnings, since the user has had them.
fn load_again(scene: &Scene) -> Option<Production> {
    let book = blank_book();
    book.load(scene.files.sources(&scene.language)).ok()?;
    Production::of(book, scene).ok()?.unattended(&way::parse(&[]).ok()?).ok()
}
