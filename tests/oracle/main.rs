//! The director against a reference executor, on random script trees.
//!
//! A test that compares the director with itself cannot see a rule that is broken at every frame
//! rate. [`reference`] is `docs/rules.md` in the plainest code, with no wakers and no timer queue.
//! [`tree`] plays the same scripts on it and on the [`real`] one, and their events must agree.

mod executor;
mod real;
mod reference;
mod tree;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use executor::{Event, Toolkit};
use tree::Size;

/// Plays a seed's game, and gives its events and where the actors end up.
fn play<E: Toolkit>(seed: u64, size: Size) -> Vec<Event> {
    let mut random = Pcg32::seed_from_u64(seed);
    let executor = E::new(size.actors);
    for _ in 0..size.scripts {
        let script = tree::play(executor.clone(), tree::grow(&mut random, size, size.depth));
        executor.host_spawn(script);
    }
    for _ in 0..size.frames {
        let script = random.next_u32() as usize % executor.script_count();
        match random.next_u32() % 40 {
            0 => executor.cancel(script),
            1 => executor.set_paused(script, true),
            2..6 => executor.set_paused(script, false),
            _ => {}
        }
        executor.tick([0, 25, 25, 50, 100, 400][random.next_u32() as usize % 6]);
    }
    executor.finish()
}

/// Returns how many events there were.
fn compare(seed: u64, size: Size) -> usize {
    let expected = play::<reference::Reference>(seed, size);
    let found = play::<real::Real>(seed, size);
    let same = expected.iter().zip(&found).take_while(|(a, b)| a.agrees_with(b)).count();
    let around = |events: &[Event]| {
        let near = events.iter().take(same + 3).skip(same.saturating_sub(8));
        near.map(|event| format!("{event:?}\n")).collect::<String>()
    };
    assert!(
        same == expected.len() && same == found.len(),
        "seed {seed}, event {same}. The rules give\n{}and the director gives\n{}",
        around(&expected),
        around(&found)
    );
    same
}

#[test]
fn small_games_follow_the_rules() {
    let size = Size { scripts: 4, actors: 3, depth: 4, frames: 40, has_long_groups: true };
    let events: usize = (0..1000).map(|seed| compare(seed, size)).sum();
    assert!(events > 50_000, "the trees did too little: {events} events");
}

/// So many scripts and actors reach the timer wheel and the second table of each kind of tween.
#[test]
fn crowds_follow_the_rules() {
    // A long group that pauses its own script hears of later wakes only as it resumes. In a crowd
    // that changes its place among the scripts woken in one instant, which the rules leave open.
    let size = Size { scripts: 1500, actors: 2500, depth: 2, frames: 40, has_long_groups: false };
    let events: usize = (0..2).map(|seed| compare(seed, size)).sum();
    assert!(events > 10_000, "the trees did too little: {events} events");
}
