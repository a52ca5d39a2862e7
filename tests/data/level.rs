//! The example level, played from recorded input.

use downstage::AutoPilot;
use downstage::data::Platform;

use crate::reading::*;

/// Frames at 60 fps, each count with the buttons held meanwhile.
struct Tape(Reading);

impl Tape {
    /// Returns whether `watch` held in any frame.
    fn play(&mut self, input: &str, watch: impl Fn(&mut Reading) -> bool) -> bool {
        let mut has_held = false;
        for entry in input.split(' ') {
            let (frames, keys) =
                entry.split_at(entry.find(char::is_alphabetic).unwrap_or(entry.len()));
            self.0.hold(keys);
            (0..frames.parse().unwrap()).for_each(|_| has_held |= watch(self.0.tick(1.0 / 60.0)));
        }
        has_held
    }

    fn go(&mut self, input: &str) -> &mut Reading {
        self.play(input, |_| true);
        &mut self.0
    }
}

fn deaths(level: &mut Reading) -> f64 {
    level.stage().var("deaths").number()
}

fn lift_moves(level: &mut Reading) -> bool {
    level.world.get::<&Platform>(level.entity("lift").unwrap()).unwrap().is_moving()
}

#[test]
fn every_feature_does_its_job() {
    let mut tape = Tape(Reading::of_world(include_str!("../../examples/platformer/level.xml")));
    assert!(!tape.0.is_open("porch"));
    assert!(
        tape.play("141R", |level| level.is_open("porch")) && !tape.0.is_open("porch"),
        "the porch opens, and shuts behind"
    );
    assert!(!tape.play("17L 20", |level| level.is_open("twin")), "one player is not enough");
    assert!(tape.go("79r 20").is_open("twin") && tape.0.is_open("shy"));
    assert!(
        !tape.go("88R 20").is_open("shy") && tape.0.at("red") == [336.0, 144.0],
        "the shy door is in the way"
    );

    assert!(!tape.go("45L 15 4RU 29R 4RU").is_open("gate") && !lift_moves(&mut tape.0));
    assert!(tape.go("183R").is_open("gate") && lift_moves(&mut tape.0));
    assert!(tape.go("138").at("red")[1] < 46.0, "the lift carries its rider up");
    assert!(
        tape.go("80R").entity("crumbly").is_some()
            && !lift_moves(&mut tape.0)
            && !tape.0.is_open("gate")
    );
    let log = tape.0.log();
    let time = |of: &str| {
        log.split(", ")
            .find(|entry| entry.starts_with(of))
            .unwrap()
            .rsplit_once('@')
            .unwrap()
            .1
            .parse::<f64>()
            .unwrap()
    };
    assert!((time("close gate") - time("timedscript") - 5.0).abs() < 1e-5);
    assert!(
        tape.go("90").entity("crumbly").is_none() && tape.0.at("red")[1] == 144.0,
        "it crumbles, and the player falls"
    );

    assert!(tape.go("99R").entity("boulder 1").is_none());
    assert!(
        tape.go("61 4RU 42R").at("boulder 1")[0] < tape.0.at("red")[0],
        "the boulder has rolled by"
    );
    assert!(tape.go("69R").entity("slime 1").is_some() && tape.0.entity("slime 2").is_none());
    assert!(
        tape.go("112 4RU 28R 14 4RU 42R").entity("slime 2").is_some() && deaths(&mut tape.0) == 0.0
    );
    assert!(
        deaths(tape.go("75R")) == 1.0 && tape.0.at("red")[0] < 1190.0,
        "the spikes send the player back"
    );
    assert!(tape.go("15 4RU 23R 6").entity("totem").is_none());
    assert!(
        tape.play("100R", |level| level.at("red")[1] == 144.0 && level.at("red")[0] > 1300.0)
            && deaths(&mut tape.0) == 1.0,
        "the totem spares its holder"
    );

    assert!(
        tape.play("70R", |level| level.at("red")[1] < 48.0),
        "the pad throws the player over the wall"
    );
    assert!(
        tape.go("142R").at("red")[0] > 1648.0 && deaths(&mut tape.0) == 1.0,
        "the fan carries the player over its pit"
    );
    let is_held =
        |level: &mut Reading| level.world.satisfies::<&AutoPilot>(level.entity("red").unwrap());
    assert!(
        is_held(tape.go("35 4RU 25R 60")) && tape.0.at("red")[0] > 1840.0,
        "the rope swings the player across"
    );
    assert!(
        tape.play("4RU 150R", |level| level.at("red")[1] == 64.0
            && level.view().figures().iter().any(|figure| figure.upside_down)),
        "the player walks on the ceiling"
    );
    assert!(tape.go("96R").view().lanterns().is_some(), "the room is dark");
    assert!(tape.go("4RU 114R").stage().var("won").is_true() && tape.0.view().lanterns().is_none());
    assert_eq!((deaths(&mut tape.0), tape.0.reports()), (1.0, vec![]));
}
