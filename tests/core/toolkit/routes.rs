//! Paths, turns and punches.

use std::f32::consts::PI;

use downstage::toolkit::*;

use super::repeats::{log_end, watch};
use crate::rig::*;

/// An actor's positions, a millisecond apart, until the tween has ended.
fn trace<F: Future + 'static>(tween: impl FnOnce(Entity) -> F) -> Vec<[f32; 2]> {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let script = rig.spawn(tween(actor));
    let mut positions = vec![[0.0; 2]];
    while script.is_running() {
        rig.tick(0.001);
        positions.push(rig.pos(actor).into());
    }
    assert_eq!(rig.director.reports(), []);
    positions
}

fn strides(positions: &[[f32; 2]]) -> Vec<[f32; 2]> {
    positions.windows(2).map(|pair| [0, 1].map(|axis| pair[1][axis] - pair[0][axis])).collect()
}

#[test]
fn a_straight_path_shares_its_time_by_distance() {
    assert_at_any_rate(9, "3@1.5 6@3 5@3.5 Done@4 4@9", |rig| {
        let actor = rig.actor();
        log_end(rig, actor.tween(x).through([0.0, 6.0, 6.0, 4.0]).over(4.0));
        watch(rig, actor, [1.5, 3.0, 3.5, 9.0]);
    });
}

#[test]
fn a_path_of_no_points_or_no_length_stays_where_it_is() {
    for points in [vec![], vec![[0.0; 2]; 3]] {
        let positions = trace(|actor| actor.tween_fields(xy).curve_through(points).over(0.003));
        assert_eq!(positions, [[0.0; 2]; 4]);
    }
}

#[test]
fn a_curve_meets_its_points_at_an_even_speed_and_closes_without_a_corner() {
    let points = [[100.0, 0.0], [110.0, 20.0], [0.0, 60.0], [0.0, 0.0]];
    let positions = trace(|actor| actor.tween_fields(xy).curve_through(points).at_speed(100.0));
    for point in points {
        assert!(positions.iter().any(|at| Distance::distance(at, &point) < 0.06), "{point:?}");
    }
    let mut strides = strides(&positions);
    // The last is cut short by the end.
    strides.pop();
    for (stride, next) in strides.iter().zip(strides.iter().cycle().skip(1)) {
        assert!((stride[0].hypot(stride[1]) / 0.1 - 1.0).abs() < 0.03, "{stride:?}");
        assert!(Distance::distance(stride, next) < 0.01, "{stride:?} turns to {next:?}");
    }
}

#[test]
fn a_turn_goes_the_short_way_and_ends_on_its_angle() {
    for (from, to, half_way) in [(350.0, 10.0, 360.0), (10.0, 350.0, 0.0), (-10.0, 730.0, 0.0)] {
        assert_at_any_rate(2, &format!("{half_way}@0.5 Done@1 {to}@2"), |rig| {
            let actor = rig.actor();
            log_end(rig, actor.tween(x).from(from).turn_to_degrees(to).at_speed(20.0));
            watch(rig, actor, [0.5, 2.0]);
        });
    }
    let positions = trace(|actor| actor.tween(x).turn_to_radians(1.5 * PI).over(0.002));
    assert!((positions[1][0] + PI / 4.0).abs() < 1e-6 && positions[2][0] == 1.5 * PI);
}

#[test]
fn a_punch_reaches_its_amount_dies_away_and_ends_where_it_began() {
    let positions = trace(|actor| actor.tween(x).punch(10.0, 4).over(0.8));
    let peak = |swing: &[[f32; 2]]| {
        swing.iter().map(|at| at[0]).max_by(|a, b| a.abs().total_cmp(&b.abs()))
    };
    let peaks: Vec<_> = positions[..800].chunks(200).filter_map(peak).map(f32::round).collect();
    assert_eq!((peaks, positions[800]), (vec![10.0, -5.0, 2.0, 0.0], [0.0; 2]));
}

#[test]
fn a_punch_that_is_cut_short_goes_back_unless_its_field_was_changed() {
    assert_at_any_rate(2, "0.1@2 0.1@2 0.1@2 7@2", |rig| {
        let actors = [(); 4].map(|()| rig.world.spawn((Pos { x: 0.1, y: 0.0 },)));
        let punch = move |index: usize| actors[index].tween(x).punch(3.0, 3).over(0.5);
        rig.spawn(punch(0).timeout(0.1));
        let scripts = [1, 2, 3].map(|index| rig.spawn(punch(index)));
        rig.spawn(async move {
            wait(0.1).await;
            scripts[0].cancel();
            scripts[2].pause();
            actors[3].with(|at: &mut Pos| at.x = 7.0);
            scripts[2].cancel();
            punch(2).await;
        });
        for actor in actors {
            watch(rig, actor, [2.0]);
        }
    });
}

#[test]
fn eases_with_numbers_match_their_definitions() {
    let near = |ease: Ease, t: f32, expected: f32| {
        assert!((ease.apply(t) - expected).abs() < 1e-4, "{ease:?} at {t} is {}", ease.apply(t));
    };
    // These control points make x = s and y = s², 3s² - 2s³, and x = s³ with y = s.
    near(Ease::CubicBezier(1.0 / 3.0, 0.0, 2.0 / 3.0, 1.0 / 3.0), 0.6, 0.36);
    near(Ease::CubicBezier(1.0 / 3.0, 0.0, 2.0 / 3.0, 1.0), 0.25, 0.156_25);
    near(Ease::CubicBezier(0.0, 1.0 / 3.0, 0.0, 2.0 / 3.0), 0.001, 0.1);
    let highest =
        |ease: Ease| (0..=1000).map(|t| ease.apply(t as f32 / 1000.0)).fold(0.0, f32::max);
    assert_eq!(highest(Ease::Spring(0.0)), 1.0);
    assert!((highest(Ease::Spring(0.5)) - 7.0 / 6.0).abs() < 0.01);
    for ease in [Ease::CubicBezier(9.0, -2.0, -9.0, 3.0), Ease::Spring(9.0), Ease::Steps(0)] {
        assert_eq!([ease.apply(0.0), ease.apply(1.0)], [0.0, 1.0]);
    }
}

#[test]
fn steps_jump_at_their_exact_moments() {
    let positions = trace(|actor| actor.tween(x).to(49.0).over(0.147).ease(Ease::Steps(49)));
    for (millis, at) in positions.iter().enumerate() {
        assert_eq!(at[0].round(), (millis / 3) as f32, "at {millis} ms");
    }
}

#[test]
fn an_ease_that_overshoots_a_curve_goes_straight_on() {
    let points = [[400.0, 0.0], [400.0, 1e-13], [400.0, 300.0], [395.0, 305.0]];
    let positions = trace(|actor| {
        actor.tween_fields(xy).curve_through(points).at_speed(700.0).ease(Ease::OutElastic)
    });
    // The path is a little over 700 long, and the ease overshoots by over a third.
    let farthest = positions.iter().map(|at| Distance::distance(at, &[395.0, 305.0])).skip(100);
    assert!((230.0..290.0).contains(&farthest.fold(0.0, f32::max)));
}

#[test]
fn a_turn_that_finds_its_angle_changed_still_goes_the_short_way() {
    for (repeats, expected) in [(1, "6@1.1 Done@1.5"), (2, "4@1.1 Done@4.5")] {
        assert_at_any_rate(5, expected, |rig| {
            let actor = rig.actor();
            let turn = actor.tween(x).from(350.0).turn_to_degrees(10.0).at_speed(10.0);
            let turn = log_end(rig, turn.repeat(repeats));
            rig.spawn(async move {
                wait(1.0).await;
                let _paused = turn.pause_guard();
                actor.set(Pos { x: 5.0, y: 0.0 });
            });
            watch(rig, actor, [1.1]);
        });
    }
}

#[test]
fn no_way_of_cutting_a_punch_short_leaves_its_field_askew() {
    for way in 0..4 {
        assert_at_any_rate(3, "0@3", |rig| {
            let actor = rig.actor();
            let first = rig.spawn(actor.tween_fields(xy).punch([10.0; 2], 1).over(1.0));
            rig.spawn(async move {
                wait(0.45).await;
                let second = actor.tween(x).punch(10.0, 1).over(1.0);
                match way {
                    0 => {
                        first.pause();
                        second.await;
                        first.cancel();
                    }
                    1 => with_world_stale(|_| first.cancel()),
                    2 => _ = second.await,
                    _ => downstage::leave_world(|_| ()).await,
                }
            });
            watch(rig, actor, [3.0]);
        });
    }
}

#[test]
fn an_ease_with_nan_is_a_fault_and_repeats_of_nothing_take_a_moment() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    for ease in [Ease::Spring(f32::NAN), Ease::CubicBezier(f32::NAN, 0.0, 1.0, 1.0)] {
        rig.run(actor.tween(x).to(1.0).over(1.0).ease(ease)).unwrap_err();
        assert!(rig.only_report(downstage::ReportKind::Failed).contains("NaN"));
    }
    log_end(&mut rig, Entity::DANGLING.tween(x).to(1.0).at_speed(1.0).yoyo().repeat(10));
    rig.tick(1.0);
    assert_eq!(rig.log(), "Gone@0.1");
}
