//! Event graphs.

use std::ops::ControlFlow;

use downstage::prelude::*;
use downstage::{At, Event, GraphError, ReportKind, Rerun};

use crate::rig::*;

/// Adds an event that logs `id` as it starts and `/id` as it finishes.
fn add<'a>(graph: &'a EventGraph, id: &'static str, secs: f64) -> Event<'a> {
    let script = move || async move {
        log(id);
        wait(secs).await;
        log(format!("/{id}"));
    };
    graph.add(id, script).unwrap()
}

type Steering = fn(&EventGraph, &str) -> Result<(), GraphError>;

/// Starts `a` and serves the graph, while a script steers it at the given times.
fn steered(rig: &mut Rig, graph: EventGraph, orders: &[(f64, Steering, &'static str)]) {
    graph.start("a").unwrap();
    rig.spawn(graph.serve());
    for &(secs, order, id) in orders {
        let graph = graph.clone();
        rig.spawn(wait(secs).finally(move || order(&graph, id).unwrap()));
    }
}

#[test]
fn links_fire_at_start_or_finish_after_an_exact_delay_in_the_order_added() {
    assert_at_any_rate(
        3,
        "a@0 d@0.1 /d@0.1 /a@1 c@1 b@1 /c@1.5 /b@1.5 d@1.75 /d@1.75 idle@1.75",
        |rig| {
            let graph = EventGraph::new();
            graph.link("a", At::Finish, 0.0, "c").link("a", At::Finish, 0.0, "b");
            graph.link("a", At::Start, 0.1, "d").link("b", At::Finish, 0.25, "d");
            for (id, secs) in [("a", 1.0), ("b", 0.5), ("c", 0.5), ("d", 0.0)] {
                add(&graph, id, secs);
            }
            graph.start("a").unwrap();
            rig.spawn(graph.finally(|| log("idle")));
        },
    );
}

#[test]
fn duplicate_and_unknown_ids_are_errors_before_anything_runs() {
    let (mut rig, graph) = (Rig::new(), EventGraph::new());
    add(&graph, "a", 0.0);
    assert_eq!(graph.add("a", forever).unwrap_err().to_string(), "there is already an event `a`");
    for order in [EventGraph::start, EventGraph::pause, EventGraph::resume, EventGraph::cancel] {
        assert_eq!(order(&graph, "z"), Err(GraphError::Unknown("z".into())));
    }
    graph.link("a", At::Finish, 9.0, "typo");
    assert_eq!(graph.start("a").unwrap_err().to_string(), "there is no event `typo`");
    assert_eq!((rig.run(graph), rig.log()), (Ok(()), String::new()));
}

#[test]
fn a_stepped_event_starts_once_and_updates_each_frame() {
    let (mut rig, graph) = (Rig::new(), EventGraph::new());
    let update = |left: &mut f32, dt| {
        *left -= dt;
        log(*left);
        if *left > 0.0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    graph.add_stepped("a", || 2.0, update).unwrap();
    add(&graph, "b", 0.0);
    graph.link("a", At::Finish, 0.0, "b");
    steered(&mut rig, graph, &[]);
    rig.ticks(3, 1.0);
    assert_eq!(rig.log(), "1@1 0@2 b@2 /b@2");
}

#[test]
fn a_chain_may_loop() {
    assert_at_any_rate(3, "a@0 /a@1 a@1.25 /a@2.25 a@2.5", |rig| {
        let graph = EventGraph::new();
        add(&graph, "a", 1.0);
        graph.link("a", At::Finish, 0.25, "a");
        steered(rig, graph, &[]);
    });
}

#[test]
fn a_loop_that_takes_no_time_is_stopped_as_a_runaway_whichever_script_it_catches() {
    for (head_start, at) in (0..6).flat_map(|steps| [(steps, At::Start), (steps, At::Finish)]) {
        let (mut rig, graph) = (Rig::new(), EventGraph::new());
        graph.add("a", || async {}).unwrap().rerun(Rerun::Copy);
        graph.link("a", at, 0.0, "a").start("a").unwrap();
        rig.spawn(async move {
            for _ in 0..head_start {
                wait(0.0).await;
            }
            graph.await;
        });
        rig.tick(1.0);
        // The event and the graph's script may both be at the end of the chain.
        let kinds: Vec<_> = rig.director.reports().iter().map(|report| report.kind).collect();
        assert!(
            matches!(kinds[..], [ReportKind::Runaway] | [ReportKind::Runaway, ReportKind::Runaway]),
            "{kinds:?}"
        );
        assert!(rig.director.is_empty());
    }
}

#[test]
fn starting_a_running_event_is_ignored_or_restarts_queues_or_copies_it() {
    let cases = [
        (Rerun::default(), "a@0 /a@2"),
        (Rerun::Restart, "a@0 a@1 /a@3"),
        (Rerun::Queue, "a@0 /a@2 a@2 /a@4"),
        (Rerun::Copy, "a@0 a@1 /a@2 /a@3"),
    ];
    for (rerun, expected) in cases {
        assert_at_any_rate(5, expected, |rig| {
            let graph = EventGraph::new();
            add(&graph, "a", 2.0).rerun(rerun);
            steered(rig, graph, &[(1.0, EventGraph::start, "a")]);
        });
    }
}

#[test]
fn an_event_may_wait_for_all_its_parents_each_time() {
    assert_at_any_rate(6, "a@0 b@0 /a@1 /b@2 c@2 /c@2 b@3 /b@5", |rig| {
        let graph = EventGraph::new();
        add(&graph, "a", 1.0);
        add(&graph, "b", 2.0);
        add(&graph, "c", 0.0).wait_for_all();
        graph.link("a", At::Start, 0.0, "b").link("a", At::Finish, 0.0, "c").link(
            "b",
            At::Finish,
            0.0,
            "c",
        );
        steered(rig, graph, &[(3.0, EventGraph::start, "b")]);
    });
}

#[test]
fn pause_resume_and_cancel_cover_pending_delays_and_a_cancelled_event_fires_no_finish_links() {
    let (pause, resume, cancel): (Steering, Steering, Steering) =
        (EventGraph::pause, EventGraph::resume, EventGraph::cancel);
    let cases: [(&[_], _); 6] = [
        (&[], "a@0 /a@1 b@3 /b@3"),
        (&[(0.5, pause, "a"), (1.5, resume, "a")], "a@0 /a@2 b@4 /b@4"),
        (
            &[(2.0, pause, "b"), (2.0, pause, "a"), (2.5, resume, "a"), (3.5, resume, "b")],
            "a@0 /a@1 b@4.5 /b@4.5",
        ),
        (&[(0.5, cancel, "a")], "a@0"),
        (&[(2.0, cancel, "a")], "a@0 /a@1"),
        (&[(2.0, cancel, "b")], "a@0 /a@1"),
    ];
    for (orders, expected) in cases {
        assert_at_any_rate(6, expected, |rig| {
            let graph = EventGraph::new();
            add(&graph, "a", 1.0);
            add(&graph, "b", 0.0);
            graph.link("a", At::Finish, 2.0, "b");
            steered(rig, graph, orders);
        });
    }
}

#[test]
fn a_faulty_event_is_reported_by_its_id_and_fires_no_finish_links() {
    let (mut rig, graph) = (Rig::new(), EventGraph::new());
    graph.add("a", || wait(f32::NAN)).unwrap();
    add(&graph, "b", 0.0);
    graph.link("a", At::Finish, 0.0, "b").start("a").unwrap();
    assert_eq!((rig.run(graph), rig.log()), (Ok(()), String::new()));
    assert_eq!(rig.director.reports()[0].name, "a");
}

#[test]
fn dropping_the_running_graph_cancels_its_events_and_it_can_run_again() {
    let (mut rig, graph) = (Rig::new(), EventGraph::new());
    add(&graph, "a", 2.0);
    graph.start("a").unwrap();
    rig.run(graph.clone().timeout(1.0)).unwrap();
    assert!(!graph.is_running("a") && rig.director.is_empty());
    graph.start("a").unwrap();
    rig.run(graph).unwrap();
    assert_eq!(rig.log(), "a@0 a@1 /a@3");
}

#[test]
fn dot_shows_events_and_links_and_ids_stay_text() {
    let graph = EventGraph::new();
    add(&graph, r#"say "hi" \ &lt;"#, 0.0).rerun(Rerun::Queue);
    add(&graph, "b", 0.0).wait_for_all();
    graph.link(r#"say "hi" \ &lt;"#, At::Start, 0.1_f32, "b").link("b", At::Finish, 0.0, "b");
    let expected = r#"digraph events {
    node [shape=box, style=rounded];
    "say \"hi\" \\ &amp;lt;" [label="say \"hi\" \\ &amp;lt;\n(queues)"];
    "b" [label="b\n(waits for all)"];
    "say \"hi\" \\ &amp;lt;" -> "b" [label="start + 0.1 s", style=dashed];
    "b" -> "b" [label="finish"];
}
"#;
    assert_eq!(graph.to_dot(), expected);
}
