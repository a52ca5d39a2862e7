//! Three kinds of enemy. Each circles until it gets a token, warns, attacks and rests.

use downstage::stage::prelude::*;
use downstage::toolkit::*;

use crate::art;
use crate::fight::{fight, hero_at, knock_back, make_target, shoot, strike_on_touch, wound};
use crate::ground::{approach, away_from, bearing, beyond, distance, on_floor, place_of, xy};
use crate::shared::saving::saved_loop;

#[derive(Clone, Copy)]
pub enum Kind {
    /// Creeps up and lunges.
    Slime,
    /// Swoops through the hero, on a curve.
    Bat,
    /// Keeps its distance and shoots.
    Mage,
}

/// Brings an enemy on. It can be waited for at once, though it takes a moment to appear.
pub fn summon(kind: Kind) -> Entity {
    let (sheet, health) = match kind {
        Kind::Slime => ("slime", 3),
        Kind::Bat => ("bat", 2),
        Kind::Mage => ("mage", 2),
    };
    let sprite = art::centred(sheet, 18.0).color(Color::WHITE.alpha(0.0));
    let me = spawn_actor(sheet, sprite, away_from(hero_at()));
    me.attach(async move {
        me.fade(1.0)
            .over(0.8)
            .ease(Ease::InQuad)
            .alongside(me.emit(art::puff(art::MAGIC), 30.0))
            .await;
        let struck = make_target(me, 6.0, health);
        let brain = branch(think(me, kind, struck.clone()));
        take_blows(me, struck, brain).await;
        play_sound("pop");
        me.burst(art::puff(Color::WHITE), 16);
        fight().scored.emit(10 * health);
        me.despawn();
    });
    me
}

/// Ends when the enemy is beaten.
async fn take_blows(me: Entity, struck: Signal, brain: Script) {
    loop {
        struck.next().await;
        play_sound("hit");
        fight().impact.emit(0.05);
        if wound(me) == 0 {
            return;
        }
        // A second blow may land before this stun is over. The guards count.
        let brain = brain.handle();
        branch(async move {
            let _stunned = brain.pause_guard();
            knock_back(me, hero_at(), 26.0).await;
            me.shake(1.5, 0.25).await;
        });
    }
}

async fn think(me: Entity, kind: Kind, struck: Signal) {
    let (range, speed) = match kind {
        Kind::Slime => (44.0, 34.0),
        Kind::Bat => (66.0, 62.0),
        Kind::Mage => (96.0, 40.0),
    };
    saved_loop((), async |()| {
        let turn = async {
            wait(random(0.4..1.4)).await;
            fight().tokens.acquire().await
        };
        let _token = turn.alongside(circle(me, range, speed)).await;
        let attack = async {
            match kind {
                Kind::Slime => lunge(me).await,
                Kind::Bat => swoop(me).await,
                Kind::Mage => cast(me).await,
            }
        };
        // A blow breaks off the attack, and so frees the token.
        select((attack, struck.next())).await;
    })
    .await
}

/// Goes round the hero at this range, forever.
async fn circle(me: Entity, range: f32, speed: f32) {
    let lead = [-0.5, 0.5][random_below(2)];
    me.each_frame(move |at: &mut Position, dt| {
        let hero = hero_at();
        approach(at, beyond(hero, bearing(hero, (*at).into()) + lead, range), speed * dt);
    })
    .await;
}

/// Gives the player this long to react.
pub async fn warn(me: Entity, secs: f32) {
    play_sound("warn").volume(0.5);
    wait(secs).alongside((me.emote('!'), me.shake(1.5, secs))).await;
}

async fn lunge(me: Entity) {
    let creep = me.each_frame(|at: &mut Position, dt| approach(at, hero_at(), 56.0 * dt));
    let is_close = me.until(|at: &Position| distance((*at).into(), hero_at()) < 42.0);
    if is_close.alongside(creep).timeout(2.0).await.is_some() {
        let aim = bearing(place_of(me), hero_at());
        warn(me, 0.45).await;
        let leap = me.jump_to(on_floor(beyond(place_of(me), aim, 60.0)), 7.0, 0.35);
        leap.alongside(strike_on_touch(me, 11.0)).await;
        wait(0.5).await;
    }
}

async fn swoop(me: Entity) {
    warn(me, 0.5).await;
    let (from, hero) = (place_of(me), hero_at());
    let away = bearing(from, hero) + [-0.9, 0.9][random_below(2)];
    let path = [hero, on_floor(beyond(hero, away, 56.0))];
    let flight = me.tween_fields(xy).curve_through(path).at_speed(150.0).ease(Ease::InOutSine);
    flight.alongside(strike_on_touch(me, 10.0)).await;
}

async fn cast(me: Entity) {
    warn(me, 0.6).await;
    for _ in 0..2 {
        play_sound("shot");
        shoot(place_of(me), bearing(place_of(me), hero_at()), 92.0);
        me.tween(|sprite: &mut Sprite| &mut sprite.offset[1]).punch(-3.0, 2).over(0.35).await;
    }
}
