//! Ten thousand fireflies, each with a script of its own. The strip shows what a frame costs.
//!
//! `cargo run --release --example swarm`, or add `-- --render swarm.gif`.

mod art;
mod scene;
#[path = "../shared/mod.rs"]
mod shared;

use std::process::ExitCode;

use downstage::player::Player;

fn main() -> ExitCode {
    Player::new("Swarm", scene::SIZE, scene::set_up).main()
}

#[test]
fn every_firefly_has_a_script_and_is_in_sight_in_every_shape() {
    use downstage::stage::prelude::*;

    let mut director = Director::new();
    let mut world = World::new();
    scene::set_up(&mut director, &mut world);
    let mut spans = Vec::new();
    for _ in 0..4 {
        director.tick(&mut world, scene::BEAT);
        let figures = View::new(&director, &world).figures();
        assert_eq!((figures.len(), director.len()), (10_000, 10_001));
        let in_sight = |at: [f32; 2]| (0..2).all(|i| (0.0..scene::SIZE[i] as f32).contains(&at[i]));
        assert!(figures.iter().all(|figure| in_sight(figure.position)));
        spans.push(figures[0].position);
    }
    assert!(spans.windows(2).all(|pair| pair[0] != pair[1]) && director.reports().is_empty());
}
