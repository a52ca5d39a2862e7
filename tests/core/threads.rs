//! Other threads that really do run beside the tick.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc;
use std::thread;

use downstage::prelude::*;
use futures::channel::oneshot;

const SCRIPTS: usize = 5000;

/// Gives each item to `act` on another thread, while this one goes on making more and ticking.
/// Returns after a tick that began when that thread was done.
fn race<T: Send + 'static>(
    director: &mut Director,
    mut make: impl FnMut(&mut Director) -> T,
    act: fn(T),
) {
    let mut world = World::new();
    let (sender, items) = mpsc::channel();
    let other = thread::spawn(move || items.into_iter().for_each(act));
    for _ in 0..SCRIPTS {
        sender.send(make(director)).unwrap();
        director.tick(&mut world, 0.01);
    }
    drop(sender);
    other.join().unwrap();
    director.tick(&mut world, 1.0);
}

#[test]
fn no_wake_from_another_thread_is_lost() {
    let mut director = Director::new();
    let woken = Rc::new(Cell::new(0));
    let make = |director: &mut Director| {
        let (sender, receiver) = oneshot::channel();
        let woken = Rc::clone(&woken);
        director.spawn(async move {
            receiver.await.unwrap();
            woken.set(woken.get() + 1);
        });
        sender
    };
    race(&mut director, make, |sender| sender.send(()).unwrap());
    assert_eq!((woken.get(), director.len(), director.reports()), (SCRIPTS, 0, vec![]));
}

/// Unlike a `defer` inside the script, this counts even if the script is never polled.
struct CountsDrop(Rc<Cell<usize>>);

impl Drop for CountsDrop {
    fn drop(&mut self) {
        self.0.set(self.0.get() + 1);
    }
}

#[test]
fn a_cancel_that_races_the_end_cleans_up_once_and_wakes_the_awaiter() {
    let mut director = Director::new();
    let [drops, awaiters] = [(); 2].map(|()| Rc::new(Cell::new(0)));
    let make = |director: &mut Director| {
        let awaiters = Rc::clone(&awaiters);
        let guard = CountsDrop(Rc::clone(&drops));
        let script = director.spawn(async move {
            let _guard = guard;
            wait(0.015).await;
        });
        let end = script.handle();
        director.spawn(async move {
            assert!(matches!(end.await, Ok(()) | Err(Stopped::Cancelled)));
            awaiters.set(awaiters.get() + 1);
        });
        script
    };
    race(&mut director, make, |script| script.cancel());
    assert_eq!((drops.get(), awaiters.get()), (SCRIPTS, SCRIPTS));
    assert_eq!((director.len(), director.reports()), (0, vec![]));
}
