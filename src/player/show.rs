//! One run of a scene, with or without a window.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use hecs::World;

use super::console::tell;
use super::options::{Player, Systems};
use crate::render::Renderer;
use crate::stage::{Bitmap, Button, Stage, View};
use crate::{Director, ReportKind, Script};

pub(super) struct Show {
    director: Director,
    world: World,
    renderer: Renderer,
    systems: Systems,
    /// Buttons that have gone down or come up, and that the stage has yet to hear of.
    input: VecDeque<(Button, bool)>,
    pub script: Script,
    pub faults: usize,
}

impl Show {
    pub fn new(player: &Player) -> Self {
        Self::start(player, |_| ())
    }

    /// A run with nobody at the keys.
    pub fn unattended(player: &Player) -> Self {
        Self::start(player, |show| {
            show.stage().set_auto_play(true);
            if let Some(stand_in) = &player.stand_in {
                show.script = stand_in(&mut show.director, &mut show.world);
            }
        })
    }

    fn start(player: &Player, adjust: impl FnOnce(&mut Self)) -> Self {
        let (mut director, mut world) = (Director::new(), World::new());
        let renderer = Renderer::new(player.size).zoom(player.zoom).font(player.font.clone());
        renderer.fit(Stage::of(&mut director));
        let script = (player.set_up)(&mut director, &mut world);
        let systems = Rc::clone(&player.systems);
        let mut show =
            Self { director, world, renderer, systems, input: VecDeque::new(), script, faults: 0 };
        adjust(&mut show);
        show.step(Duration::ZERO);
        show
    }

    pub fn stage(&mut self) -> &mut Stage {
        Stage::of(&mut self.director)
    }

    pub fn push(&mut self, button: Button, down: bool) {
        self.input.push_back((button, down));
    }

    pub fn step(&mut self, dt: Duration) {
        // One press a frame: scripts see each, and systems see even the shortest tap as held.
        while let Some((button, down)) = self.input.pop_front() {
            if down {
                self.stage().press(button);
                break;
            }
            self.stage().release(button);
        }
        self.director.tick(&mut self.world, dt);
        (self.systems)(Stage::of(&mut self.director), &mut self.world, dt.as_secs_f32());
        for report in self.director.reports() {
            self.faults += usize::from(report.kind != ReportKind::Warning);
            tell(report);
        }
    }

    pub fn draw(&mut self) -> &Bitmap {
        self.renderer.draw(&View::new(&self.director, &self.world))
    }
}
