//! Seeing what scripts wait on, now and over time.

use downstage::prelude::*;
use serde_json::Value;

use crate::rig::*;

fn picture(rig: &Rig, first_line: u32) -> String {
    let mut scripts = rig.director.inspect();
    for wait in scripts.iter_mut().flat_map(|script| &mut script.waits) {
        assert_eq!(wait.file, file!());
        (wait.file, wait.line) = (String::new(), wait.line - first_line);
    }
    scripts.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
#[rustfmt::skip]
fn the_tree_has_each_script_and_each_thing_that_it_waits_on() {
    let (mut rig, bell) = (Rig::new(), Signal::<()>::new());
    let (hero, slow) = (rig.actor(), rig.director.clock().child());
    let first_line = line!();
    rig.director.attach(hero, async move {
        let child = branch(async { branch(wait_frames(9)).named("leaf").await }).named("child");
        let walk = hero.tween(x).to(1.0).over(3.0);
        let _ = join((walk, bell.next().timeout(9.0), child)).await;
    }).named("top");
    let other = rig.spawn(wait(2.0)).named("other").on_clock(&slow);
    rig.tick(0.5);
    other.pause();
    rig.tick(0.5);
    rig.spawn(forever());
    let expected = "\
top of 0v1
  - tween at :3, 2.00 s left
  - signal at :4
  - timeout at :4, 8.00 s left
  - script at :2
  child
    - script at :2
    leaf
      - frame at :2
forever
other on clock 1 (paused)
  - wait at :6, 1.50 s left";
    assert_eq!(picture(&rig, first_line), expected);
}

#[test]
fn losers_are_forgotten_and_members_of_a_long_group_are_not() {
    let mut rig = Rig::new();
    rig.spawn(async {
        select((wait(9.0), wait(0.5))).await;
        join((1..=10).map(|secs| wait(f64::from(secs))).collect::<Vec<_>>()).await;
    });
    let mut left = |secs: f64| {
        rig.tick(secs);
        rig.director.inspect()[0]
            .waits
            .iter()
            .map(|wait| wait.left.unwrap().as_secs())
            .collect::<Vec<_>>()
    };
    assert_eq!((left(0.5), left(7.0)), ((1..=10).collect(), vec![1, 2, 3]));
}

#[test]
fn a_trace_has_exact_spans_that_nest_and_its_text_stays_text() {
    let mut rig = Rig::new();
    let hero = rig.actor();
    rig.director.start_trace();
    rig.spawn(async move {
        select((wait(9.0), hero.tween(x).to(1.0).over(0.25))).await;
        spawn(forever()).named("\"a\\\n");
        wait(0.5).await;
    })
    .named("scene");
    rig.tick(2.0);
    let trace: Value = serde_json::from_str(&rig.director.finish_trace().to_string()).unwrap();
    let spans = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X");
    let spans: Vec<_> = spans
        .map(|span| {
            (
                span["name"].as_str().unwrap(),
                ["tid", "ts", "dur"].map(|key| span[key].as_u64().unwrap()),
            )
        })
        .collect();
    let expected = [
        ("scene", [1, 0, 750_000]),
        ("tween", [1, 0, 250_000]),
        ("wait", [2, 0, 250_000]),
        ("wait", [1, 250_000, 500_000]),
        ("\"a\\\n", [3, 250_000, 1_750_000]),
        ("wait", [3, 250_000, 1_750_000]),
    ];
    assert_eq!(spans, expected);
}
