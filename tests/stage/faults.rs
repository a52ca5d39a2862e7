//! A fault ends only what is at fault, and a verb that cannot do its job says so.

use std::panic::Location;

use downstage::ReportKind;
use downstage::stage::prelude::*;
use downstage::stage::{Body, bind_facing, bind_position, physics};

use crate::set::*;

struct Place {
    at: [f32; 2],
    is_broken: bool,
}

fn rig_with_a_fragile_lens() -> (Rig, u32) {
    fn lens(place: &mut Place) -> [&mut f32; 2] {
        assert!(!place.is_broken, "broken");
        place.at.each_mut()
    }
    let mut rig = Rig::new();
    bind_position(&mut rig.director, lens);
    (rig, line!() - 1)
}

fn set_broken(rig: &Rig, entity: Entity, is_broken: bool) {
    rig.world.get::<&mut Place>(entity).unwrap().is_broken = is_broken;
}

fn reports(rig: &mut Rig) -> Vec<(ReportKind, String, u32)> {
    let reports = rig.director.reports().into_iter();
    reports.map(|report| (report.kind, report.file, report.line)).collect()
}

#[test]
fn a_panic_in_a_lens_costs_one_body_its_steps_and_gives_one_report() {
    let (mut rig, line) = rig_with_a_fragile_lens();
    let mut body = Body::new([1.0; 2]);
    body.velocity = [120.0, 0.0];
    let bodies = [true, false]
        .map(|is_broken| rig.world.spawn((Place { at: [0.0; 2], is_broken }, body.clone())));
    rig.spawn(physics());
    rig.tick(1.0);
    set_broken(&rig, bodies[0], false);
    rig.tick(1.0);
    let xs = bodies.map(|body| rig.world.get::<&Place>(body).unwrap().at[0].round());
    assert_eq!(xs, [120.0, 240.0]);
    assert_eq!(reports(&mut rig), [(ReportKind::Panic, file!().to_owned(), line)]);
}

#[test]
fn an_actor_whose_lens_panics_neither_leaves_a_trigger_nor_ends_it() {
    let (mut rig, _) = rig_with_a_fragile_lens();
    let hero = rig.world.spawn((Place { at: [1.0; 2], is_broken: false }, Playable::new()));
    let area = Trigger::new([0.0; 2], [9.0; 2]);
    rig.spawn(area.on_enter(|_| async { log("in") }).on_exit(|_| async { log("out") }));
    rig.tick(1.0);
    set_broken(&rig, hero, true);
    rig.ticks(2, 1.0);
    *rig.world.get::<&mut Place>(hero).unwrap() = Place { at: [50.0; 2], is_broken: false };
    rig.tick(1.0);
    assert_eq!(rig.log(), "in@1 out@4");
    assert!(rig.only_report(ReportKind::Panic).starts_with("broken"));
}

#[test]
fn a_bystanders_lens_ends_no_walk_and_no_drawing() {
    let (mut rig, _) = rig_with_a_fragile_lens();
    rig.world.spawn((Place { at: [99.0; 2], is_broken: true }, Solid::new(), Sprite::new("imp")));
    let hero = rig.cast(0.0, 0.0);
    assert_eq!(rig.run(hero.walk_to([32.0, 0.0])), Ok(Outcome::Done));
    assert_eq!(rig.view().figures().len(), 1);
    assert!(rig.only_report(ReportKind::Panic).starts_with("broken"));
}

#[test]
fn a_fault_in_a_script_that_the_stage_starts_names_the_users_line() {
    async fn fail() {
        panic!("oops");
    }
    let mut rig = Rig::new();
    rig.world.spawn((Position::new(1.0, 1.0), Playable::new()));
    let line = line!();
    rig.spawn(say("Hello").starting(fail()));
    rig.spawn(Trigger::new([0.0; 2], [9.0; 2]).on_enter(|_| fail()));
    rig.tick(1.0);
    let expected = [1, 2].map(|below| (ReportKind::Panic, file!().to_owned(), line + below));
    assert_eq!(reports(&mut rig), expected);
}

/// The verb must warn once at the caller's line, for an actor that has nothing, however often it
/// is used. It must be silent for an actor that is gone.
#[track_caller]
fn assert_warns(advice: &str, verb: impl AsyncFn(Entity) + 'static) {
    let mut rig = Rig::new();
    let [bare, also_bare, gone] = [(); 3].map(|()| rig.world.spawn(()));
    rig.world.despawn(gone).unwrap();
    let script = rig.spawn(async move {
        verb(gone).timeout(5.0).await;
        wait(10.0 - now().as_secs_f64()).await;
        for actor in [bare, also_bare] {
            verb(actor).timeout(5.0).await;
        }
    });
    rig.tick(9.0);
    assert_eq!(rig.director.reports(), []);
    rig.tick(20.0);
    let reports = rig.director.reports();
    assert!(!script.is_running() && reports.len() == 1, "{reports:#?}");
    let place = (reports[0].kind, &*reports[0].file, reports[0].line);
    assert_eq!(place, (ReportKind::Warning, file!(), Location::caller().line()));
    assert!(reports[0].message.contains(advice), "{}", reports[0]);
}

#[test]
fn a_verb_warns_once_of_what_to_add_or_bind() {
    assert_warns("`Sprite`", async |it| it.hide());
    assert_warns("`Sprite`", async |it| it.show());
    assert_warns("`Sprite`", async |it| it.set_image("imp"));
    assert_warns("`Sprite`", async |it| it.set_text("Hi"));
    assert_warns("`Sprite`", async |it| _ = it.emote("!").await);
    assert_warns("`Sprite`", async |it| _ = it.shake(1.0, 1.0).await);
    assert_warns("`Sprite`", async |it| _ = it.jump(1.0, 1.0).await);
    assert_warns("`Sprite`", async |it| _ = it.animate("wave").await);
    assert_warns("`bind_color`", async |it| _ = it.fade(0.0).await);
    assert_warns("`bind_color`", async |it| _ = it.tint(Color::BLACK).await);
    assert_warns("`bind_position`", async |it| it.place([1.0; 2]));
    assert_warns("`bind_position`", async |it| it.face([1.0; 2]));
    assert_warns("`bind_position`", async |it| it.burst(Effect::new(), 1));
    assert_warns("`bind_position`", async |it| _ = it.emit(Effect::new(), 1.0).await);
    assert_warns("`bind_position`", async |it| _ = it.move_x(1.0).await);
    assert_warns("`bind_position`", async |it| _ = it.walk_to([1.0; 2]).await);
    assert_warns("`bind_position`", async |it| _ = it.walk_path([[1.0; 2]]).await);
    assert_warns("`bind_position`", async |it| _ = it.walk_forward(1.0).await);
    assert_warns("`set_target`", async |it| _ = it.walk_to_target().await);
    assert_warns("its target has no position", async |it| camera_follow(it));
    assert_warns("its target has no position", async |it| _ = take_camera().pan_to(it).await);
    assert_warns("its target has no position", async |it| _ = imp().walk_to(it).await);
    assert_warns("its target has no position", async |it| _ = imp().follow(it).await);
    assert_warns("`Trigger::by`", async |it| Trigger::new(UP, UP).by(it).on_exit(rest).await);
}

const UP: [f32; 2] = [0.0, -1.0];

fn imp() -> Entity {
    spawn_actor("Imp", Sprite::new("imp"), [0.0; 2])
}

async fn rest(_: Entity) {}

#[test]
fn a_walk_at_speed_zero_warns() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    rig.spawn(async move {
        hero.set_speed(0.0);
        hero.walk_to([32.0, 32.0]).await
    });
    rig.tick(1.0);
    assert!(rig.only_report(ReportKind::Warning).starts_with("`walk_to` never ends at speed 0"));
}

#[test]
fn an_actor_without_the_bound_facing_walks_in_silence_and_warns_when_told_to_face() {
    let mut rig = Rig::new();
    bind_facing(&mut rig.director, |_: &u8| Facing::North, |_, _| ());
    let hero = rig.cast(0.0, 0.0);
    assert_eq!(rig.run(hero.walk_to([16.0, 0.0])), Ok(Outcome::Done));
    assert_eq!(rig.director.reports(), []);
    rig.run(async move { hero.face(Facing::West) }).unwrap();
    assert!(rig.only_report(ReportKind::Warning).contains("`u8` that `bind_facing` names"));
}

#[test]
fn particles_past_the_cap_warn_and_room_comes_back_as_they_die() {
    let mut rig = Rig::new();
    let anvil = rig.cast(0.0, 0.0);
    rig.spawn(async move {
        for _ in 0..3 {
            anvil.burst(Effect::new(), 40_000);
            wait(0.6).await;
        }
    });
    let counts = rig.watch(3, 0.45, |rig| rig.view().particles().len());
    assert_eq!(counts, [40_000, 65_536, 65_536]);
    assert!(rig.only_report(ReportKind::Warning).contains("leaves particles out"));
}
