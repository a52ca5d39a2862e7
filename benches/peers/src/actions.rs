//! The classic list of boxed actions, each updated every frame.

use hecs::{Entity, World};

use crate::work::{self, Contender, Mover, Role, Thinker};

trait Action {
    /// Returns whether it goes on.
    fn update(&mut self, world: &mut World) -> bool;
}

/// The frames to go, and what to do then.
struct Think(u32, Entity, Thinker);
struct Move(u32, Entity, Mover);
struct Steer(Entity);
struct Yield(u32);
struct Blink(u32);
struct Sleep(u32);

fn count_down(frames: &mut u32) -> bool {
    std::mem::replace(frames, frames.saturating_sub(1)) == 0
}

impl Action for Think {
    fn update(&mut self, world: &mut World) -> bool {
        if count_down(&mut self.0) {
            work::decide(world, self.1);
            self.0 = self.2.frames() - 1;
        }
        true
    }
}

impl Action for Move {
    fn update(&mut self, world: &mut World) -> bool {
        if count_down(&mut self.0) {
            work::place(world, self.1, self.2.step());
        }
        true
    }
}

impl Action for Steer {
    fn update(&mut self, world: &mut World) -> bool {
        work::steer_entity(world, self.0);
        true
    }
}

impl Action for Yield {
    fn update(&mut self, _: &mut World) -> bool {
        work::count_resumes(count_down(&mut self.0).into());
        true
    }
}

impl Action for Blink {
    fn update(&mut self, _: &mut World) -> bool {
        let is_over = count_down(&mut self.0);
        work::count_resumes(is_over.into());
        !is_over
    }
}

impl Action for Sleep {
    fn update(&mut self, _: &mut World) -> bool {
        !count_down(&mut self.0)
    }
}

pub struct Actions(Vec<Box<dyn Action>>, World);

impl Actions {
    pub fn new(world: World) -> Self {
        Self(Vec::new(), world)
    }
}

impl Contender for Actions {
    fn start(&mut self, roles: &[Role]) {
        self.0.extend(roles.iter().map(|role| -> Box<dyn Action> {
            match *role {
                Role::Think(me, dice) => {
                    let mut thinker = Thinker::new(dice);
                    Box::new(Think(thinker.frames(), me, thinker))
                }
                Role::Move(me, delay) => {
                    let (mover, frames) = Mover::after(delay);
                    Box::new(Move(frames, me, mover))
                }
                Role::Steer(me) => Box::new(Steer(me)),
                Role::Yield => Box::new(Yield(1)),
                Role::Blink => Box::new(Blink(1)),
                Role::Sleep => Box::new(Sleep(work::AGES / work::FRAME)),
            }
        }));
    }

    fn frame(&mut self, _: bool) {
        self.0.retain_mut(|action| action.update(&mut self.1));
    }

    fn checksum(&mut self) -> u64 {
        work::checksum(&mut self.1)
    }
}
