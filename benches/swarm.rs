//! The frames of the `swarm` example, through all four of its shapes.

#[path = "../examples/swarm/art.rs"]
mod art;
#[path = "../examples/swarm/scene.rs"]
mod scene;
#[path = "../examples/shared/mod.rs"]
mod shared;

use divan::Bencher;
use downstage::render::Renderer;
use downstage::stage::prelude::*;

fn main() {
    divan::main();
}

#[divan::bench(args = [false, true], sample_count = 1200, sample_size = 1)]
fn tick_and_draw(bencher: Bencher<'_, '_>, draws: bool) {
    let (mut director, mut world, mut renderer) =
        (Director::new(), World::new(), Renderer::new(scene::SIZE));
    scene::set_up(&mut director, &mut world);
    director.tick(&mut world, 0.0);
    bencher.bench_local(|| {
        director.tick(&mut world, 1.0 / 60.0);
        if draws {
            divan::black_box(renderer.draw(&View::new(&director, &world)));
        }
    });
}
