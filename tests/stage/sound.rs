//! Sound cues.

use downstage::ReportKind;
use downstage::stage::prelude::*;
use downstage::stage::{SoundChange, SoundId};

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

/// Starts a script, and takes the cue of its one sound.
fn start(rig: &mut Rig, script: impl Future<Output = ()> + 'static) -> (Script, SoundId) {
    rig.stage().set_sound_length("voice", 2.0);
    let script = rig.spawn(script);
    rig.tick(0.5);
    (script, rig.stage().take_cues()[0].id())
}

#[test]
fn a_sound_that_the_host_has_not_taken_is_changed_in_its_cue() {
    let mut rig = Rig::new();
    let script = async {
        play_sound("a").volume(0.25).volume(f32::NAN);
        play_sound("b").stop();
        play_sound("c");
    };
    rig.run(script).unwrap();
    let cues: Vec<_> = rig.stage().take_cues().into_iter().map(|it| (it.name, it.volume)).collect();
    assert_eq!(cues, [("a".to_owned(), 0.25), ("c".to_owned(), 1.0)]);
    assert_eq!(rig.stage().take_sound_changes(), []);
    assert!(rig.only_report(ReportKind::Warning).contains("NaN"));
}

#[test]
fn the_host_hears_of_later_changes_and_not_as_cues() {
    let mut rig = Rig::new();
    let (_, id) = start(&mut rig, async {
        let hum = play_sound("hum");
        wait(1.0).await;
        let hum = hum.volume(0.5);
        wait(1.0).await;
        hum.volume(0.1).stop();
    });
    let changes = rig.watch(3, 1.0, |rig| rig.stage().take_sound_changes());
    assert_eq!(changes, [vec![SoundChange::Volume(id, 0.5)], vec![SoundChange::Stop(id)], vec![]]);
    assert!(cues(&mut rig).is_empty());
}

#[test]
fn a_voice_stops_when_it_is_cancelled_or_skipped_but_not_when_it_has_played_out() {
    type Cut = fn(&mut Rig, Script);
    let cuts: [(bool, Cut); 4] = [
        (true, |_, script| script.cancel()),
        (true, |rig, script| drop(rig.director.skip(&mut rig.world, &script, |_, _| ()))),
        (false, |_, script| script.pause()),
        (false, |_, _| ()),
    ];
    for (stops, cut) in cuts {
        let mut rig = Rig::new();
        let (script, id) = start(&mut rig, async { play_sound("voice").stop_on_drop().await });
        cut(&mut rig, script);
        rig.tick(9.0);
        assert_eq!(
            rig.stage().take_sound_changes(),
            Vec::from_iter(stops.then_some(SoundChange::Stop(id)))
        );
    }
}

#[test]
fn a_voice_stops_in_a_skip_that_does_not_get_past_it() {
    let mut rig = Rig::new();
    let (scene, id) = start(&mut rig, async {
        let _voice = play_sound("voice").stop_on_drop();
        wait(1.0).await;
        ask("Well?", ["Yes", "No"]).await;
    });
    rig.director.skip(&mut rig.world, &scene, |_, _| ());
    assert!(scene.is_running());
    assert_eq!(rig.stage().take_sound_changes(), [SoundChange::Stop(id)]);
}

#[test]
fn a_voice_goes_by_real_time_whatever_its_scripts_clock_does() {
    let mut rig = Rig::new();
    let clock = rig.director.clock().child();
    let speak = async || play_sound("voice").stop_on_drop().await;
    let (hasty, id) = start(&mut rig, speak());
    hasty.on_clock(&clock);
    clock.set_scale(4.0);
    rig.tick(0.5);
    assert_eq!(rig.stage().take_sound_changes(), [SoundChange::Stop(id)]);

    rig.spawn(speak()).on_clock(&clock);
    rig.tick(0.1);
    let id = rig.stage().take_cues()[0].id();
    clock.pause();
    let scene = rig.spawn(wait(9.0));
    rig.director.skip(&mut rig.world, &scene, |_, _| ());
    assert_eq!(rig.stage().take_sound_changes(), [SoundChange::Stop(id)]);
}
