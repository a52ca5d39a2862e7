//! After a change of world, nothing remembers an old entity.

use downstage::stage::prelude::*;

use crate::set::*;

const FAR: [f32; 2] = [5000.0; 2];

/// Replaces the world with one in which the first handles are strangers', far away.
fn change_world(rig: &mut Rig) -> Entity {
    rig.director.leave_world(&mut rig.world);
    rig.world = World::new();
    let [first, _] = [(); 2].map(|()| rig.cast(FAR[0], FAR[1]));
    first
}

#[test]
fn the_camera_follows_no_stranger() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    rig.stage().camera_follow(hero);
    let stranger = change_world(&mut rig);
    assert_eq!((stranger, rig.view().camera()), (hero, [0.0; 2]));

    rig.stage().camera_follow(stranger);
    assert_eq!(rig.view().camera(), [4848.0, 4912.0]);
}

#[test]
fn a_pan_and_an_emitter_go_to_no_stranger() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    rig.spawn(async move { take_camera().pan_to(hero).over(2.0).await });
    let emitter = rig.spawn(hero.emit(Effect::new(), 10.0));
    rig.tick(0.5);
    change_world(&mut rig);
    rig.tick(0.5);
    assert_eq!(rig.view().camera(), [0.0; 2]);
    assert!(rig.view().particles().iter().all(|particle| particle.position[0] < 99.0));
    assert_eq!(emitter.take_result(), Some(Ok(Outcome::Gone)));
}

#[test]
fn actions_under_way_end_gone_and_leave_the_stranger_alone() {
    let mut rig = Rig::new();
    let [hero, other] = [0.0, 160.0].map(|x| rig.cast(x, 0.0));
    let actions = rig.spawn(async move {
        join((
            hero.emote("!"),
            hero.jump(4.0, 1.0),
            hero.animate("wave").over(1.0),
            hero.follow(other),
            hero.wait_for_flag("never"),
        ))
        .await
    });
    rig.tick(0.1);
    let stranger = change_world(&mut rig);
    rig.tick(2.0);
    assert_eq!(<[_; 5]>::from(actions.take_result().unwrap().unwrap()), [Outcome::Gone; 5]);
    assert_eq!(rig.world.entity(stranger).unwrap().len(), 2);
    assert_eq!((rig.figure(stranger).position, rig.director.reports()), (FAR, vec![]));
}

#[test]
fn no_stranger_speaks_a_line_that_was_shown_or_waiting() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    rig.spawn(join([hero.say("One"), hero.say("Two")]));
    rig.tick(1.0);
    let stranger = change_world(&mut rig);
    rig.world.insert_one(stranger, Name::new("Stranger")).unwrap();
    for text in ["One", "Two"] {
        rig.tick(1.0);
        let shown = rig.view().dialogue().unwrap();
        assert_eq!((&*shown.lines[0], shown.speaker, shown.name), (text, None, None));
        rig.tap(Button::Confirm);
    }
}

#[test]
fn a_trigger_is_handed_no_old_entity_and_sees_the_new_player_enter() {
    let mut rig = Rig::new();
    let hero = rig.world.spawn((Position::new(1.0, 1.0), Playable::new()));
    let area = || Trigger::new([0.0; 2], [9.0; 2]);
    rig.spawn(area().on_enter(|_| async { log("in") }).on_exit(|_| async { log("out") }));
    rig.spawn(area().by(hero).on_enter(|_| async { log("hero") }));
    rig.tick(1.0);
    rig.director.leave_world(&mut rig.world);
    rig.world = World::new();
    assert_eq!(rig.world.spawn((Position::new(1.0, 1.0), Playable::new())), hero);
    rig.ticks(2, 1.0);
    assert_eq!(rig.log(), "in@1 hero@1 in@2");
}

#[test]
fn a_trigger_that_starts_after_the_change_watches_no_stranger() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    rig.spawn(async move {
        let trigger = Trigger::new(FAR, [9.0; 2]).by(hero).on_enter(|_| log_after(0.0, "entered"));
        wait(2.0).await;
        trigger.await;
    });
    rig.tick(1.0);
    let stranger = change_world(&mut rig);
    rig.ticks(3, 1.0);
    assert_eq!((rig.log().as_str(), rig.world.entity(stranger).unwrap().len()), ("", 2));
}
