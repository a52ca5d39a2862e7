//! The scripts as a Downstage user writes them.

use downstage::toolkit::*;

use crate::work::{self, Contender, Decisions, Dice, Position, Role};

fn secs(time: u32) -> f32 {
    time as f32 / work::SECOND as f32
}

async fn think(me: Entity, mut dice: Dice) {
    loop {
        wait(secs(dice.pause())).await;
        me.with(|decisions: &mut Decisions| decisions.0 += 1);
    }
}

async fn roam(me: Entity, delay: u32) {
    wait(secs(delay)).await;
    loop {
        me.tween(|position: &mut Position| &mut position.0).by(work::STRIDE).over(1.0).await;
    }
}

async fn chase(me: Entity) {
    me.each_frame(|position: &mut Position, _| work::steer(position)).await;
}

async fn blink() {
    wait_frame().await;
    work::count_resumes(1);
}

async fn keep_blinking() {
    loop {
        wait_frame().await;
        work::count_resumes(1);
    }
}

pub struct Ours(Director, World);

impl Ours {
    pub fn new(world: World) -> Self {
        Self(Director::new(), world)
    }
}

impl Contender for Ours {
    fn start(&mut self, roles: &[Role]) {
        for role in roles {
            match *role {
                Role::Think(me, dice) => self.0.attach(me, think(me, dice)),
                Role::Move(me, delay) => self.0.attach(me, roam(me, delay)),
                Role::Steer(me) => self.0.attach(me, chase(me)),
                Role::Yield => self.0.spawn(keep_blinking()),
                Role::Blink => self.0.spawn(blink()),
                Role::Sleep => self.0.spawn(wait(secs(work::AGES))),
            };
        }
    }

    fn frame(&mut self, advance: bool) {
        self.0.tick(&mut self.1, if advance { 1.0 / 60.0 } else { 0.0 });
    }

    fn checksum(&mut self) -> u64 {
        assert_eq!(self.0.reports(), []);
        work::checksum(&mut self.1)
    }
}
