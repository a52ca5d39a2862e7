//! Random whole games, in which every feature meets every other.
//!
//! A seed gives a few scripts ([`plan`]), which [`perform`] carries out while the [`host`] pauses,
//! cancels, skips, changes the world and presses buttons. The scripts note what they hold and need
//! in a [`ledger`], and [`checks`] compares that with the director and the stage after every frame.
//! `saving` plays the same games again, with saves and loads.
//!
//! `SEEDS=0..100000 cargo test --release --test simulation` runs other seeds.
//! To add a feature, give it a [`plan::Step`] or an action of the host.

mod checks;
mod host;
mod ledger;
mod level;
mod perform;
mod plan;
#[cfg(feature = "save")]
mod saving;
#[cfg(feature = "save")]
#[path = "../stage/snapshot.rs"]
mod snapshot;

use std::ops::Range;

fn seeds(usual: u64) -> Range<u64> {
    let Ok(range) = std::env::var("SEEDS") else {
        return 0..usual;
    };
    let (first, end) = range.split_once("..").expect("SEEDS is a range such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn random_games_never_lock_up_leak_or_hide_a_fault() {
    let mut failures = Vec::new();
    let mut totals = ledger::Totals::default();
    for seed in seeds(300) {
        if let Err(failure) = host::play(seed, &mut host::Plain, &mut totals) {
            failures.push(format!("seed {seed}: {failure}"));
        }
    }
    println!("{totals:?}");
    assert!(failures.is_empty(), "{} seeds failed:\n{}", failures.len(), failures.join("\n"));

    // A change to the generator must not leave the checks with nothing to see.
    let games = seeds(300).count();
    let least = totals.answers.min(totals.faults).min(totals.worlds).min(totals.skips);
    assert!(least >= games / 10, "{totals:?}");
}
