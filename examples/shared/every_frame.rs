//! Checks that a scene can be skipped from every frame.

use std::collections::HashMap;
use std::time::Duration;

use downstage::stage::prelude::*;
use downstage::stage::skip_scene;
use downstage::{Settings, Skipped};

const FRAME: f64 = 1.0 / 60.0;

struct Take<'a> {
    director: Director,
    world: World,
    script: Script,
    systems: &'a dyn Fn(&mut Stage, &mut World, f32),
}

impl Take<'_> {
    fn tick(&mut self, dt: f64) {
        self.director.tick(&mut self.world, dt);
        (self.systems)(Stage::of(&mut self.director), &mut self.world, dt as f32);
    }

    fn now(&self) -> Duration {
        self.director.clock().now()
    }

    /// All that shows or is remembered, to a hundredth.
    fn state(&mut self) -> String {
        assert_eq!(self.director.reports(), []);
        let view = View::new(&self.director, &self.world);
        let stage = view.stage();
        let (vars, music): (Vec<_>, Vec<_>) = (stage.vars().collect(), stage.music().collect());
        let screen =
            (view.camera(), view.fade(), view.letterbox(), view.dialogue(), view.particles().len());
        format!(
            "{:.2?}",
            (
                view.figures(),
                screen,
                vars,
                music,
                stage.is_input_locked(),
                stage.map(),
                self.world.len()
            )
        )
    }
}

/// For each frame up to the scene's end or `frames`: watches up to it, skips, and compares the
/// result with watching on auto-play for as long. `systems` or the scene's own scripts stand in for
/// the player whenever the skip stops for one. A scene with no end is compared 20 s on.
pub fn assert_skips_alike(
    set_up: &dyn Fn(&mut Director, &mut World) -> Script,
    systems: impl Fn(&mut Stage, &mut World, f32),
    frames: u32,
) {
    let start = || {
        let mut director = Director::with_settings(Settings::default().skip_limit(20.0));
        let mut world = World::new();
        Stage::of(&mut director).set_auto_play(true);
        let script = set_up(&mut director, &mut world);
        Take { director, world, script, systems: &systems }
    };
    let watch = |until: Duration| {
        let mut take = start();
        while let Some(left) = until.checked_sub(take.now()).filter(|left| left.as_micros() > 0) {
            take.tick(left.as_secs_f64().min(FRAME));
        }
        take.state()
    };
    let mut watched = HashMap::new();
    for frame in 1..frames {
        let mut take = start();
        for _ in 0..frame {
            take.tick(FRAME);
        }
        if !take.script.is_running() {
            let stage = Stage::of(&mut take.director);
            return assert!(frame > 60 && !stage.is_input_locked());
        }
        Stage::of(&mut take.director).set_auto_play(false);
        let step =
            |world: &mut World, dt| with_resource(|stage: &mut Stage| systems(stage, world, dt));
        while skip_scene(&mut take.director, &mut take.world, &take.script, step)
            == Skipped::NeedsInput
        {
            take.tick(FRAME);
        }
        let end = take.now();
        assert_eq!(
            take.state(),
            *watched.entry(end).or_insert_with(|| watch(end)),
            "from frame {frame}"
        );
    }
}
