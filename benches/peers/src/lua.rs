//! Lua 5.4 coroutines, which reach the world through callbacks.

use std::cell::RefCell;
use std::rc::Rc;

use hecs::{Entity, World};
use mlua::{Function, Lua};

use crate::work::{self, Contender, Role};

pub struct WithLua {
    start: Function,
    frame: Function,
    world: Rc<RefCell<World>>,
    _lua: Lua,
}

fn entity(bits: u64) -> Entity {
    Entity::from_bits(bits).unwrap_or(Entity::DANGLING)
}

impl WithLua {
    pub fn new(world: World) -> Self {
        Self::load(Rc::new(RefCell::new(world))).expect("the scripts load")
    }

    fn load(world: Rc<RefCell<World>>) -> mlua::Result<Self> {
        let (lua, first, second) = (Lua::new(), Rc::clone(&world), Rc::clone(&world));
        let decide = lua.create_function(move |_, me| {
            work::decide(&mut first.borrow_mut(), entity(me));
            Ok(())
        })?;
        let place = lua.create_function(move |_, (me, x, y)| {
            work::place(&mut second.borrow_mut(), entity(me), [x, y]);
            Ok(())
        })?;
        let third = Rc::clone(&world);
        let steer = lua.create_function(move |_, me| {
            work::steer_entity(&mut third.borrow_mut(), entity(me));
            Ok(())
        })?;
        let (start, frame) = lua.load(include_str!("scripts.lua")).call((decide, place, steer))?;
        Ok(Self { start, frame, world, _lua: lua })
    }
}

impl Contender for WithLua {
    fn start(&mut self, roles: &[Role]) {
        for role in roles {
            let arguments = match *role {
                Role::Think(me, dice) => ("think", me.to_bits().get(), dice.0),
                Role::Move(me, delay) => ("roam", me.to_bits().get(), delay),
                Role::Steer(me) => ("chase", me.to_bits().get(), 0),
                Role::Yield => ("keep_blinking", 0, 0),
                Role::Blink => ("blink", 0, 0),
                Role::Sleep => ("sleep", (work::AGES / work::FRAME).into(), 0),
            };
            self.start.call::<()>(arguments).expect("the script starts");
        }
    }

    fn frame(&mut self, _: bool) {
        work::count_resumes(self.frame.call(()).expect("the frame runs"));
    }

    fn checksum(&mut self) -> u64 {
        work::checksum(&mut self.world.borrow_mut())
    }
}
