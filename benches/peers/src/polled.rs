//! koryto and cosync, which poll every script every frame.

use std::cell::RefCell;
use std::rc::Rc;

use cosync::{Cosync, CosyncInput};
use hecs::World;
use koryto::Koryto;

use crate::scripts::{Access, with_script};
use crate::work::{self, Contender, Role};

#[derive(Clone)]
struct Shared(Rc<RefCell<World>>);

impl Access for Shared {
    fn next_frame(&self) -> impl Future {
        koryto::yield_frame()
    }

    /// Its time is counted in frames, and its first poll takes one off.
    fn sleep(&self, frames: u32) -> impl Future {
        koryto::wait_seconds((frames + 1) as f32)
    }

    fn with_world(&mut self, access: impl FnOnce(&mut World)) {
        access(&mut self.0.borrow_mut());
    }
}

pub struct WithKoryto(Koryto, Shared);

impl WithKoryto {
    pub fn new(world: World) -> Self {
        Self(Koryto::new(), Shared(Rc::new(RefCell::new(world))))
    }
}

impl Contender for WithKoryto {
    fn start(&mut self, roles: &[Role]) {
        for role in roles {
            with_script!(*role, |script| self.0.start(script(self.1.clone())));
        }
    }

    fn frame(&mut self, _: bool) {
        self.0.poll_coroutines(1.0);
    }

    fn checksum(&mut self) -> u64 {
        work::checksum(&mut self.1.0.borrow_mut())
    }
}

impl Access for CosyncInput<World> {
    fn next_frame(&self) -> impl Future {
        cosync::sleep_ticks(1)
    }

    fn sleep(&self, frames: u32) -> impl Future {
        cosync::sleep_ticks(frames as usize)
    }

    fn with_world(&mut self, access: impl FnOnce(&mut World)) {
        access(&mut self.get());
    }
}

pub struct WithCosync(Cosync<World>, World);

impl WithCosync {
    pub fn new(world: World) -> Self {
        Self(Cosync::new(), world)
    }
}

impl Contender for WithCosync {
    fn start(&mut self, roles: &[Role]) {
        for role in roles {
            with_script!(*role, |script| self.0.queue(script));
        }
    }

    fn frame(&mut self, _: bool) {
        self.0.run(&mut self.1);
    }

    fn checksum(&mut self) -> u64 {
        work::checksum(&mut self.1)
    }
}
