//! The size of a save of the village after one game hour and after forty, and the time that it takes.
//!
//! The opening plays by itself. After that the player stands still, and everyone else keeps to
//! their routines.

use std::time::Instant;

use downstage::data::{Playbook, Source, Verbs};
use downstage::save::{self, Saves};
use downstage::stage::prelude::*;

const VILLAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/village/adventure.scene");
const HOURS: u32 = 40;

fn main() {
    // `cargo test --benches` runs this too, with no optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let book = Playbook::new(Verbs::new());
    book.load([Source::file(VILLAGE)]).unwrap();
    let set_up = || {
        let mut director = Director::new();
        director.allow_saving(Saves::new("village", 1).playbook(&book));
        Stage::of(&mut director).set_auto_play(true);
        director
    };
    let (mut director, mut world) = (set_up(), World::new());
    director.spawn(book.script(&book.scripts()[0]));

    let mut sizes = Vec::new();
    for hour in 1..=HOURS {
        for _ in 0..3600 {
            director.tick(&mut world, 1.0);
            Stage::of(&mut director).take_cues();
        }
        assert_eq!(director.reports(), []);
        let started = Instant::now();
        let bytes = director.save(&mut world).unwrap();
        let to_save = started.elapsed();
        let loaded = save::load(&bytes, set_up).unwrap();
        let to_load = started.elapsed() - to_save;
        assert_eq!(loaded.restarted, []);
        sizes.push(bytes.len());
        if hour == 1 || hour == HOURS {
            let (size, scripts) = (bytes.len(), director.len());
            println!(
                "hour {hour}: {size} bytes, {scripts} scripts, saved in {to_save:.1?}, loaded in {to_load:.1?}"
            );
        }
    }
    let largest = sizes.iter().max().unwrap();
    println!("the largest is {:.2} times the first", *largest as f64 / sizes[0] as f64);
}
