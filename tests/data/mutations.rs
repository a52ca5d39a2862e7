//! Damaged screenplays load or are refused, and never panic or hang.

use downstage::ReportKind;
use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;
use rand_core::Rng;
use rand_pcg::Pcg32;

const SEEDS: [&str; 3] = [
    include_str!("../../examples/screenplays/throne.scene"),
    include_str!("../../examples/screenplays/pen.scene"),
    "spawn a\ntop: repeat 2\nfirst\nmeanwhile loop\nwait 9\nend\ndo\nif not (a has b or c < 2)\ngoto top\nelse if c\nstop\nend\nwait 1\nend\nend\nend\nnarrate \"{c}\\n\"",
];
const PIECES: [&str; 22] = [
    "\n",
    "\nend\n",
    "\nelse\n",
    "\ntogether\n",
    "\nchoice\n",
    "\noption 1\n",
    "\nscript x\n",
    " meanwhile ",
    ":",
    "\"",
    "“",
    "\\",
    "{",
    "(",
    ",",
    "#",
    " 0 ",
    " -1e308 ",
    " 99999999999 ",
    "é",
    "\r",
    " self ",
];

fn mutate(dice: &mut Pcg32, text: &str) -> Vec<u8> {
    let (mut bytes, mut below) =
        (text.as_bytes().to_vec(), |limit: usize| dice.next_u32() as usize % limit);
    for _ in 0..=below(3) {
        let at = below(bytes.len());
        let end = (at + below(40)).min(bytes.len() - 1);
        match below(5) {
            0 => drop(bytes.drain(at..end)),
            1 => bytes[at] = below(256) as u8,
            2 => drop(bytes.splice(
                at..at,
                text.lines().nth(below(text.lines().count())).unwrap().bytes().chain([b'\n']),
            )),
            _ => drop(bytes.splice(at..at, PIECES[below(PIECES.len())].bytes())),
        }
    }
    bytes
}

#[test]
fn mutated_screenplays_never_panic() {
    let (verbs, mut loaded) = (Verbs::new(), 0);
    let count = std::env::var("DOWNSTAGE_SEEDS").map_or(1500, |count| count.parse().unwrap());
    for seed in 0..count {
        let (book, bytes) = (
            Playbook::new(verbs.clone()),
            mutate(&mut Pcg32::new(seed, 0), SEEDS[seed as usize % 3]),
        );
        match book.load([Source::new("a.scene", bytes)]) {
            Err(error) => assert!(error.to_string().contains("--> a.scene:"), "seed {seed}"),
            Ok(_) => {
                let mut director = Director::new();
                Stage::of(&mut director).set_auto_play(true);
                Stage::of(&mut director).queue_answers([seed as usize % 2]);
                director.spawn(book.script(book.scripts().first().map_or("main", |first| first)));
                director.tick(&mut World::new(), 20.0);
                assert!(
                    director.reports().iter().all(|report| report.kind != ReportKind::Panic),
                    "seed {seed}"
                );
                loaded += 1;
            }
        }
    }
    assert!((count / 20..count / 2).contains(&loaded), "{loaded} loaded");
}
