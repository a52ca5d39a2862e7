//! A resource's tweens follow the rules of a component's.

use std::rc::Rc;

use downstage::toolkit::*;
use downstage::{ReportKind, leave_world};

use super::repeats::log_end;
use crate::rig::*;

/// Unlike a component, a resource need not be `Send`.
#[derive(Default)]
struct Music {
    volume: f32,
    _track: Rc<()>,
}

fn fade(to: f32, secs: f32) -> impl Future<Output = Outcome> {
    tween_resource(|music: &mut Music| &mut music.volume).to(to).over(secs)
}

fn volume() -> f32 {
    with_resource(|music: &mut Music| music.volume)
}

#[test]
fn it_is_seen_as_of_now_from_inside_any_closure_and_outlasts_the_world() {
    assert_at_any_rate(9, "1@0.5 2@1 3@1.5 4@2 Done@4", |rig| {
        rig.director.insert_resource(Music::default());
        let actor = rig.actor();
        log_end(rig, fade(8.0, 4.0));
        rig.spawn(async move {
            wait(0.5).await;
            log(volume());
            wait(0.5).await;
            log(actor.with(|_: &mut Pos| volume()).unwrap());
            wait(0.5).await;
            log(with_resource(|music: &mut Music| with_world(|_| music.volume)));
            leave_world(World::clear).await;
            log_after_half_a_second().await;
        });
    });
}

async fn log_after_half_a_second() {
    wait(0.5).await;
    log(volume());
}

#[test]
fn it_is_replaced_paused_and_cancelled_as_any_tween() {
    assert_at_any_rate(9, "1@1.5 0@3 Replaced@4 0@9", |rig| {
        rig.director.insert_resource(Music::default());
        log_end(rig, fade(8.0, 4.0));
        rig.spawn(async {
            wait(1.0).await;
            let out = spawn(fade(-2.0, 2.0));
            log_after_half_a_second().await;
            let stunned = with_resource(|_: &mut Music| out.pause_guard());
            wait(1.0).await;
            with_resource(|_: &mut Music| drop(stunned));
            log_after_half_a_second().await;
            out.cancel();
            wait(5.5).await;
            log_after_half_a_second().await;
        });
    });
}

#[test]
fn a_component_of_the_same_type_is_another_matter() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.director.insert_resource(Pos::default());
    let both = join((actor.tween(x).to(1.0).over(1.0), tween_resource(x).to(2.0).over(1.0)));
    assert_eq!(rig.run(both), Ok((Outcome::Done, Outcome::Done)));
    assert_eq!((rig.pos(actor).0, rig.director.resource::<Pos>().unwrap().x), (1.0, 2.0));
}

#[test]
fn a_missing_resource_warns_and_a_removed_one_is_gone() {
    let mut rig = Rig::new();
    assert_eq!(rig.run(fade(1.0, 1.0)), Ok(Outcome::Gone));
    assert!(rig.only_report(ReportKind::Warning).starts_with("there is no resource"));
    rig.director.insert_resource(Music::default());
    log_end(&mut rig, fade(1.0, 2.0));
    rig.tick(1.0);
    rig.director.remove_resource::<Music>();
    rig.tick(1.0);
    assert_eq!((rig.log().as_str(), rig.director.reports()), ("Gone@3", vec![]));
}
