//! `JumpPad`, `Fan`, `GravityZone` and `RopeSwing`.

use std::cell::Cell;
use std::f32::consts::TAU;

use hecs::Entity;

use super::creatures::{forget, on_touch, sense};
use super::looks::{Look, Stuff};
use crate::data::world::element_types::ElementTypes;
use crate::data::world::place::{position, split};
use crate::data::world::properties::Properties;
use crate::internal::{Loop, effect, forever, recorded, recorded_change};
use crate::stage::{ActorExt, Body, Color, Effect, ForceField, Position, SharedRc, with_stage};
use crate::{ActionExt, EntityExt, Stopwatch, defer, wait, with_world};

/// As often as bodies move.
const STEP: f32 = 1.0 / 120.0;
const LINKS: u8 = 24;
const GRIP: [f32; 2] = [12.0, 12.0];
/// What a jump off a rope adds to its speed.
const LEAP: f32 = 150.0;

#[derive(Clone, Copy)]
struct Rope {
    anchor: [f32; 2],
    length: f32,
    /// How far it swings to each side, in radians.
    angle: f32,
    period: f32,
}

impl Rope {
    fn end_at(self, secs: f64) -> [f32; 2] {
        let phase = (secs / f64::from(self.period)).fract() as f32 * TAU;
        let (x, y) = libm::sincosf(-self.angle * libm::cosf(phase));
        [self.anchor[0] + x * self.length, self.anchor[1] + y * self.length]
    }

    async fn swing(self, me: Entity) {
        let spawn = |stuff, size: [f32; 2]| {
            let sprite =
                Look::plain(stuff).filling(size).offset(size.map(|side| -side / 2.0)).layer(-1);
            with_world(|world| world.spawn((position(self.anchor), sprite)))
        };
        let link = |link| {
            if link % LINKS == 0 {
                spawn(Stuff::Knot, [8.0; 2])
            } else {
                spawn(Stuff::Rope, [4.0; 2])
            }
        };
        let links: Vec<_> = recorded("links", || (0..=LINKS).map(link).collect());
        let hand = recorded("hand", || with_world(|world| world.spawn(())));
        let parts = [&links[..], &[hand]].concat();
        let mut touches = sense(hand, self.anchor, GRIP);
        let _clean_up = defer(|| {
            for entity in parts {
                entity.despawn();
            }
        });
        let watch = Stopwatch::start();
        let end = &recorded("end", || SharedRc::new(Cell::new((self.anchor, [0.0; 2]))));
        let place = || {
            let secs = watch.elapsed().as_secs_f64();
            let at = self.end_at(secs);
            let soon = self.end_at(secs + f64::from(STEP));
            end.set((at, [0, 1].map(|i| (soon[i] - at[i]) / STEP)));
            hand.set(position([0, 1].map(|i| at[i] - GRIP[i] / 2.0)));
            for (index, link) in (0_u8..).zip(&links) {
                link.set(position(crate::Lerp::lerp(
                    &self.anchor,
                    &at,
                    f32::from(index) / f32::from(LINKS),
                )));
            }
        };
        let sway = async |steps: &Loop| loop {
            steps.next(&mut ()).await;
            effect(place);
            wait(STEP).await;
        };
        let carry = async |rides: &Loop| {
            loop {
                rides.next(&mut ()).await;
                let Some(who) = touches.next().await else {
                    return;
                };
                let ride = async {
                    hang(who, end).await;
                    wait(0.5).await;
                };
                ride.alongside(forget(&mut touches)).await;
            }
        };
        me.set(position(self.anchor));
        forever("sway", sway).alongside(forever("carry", carry)).await;
    }
}

/// Holds a player at a rope's end until it pushes up anew, or down.
async fn hang(who: Entity, end: &Cell<([f32; 2], [f32; 2])>) {
    let _hold = who.take_over();
    let mut was = -1.0;
    let holds_on = |was: &mut f32| {
        let Some((size, player)) = who.with(|body: &mut Body| (body.size, body.player)) else {
            return false;
        };
        let (at, velocity) = end.get();
        let [_, push] = with_stage(|stage| stage.stick(player.unwrap_or(0)));
        who.set(Position::new(at[0] - size[0] / 2.0, at[1] - 2.0));
        if push != std::mem::replace(was, push) && push != 0.0 {
            who.with(|body: &mut Body| {
                body.velocity = [velocity[0], velocity[1] + LEAP * push.min(0.0)]
            });
            return false;
        }
        true
    };
    let hang = async |steps: &Loop| loop {
        steps.next(&mut was).await;
        if !recorded_change("hang", &mut was, holds_on) {
            return;
        }
        wait(STEP).await;
    };
    forever("hang", hang).await;
}

/// Specks that drift through an area, to show which way it pushes.
fn drift(size: [f32; 2], [x, y]: [f32; 2], color: u32) -> (Effect, f32) {
    let angle = libm::atan2f(y, x).to_degrees();
    let effect = Effect::new()
        .area(0.0..size[0], 0.0..size[1])
        .direction(angle..angle)
        .speed(30.0..70.0)
        .life(0.2..0.5)
        .color(Color::hex(color), Color::hex(color).alpha(0.3));
    (effect.layer(-1), (size[0] * size[1] / 150.0).min(200.0))
}

pub(crate) fn add(types: &mut ElementTypes) {
    types.add("JumpPad", |own: &mut Properties<'_>| {
        let (corner, size) = split(own.required("Area"));
        let look = Look::read(own, "TextureName", Stuff::Spring);
        let [x, y]: [f32; 2] = own.or("Velocity", [0.0, -380.0]);
        move |me: Entity| {
            me.set(look.filling(size).layer(-2));
            on_touch(sense(me, corner, size), move |who| {
                who.with(|body: &mut Body| {
                    body.velocity = [if x == 0.0 { body.velocity[0] } else { x }, y];
                    body.grounded = false;
                });
            })
        }
    });
    types.add("Fan", |own: &mut Properties<'_>| {
        let (corner, size) = split(own.required("Area"));
        let look = Look::read(own, "TextureName", Stuff::Fan);
        let push = own.or("Push", [0.0, -1000.0]);
        move |me: Entity| {
            let mut field = ForceField::new(size);
            let (effect, rate) = drift(size, push, 0xffffff);
            field.push = push;
            me.set(position(corner));
            me.set(field);
            me.set(
                look.filling([size[0], 8.0])
                    .offset([0.0, if push[1] > 0.0 { -8.0 } else { size[1] }])
                    .layer(-2),
            );
            me.emit(effect, rate)
        }
    });
    types.add("GravityZone", |own: &mut Properties<'_>| {
        let (corner, size) = split(own.required("Area"));
        let gravity = own.required::<f32>("Gravity");
        move |me: Entity| {
            let mut field = ForceField::new(size);
            let (effect, rate) = drift(size, [0.0, gravity], 0xe8c8ff);
            field.gravity = Some(gravity);
            me.set(position(corner));
            me.set(field);
            me.set(Look::plain(Stuff::Haze).filling(size).layer(-3));
            me.emit(effect, rate / 2.0)
        }
    });
    types.add("RopeSwing", |own: &mut Properties<'_>| {
        let rope = Rope {
            anchor: own.required("Position"),
            length: own.at_least("Length", 1.0, 80.0),
            angle: own.or::<f32>("Angle", 45.0).to_radians(),
            period: own.at_least("Period", 0.1, 2.5),
        };
        move |me: Entity| rope.swing(me)
    });
}
