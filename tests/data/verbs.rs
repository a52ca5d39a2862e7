//! The registry, and the stage's verbs.

use std::time::Duration;

use downstage::data::{Playbook, Thing, Verbs, Word};
use downstage::stage::prelude::*;

use crate::reading::*;

#[test]
fn a_game_adds_instant_and_async_verbs_with_optional_and_repeated_arguments() {
    let mut verbs = Verbs::empty();
    verbs.add("Brew", |what: Word, time: Option<Duration>| async move {
        wait(time.unwrap_or_default()).await;
        set_var(&what, now().as_secs_f64());
    });
    verbs.add("sum", |points: Vec<[f32; 2]>| {
        set_var("sum", points.as_flattened().iter().sum::<f32>())
    });
    verbs.add("read", |text: String| text.parse::<u8>());
    let mut reading = Reading::with(Playbook::new(verbs));
    reading.start("brew tea 90 | BREW ale | sum 1 2, 3 tea | read \"x\"");
    assert_eq!(
        reading.tick(2.0).reports(),
        ["`main` (a.scene:4) failed: invalid digit found in string"]
    );
    assert_eq!(
        ["tea", "ale", "sum"].map(|name| reading.stage().var(name).number()),
        [1.5, 1.5, 7.5]
    );
    assert_eq!(
        reading.book.load([source("b.scene", "wait 1")]).unwrap_err().diagnostics[0].message,
        "there is no verb `wait`"
    );
}

#[test]
fn a_game_overrides_a_verb_and_a_panic_in_it_names_the_line() {
    let mut verbs = verbs();
    verbs.add("talk", |_: Entity, text: String| assert!(text.is_empty(), "too long"));
    let mut reading = Reading::with(Playbook::new(verbs));
    reading.book.declare(Thing::Actor, "hero");
    reading.world.spawn((Name::new("hero"),));
    reading.start("talk hero \"\" | talk hero \"hi\"");
    assert_eq!(reading.tick(0.0).reports(), ["`main` (a.scene:2) panicked: too long"]);
}

#[test]
fn the_manual_lists_every_verb_as_the_registry_has_it() {
    let table: String =
        Verbs::new().iter().map(|(usage, help)| format!("| `{usage}` | {help} |\n")).collect();
    assert!(Verbs::new().iter().all(|(_, help)| !help.is_empty()));
    assert!(
        include_str!("../../docs/verbs.md")
            .replace('\r', "")
            .ends_with(&format!("|---|---|\n{table}")),
        "docs/verbs.md should end with:\n{table}"
    );
}

#[test]
fn every_screenplay_in_the_manual_loads_with_no_error() {
    let pages = [
        include_str!("../../docs/screenplays.md"),
        include_str!("../../docs/top-down.md"),
        include_str!("../../docs/translation.md"),
        include_str!("../../docs/saving-in-the-player.md"),
    ];
    let blocks = pages.iter().flat_map(|page| page.split("```scene").skip(1));
    let loaded: Vec<_> = blocks
        .map(|block| {
            Playbook::new(Verbs::new())
                .load([source("a.scene", block.split("```").next().unwrap())])
        })
        .collect();
    assert_eq!(loaded, vec![Ok(vec![]); 11]);
}

#[test]
fn the_level_in_the_manual_loads_with_no_error() {
    let xml = include_str!("../../docs/worlds.md")
        .split("```")
        .find_map(|block| block.strip_prefix("xml"))
        .unwrap();
    assert_eq!(Reading::of_world(xml).tick(2.0).at("player"), [16.0, 144.0]);
}

#[test]
fn the_stages_verbs_take_their_stated_times_and_leave_their_marks() {
    let cases = [
        ("walkto a b", 0.75),
        ("chase a b", 1.0),
        ("walkpath a 1 0, 1 1", 0.5),
        ("slide a 9 9 2s bounce", 2.0),
        ("jumpto a 1 1", 0.4),
        ("tint a $102030 6", 0.1),
        ("emote a ?", 1.0),
        ("shake a", 0.5),
        ("panto b | panback 2s", 3.0),
        ("panto 3 3 30", 0.5),
        ("caption \"Hi\"", 2.0),
        ("fadeout | fadein 1s", 1.5),
        ("flash 6 red", 0.1),
        ("animate a nod", 0.3),
        ("narrate \"Hi\"", 1.1),
        ("solid b | walkto a 5 0", 1.75),
        ("first | follow a b | sparkle a | wait 2s | end", 2.0),
    ];
    for (lines, secs) in cases {
        let mut reading = Reading::new(&format!(
            "art a \"a.png\" | animation a nod 0.1s 0 1 2 | moveto a 0 0 | moveto b 4 0 | {lines} | mark 0"
        ));
        assert!(
            reading.tick(9.0).log().ends_with(&format!(", 0@{secs}"))
                && reading.reports().is_empty(),
            "{lines}"
        );
    }
    let mut reading = Reading::new(
        "art pond \"p.png\" | music tune \"t.ogg\" | map one | row \"..\" | end | map two | row \"#\" | end
        spawn a 1 0 | spawn b a | hide a | image b pond | settext b \"{n}\" | background pond | changemap two | settile 0 0 3 | music tune
        give b key 3 | take b key | count n b key | random r 4 4 | setflag b f | getflag f b f | letterbox | lock | takeover b | wait 5s",
    );
    let figures = reading.tick(1.0).view().figures();
    assert_eq!(
        (figures.len(), &*figures[0].sheet, figures[0].position, reading.view().letterbox()),
        (1, "pond", [16.0, 0.0], 1.0)
    );
    let stage = reading.stage();
    assert_eq!(["n", "r", "f"].map(|name| stage.var(name).to_string()), ["2", "4", "true"]);
    assert_eq!(
        (
            stage.background(),
            stage.map().unwrap().get(0, 0),
            stage.music().count(),
            stage.is_input_locked()
        ),
        (Some("pond"), Some(Tile::open(3)), 1, true)
    );
}
