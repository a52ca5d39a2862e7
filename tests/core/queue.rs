//! Queues.

use downstage::ReportKind;
use downstage::prelude::*;

use crate::rig::*;

#[test]
fn ten_commands_in_a_row_take_no_frame() {
    assert_at_any_rate(
        1,
        "0@0.3 1@0.3 2@0.3 3@0.3 4@0.3 5@0.3 6@0.3 7@0.3 8@0.3 9@0.3 drained@0.3",
        |rig| {
            let queue = Queue::new();
            queue.push(wait(0.3));
            for number in 0..10 {
                queue.call(move || log(number));
            }
            rig.spawn(queue.finally(|| log("drained")));
        },
    );
}

#[test]
fn a_queue_refills_itself_while_it_runs() {
    fn refill(queue: &Queue, left: u32) {
        let again = queue.clone();
        if left > 0 {
            queue.push(log_after(0.4, "move")).call(move || refill(&again, left - 1));
        }
    }
    assert_at_any_rate(2, "move@0.4 move@0.8 move@1.2", |rig| {
        let queue = Queue::new();
        refill(&queue, 3);
        rig.spawn(queue);
    });
}

#[test]
fn a_served_queue_sleeps_until_the_host_refills_it_and_others_can_await_it() {
    let (mut rig, queue) = (Rig::new(), Queue::new());
    rig.spawn(queue.serve());
    rig.tick(1.0);
    queue.push(log_after(0.5, "a")).push(log_after(1.0, "b"));
    rig.spawn(queue.clone().timeout(0.1));
    rig.spawn(queue.clone().finally(|| log("drained")));
    rig.tick(1.0);
    assert_eq!(queue.len(), 1);
    rig.tick(1.0);
    assert_eq!((rig.log(), queue.is_empty()), ("a@1.5 b@2.5 drained@2.5".into(), true));
}

#[test]
fn clear_drops_the_current_action_and_the_rest_and_what_is_added_next_runs() {
    assert_at_any_rate(3, "current@1 10@2", |rig| {
        let (queue, actor) = (Queue::new(), rig.actor());
        queue
            .push(actor.tween(x).to(20.0).over(2.0).finally(|| log("current")))
            .call(|| log("never"));
        rig.spawn(queue.clone());
        rig.spawn(wait(1.0).finally(move || {
            queue.clear();
            queue.push(wait(1.0)).call(move || log(actor.get::<Pos>().unwrap().x));
        }));
    });
}

#[test]
fn cancelling_the_script_that_runs_a_queue_clears_it() {
    let (mut rig, queue) = (Rig::new(), Queue::new());
    queue.push(forever()).push(forever().finally(|| log("dropped")));
    rig.run(queue.clone().timeout(1.0)).unwrap();
    assert_eq!((rig.log(), queue.len()), ("dropped@1".into(), 0));
}

#[test]
fn a_queue_that_refills_itself_in_no_time_is_a_runaway() {
    fn refill(queue: Queue) {
        queue.clone().call(move || refill(queue));
    }
    let (mut rig, queue) = (Rig::new(), Queue::new());
    refill(queue.clone());
    assert_eq!(rig.run(queue), Err(Stopped::Faulted));
    assert!(rig.only_report(ReportKind::Runaway).contains("tests/core/queue.rs"));
}

#[test]
fn queues_and_lists_nest_in_each_other() {
    assert_at_any_rate(4, "a@1 beside@1.5 b@2 after@2", |rig| {
        let (outer, list, inner) = (Queue::new(), List::new(), Queue::new());
        inner.push(log_after(1.0, "a")).push(log_after(1.0, "b"));
        list.listen(inner);
        let effects = List::new();
        effects.add(log_after(1.5, "beside"));
        effects.add(log_after(3.0, "never"));
        list.add(effects);
        outer.push(list).call(|| log("after"));
        rig.spawn(outer);
    });
}
