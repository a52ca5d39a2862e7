//! The game's own battle: a plain system that knows nothing of scripts. A needle sweeps a gauge,
//! and a strike lands if it is in the gold.

use downstage::stage::prelude::*;

/// The seconds that the needle takes to cross the gauge.
const SWEEP: f32 = 0.8;
const HEARTS: usize = 3;

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Battle {
    time: f32,
    was_pressed: bool,
    /// The hero's and the monster's.
    hearts: [usize; 2],
    /// Who was last hurt, and when.
    hurt: Option<(usize, f32)>,
}

/// A part of the battle's display.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Widget {
    Still,
    Needle,
    Hearts(usize),
}

/// Fights while a script has handed over, and hands back whether the hero won.
pub fn run(stage: &mut Stage, world: &mut World, dt: f32) {
    let is_wanted = stage.handed_over() == Some("battle");
    let Some(battle) = world.query_mut::<&mut Battle>().into_iter().next() else {
        return if is_wanted {
            open(world)
        };
    };
    battle.time += dt;
    let needle = 1.0 - ((battle.time / SWEEP) % 2.0 - 1.0).abs();
    let pressed = stage.held().contains(&Button::Confirm);
    let is_over = battle.hearts.contains(&0);
    if !std::mem::replace(&mut battle.was_pressed, pressed) && pressed && !is_over {
        let victim = usize::from((needle - 0.5).abs() < 0.17);
        battle.hearts[victim] -= 1;
        battle.hurt = Some((victim, battle.time));
    }
    let hearts = battle.hearts;
    let reeling = battle.hurt.filter(|(_, when)| battle.time < when + 0.3);
    show(world, needle, hearts, reeling.map(|(victim, _)| victim));
    if !is_wanted || (is_over && reeling.is_none()) {
        close(world);
        stage.hand_back(hearts[0] > 0);
    }
}

fn open(world: &mut World) {
    let battle = Battle { time: 0.0, was_pressed: false, hearts: [HEARTS; 2], hurt: None };
    world.spawn((battle, Widget::Still));
    let text = |text, rgb| Sprite::new("").text(text).color(Color::hex(rgb));
    let parts = [
        (48.0, 130.0, Widget::Still, Sprite::new("gauge")),
        (0.0, 137.0, Widget::Needle, Sprite::new("needle")),
        (57.0, 138.0, Widget::Hearts(0), text("", 0xff6078).scale(1.5)),
        (226.0, 138.0, Widget::Hearts(1), text("", 0x78e8f0).scale(1.5)),
        (99.0, 155.0, Widget::Still, text("Press Enter in the gold!", 0xfff6e4)),
    ];
    for (layer, (x, y, widget, sprite)) in (10..).zip(parts) {
        world.spawn((Position::new(x, y), widget, sprite.fixed().layer(layer)));
    }
}

fn show(world: &mut World, needle: f32, hearts: [usize; 2], reeling: Option<usize>) {
    for (widget, at, sprite) in world.query_mut::<(&Widget, &mut Position, &mut Sprite)>() {
        match *widget {
            Widget::Needle => at.x = 102.0 + needle * 112.0,
            Widget::Hearts(whose) => {
                sprite.text =
                    Some(("♥".repeat(hearts[whose]) + &"♡".repeat(HEARTS - hearts[whose])).into())
            }
            Widget::Still => {}
        }
    }
    for (name, sprite) in world.query_mut::<(&Name, &mut Sprite)>() {
        let is_hurt = reeling.is_some_and(|victim| name.as_str() == ["Wren", "Warden"][victim]);
        sprite.color = if is_hurt { Color::hex(0xff5050) } else { Color::WHITE };
    }
}

fn close(world: &mut World) {
    let parts: Vec<_> = world.query_mut::<Entity>().with::<&Widget>().into_iter().collect();
    for part in parts {
        // A part may have gone already.
        let _ = world.despawn(part);
    }
}
