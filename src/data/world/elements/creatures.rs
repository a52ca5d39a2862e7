//! `Player`, `Checkpoint`, `Item`, `Hazard` and `SpawnPoint`.

use hecs::Entity;

use super::looks::{Look, Stuff};
use crate::data::runtime::reaction::Reaction;
use crate::data::staging::{Home, Origin, Pickup, attach_for, make_player, respawn};
use crate::data::text::word::{Thing, Word};
use crate::data::world::element_types::ElementTypes;
use crate::data::world::place::{position, split};
use crate::data::world::properties::Properties;
use crate::internal::{Loop, effect, forever, recorded, saved_signal};
use crate::stage::{ActorExt, Body, Color, Facing, Name, Sensor, Sprite, Tracked, add_var};
use crate::{ActionExt, Ease, EntityExt, Listener, Signal, wait, with_world};

const SIZE: [f32; 2] = [16.0; 2];

#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Latch(Signal);

/// Returns whether it is a spawn point.
pub(crate) fn release(point: Entity) -> bool {
    let Some(Latch(latch)) = point.get() else {
        return false;
    };
    latch.emit(());
    true
}

/// Gives an entity a sensor, and hears each touch.
pub(crate) fn sense(me: Entity, corner: [f32; 2], size: [f32; 2]) -> Listener<Entity> {
    let touched = recorded("sensor", || {
        let sensor = Sensor::new(size);
        let touched = sensor.touched.clone();
        me.set(position(corner));
        me.set(sensor);
        touched
    });
    touched.listen()
}

/// Makes an entity an item, and gives what hands it to whoever picks it up.
pub(crate) fn pick_up(me: Entity, name: &str, count: u32) -> impl FnOnce(Entity) + use<> {
    let pickup = Pickup(saved_signal());
    me.set(pickup.clone());
    let name = name.to_owned();
    move |who| {
        who.give(&name, count);
        pickup.0.emit(who);
        me.despawn();
    }
}

/// What touching something harmful does.
#[derive(Clone)]
struct Harm {
    spares: Option<String>,
    on_hit: Option<Reaction>,
}

impl Harm {
    fn read(own: &mut Properties<'_>) -> Self {
        own.loader.declarations.names.add(Thing::Variable, "deaths");
        Self { spares: own.optional("Spares"), on_hit: own.optional("OnHit") }
    }

    async fn guard(self, me: Entity, corner: [f32; 2], size: [f32; 2]) {
        let mut touches = sense(me, corner, size);
        let guard = async |hits: &Loop| loop {
            hits.next(&mut ()).await;
            let Some(who) = touches.next().await else {
                return;
            };
            if self.spares.as_ref().is_some_and(|item| who.count(item) > 0) {
                continue;
            }
            let Some(code) = &self.on_hit else {
                add_var("deaths", 1);
                respawn(who);
                continue;
            };
            code.run(who).alongside(forget(&mut touches)).await;
        };
        forever("guard", guard).await;
    }
}

fn player(own: &mut Properties<'_>) -> impl Fn(Entity) -> std::future::Ready<()> + use<> {
    if own.id.is_none() {
        let is_taken = own.loader.declarations.names.of(Thing::Actor).get("player").is_some();
        own.take_id(if is_taken { "player2" } else { "player" }, own.node.span.clone());
    }
    let at = own.required("Position");
    let size = own.size().unwrap_or(SIZE);
    let look = Look::read(own, "TextureName", Stuff::Person);
    let name = own.owner.clone();
    move |me| {
        me.set(Name::new(&*name));
        me.set(look.standing(&name, size));
        me.set(position(at));
        make_player(me, size);
        std::future::ready(())
    }
}

#[derive(Clone)]
struct Brood {
    name: Word,
    look: Look,
    at: [f32; 2],
    body: Body,
    count: u32,
    interval: f32,
    lifetime: f32,
    harm: Option<Harm>,
}

impl Brood {
    fn read(own: &mut Properties<'_>) -> Self {
        let rolls = own.or("Rolls", false);
        let mut body = Body::new(own.size().unwrap_or(SIZE));
        body.velocity = own.optional("Velocity").unwrap_or_default();
        Self {
            name: own.owner.clone(),
            look: Look::read(own, "TextureName", if rolls { Stuff::Boulder } else { Stuff::Slime }),
            at: own.required("Position"),
            body,
            count: own.or("Count", 1),
            interval: own.at_least("Interval", 0.01, 1.0),
            lifetime: own.at_least("Lifetime", 0.0, f32::INFINITY),
            harm: Some(Harm::read(own)).filter(|_| own.or("Harmful", true)),
        }
    }

    fn hatch(&self, point: Entity, number: u32) {
        let Self { at, lifetime, .. } = *self;
        let size = self.body.size;
        let me = recorded("hatch", || {
            let name = Name::new(format!("{} {number}", self.name));
            let sprite = self.look.standing(&self.name, size);
            let me = with_world(|world| {
                world.spawn((name, position(at), self.body.clone(), Facing::South, sprite))
            });
            if let Some(origin) = point.get::<Origin>() {
                me.set(origin);
            }
            Tracked::include(me);
            me
        });
        if let Some(harm) = self.harm.clone() {
            attach_for(me, "guard", harm.guard(me, at, size));
        }
        attach_for(me, "lifetime", async move {
            wait(lifetime).await;
            me.despawn();
        });
    }

    async fn serve(self, point: Entity, mut releases: Listener) {
        let serve = async |rounds: &Loop| {
            let mut counts = (0_u32, 0_u32);
            loop {
                rounds.next(&mut counts).await;
                let (hatched, left) = &mut counts;
                if *left == 0 {
                    if releases.next().await.is_none() {
                        return;
                    }
                    *left = self.count;
                    continue;
                }
                *hatched = hatched.saturating_add(1);
                *left -= 1;
                self.hatch(point, *hatched);
                wait(self.interval).await;
            }
        };
        forever("brood", serve).await;
    }
}

async fn bob(me: Entity) {
    let bob = async |swings: &Loop| {
        let mut is_rising = true;
        loop {
            swings.next(&mut is_rising).await;
            let y = if is_rising { -2.0 } else { 0.0 };
            me.tween(|sprite: &mut Sprite| &mut sprite.offset[1])
                .to(y)
                .over(0.6)
                .ease(Ease::InOutSine)
                .await;
            is_rising = !is_rising;
        }
    };
    forever("bob", bob).await;
}

pub(crate) fn add(types: &mut ElementTypes) {
    types.add("Player", player);
    types.add("Checkpoint", |own: &mut Properties<'_>| {
        let (at, look): ([f32; 2], _) =
            (own.required("Position"), Look::read(own, "TextureName", Stuff::Flag));
        move |me: Entity| {
            me.set(look.filling(SIZE).layer(-2).color(Color::hex(0x9098b0)));
            on_touch(sense(me, at, SIZE), move |who| {
                let height = who.with(|body: &mut Body| body.size[1]).unwrap_or(SIZE[1]);
                who.set(Home([at[0], at[1] + SIZE[1] - height]));
                me.with(|sprite: &mut Sprite| sprite.color = Color::WHITE);
            })
        }
    });
    types.add("Item", |own: &mut Properties<'_>| {
        let at = own.required("Position");
        let size = own.size();
        let look = Look::read(own, "TextureName", Stuff::Gem);
        let name = own
            .optional("Name")
            .or(own.id.as_deref().map(str::to_owned))
            .unwrap_or_else(|| "item".to_owned());
        own.loader.declarations.names.add(Thing::Item, &name);
        let count = own.or("Count", 1);
        let on_take = own.optional::<Reaction>("OnTake").unwrap_or_default();
        move |me: Entity| {
            let size = size.or_else(|| look.size()).unwrap_or(SIZE);
            let give = pick_up(me, &name, count);
            let on_take = on_take.clone();
            me.set(look.filling(size));
            let mut touches = sense(me, at, size);
            async move {
                if let Some(who) = touches.next().alongside(bob(me)).await {
                    crate::spawn(on_take.run(who));
                    give(who);
                }
            }
        }
    });
    types.add("Hazard", |own: &mut Properties<'_>| {
        let (corner, size) = split(own.required("Area"));
        let look = Look::read(own, "TextureName", Stuff::Spikes);
        let harm = Harm::read(own);
        move |me: Entity| {
            me.set(position(corner));
            me.set(look.filling(size).layer(-2));
            harm.clone().guard(me, corner, size)
        }
    });
    types.add("SpawnPoint", |own: &mut Properties<'_>| {
        own.is_a(Thing::SpawnPoint);
        let brood = Brood::read(own);
        let at_once = own.or("AtStart", false);
        move |me: Entity| {
            let latch = saved_signal();
            let script = brood.clone().serve(me, latch.listen());
            me.set(position(brood.at));
            me.set(Latch(latch));
            if at_once {
                release(me);
            }
            script
        }
    });
}

/// Does `job` for each actor that touches a sensor.
pub(crate) async fn on_touch(mut touches: Listener<Entity>, job: impl Fn(Entity)) {
    let each = async |rounds: &Loop| loop {
        rounds.next(&mut ()).await;
        let Some(who) = touches.next().await else {
            return;
        };
        effect(|| job(who));
    };
    forever("touches", each).await;
}

/// Drops the touches that come while an element is busy with one.
pub(crate) async fn forget(touches: &mut Listener<Entity>) {
    let each = async |rounds: &Loop| loop {
        rounds.next(&mut ()).await;
        if touches.next().await.is_none() {
            return;
        }
    };
    forever("touches", each).await;
}
