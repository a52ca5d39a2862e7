//! Damaged files load or are refused, and never panic or hang.

use downstage::ReportKind;
use downstage::data::{Playbook, Source};
use downstage::stage::prelude::*;
use rand_core::Rng;
use rand_pcg::Pcg32;

const SEEDS: [&str; 4] = [
    include_str!("../../examples/screenplays/throne.scene"),
    include_str!("../../examples/screenplays/pen.scene"),
    "spawn a\ntop: repeat 2\nfirst\nmeanwhile loop\nwait 9\nend\ndo\nif not (a has b or c < 2)\ngoto top\nelse if c\nstop\nend\nwait 1\nend\nend\nend\nnarrate \"{c}\\n\"",
    "script m\nspawn a\nset d 0.5s\ncall s a 2 \"gem\"\nwait until n > 3 or a is up\nscript s who k item\nwhile k < 9\nset k = k * 2 + min(1, -x(who)) % 3\ngive who item (k / 2)\nonce\ncontinue\nend\nchoice who \"{k:2} {count(who, item)}\"\noption \"a\" once if who has (k) item\nbreak\noption (\"b\" + d)\nwait (d * 2)\nend\nend\nassert k > 0",
];
const PIECES: [&str; 35] = [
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
    " / ",
    " = ",
    " max(",
    " 2s ",
    "\nbreak\n",
];

/// Makes one small change at a random place. Half of the changes are to whole lines or to digits,
/// since a dense text hardly ever loads after any other kind.
fn mutate(dice: &mut Pcg32, bytes: &mut Vec<u8>, lines: &[&str]) {
    let mut below = |limit: usize| dice.next_u32() as usize % limit;
    let at = below(bytes.len());
    let line_start = bytes[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let next_digit = (at..bytes.len()).find(|&index| bytes[index].is_ascii_digit()).unwrap_or(at);
    let (removed, inserted) = match below(8) {
        0 => (at..(at + below(40)).min(bytes.len() - 1), Vec::new()),
        1 => (at..at + 1, vec![below(256) as u8]),
        2 | 3 => (at..at, PIECES[below(PIECES.len())].into()),
        4..=6 => (line_start..line_start, format!("{}\n", lines[below(lines.len())]).into_bytes()),
        _ => (next_digit..next_digit + 1, below(100).to_string().into_bytes()),
    };
    bytes.splice(removed, inserted);
}

/// Plays a few frames, in which nothing may panic.
fn play(book: &Playbook, seed: u64) {
    let (mut director, mut world) = (Director::new(), World::new());
    Stage::of(&mut director).set_auto_play(true);
    Stage::of(&mut director).queue_answers([seed as usize % 2]);
    Stage::of(&mut director).press(Button::Right);
    director.spawn(book.script(book.scripts().first().map_or("main", |first| first)));
    for _ in 0..4 {
        director.tick(&mut world, if book.has_world() { 0.5 } else { 5.0 });
    }
    let reports = director.reports();
    assert!(reports.iter().all(|report| report.kind != ReportKind::Panic), "seed {seed}");
}

/// Mutates a text until `usual_count` mutants have loaded and been played, so that the interpreter
/// is tried as well as the reader. The others must be refused with a place.
fn mutate_and_play(path: &str, text: &str, usual_count: u64) {
    let count =
        std::env::var("DOWNSTAGE_SEEDS").map_or(usual_count, |count| count.parse().unwrap());
    let verbs = crate::reading::verbs();
    Playbook::new(verbs.clone()).load([Source::new(path, text)]).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let (mut played, mut refused) = (0, 0);
    while played < count {
        let seed = played + refused;
        let mut dice = Pcg32::new(seed, 0);
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..=seed % 3 / 2 {
            mutate(&mut dice, &mut bytes, &lines);
        }
        let book = Playbook::new(verbs.clone());
        if let Err(error) = book.load([Source::new(path, bytes)]) {
            let error = error.to_string();
            let has_place = error.contains(&format!("--> {path}:"));
            assert!(has_place || error.contains("cannot read"), "seed {seed}: {error}");
            refused += 1;
            assert!(refused < 10 * count, "only {played} of {seed} mutants load");
        } else {
            play(&book, seed);
            played += 1;
        }
    }
    assert!(refused > played / 4, "only {refused} mutants were refused");
}

#[test]
fn mutated_screenplays_never_panic() {
    for text in SEEDS {
        mutate_and_play("a.scene", text, 150);
    }
}

#[test]
fn mutated_markup_never_panics() {
    let text = "markup on\nlanguage ru\nset n 2\nspawn a\n\
        talk a \"[b]é [color red]{n}[/color][/b][pause 1s] [plural n|one:[i]a[/i]|other:{n}]\" id one\n\
        choice a \"[speed 2]x[/speed] [[\" id two\noption \"[plural n + 1|other:é]\" id three once\nend\n\
        bark a \"[i]{n}[/i]\" id four 2s\nhud h top \"[b]{n}[/b]\"";
    mutate_and_play("a.scene", text, 150);
}

#[cfg(feature = "ink")]
#[test]
fn mutated_stories_never_panic() {
    let text = "VAR n = 1\nLIST l = (a), b\n>>> spawn Ada\nAda: {n} é {l} # tag\n-> k(2) ->\n-> END\n\
        === k(x) ===\n~ n = f(x) + 1\n* (one) {n > 1} A [b] c\n  >>> walkto Ada {n} 1\n+ [d] <>\n\
        - {n > 2:\n  {&e|f}\n- else: g\n}\n->->\n=== function f(y) ===\n~ return y * 2";
    mutate_and_play("a.ink", text, 150);
}

#[test]
fn mutated_worlds_and_code_never_panic() {
    let code = r#"<Player><Position x="0" y="0"/></Player><TriggerArea Id="t"><Area x="0" y="0" w="9" h="9"/><code><![CDATA[
        TimedScript("TimedScript('Talk(\\\"player\\\", “{a}”)', .5f); GetWorldElement('t').Hide().Show()", 1) // later
        Set(a, -$10); Face(self, 'west')
          GetWorldElement("player")
          .Jump(8, 200ms)]]></code><If>not (a &gt;= 1 or self has b)</If></TriggerArea>"#;
    mutate_and_play("w.xml", code, 150);
    mutate_and_play("w.xml", include_str!("../../examples/platformer/level.xml"), 75);
}

#[test]
fn mutated_tiled_maps_never_panic() {
    use crate::tiled::{OBJECTS, layer, map};
    mutate_and_play("m.tmx", &map(16, &(layer("1,2,1,1,1,1,1,2147483649") + OBJECTS)), 200);
}
