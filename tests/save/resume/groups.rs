//! Ties and groups keep their order.

use futures::StreamExt;
use futures::stream::FuturesUnordered;

use crate::rig::*;

#[test]
fn deadlines_that_tie_end_in_the_order_in_which_they_were_set() {
    scene(async |_| {
        // The script that is spawned first sets its deadline last.
        for (name, first) in [("a", 0.75), ("b", 0.5), ("c", 0.25)] {
            spawn(async move {
                wait(first).await;
                log_after(2.0 - first, name).await;
            });
        }
        wait(1.0).await;
        log_after(1.0, "new").await;
    })
    .gives("c@2 b@2 a@2 new@2");
}

#[test]
fn join_select_alongside_and_timeout_go_on() {
    scene(async |_| {
        join((log_after(0.6, "slow"), log_after(0.3, "quick"))).await;
        log(select([wait(0.7), wait(0.4)]).await.0);
        log_after(0.5, "lead").alongside((log_after(0.25, "beside"),)).await;
        log(forever().timeout(0.5).await.is_some());
        log(wait(0.5).timeout(0.5).await.is_some());
    })
    .gives("quick@0.3 slow@0.6 1@1 beside@1.25 lead@1.5 false@2 true@2.5");
}

#[test]
fn a_long_join_polls_each_member_when_it_is_due() {
    scene(async |cast: Cast| {
        let member = async |index: u32| {
            wait(0.2 * f64::from(10 - index)).await;
            if index.is_multiple_of(5) {
                cast.bell.next().await;
            }
            log(index);
        };
        join((0..10).map(member).collect::<Vec<_>>()).await;
    })
    .at(2500, |game| game.cast().bell.emit(0))
    .gives("9@0.2 8@0.4 7@0.6 6@0.8 4@1.2 3@1.4 2@1.6 1@1.8 0@2.5 5@2.5");
}

#[test]
fn a_member_of_a_long_join_is_still_woken_after_a_wait_that_it_gave_up() {
    scene(async |cast: Cast| {
        let (child, other) = (spawn(wait(1.0)), Signal::<u32>::saved());
        let member = async |index: u32| {
            if index == 0 {
                let mut listener = other.listen();
                select((child.handle(), listener.next())).timeout(0.5).await;
                log(cast.bell.next().await);
            }
        };
        branch({
            let other = other.clone();
            wait(0.75).finally(move || other.emit(1))
        });
        join((0..10).map(member).collect::<Vec<_>>()).await;
    })
    .at(2000, |game| game.cast().bell.emit(7))
    .gives("7@2");
}

#[test]
fn futures_unordered_gives_what_came_due_while_it_was_not_polled() {
    scene(async |_| {
        let member = async |tenths: u32| {
            wait(f64::from(tenths) / 10.0).await;
            tenths
        };
        let mut all: FuturesUnordered<_> = [9, 2, 7, 4].map(member).into_iter().collect();
        while let Some(tenths) = all.next().await {
            log(tenths);
            wait(0.6).await;
        }
    })
    .gives("2@0.2 4@0.8 7@1.4 9@2");
}

#[test]
fn futures_unordered_keeps_the_order_of_its_frame_waiters() {
    scene(async |_| {
        let member = async |(name, counts): (&str, [u32; 2])| {
            for count in counts {
                wait_frames(count).await;
            }
            log(name);
        };
        let members = [("a", [2, 2]), ("b", [4, 0]), ("c", [1, 3])].map(member);
        members.into_iter().collect::<FuturesUnordered<_>>().collect::<()>().await;
    })
    .gives_by_rate(["a@1.25 b@1.25 c@1.25", "a@0.25 b@0.25 c@0.25"]);
}

#[test]
fn a_member_that_another_wakes_in_the_same_poll_keeps_its_turn() {
    scene(async |cast: Cast| {
        let member = async |is_ringer: bool| {
            if is_ringer {
                cast.bell.emit(1);
                log("rung");
            } else {
                log(cast.bell.next().await);
            }
        };
        let members: FuturesUnordered<_> = [false, true].map(member).into_iter().collect();
        join((members.collect::<()>(), log_after(1.0, "late"))).await;
    })
    .gives("rung@0 1@0 late@1");
}
