//! The scripts of the peers that run futures.

use hecs::{Entity, World};

use crate::work::{self, Dice, Mover, Thinker};

/// How a script reaches its executor and the world.
pub trait Access {
    fn next_frame(&self) -> impl Future;
    fn sleep(&self, frames: u32) -> impl Future;
    fn with_world(&mut self, access: impl FnOnce(&mut World));
}

pub async fn think(mut access: impl Access, me: Entity, dice: Dice) {
    let mut thinker = Thinker::new(dice);
    loop {
        access.sleep(thinker.frames()).await;
        access.with_world(|world| work::decide(world, me));
    }
}

pub async fn roam(mut access: impl Access, me: Entity, delay: u32) {
    let (mut mover, frames) = Mover::after(delay);
    access.sleep(frames).await;
    loop {
        access.with_world(|world| work::place(world, me, mover.step()));
        access.next_frame().await;
    }
}

pub async fn chase(mut access: impl Access, me: Entity) {
    loop {
        access.with_world(|world| work::steer_entity(world, me));
        access.next_frame().await;
    }
}

pub async fn blink(access: impl Access) {
    access.next_frame().await;
    work::count_resumes(1);
}

pub async fn keep_blinking(access: impl Access) {
    loop {
        access.next_frame().await;
        work::count_resumes(1);
    }
}

pub async fn sleep(access: impl Access) {
    access.sleep(work::AGES / work::FRAME).await;
}

/// Evaluates `$spawn` with `$script` bound to the function from an [`Access`] to the role's future,
/// so that no future is boxed twice.
macro_rules! with_script {
    ($role:expr, |$script:ident| $spawn:expr) => {{
        use $crate::scripts::{blink, chase, keep_blinking, roam, sleep, think};
        use $crate::work::Role;
        match $role {
            Role::Think(me, dice) => {
                let $script = move |access| think(access, me, dice);
                $spawn
            }
            Role::Move(me, delay) => {
                let $script = move |access| roam(access, me, delay);
                $spawn
            }
            Role::Steer(me) => {
                let $script = move |access| chase(access, me);
                $spawn
            }
            Role::Yield => {
                let $script = keep_blinking;
                $spawn
            }
            Role::Blink => {
                let $script = blink;
                $spawn
            }
            Role::Sleep => {
                let $script = sleep;
                $spawn
            }
        }
    }};
}
pub(crate) use with_script;
