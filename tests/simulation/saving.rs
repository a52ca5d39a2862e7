//! The same games with saves and loads, which must change nothing.

use downstage::save::{self, Loaded, Saves, saved};
use downstage::stage::prelude::*;

use crate::checks::Checked;
use crate::host::{self, Run};
use crate::ledger::{self, Ledger, Totals, Volume};
use crate::level::{Model, Transform};
use crate::perform::{self, Root};
use crate::plan::Random;
use crate::snapshot::snapshot;

fn set_up(seed: u64) -> Director {
    let saves = Saves::new("simulation", 1)
        .stage()
        .component::<Transform>("transform")
        .component::<Model>("model")
        .resource::<Volume>("volume")
        .resource::<Ledger>("ledger")
        .script("root", perform::run)
        // As a branch, all that it notes in the ledger is in the name of a script that a load ends.
        .restarting_script("restarting root", |root| branch(perform::run(root)));
    let mut director = host::set_up(seed);
    director.allow_saving(saves);
    director
}

/// The ledger has handles, which keep their meaning only if they travel inside the save.
fn save(director: &mut Director, world: &mut World) -> Result<Vec<u8>, String> {
    director.insert_resource(ledger::with(std::mem::take::<Ledger>));
    let saved = director.save(world);
    put_ledger_back(director);
    saved.map_err(|error| error.to_string())
}

fn load(seed: u64, bytes: &[u8], director: &mut Director, world: &mut World) -> Checked {
    let loaded = save::load(bytes, || set_up(seed)).map_err(|error| error.to_string())?;
    if let Some(report) = loaded.restarted.first() {
        return Err(format!("a load started something again: {report}"));
    }
    // The old game's scripts are dropped here, and change only the old ledger.
    Loaded { director: *director, world: *world, .. } = loaded;
    put_ledger_back(director);
    Ok(())
}

fn put_ledger_back(director: &mut Director) {
    let travelled = director.remove_resource::<Ledger>().unwrap();
    ledger::with(|ledger| *ledger = travelled);
}

/// A save calls lenses, and so does drawing. Neither is a place for an injected fault.
fn is_a_lens_broken(world: &World) -> bool {
    world.query::<&Transform>().iter().any(|transform| transform.is_broken)
}

/// What a player could see or hear.
fn observe(director: &Director, world: &World, output: &str) -> String {
    if is_a_lens_broken(world) {
        return output.to_owned();
    }
    let view = snapshot(director, world);
    let mut actors = world.query::<(Entity, &Transform, Option<&Model>)>();
    let actors: Vec<_> = actors.iter().collect();
    let progress = ledger::with(|ledger| (ledger.last_key, ledger.answers, ledger.faults));
    // A save leaves out the script that a skip has just cancelled.
    let scripts = director.inspect().iter().filter(|script| script.name != "skip").count();
    format!("{output}\n{view}\n{actors:?}\n{progress:?}\n{scripts} scripts")
}

/// A run in a director that does not allow saving.
#[derive(Default)]
struct Watched(Vec<String>);

impl Run for Watched {
    fn between_ticks(
        &mut self,
        director: &mut Director,
        world: &mut World,
        output: String,
    ) -> Checked {
        self.0.push(observe(director, world, &output));
        Ok(())
    }
}

/// A run that saves at random, and must look like the watched one.
struct Saving<'a> {
    seed: u64,
    random: Random,
    expected: std::slice::Iter<'a, String>,
    saves: Vec<Vec<u8>>,
    /// The saves of a run that never loaded. With them, this run loads each save that it makes.
    earlier_saves: Option<Vec<Vec<u8>>>,
}

impl<'a> Saving<'a> {
    fn new(seed: u64, watched: &'a Watched, earlier_saves: Option<Vec<Vec<u8>>>) -> Self {
        let (random, expected) = (Random::new(!seed), watched.0.iter());
        Self { seed, random, expected, saves: Vec::new(), earlier_saves }
    }

    fn save_and_load(&mut self, director: &mut Director, world: &mut World) -> Checked {
        let bytes = save(director, world)?;
        if let Some(earlier) = &self.earlier_saves {
            save::difference(&earlier[self.saves.len()], &bytes).map_or(Ok(()), Err)?;
            load(self.seed, &bytes, director, world)?;
        }
        self.saves.push(bytes);
        Ok(())
    }
}

impl Run for Saving<'_> {
    fn set_up(&mut self, seed: u64) -> Director {
        set_up(seed)
    }

    fn spawn(&mut self, director: &mut Director, root: Root) -> Script {
        director.spawn(saved("root", root))
    }

    fn between_ticks(
        &mut self,
        director: &mut Director,
        world: &mut World,
        output: String,
    ) -> Checked {
        // Some games load all the time, and some after a long history.
        let rarity = [3, 10, 40][self.seed as usize % 3];
        let left = self.expected.len();
        if !is_a_lens_broken(world) && self.random.below(rarity) == 0 {
            self.save_and_load(director, world)
                .map_err(|why| format!("{left} from the end: {why}"))?;
        }
        let expected = self.expected.next().ok_or("the game went on for longer")?;
        let found = observe(director, world, &output);
        match found.lines().zip(expected.lines()).find(|(found, expected)| found != expected) {
            Some((found, expected)) => {
                Err(format!("{left} from the end:\n  {found}\nshould be\n  {expected}"))
            }
            None => Ok(()),
        }
    }
}

/// A run in which some scripts start again at each load. What they held must be let go.
struct Restarting {
    seed: u64,
    random: Random,
    loads: usize,
}

impl Run for Restarting {
    fn set_up(&mut self, seed: u64) -> Director {
        set_up(seed)
    }

    fn spawn(&mut self, director: &mut Director, root: Root) -> Script {
        let restarts = !matches!(root, Root::Exit) && self.random.below(2) == 0;
        director.spawn(saved(if restarts { "restarting root" } else { "root" }, root))
    }

    fn between_ticks(&mut self, director: &mut Director, world: &mut World, _: String) -> Checked {
        if !is_a_lens_broken(world) && self.random.below(30) == 0 {
            load(self.seed, &save(director, world)?, director, world)?;
            ledger::with(|ledger| ledger.entries.retain(|_, entry| entry.script.is_running()));
            self.loads += 1;
        }
        Ok(())
    }
}

/// `play` returns its number of loads.
fn for_each_seed(play: impl Fn(u64, &mut Totals) -> Result<usize, String>) {
    let seeds = crate::seeds(60);
    let (mut failures, mut totals, mut loads) = (Vec::new(), Totals::default(), 0);
    for seed in seeds.clone() {
        match play(seed, &mut totals) {
            Ok(count) => loads += count,
            Err(failure) => failures.push(format!("seed {seed}: {failure}")),
        }
    }
    println!("{loads} loads, {totals:?}");
    assert!(failures.is_empty(), "{} seeds failed:\n{}", failures.len(), failures.join("\n"));
    assert!(loads >= seeds.count(), "only {loads} loads");
}

#[test]
fn random_games_play_the_same_through_saves_and_loads() {
    for_each_seed(|seed, totals| {
        let mut watched = Watched::default();
        host::play(seed, &mut watched, &mut Totals::default())?;
        let mut saving = Saving::new(seed, &watched, None);
        host::play(seed, &mut saving, &mut Totals::default())
            .map_err(|why| format!("saving, {why}"))?;
        let mut loading = Saving::new(seed, &watched, Some(saving.saves));
        host::play(seed, &mut loading, totals).map_err(|why| format!("loading, {why}"))?;
        Ok(loading.saves.len())
    });
}

#[test]
fn random_games_neither_lock_up_nor_leak_when_a_load_restarts_scripts() {
    for_each_seed(|seed, totals| {
        let mut run = Restarting { seed, random: Random::new(!seed), loads: 0 };
        host::play(seed, &mut run, totals)?;
        Ok(run.loads)
    });
}
