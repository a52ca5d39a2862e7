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

/// A frame with nothing but a full box of Latin text and a menu.
#[divan::bench]
fn dialogue_box(bencher: Bencher<'_, '_>) {
    let (mut director, mut world) = (Director::new(), World::new());
    let mut renderer = Renderer::new([320, 192]).zoom(2);
    renderer.fit(Stage::of(&mut director));
    let text = "She'll come in on the night tide, and there's no moon. Old Osgood must light the \
                beacon, or she'll sail right past us.";
    let speaker = world.spawn((Name::new("Maud"),));
    director.spawn(speaker.ask(text, ["I'll go and tell him.", "Must I?"]));
    director.tick(&mut world, 9.0);
    bencher.bench_local(|| renderer.draw(&View::new(&director, &world)).size());
}
