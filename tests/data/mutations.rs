//! Damaged files load or are refused, and never panic or hang.

use downstage::ReportKind;
use downstage::data::{Playbook, Source};
use downstage::stage::prelude::*;
use rand_core::Rng;
use rand_pcg::Pcg32;

const SEEDS: [&str; 3] = [
    include_str!("../../examples/screenplays/throne.scene"),
    include_str!("../../examples/screenplays/pen.scene"),
    "spawn a\ntop: repeat 2\nfirst\nmeanwhile loop\nwait 9\nend\ndo\nif not (a has b or c < 2)\ngoto top\nelse if c\nstop\nend\nwait 1\nend\nend\nend\nnarrate \"{c}\\n\"",
];
const PIECES: [&str; 30] = [
    "<",
    "</",
    ">",
    "&",
    "&#0;",
    "'",
    ")",
    "9999",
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

/// Loads mutations of each text in turn, and plays those that load. Returns the share that did.
fn mutate_and_play(path: &str, texts: &[&str], usual_count: u64) -> f64 {
    let (verbs, mut loaded) = (crate::reading::verbs(), 0);
    let count =
        std::env::var("DOWNSTAGE_SEEDS").map_or(usual_count, |count| count.parse().unwrap());
    for seed in 0..count {
        let (book, bytes) = (
            Playbook::new(verbs.clone()),
            mutate(&mut Pcg32::new(seed, 0), texts[seed as usize % texts.len()]),
        );
        if let Err(error) = book.load([Source::new(path, bytes)]) {
            assert!(
                error.to_string().contains(&format!("--> {path}:"))
                    || error.to_string().contains("cannot read"),
                "seed {seed}"
            );
            continue;
        }
        let (mut director, mut world) = (Director::new(), World::new());
        Stage::of(&mut director).set_auto_play(true);
        Stage::of(&mut director).queue_answers([seed as usize % 2]);
        Stage::of(&mut director).press(Button::Right);
        director.spawn(book.script(book.scripts().first().map_or("main", |first| first)));
        (0..4).for_each(|_| director.tick(&mut world, if book.has_world() { 0.5 } else { 5.0 }));
        assert!(
            director.reports().iter().all(|report| report.kind != ReportKind::Panic),
            "seed {seed}"
        );
        loaded += 1;
    }
    f64::from(loaded) / count as f64
}

#[test]
fn mutated_screenplays_never_panic() {
    assert!((0.02..0.5).contains(&mutate_and_play("a.scene", &SEEDS, 1500)));
}

#[test]
fn mutated_worlds_and_code_never_panic() {
    let code = r#"<Player><Position x="0" y="0"/></Player><TriggerArea Id="t"><Area x="0" y="0" w="9" h="9"/><code><![CDATA[
        TimedScript("TimedScript('Talk(\\\"player\\\", “{a}”)', .5f); GetWorldElement('t').Hide().Show()", 1) // later
        Set(a, -$10); Face(self, 'west')
          GetWorldElement("player")
          .Jump(8, 200ms)]]></code><If>not (a &gt;= 1 or self has b)</If></TriggerArea>"#;
    assert!((0.02..0.5).contains(&mutate_and_play(
        "w.xml",
        &[include_str!("../../examples/platformer/level.xml"), code, code],
        1500
    )));
}

#[test]
fn mutated_tiled_maps_never_panic() {
    use crate::tiled::{OBJECTS, layer, map};
    assert!((0.02..0.6).contains(&mutate_and_play(
        "m.tmx",
        &[&map(16, &(layer("1,2,1,1,1,1,1,2147483649") + OBJECTS))],
        800
    )));
}
