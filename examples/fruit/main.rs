//! A thrown monkey picks the fruit that it touches, and then decides what to do next.
//!
//! `cargo run --example fruit`, or add `-- --render fruit.gif`.

mod art;
#[path = "../shared/mod.rs"]
mod shared;

use std::process::ExitCode;

use downstage::player::Player;
use downstage::stage::prelude::*;
use shared::people::WREN;

/// The squares with fruit. The map marks them, and each has an actor named for it.
const FRUIT: [[i32; 2]; 6] = [[4, 2], [5, 2], [6, 3], [8, 1], [9, 2], [10, 3]];
const GROUND: f32 = 148.0;

fn name([x, y]: [i32; 2]) -> String {
    format!("fruit {x} {y}")
}

fn has_fruit([x, y]: [i32; 2]) -> bool {
    get_tile(x, y).is_some_and(|tile| tile.solid)
}

async fn pick(monkey: Entity, [x, y]: [i32; 2]) {
    let Some(fruit) = actor(&name([x, y])) else {
        return;
    };
    set_tile(x, y, Tile::open(0));
    monkey.move_to(tile(x, y)).over(0.25).ease(Ease::OutQuad).await;
    fruit.shake(3.0, 0.6).alongside(monkey.animate("tug").looping()).await;
    play_sound("pluck");
    fruit.burst(art::dew(), 16);
    fruit.move_y(GROUND).over(0.8).ease(Ease::OutBounce).await;
}

/// Picks fruit for as long as there is some within a leap.
async fn forage(monkey: Entity, mut square: [i32; 2]) {
    loop {
        pick(monkey, square).await;
        let near = |other: &[i32; 2]| (0..2).all(|i| other[i].abs_diff(square[i]) <= 1);
        match FRUIT.into_iter().filter(near).find(|other| has_fruit(*other)) {
            Some(next) => square = next,
            None => break,
        }
        monkey.emote('!').timeout(0.5).await;
        monkey.attach(monkey.jump(8.0, 0.25));
    }
    monkey.emote('?').await;
}

/// Throws the monkey at a square, and gives the first fruit that it touches on the way.
async fn throw(keeper: Entity, monkey: Entity, [x, y]: [i32; 2]) -> Option<[i32; 2]> {
    monkey.jump_to([20.0, GROUND - 32.0], 14.0, 0.4).await;
    wait(0.4).await;
    play_sound("throw");
    let touched = Signal::new();
    let [x, y] = tile(x, y);
    let touch = |square: [i32; 2]| {
        let touched = touched.clone();
        let corner = tile(square[0], square[1]).map(|at| at - 12.0);
        Trigger::new(corner, [24.0; 2]).by(monkey).on_enter(move |_| {
            touched.emit(square);
            async {}
        })
    };
    let triggers: Vec<_> =
        FRUIT.into_iter().filter(|square| has_fruit(*square)).map(touch).collect();
    let flight = (monkey.move_x(x).over(0.9), monkey.move_y(y).over(0.9).ease(Ease::OutCubic));
    let show = (join(triggers), keeper.jump(8.0, 0.3), monkey.animate("fly").looping());
    match select((touched.next(), join(flight))).alongside(show).await {
        Winner::First(square) => Some(square),
        Winner::Second(_) => None,
    }
}

async fn harvest(keeper: Entity, monkey: Entity) {
    wait(0.5).await;
    while let Some(aim) = FRUIT.into_iter().find(|square| has_fruit(*square)) {
        if let Some(square) = throw(keeper, monkey, aim).await {
            forage(monkey, square).await;
        }
        monkey.move_y(GROUND).over(0.4).ease(Ease::InQuad).await;
        monkey.walk_path([[48.0, GROUND]]).await;
    }
    join((keeper.emote('♥'), monkey.jump(14.0, 0.5))).await;
}

fn set_up(director: &mut Director, world: &mut World) -> Script {
    let stage = Stage::of(director);
    art::dress(stage, &FRUIT);
    for (frame, square) in (0..).zip(FRUIT) {
        let [x, y] = square.map(|index| (index * art::SQUARE) as f32);
        world.spawn((
            Name::new(name(square)),
            Position::new(x, y),
            Sprite::new("fruit").frame(frame % 3),
        ));
    }
    let keeper = world.spawn((
        Position::new(16.0, GROUND - 8.0),
        Facing::East,
        WREN.sprite(stage).scale(2.0),
    ));
    let monkey = world.spawn((
        Position::new(48.0, GROUND),
        Sprite::new("monkey").layer(1),
        Pilot::default().speed(140.0),
    ));
    director.spawn(harvest(keeper, monkey))
}

fn main() -> ExitCode {
    Player::new("Fruit", [320, 192], set_up).zoom(2).main()
}

#[test]
fn the_beats_fall_on_time() {
    let left = |view: &View<'_>| {
        let marked = |[x, y]: &[i32; 2]| view.stage().map().unwrap().get(*x, *y).unwrap().solid;
        let emote = shared::beats::figure(view, "monkey").unwrap().emote.unwrap_or_default();
        let dew = if view.particles().is_empty() { "" } else { " dew" };
        format!("{} left{emote}{dew}", FRUIT.into_iter().filter(marked).count())
    };
    let mut fruit = shared::beats::Rehearsal::new(set_up);
    shared::beats::assert_beats(
        &fruit.beats(10, left),
        "
        0.01 6 left
        1.30 ♪throw
        2.07 5 left
        2.92 ♪pluck
        2.92 5 left dew
        3.72 5 left!
        4.22 4 left
        5.07 ♪pluck
        5.07 4 left dew
        5.87 4 left!
        6.37 3 left
        7.22 ♪pluck
        7.22 3 left dew
        8.02 3 left?
        9.02 3 left
        ",
    );
    assert_eq!(fruit.beats(20, left).last().unwrap().split_once(' ').unwrap().1, "0 left");
    assert_eq!(fruit.script.take_result(), Some(Ok(())));
}

#[test]
fn skipping_from_every_frame_leaves_what_watching_does() {
    shared::every_frame::assert_skips_alike(&set_up, |_, _, _| (), 2000);
}
