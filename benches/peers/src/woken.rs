//! General executors, each given a frame list and a timer heap.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Poll, Waker};

use async_executor::LocalExecutor;
use futures::executor::{LocalPool, LocalSpawner};
use futures::task::LocalSpawnExt;
use hecs::World;
use tokio::task::LocalSet;

use crate::scripts::{Access, with_script};
use crate::work::{self, Contender, Role};

#[derive(Default)]
struct Frames {
    world: RefCell<World>,
    now: Cell<u32>,
    next: RefCell<Vec<Waker>>,
    /// A frame and a place in `sleepers`, in one word.
    timers: RefCell<BinaryHeap<Reverse<u64>>>,
    sleepers: RefCell<slab::Slab<Waker>>,
    /// The scripts that have yet to suspend or end in this frame.
    busy: Cell<usize>,
}

impl Frames {
    fn advance(&self) {
        self.now.set(self.now.get() + 1);
        let wake = |waker: Waker| {
            self.busy.set(self.busy.get() + 1);
            waker.wake();
        };
        self.next.borrow_mut().drain(..).for_each(wake);
        let (mut timers, mut sleepers) = (self.timers.borrow_mut(), self.sleepers.borrow_mut());
        while let Some(&Reverse(timer)) = timers.peek()
            && (timer >> 32) as u32 <= self.now.get()
        {
            timers.pop();
            wake(sleepers.remove(timer as u32 as usize));
        }
    }

    fn suspend(&self, frames: u32, keep: impl Fn(u32, Waker)) -> impl Future {
        let due = self.now.get() + frames;
        poll_fn(move |cx| {
            if self.now.get() >= due {
                return Poll::Ready(());
            }
            keep(due, cx.waker().clone());
            self.busy.set(self.busy.get() - 1);
            Poll::Pending
        })
    }
}

struct Ticket(Rc<Frames>);

impl Drop for Ticket {
    fn drop(&mut self) {
        self.0.busy.set(self.0.busy.get().saturating_sub(1));
    }
}

impl Access for Ticket {
    fn next_frame(&self) -> impl Future {
        self.0.suspend(1, |_, waker| self.0.next.borrow_mut().push(waker))
    }

    fn sleep(&self, frames: u32) -> impl Future {
        self.0.suspend(frames, |due, waker| {
            let key = self.0.sleepers.borrow_mut().insert(waker);
            self.0.timers.borrow_mut().push(Reverse(u64::from(due) << 32 | key as u64));
        })
    }

    fn with_world(&mut self, access: impl FnOnce(&mut World)) {
        access(&mut self.0.world.borrow_mut());
    }
}

pub trait Executor {
    fn new() -> Self;
    fn spawn(&self, script: impl Future<Output = ()> + 'static);
    fn run(&mut self, is_idle: impl Fn() -> bool);
}

pub struct Woken<E>(E, Rc<Frames>);

impl<E: Executor> Woken<E> {
    pub fn new(world: World) -> Self {
        Self(E::new(), Rc::new(Frames { world: RefCell::new(world), ..Frames::default() }))
    }
}

impl<E: Executor> Contender for Woken<E> {
    fn start(&mut self, roles: &[Role]) {
        self.1.busy.set(self.1.busy.get() + roles.len());
        for role in roles {
            with_script!(*role, |script| self.0.spawn(script(Ticket(Rc::clone(&self.1)))));
        }
    }

    fn frame(&mut self, advance: bool) {
        if advance {
            self.1.advance();
        }
        self.0.run(|| self.1.busy.get() == 0);
    }

    fn checksum(&mut self) -> u64 {
        work::checksum(&mut self.1.world.borrow_mut())
    }
}

impl<E> Drop for Woken<E> {
    /// The wakers and the scripts refer to each other.
    fn drop(&mut self) {
        drop((self.1.next.take(), self.1.sleepers.take()));
    }
}

pub struct Pool(LocalPool, LocalSpawner);

impl Executor for Pool {
    fn new() -> Self {
        let pool = LocalPool::new();
        let spawner = pool.spawner();
        Self(pool, spawner)
    }

    fn spawn(&self, script: impl Future<Output = ()> + 'static) {
        self.1.spawn_local(script).expect("the pool is alive");
    }

    fn run(&mut self, _: impl Fn() -> bool) {
        self.0.run_until_stalled();
    }
}

impl Executor for LocalExecutor<'static> {
    fn new() -> Self {
        LocalExecutor::new()
    }

    fn spawn(&self, script: impl Future<Output = ()> + 'static) {
        LocalExecutor::spawn(self, script).detach();
    }

    fn run(&mut self, _: impl Fn() -> bool) {
        while self.try_tick() {}
    }
}

pub struct Tokio(LocalSet, tokio::runtime::Runtime);

impl Executor for Tokio {
    fn new() -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().build();
        Self(LocalSet::new(), runtime.expect("it needs no driver"))
    }

    fn spawn(&self, script: impl Future<Output = ()> + 'static) {
        self.0.spawn_local(script);
    }

    fn run(&mut self, is_idle: impl Fn() -> bool) {
        if is_idle() {
            return;
        }
        let idle = poll_fn(|cx| {
            if is_idle() {
                return Poll::Ready(());
            }
            cx.waker().wake_by_ref();
            Poll::Pending
        });
        self.0.block_on(&self.1, idle);
    }
}
