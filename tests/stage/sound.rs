//! Sound cues.

use downstage::ReportKind;
use downstage::stage::prelude::*;

use crate::set::*;

fn cues(rig: &mut Rig) -> Vec<String> {
    rig.stage().take_cues().into_iter().map(|cue| cue.name).collect()
}

#[test]
fn cues_are_taken_once_in_order_and_stay_bounded() {
    let mut rig = Rig::new();
    rig.run(async { (0..300).for_each(|number| drop(play_sound(&number.to_string()))) }).unwrap();
    assert_eq!(cues(&mut rig), (44..300).map(|number| number.to_string()).collect::<Vec<_>>());
    assert!(cues(&mut rig).is_empty());
}

#[test]
fn awaiting_a_sound_waits_for_what_is_left_of_it() {
    assert_at_any_rate(3, "over@2", |rig| {
        rig.stage().set_sound_length("Gong", 2.0);
        rig.spawn(async {
            let gong = play_sound("gong");
            wait(0.5).await;
            gong.await;
            log("over");
        });
    });
}

#[test]
fn awaiting_a_sound_of_unknown_length_warns() {
    let mut rig = Rig::new();
    rig.run(async { play_sound("gong").await }).unwrap();
    assert!(rig.only_report(ReportKind::Warning).contains("`gong`"));
}

#[test]
fn effects_are_dropped_while_skipping() {
    let mut rig = Rig::new();
    let scene = rig.spawn(async { drop(play_sound("skipped")) });
    rig.spawn(scene.handle().finally(|| drop(play_sound("after"))));
    rig.director.skip(&mut rig.world, &scene, |_, _| ());
    assert_eq!(cues(&mut rig), ["after"]);
}
