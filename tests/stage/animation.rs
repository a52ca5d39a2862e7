//! Frame animation.

use downstage::ReportKind;
use downstage::stage::Bitmap;
use downstage::stage::prelude::*;

use crate::set::*;

#[test]
fn played_once_it_takes_its_length_and_stays_on_its_last_frame() {
    let mut rig = Rig::new();
    let imp = rig.cast(0.0, 0.0);
    rig.spawn(report(imp, imp.animate("wave")));
    assert_eq!(rig.watch(8, 0.05, |rig| rig.figure(imp).frame), [3, 4, 4, 5, 5, 5, 5, 5]);
    assert_eq!(rig.log(), "Done(0,0)@0.3");
}

#[test]
fn a_loop_runs_until_dropped_and_then_the_sprite_idles_again() {
    let mut rig = Rig::new();
    let imp = rig.cast(0.0, 0.0);
    let sheet = Sheet::new(Bitmap::default()).animation("idle", [8, 9], 0.1);
    rig.stage().add_sheet("IMP", sheet.animation("wave", [1, 2], 9.0));
    rig.spawn(wait(0.55).alongside(imp.animate("wave").over(0.4).looping()));
    assert_eq!(rig.watch(7, 0.1, |rig| rig.figure(imp).frame), [1, 2, 2, 1, 1, 8, 9]);
}

#[test]
fn a_paused_scripts_animation_stands_still() {
    let mut rig = Rig::new();
    let imp = rig.cast(0.0, 0.0);
    let script = rig.spawn(imp.animate("wave").looping());
    rig.tick(0.1);
    script.pause();
    assert_eq!(rig.watch(2, 0.1, |rig| rig.figure(imp).frame), [4, 4]);
}

#[test]
fn an_older_animation_ends_replaced_and_one_on_a_gone_actor_ends_gone() {
    assert_at_any_rate(2, "Replaced(0,0)@0.3 Gone(NaN,NaN)@1 Gone(NaN,NaN)@1.1", |rig| {
        let imp = rig.cast(0.0, 0.0);
        rig.spawn(report(imp, imp.animate("wave")));
        rig.spawn(async move {
            report(imp, imp.animate("wave").over(1.0)).await;
            report(imp, imp.animate("wave").looping()).await;
        });
        rig.spawn(wait(0.5).finally(move || imp.despawn()));
    });
}

#[test]
fn an_unknown_animation_warns_once_and_does_not_spin() {
    let mut rig = Rig::new();
    let imp = rig.cast(0.0, 0.0);
    rig.spawn(async move {
        loop {
            imp.animate("dance").await;
        }
    });
    rig.tick(10.0);
    assert_eq!(rig.only_report(ReportKind::Warning), "the sheet `imp` has no animation `dance`");
}
