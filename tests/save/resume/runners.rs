//! Queues, lists and event graphs.

use downstage::{At, Rerun};

use crate::rig::*;

#[test]
fn a_queue_goes_on_and_can_be_refilled_and_cleared() {
    scene(async |_| {
        let queue = Queue::new();
        queue.push(log_after(0.5, "a")).call(|| log("b")).push(log_after(9.0, "cleared"));
        branch(queue.serve());
        wait(1.0).await;
        log(queue.len());
        queue.clear();
        wait(0.5).await;
        queue.push(log_after(0.75, "c"));
        queue.clone().await;
        log("empty");
    })
    .gives("a@0.5 b@0.5 1@1 c@2.25 empty@2.25");
}

#[test]
fn a_list_keeps_its_members_and_which_are_disabled() {
    scene(async |_| {
        let list = List::new();
        let slow = list.add(log_after(0.75, "disabled"));
        let removed = list.add(forever().finally(|| log("removed")));
        list.add(log_after(0.25, "quick"));
        list.listen(log_after(2.5, "lead"));
        let steer = async {
            wait(0.5).await;
            slow.disable();
            wait(1.0).await;
            log(list.len());
            slow.enable();
            removed.remove();
        };
        join((list.clone(), steer)).await;
        log("over");
    })
    .gives("quick@0.25 3@1.5 removed@1.5 disabled@1.75 lead@2.5 over@2.5");
}

#[test]
fn a_graph_keeps_its_running_events_delays_and_arrivals() {
    scene(async |_| {
        let graph = EventGraph::new();
        graph.add("rumble", || log_after(0.5, "rumble")).unwrap().rerun(Rerun::Queue);
        graph.add("dust", || log_after(1.0, "dust")).unwrap();
        graph.add("door", || log_after(0.5, "door")).unwrap().wait_for_all();
        graph.link("rumble", At::Start, 0.3, "dust");
        graph.link("rumble", At::Finish, 0.0, "door").link("dust", At::Finish, 0.4, "door");
        graph.start("rumble").unwrap();
        graph.start("rumble").unwrap();
        let steer = async {
            wait(1.1).await;
            graph.pause("dust").unwrap();
            wait(0.5).await;
            log(graph.is_running("dust"));
            graph.resume("dust").unwrap();
        };
        join((graph.clone(), steer)).await;
        log("over");
    })
    .gives("rumble@0.5 rumble@1 true@1.6 dust@1.8 door@2.7 over@2.7");
}

#[test]
fn a_served_graph_can_be_started_from_a_saved_loop() {
    scene(async |_| {
        let graph = EventGraph::new();
        graph.add("drip", || log_after(1.1, "drip")).unwrap().rerun(Rerun::Copy);
        branch(graph.serve());
        saved_loop((), async |()| {
            graph.start("drip").unwrap();
            wait(0.75).await;
        })
        .await
    })
    .gives("drip@1.1 drip@1.85 drip@2.6");
}

#[test]
fn a_graph_that_the_set_up_builds_can_be_steered_by_the_host() {
    let set_up = || {
        let graph = EventGraph::new();
        graph.add("rumble", || log_after(0.5, "rumble")).unwrap();
        graph.add("door", || log_after(0.5, "door")).unwrap();
        graph.link("rumble", At::Finish, 0.5, "door");
        let mut director = Director::new();
        director.insert_resource(graph.clone());
        director.allow_saving(Saves::new("test", 1).script("serve", move |()| graph.serve()));
        director
    };
    let (mut director, mut world) = (set_up(), World::new());
    director.spawn(saved("serve", ()));
    for frame in 0..12 {
        if frame == 1 || frame == 5 {
            director.resource::<EventGraph>().unwrap().start("rumble").unwrap();
        }
        let loaded = save::load(&director.save(&mut world).unwrap(), set_up).unwrap();
        (director, world) = (loaded.director, loaded.world);
        director.tick(&mut world, 0.25);
    }
    assert_eq!(events(), "rumble@0.75 door@1.75 rumble@1.75 door@2.75");
}
