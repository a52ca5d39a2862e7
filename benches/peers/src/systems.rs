//! Hand-written hecs systems, with no scripts at all. They are the limit, not a peer.

use hecs::World;

use crate::work::{self, Contender, Decisions, Mover, Position, Role, Thinker};

/// The frame in which an entity next acts.
struct Due(u32);
/// Marks an entity that steers.
struct Steers;

pub struct Systems {
    world: World,
    now: u32,
    /// The frames from which scripts with no entity resume, and whether they do so only once.
    others: Vec<(u32, bool)>,
}

impl Systems {
    pub fn new(world: World) -> Self {
        Self { world, now: 0, others: Vec::new() }
    }
}

impl Contender for Systems {
    fn start(&mut self, roles: &[Role]) {
        let now = self.now;
        for role in roles {
            match *role {
                Role::Think(me, dice) => {
                    let mut thinker = Thinker::new(dice);
                    _ = self.world.insert(me, (Due(now + thinker.frames()), thinker));
                }
                Role::Move(me, delay) => {
                    let (mover, frames) = Mover::after(delay);
                    _ = self.world.insert(me, (Due(now + frames), mover));
                }
                Role::Steer(me) => _ = self.world.insert_one(me, Steers),
                Role::Yield => self.others.push((now + 1, false)),
                Role::Blink => self.others.push((now + 1, true)),
                Role::Sleep => self.others.push((now + work::AGES / work::FRAME, true)),
            }
        }
    }

    fn frame(&mut self, _: bool) {
        let (now, world) = (self.now, &mut self.world);
        for (due, thinker, made) in world.query_mut::<(&mut Due, &mut Thinker, &mut Decisions)>() {
            if due.0 == now {
                made.0 += 1;
                due.0 += thinker.frames();
            }
        }
        for (due, mover, position) in world.query_mut::<(&Due, &mut Mover, &mut Position)>() {
            if due.0 <= now {
                position.0 = mover.step();
            }
        }
        for position in world.query_mut::<&mut Position>().with::<&Steers>() {
            work::steer(position);
        }
        self.others.retain(|&(due, once)| {
            work::count_resumes((due <= now).into());
            !(once && due <= now)
        });
        self.now += 1;
    }

    fn checksum(&mut self) -> u64 {
        work::checksum(&mut self.world)
    }
}
