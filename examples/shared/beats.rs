//! Plays an example with no window, and writes down what happens when.

use downstage::stage::prelude::*;

type Start = fn(&mut Director, &mut World) -> Script;

pub struct Rehearsal {
    pub director: Director,
    pub world: World,
    pub script: Script,
    systems: fn(&mut Stage, &mut World, f32),
}

impl Rehearsal {
    pub fn new(set_up: Start) -> Self {
        let mut director = Director::new();
        let mut world = World::new();
        Stage::of(&mut director).set_auto_play(true);
        let script = set_up(&mut director, &mut world);
        Self { director, world, script, systems: |_, _, _| () }
    }

    pub fn stand_in(mut self, start: Start) -> Self {
        self.script = start(&mut self.director, &mut self.world);
        self
    }

    pub fn systems(self, systems: fn(&mut Stage, &mut World, f32)) -> Self {
        Self { systems, ..self }
    }

    /// Ticks at 100 fps. There is a line for each sound, and for each change in what `describe`
    /// says. It fails on any report, and on a sound that is not there.
    pub fn beats(&mut self, secs: u32, describe: impl Fn(&View<'_>) -> String) -> Vec<String> {
        let mut lines = Vec::new();
        let mut last = String::new();
        for _ in 0..secs * 100 {
            self.director.tick(&mut self.world, 0.01);
            let time = self.director.clock().now().as_secs_f64();
            let stage = Stage::of(&mut self.director);
            (self.systems)(stage, &mut self.world, 0.01);
            for cue in stage.take_cues() {
                assert!(stage.sound(&cue.name).is_some(), "there is no sound `{}`", cue.name);
                lines.push(format!("{time:.2} ♪{}", cue.name));
            }
            let now = describe(&View::new(&self.director, &self.world));
            if now != last && !now.is_empty() {
                lines.push(format!("{time:.2} {now}"));
            }
            last = now;
        }
        assert_eq!(self.director.reports(), []);
        lines
    }
}

/// The first figure drawn from this sheet.
pub fn figure(view: &View<'_>, sheet: &str) -> Option<downstage::stage::Figure> {
    view.figures().into_iter().find(|figure| &*figure.sheet == sheet)
}

/// Compares beats with lines of text.
#[track_caller]
pub fn assert_beats(beats: &[String], expected: &str) {
    let expected: Vec<_> = expected.trim().lines().map(str::trim).collect();
    assert!(beats == expected, "the beats were:\n{}", beats.join("\n"));
}
