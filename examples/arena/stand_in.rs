//! Plays one bout as a middling person would, for the tests and for `--render`.

use downstage::stage::prelude::*;

use crate::fight::{Target, hero_at};
use crate::ground::{MIDDLE, Point, distance};
use crate::hero::REACH;

/// The seconds between two looks at the screen.
const REACTION: f32 = 0.15;

fn nearest<C: downstage::hecs::Component>(is_wanted: impl Fn(&C) -> bool) -> Option<Point> {
    let hero = hero_at();
    with_world(|world| {
        let all = world.query_mut::<(&Position, &C)>().into_iter();
        let places = all.filter(|(_, found)| is_wanted(found)).map(|(at, _)| Point::from(*at));
        places.min_by(|a, b| distance(*a, hero).total_cmp(&distance(*b, hero)))
    })
}

fn buttons() -> [(Button, bool); 6] {
    let hero = hero_at();
    let is_within = |pixels: f32| move |point: &Point| distance(*point, hero) < pixels;
    let target = nearest(|_: &Target| true);
    let danger = nearest(|sprite: &Sprite| &*sprite.sheet == "mark").filter(is_within(34.0));
    let orb = nearest(|sprite: &Sprite| &*sprite.sheet == "orb").filter(is_within(REACH));
    let [x, y] = match (danger, target) {
        (Some(_), _) => [0, 1].map(|axis| 99.0 * (MIDDLE[axis] - hero[axis]).signum()),
        (None, Some(target)) if !is_within(REACH)(&target) => {
            [0, 1].map(|axis| target[axis] - hero[axis])
        }
        _ => [0.0; 2],
    };
    [
        (Button::Left, x < -6.0),
        (Button::Right, x > 6.0),
        (Button::Up, y < -6.0),
        (Button::Down, y > 6.0),
        (Button::Confirm, target.filter(is_within(REACH + 16.0)).is_some()),
        (Button::Back, danger.or(orb).is_some()),
    ]
}

/// Takes one look at the screen, and changes what it holds.
pub fn react() {
    for (button, is_down) in buttons() {
        with_resource(|stage: &mut Stage| match (is_down, stage.held().contains(&button)) {
            (true, false) => stage.press(button),
            (false, true) => stage.release(button),
            _ => {}
        });
    }
}

pub fn start(director: &mut Director, _: &mut World) -> Script {
    director.spawn(async {
        while var("bouts").number() == 0.0 {
            wait(REACTION).await;
            react();
        }
    })
}
