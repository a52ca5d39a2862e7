//! Hearts, the score and the boss's health bar.

use downstage::stage::prelude::*;
use downstage::toolkit::*;

use crate::art;
use crate::fight::{Health, fight};
use crate::shared::saving::saved_loop;

fn show(sprite: Sprite, at: [f32; 2]) -> Entity {
    spawn_actor("hud", sprite.fixed().layer(9), at)
}

/// The heart that is full while the hero has more than `index` health.
pub async fn heart(hero: Entity, index: i32) {
    let heart = show(Sprite::new("heart"), [6.0 + 12.0 * index as f32, 4.0]);
    for is_full in [true, false].into_iter().cycle() {
        heart.with(|sprite: &mut Sprite| sprite.frame = u32::from(!is_full));
        heart.attach(heart.tween(|at: &mut Position| &mut at.y).punch(-4.0, 4).over(0.5));
        let changes = hero.until(move |health: &Health| (health.0 > index) != is_full);
        if changes.await == Outcome::Gone {
            return;
        }
    }
}

/// A resource, so that the number can count up by a tween.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ShownScore(i32);

pub async fn score() {
    let label = show(Sprite::new("").color(art::GOLD), [272.0, 3.0]);
    init_resource(|| ShownScore(0));
    let shown = || tween_resource(|score: &mut ShownScore| &mut score.0);
    shown().to(0).at_once();
    branch(saved_loop((), async move |()| {
        wait_frame().await;
        label.set_text(&format!("{:05}", with_resource(|score: &mut ShownScore| score.0)));
    }));
    let mut scored = fight().scored.listen();
    let mut total = 0;
    while let Some(points) = scored.next().await {
        total += points;
        branch(shown().to(total).over(0.4));
        branch(label.tween(|at: &mut Position| &mut at.y).punch(-3.0, 3).over(0.4));
    }
}

pub async fn health_bar(boss: Entity, most: i32) {
    const WIDTH: f32 = 120.0;
    let [back, bar] = [1, 0].map(|frame| show(Sprite::new("bar").frame(frame), [100.0, 7.0]));
    let _clean_up = [back, bar].map(|part| defer(move || part.despawn()));
    for (part, layer) in [(back, 8), (bar, 9)] {
        part.with(|sprite: &mut Sprite| {
            sprite.repeat = Some([WIDTH, 5.0]);
            sprite.layer = layer;
        });
    }
    while let Some(left) = boss.with(|health: &mut Health| health.0) {
        let width = bar.tween(|sprite: &mut Sprite| &mut sprite.repeat.get_or_insert_default()[0]);
        branch(width.to(WIDTH * left.max(0) as f32 / most as f32).over(0.3).ease(Ease::OutCubic));
        boss.until(move |health: &Health| health.0 != left).await;
    }
}
