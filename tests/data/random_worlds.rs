//! Random worlds play alike at every frame rate, and when skipped.
//!
//! `SEEDS=0..5000 cargo test --test data random_worlds` plays more of them.

use std::fmt::Write;
use std::ops::Range;

use downstage::stage::OnMap;
use downstage::stage::prelude::*;
use downstage::toolkit::wait_until_time;
use rand_core::Rng;
use rand_pcg::Pcg32;

use crate::reading::*;

const SECONDS: u32 = 5;
const ACTORS: [&str; 4] = ["player", "Ada", "Ben", "Cy"];
const MAPS: [&str; 2] = ["yard", "cellar"];

struct Author(Pcg32);

impl Author {
    fn below(&mut self, count: u32) -> u32 {
        self.0.next_u32() % count
    }

    fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len() as u32) as usize]
    }

    fn tile(&mut self) -> String {
        format!("{} {}", 1 + self.below(8), 1 + self.below(5))
    }

    fn point(&mut self) -> String {
        format!("x='{}' y='{}'", 16 + self.below(120), 16 + self.below(72))
    }

    fn area(&mut self) -> String {
        format!("{} w='{}' h='{}'", self.point(), 1 + self.below(40), 1 + self.below(40))
    }

    fn code(&mut self) -> String {
        let [x, y] = [16 + self.below(120), 16 + self.below(72)];
        let call = match self.below(12) {
            0 => "Open(gate)".to_owned(),
            1 => "Close(gate)".to_owned(),
            2 => format!("SetPosition(self, {x}, {y})"),
            3 => "Release(nest)".to_owned(),
            4 => format!("SetIsMoving(lift, {})", self.pick(&[true, false])),
            5 => "StartEvent(bell)".to_owned(),
            6 => "TimedScript(\"Add(late, 1)\", 0.33)".to_owned(),
            7 => format!("Slide({}, {x}, {y}, 0.41, inout)", self.pick(&ACTORS)),
            8 => "Wait(0.27); Add(slow, 1)".to_owned(),
            9 => "Random(roll, 1, 99)".to_owned(),
            _ => "Give(self, coin)".to_owned(),
        };
        format!("Add(fired, 1); {call}")
    }

    fn trigger(&mut self) -> String {
        let options = ["", "", "Once='true'", "By='anyone'", "By='Ada'", "If='fired != 3'"];
        format!(
            "<TriggerArea {}><Area {}/><OnEnter>{}</OnEnter><OnExit>{}</OnExit>\
             <OnInteract>{}</OnInteract></TriggerArea>",
            self.pick(&options),
            self.area(),
            self.code(),
            self.code(),
            self.code()
        )
    }

    /// It has every type of element.
    fn world(&mut self) -> String {
        let mut elements = vec![
            format!("<Constants Gravity='{}'/>", self.pick(&[0, 0, 500])),
            format!("<Player><Position {}/></Player>", self.point()),
            format!(
                "<Platform Id='lift' IsMoving='true' ReverseOnPathEnd='true'><Position {}/>\
                 <Size x='24' y='6'/><Path><point {}/><point {}/></Path></Platform>",
                self.point(),
                self.point(),
                self.point()
            ),
            format!("<Door Id='gate'><ClosedCollisionArea {}/></Door>", self.area()),
            format!(
                "<TriggeredDoor Id='porch'><ClosedCollisionArea {}/><TriggerArea {}/></TriggeredDoor>",
                self.area(),
                self.area()
            ),
            "<Event Id='bell' code='Add(rung, 1)'><Link Event='echo' Delay='0.21'/></Event>".into(),
            "<Event Id='echo' code='Add(echoed, 1)'/>".into(),
            format!("<Item Id='gem' OnTake='Add(gems, 1)'><Position {}/></Item>", self.point()),
            format!("<Hazard Spares='coin'><Area {} w='6' h='6'/></Hazard>", self.point()),
            format!("<Checkpoint><Position {}/></Checkpoint>", self.point()),
            format!(
                "<SpawnPoint Id='nest' AtStart='true' Lifetime='1.7' Harmful='false'>\
                 <Position {}/><Velocity x='47' y='13'/></SpawnPoint>",
                self.point()
            ),
            format!("<JumpPad><Area {} w='8' h='4'/></JumpPad>", self.point()),
            format!("<Fan><Area {}/></Fan>", self.area()),
            format!("<GravityZone Gravity='-200'><Area {}/></GravityZone>", self.area()),
            format!("<RopeSwing Length='30'><Position {}/></RopeSwing>", self.point()),
            format!("<Sign Text='Hello'><Position {}/></Sign>", self.point()),
        ];
        for _ in 0..2 + self.below(5) {
            elements.push(self.trigger());
        }
        format!("<Level>\n{}\n</Level>", elements.join("\n"))
    }

    fn statement(&mut self, actor: &str) -> String {
        match self.below(14) {
            0..3 => format!("walkto {actor} {}", self.tile()),
            3 => format!("walkpath {actor} {} {} {}", self.tile(), self.tile(), self.tile()),
            4 => format!("moveto {actor} {}", self.tile()),
            5 => format!("jumpto {actor} {}", self.tile()),
            6 => format!("warp {actor} {} {}", self.pick(&MAPS), self.tile()),
            7 => format!("slide {actor} {} {} 0.37s back", self.below(140), self.below(90)),
            8 => format!("call errand {actor} {} {}ms", self.below(4), self.below(300)),
            9 => format!("first\nwait until {}\nwait 1s\nend", self.condition()),
            10 => format!("set seen = random(1, 9) + round(x({actor})) * 10 + count(player, coin)"),
            11 => format!("once\nbark {actor} \"{{fired % 3}}\"\nelse\nadd again 1\nend"),
            _ => format!("wait {}ms", self.below(400)),
        }
    }

    fn condition(&mut self) -> String {
        let actor = self.pick(&ACTORS);
        match self.below(5) {
            0 => format!("{actor} in rug"),
            1 => format!("{actor} on {}", self.pick(&MAPS)),
            2 => format!("{actor} has {} coin", 1 + self.below(2)),
            3 => format!("x({actor}) + y({actor}) > {}", self.below(14)),
            _ => format!("fired * 2 > {}", self.below(9)),
        }
    }

    fn screenplay(&mut self) -> String {
        let mut text = String::new();
        let mut line = |line: String| writeln!(text, "{line}").unwrap();
        for map in MAPS {
            let rows = "row \"#........#\"\n".repeat(5);
            line(format!("map {map}\nrow \"##########\"\n{rows}row \"##########\"\nend"));
        }
        for actor in &ACTORS[1..] {
            let options = self.pick(&["", "solid", "on cellar", "on yard solid"]);
            line(format!(
                "actor {actor} at {} speed {} {options}",
                self.tile(),
                30 + self.below(200)
            ));
        }
        line(format!("area rug {} 2 2 on {}", self.tile(), self.pick(&MAPS)));
        line(format!("door hatch at {}\nitem bun at {}", self.tile(), self.tile()));
        for event in ["enter rug", "exit rug", "take bun", "arrive cellar", "talk Ada", "press up"]
        {
            line(format!("on {event} react if fired != 2"));
        }
        line("script main\nstart player\nstart Ada\nstart Ben".into());
        line(format!("first\nfollow Cy {}\nwait 3s\nend", self.pick(&ACTORS[..3])));
        for actor in &ACTORS[..3] {
            line(format!("script {actor}"));
            for _ in 0..self.below(9) {
                line(self.statement(actor));
            }
        }
        line(format!(
            "script errand who turns pause\nwhile turns > 0\nset turns = turns - 1\n\
             if {}\ncontinue\nend\nwalkto who (turns + 2) 3\nwait (pause * 2)\nend",
            self.condition()
        ));
        line(format!("script react\nadd reacted 1\nwait 10ms\n{}", self.statement("self")));
        text
    }
}

/// Everything that a player or a script could tell apart.
fn outcome(reading: &mut Reading) -> Vec<String> {
    let mut lines: Vec<_> = reading.log().split(", ").map(str::to_owned).collect();
    let mut actors = Vec::new();
    type Actor<'a> = (&'a Name, &'a Position, Option<&'a Facing>, Option<&'a OnMap>);
    for actor in reading.world.query_mut::<Actor<'_>>() {
        actors.push(format!("{actor:?}"));
    }
    actors.sort();
    lines.extend(actors);
    lines.extend(reading.stage().vars().map(|(name, value)| format!("{name} = {value}")));
    lines.extend(reading.stage().map_name().map(str::to_owned));
    lines.extend(reading.reports());
    lines
}

/// With no frame rate it is skipped. The buttons change once a second, where all rates have a frame.
fn play(seed: u64, frame_rate: Option<u32>) -> Vec<String> {
    let mut author = Author(Pcg32::new(seed, 1));
    let (world, screenplay) = (author.world(), author.screenplay());
    let mut reading = Reading::with(downstage::data::Playbook::new(verbs()));
    reading.load(&[("w.xml", &world), ("a.scene", &screenplay)]);
    reading.play("main").tick(0.0);
    for second in 1..=SECONDS {
        reading.hold(author.pick(&["", "L", "R", "U", "D", "RU", "LD"]));
        reading.stage().press(Button::Confirm);
        match frame_rate {
            Some(rate) => {
                // Sevenths would not add up to exactly a second, and the presses would come late.
                let end_of = |frame: u32| f64::from(720 * frame / rate) / 720.0;
                for frame in 0..rate {
                    reading.tick(end_of(frame + 1) - end_of(frame));
                }
            }
            None => {
                let scene = reading.director.spawn(wait_until_time(f64::from(second)));
                reading.director.skip(&mut reading.world, &scene, |_, _| ());
                // A frame also reaches the deadlines just after its end, and a skip does not.
                reading.tick(0.0);
            }
        }
    }
    outcome(&mut reading)
}

fn seeds() -> Range<u64> {
    let Ok(written) = std::env::var("SEEDS") else {
        return 0..30;
    };
    let (first, end) = written.split_once("..").expect("write SEEDS as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn events_actors_and_variables_are_equal_at_any_frame_rate_and_when_skipped() {
    let mut with_firings = 0;
    let mut failures = Vec::new();
    for seed in seeds() {
        let expected = play(seed, Some(60));
        with_firings += usize::from(expected.iter().any(|line| line.starts_with("fired =")));
        for rate in [Some(1), Some(7), Some(144), None] {
            let found = play(seed, rate);
            if found != expected {
                let difference = expected.iter().zip(&found).find(|(one, other)| one != other);
                failures.push(format!("seed {seed}, at 60 fps and at {rate:?}: {difference:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(2 * with_firings > seeds().count(), "too few worlds set off any trigger");
}
