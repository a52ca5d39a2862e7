//! Shakes, particles and random numbers.

use downstage::stage::Particle;
use downstage::stage::prelude::*;

use crate::set::*;

#[test]
fn a_shake_dies_away_and_leaves_the_position_alone() {
    let mut rig = Rig::new();
    let imp = rig.cast(10.0, 10.0);
    rig.spawn(report(imp, imp.shake(8.0, 1.0)));
    let reach =
        |rig: &mut Rig| Distance::distance(&rig.figure(imp).position, &[10.0, 10.0]).round();
    assert_eq!(rig.watch(5, 0.25, reach), [6.0, 4.0, 2.0, 0.0, 0.0]);
    assert_eq!(rig.log(), "Done(10,10)@1");
}

#[test]
fn a_cancelled_shake_stops() {
    let mut rig = Rig::new();
    let imp = rig.cast(10.0, 10.0);
    rig.run(imp.shake(8.0, 9.0).timeout(1.0)).unwrap();
    assert_eq!(rig.figure(imp).position, [10.0, 10.0]);
}

fn trail(seed: u64, ticks: u32) -> Vec<Particle> {
    let mut rig = Rig::new();
    let imp = rig.cast(0.0, 0.0);
    rig.stage().set_seed(seed);
    rig.spawn(
        imp.move_x(100.0)
            .over(1.5)
            .alongside(imp.emit(Effect::new().area(0.0..9.0, 0.0..9.0), 20.0)),
    );
    rig.ticks(ticks, 2.0 / f64::from(ticks));
    rig.view().particles()
}

#[test]
fn particles_depend_on_the_seed_and_not_on_the_frame_rate() {
    assert_eq!(trail(1, 1).len(), 10);
    assert_eq!(trail(1, 1), trail(1, 288));
    assert_ne!(trail(1, 1), trail(2, 1));
}

#[test]
fn a_particle_flies_by_its_speed_and_gravity_and_changes_as_it_ages() {
    let mut rig = Rig::new();
    let imp = rig.cast(5.0, 5.0);
    let effect = Effect::new()
        .direction(0.0..0.0)
        .speed(10.0..10.0)
        .gravity([0.0, 8.0])
        .life(2.0..2.0)
        .size(2.0, 6.0);
    rig.spawn(async move { imp.burst(effect, 1) });
    rig.tick(1.0);
    let particle = rig.view().particles()[0];
    assert_eq!((particle.position, particle.size, particle.color.a), ([15.0, 9.0], 4.0, 0.5));
    rig.tick(1.0);
    assert_eq!(rig.view().particles(), []);
}

#[test]
fn particles_do_not_disturb_a_scripts_random_numbers() {
    let rolls = |count| {
        let mut rig = Rig::new();
        let imp = rig.cast(0.0, 0.0);
        let script = async move {
            imp.burst(Effect::new(), count);
            (random(0.0..1.0), random_below(1_000_000), random_below(0), random(3.0..3.0))
        };
        rig.run(script).unwrap()
    };
    assert_eq!(rolls(0), rolls(usize::MAX));
    assert_eq!((rolls(0).2, rolls(0).3), (0, 3.0));
}

#[test]
fn an_ease_that_overshoots_leaves_colours_from_0_to_1() {
    let mut rig = Rig::new();
    let ghost = rig.cast(0.0, 0.0);
    rig.spawn(join([
        ghost.fade(0.0).over(1.0).ease(Ease::OutBack),
        ghost.tint(Color::BLACK).over(1.0).ease(Ease::OutBack),
        fade_out(Color::WHITE).over(1.0).ease(Ease::OutBack),
    ]));
    rig.tick(0.6);
    assert_eq!(rig.figure(ghost).color, Color::BLACK.alpha(0.0));
    assert_eq!(rig.view().fade(), Color::WHITE);
}
