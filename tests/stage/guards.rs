//! Whatever a scene holds comes back, however it ends.

use downstage::AutoPilot;
use downstage::stage::prelude::*;

use crate::set::*;

#[test]
fn finish_skip_cancel_and_fault_all_give_everything_back() {
    for ending in ["finish", "skip", "cancel", "fault"] {
        let mut rig = Rig::new();
        let hero = rig.cast(0.0, 0.0);
        rig.stage().set_auto_play(ending != "skip");
        let scene = rig.spawn(async move {
            let (_lock, _bars, _hold, camera) =
                (lock_input(), letterbox(), hero.take_over(), take_camera());
            camera.pan_to([260.0, 96.0]).await;
            let fault = wait(if ending == "fault" { 1.2 } else { 9.0 })
                .finally(move || assert!(now().as_millis() != 1200));
            hero.say("A line of some length").alongside((fault, hero.emote('!'))).await;
        });
        let held = |rig: &mut Rig| {
            let view = rig.view();
            let screen = (view.letterbox(), view.camera(), view.dialogue().is_some());
            (screen, rig.stage().is_input_locked(), rig.world.satisfies::<&AutoPilot>(hero))
        };
        rig.tick(1.0);
        assert_eq!(held(&mut rig), ((1.0, [100.0, 0.0], true), true, true));
        match ending {
            "skip" => drop(rig.director.skip(&mut rig.world, &scene, |_, _| ())),
            "cancel" => scene.cancel(),
            _ => {}
        }
        rig.tick(2.0);
        assert_eq!(held(&mut rig), ((0.0, [0.0, 0.0], false), false, false), "{ending}");
        assert_eq!(rig.director.reports().len(), usize::from(ending == "fault"));
    }
}

#[test]
fn two_overlapping_scenes_free_input_only_when_the_second_ends() {
    let mut rig = Rig::new();
    for start in [0.0, 1.0] {
        rig.spawn(async move {
            wait(start).await;
            let _lock = lock_input();
            wait(1.5).await;
        });
    }
    assert_eq!(rig.watch(3, 1.0, |rig| rig.stage().is_input_locked()), [true, true, false]);
}

#[test]
fn a_hand_over_is_withdrawn_with_its_script_and_the_next_gets_the_answer() {
    let mut rig = Rig::new();
    let [battle, shop] = ["battle", "shop"].map(|what| rig.spawn(hand_over(what)));
    rig.tick(1.0);
    battle.cancel();
    rig.tick(1.0);
    assert_eq!(rig.stage().handed_over(), Some("shop"));
    rig.stage().hand_back(3);
    rig.tick(0.0);
    assert_eq!((shop.take_result(), rig.stage().handed_over()), (Some(Ok(3.into())), None));
}
