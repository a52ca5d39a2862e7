//! Awaiting a clone of a queue, a list or a graph that another script serves or runs.

use downstage::prelude::*;

use crate::rig::*;

fn give_up_on(rig: &mut Rig, clone: impl Future + 'static) {
    rig.spawn(async move {
        let ended = clone.timeout(0.5).await.is_some();
        log(ended);
    });
}

#[test]
fn a_timeout_on_a_served_queue_leaves_it_running_whoever_starts_first() {
    for is_server_first in [true, false] {
        assert_at_any_rate(3, "false@0.5 a@1 b@2", |rig| {
            let queue = Queue::new();
            queue.push(log_after(1.0, "a")).push(log_after(1.0, "b"));
            let server = queue.serve();
            if is_server_first {
                rig.spawn(server);
                give_up_on(rig, queue);
            } else {
                give_up_on(rig, queue);
                rig.spawn(server);
            }
        });
    }
}

#[test]
fn a_script_that_fills_a_sleeping_queue_and_gives_up_leaves_it_running() {
    assert_at_any_rate(3, "None@1.5 a@2", |rig| {
        let queue = Queue::new();
        rig.spawn(queue.serve());
        rig.spawn(async move {
            wait(1.0).await;
            queue.push(log_after(1.0, "a"));
            log(format!("{:?}", queue.clone().timeout(0.5).await));
        });
    });
}

#[test]
fn a_timeout_on_a_served_graph_leaves_it_running() {
    assert_at_any_rate(3, "None@1.5 a@2", |rig| {
        let graph = EventGraph::new();
        graph.add("a", || log_after(1.0, "a")).unwrap();
        rig.spawn(graph.serve());
        rig.spawn(async move {
            wait(1.0).await;
            graph.start("a").unwrap();
            log(format!("{:?}", graph.clone().timeout(0.5).await));
        });
    });
}

#[test]
fn a_timeout_on_a_list_that_another_script_runs_leaves_it_running() {
    assert_at_any_rate(3, "false@0.5 a@1", |rig| {
        let list = List::new();
        list.listen(log_after(1.0, "a"));
        rig.spawn(list.clone());
        give_up_on(rig, list);
    });
}

#[test]
fn their_waits_name_the_users_lines() {
    let mut rig = Rig::new();
    let (queue, list, graph) = (Queue::new(), List::new(), EventGraph::new());
    queue.push(wait(1.0));
    list.listen(wait(1.0));
    graph.add("a", || wait(1.0)).unwrap();
    graph.start("a").unwrap();
    rig.spawn(join((queue.clone(), queue, list, graph, Queue::new().serve())));
    rig.tick(0.5);
    let waits = rig.director.inspect().into_iter().flat_map(|script| script.waits);
    let files: Vec<_> = waits.map(|wait| wait.file).collect();
    assert_eq!(files, [file!(); 8]);
}
