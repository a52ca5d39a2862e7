//! One run of a scene, with or without a window.

use std::time::Duration;

use hecs::World;

use super::console::tell;
use super::launch::Player;
use crate::render::Renderer;
use crate::stage::{Bitmap, View};
use crate::{Director, ReportKind, Script};

pub(super) struct Show {
    pub director: Director,
    world: World,
    renderer: Renderer,
    pub script: Script,
    pub had_fault: bool,
}

impl Show {
    pub fn new(player: &Player) -> Self {
        let (mut director, mut world) = (Director::new(), World::new());
        let script = (player.set_up)(&mut director, &mut world);
        let mut show = Self {
            director,
            world,
            renderer: Renderer::new(player.size),
            script,
            had_fault: false,
        };
        show.step(Duration::ZERO);
        show
    }

    pub fn step(&mut self, dt: Duration) {
        self.director.tick(&mut self.world, dt);
        for report in self.director.reports() {
            self.had_fault |= report.kind != ReportKind::Warning;
            tell(report);
        }
    }

    pub fn draw(&mut self) -> &Bitmap {
        self.renderer.draw(&View::new(&self.director, &self.world))
    }
}
