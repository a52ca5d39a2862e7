//! Lists.

use downstage::ReportKind;
use downstage::prelude::*;

use crate::rig::*;

#[test]
fn a_list_ends_with_its_first_listened_member_after_the_others_have_had_their_turn() {
    assert_at_any_rate(4, "early@1 first@2 tie@2 dropped@2 end@2", |rig| {
        let list = List::new();
        list.listen(log_after(3.0, "second"));
        list.listen(log_after(2.0, "first"));
        list.add(log_after(1.0, "early"));
        list.add(log_after(2.0, "tie"));
        list.add(forever().finally(|| log("dropped")));
        rig.spawn(list.finally(|| log("end")));
    });
}

#[test]
fn with_nothing_listened_to_it_goes_on_and_drops_finished_members() {
    let (mut rig, effects) = (Rig::new(), List::new());
    let script = rig.spawn(effects.clone());
    for _ in 0..3 {
        effects.add(log_after(1.5, "puff"));
        rig.tick(1.0);
        assert_eq!((effects.len(), rig.director.len()), (1, 2));
    }
    rig.tick(1.0);
    assert_eq!(
        (rig.log(), effects.is_empty(), script.is_running()),
        ("puff@1.5 puff@2.5 puff@3.5".into(), true, true)
    );
}

#[test]
fn a_disabled_member_keeps_its_remaining_time_and_its_tween_stands_still() {
    let (mut rig, list) = (Rig::new(), List::new());
    let actor = rig.actor();
    let walk = list.listen(actor.tween(x).to(20.0).over(2.0));
    let late = list.add(async { log("late") });
    late.disable();
    rig.spawn(list.finally(|| log("end")));
    rig.tick(1.0);
    walk.disable();
    rig.tick(5.0);
    assert_eq!(rig.pos(actor).0, 10.0);
    walk.enable();
    late.enable();
    rig.tick(5.0);
    assert_eq!(rig.log(), "late@6 end@7");
}

#[test]
fn removing_a_listened_member_does_not_end_the_list() {
    assert_at_any_rate(4, "removed@1 end@3", |rig| {
        let list = List::new();
        let member = list.listen(wait(2.0).finally(|| log("removed")));
        let again = list.clone();
        list.add(wait(1.0).finally(move || {
            member.remove();
            again.listen(wait(2.0));
        }));
        rig.spawn(list.finally(|| log("end")));
    });
}

#[test]
fn a_members_fault_is_its_own_and_names_it() {
    async fn spark() {
        wait(f32::NAN).await;
    }
    let (mut rig, list) = (Rig::new(), List::new());
    let (_, line) = (list.add(spark()), line!());
    list.listen(wait(1.0));
    assert_eq!(rig.run(list), Ok(()));
    let report = rig.director.reports().remove(0);
    assert_eq!((report.kind, &*report.name, report.line), (ReportKind::Failed, "spark", line));
}

#[test]
fn dropping_a_list_drops_its_members() {
    let (mut rig, list) = (Rig::new(), List::new());
    list.add(forever().finally(|| log("dropped")));
    rig.run(list.timeout(1.0).alongside(wait(0.0)).finally(|| log("after"))).unwrap();
    assert_eq!((rig.log(), rig.director.len()), ("dropped@1 after@1".into(), 0));
}
