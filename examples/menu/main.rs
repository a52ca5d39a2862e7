//! A pause menu. The game's clock stops while the menu's runs on, and any transition can be turned
//! round half way. Backspace opens and closes it; the arrows and Enter pick.
//!
//! `cargo run --example menu`, or add `-- --render menu.gif`.

mod art;
#[path = "../shared/mod.rs"]
mod shared;

use std::process::ExitCode;

use downstage::player::Player;
use downstage::stage::prelude::*;
use shared::people::{BRAM, ISOLDE, WREN};
use shared::steering::hold;

/// Each item, and the speed that it gives the game.
const ITEMS: [(&str, f32); 3] = [("Play on", 1.0), ("Slow motion", 0.3), ("Fast forward", 3.0)];

#[derive(Clone, Copy)]
struct Menu {
    shade: Entity,
    title: Entity,
    buttons: [Entity; 3],
}

impl Menu {
    fn new() -> Self {
        let widget = |sprite: Sprite, at| spawn_actor("widget", sprite.fixed().layer(9), at);
        Self {
            shade: spawn_actor(
                "shade",
                Sprite::new("shade").layer(8).color(Color::WHITE.alpha(0.0)),
                [0.0; 2],
            ),
            title: widget(Sprite::new("title").text("Paused").scale(2.0), [96.0, -40.0]),
            buttons: [0, 1, 2].map(|row| {
                widget(Sprite::new("button").text(ITEMS[row].0), [-120.0, 78.0 + 28.0 * row as f32])
            }),
        }
    }

    /// Every tween starts from where things are, so this may replace any other transition.
    async fn slide_in(self, selected: usize) {
        let button = |row: usize| async move {
            let (button, is_selected) = (self.buttons[row], row == selected);
            button.with(|sprite: &mut Sprite| sprite.frame = is_selected.into());
            let secs = 0.35 + 0.1 * row as f32;
            button
                .move_x(if is_selected { 112.0 } else { 104.0 })
                .over(secs)
                .ease(Ease::OutBack)
                .await
        };
        join((
            self.shade.fade(0.6).over(0.4),
            self.title.move_y(28.0).over(0.6).ease(Ease::OutBounce),
            join([0, 1, 2].map(button)),
        ))
        .await;
    }

    async fn slide_out(self) {
        let buttons =
            self.buttons.map(|button| button.move_x(-120.0).over(0.4).ease(Ease::InCubic));
        join((
            self.shade.fade(0.0).over(0.4),
            self.title.move_y(-40.0).over(0.4).ease(Ease::InBack),
            join(buttons),
        ))
        .await;
    }

    /// Stays open until the player leaves it, and gives the item that they picked.
    async fn browse(self) -> Option<usize> {
        let mut selected = 0;
        loop {
            match next_press().alongside(self.slide_in(selected)).await {
                Button::Up => selected = (selected + ITEMS.len() - 1) % ITEMS.len(),
                Button::Down => selected = (selected + 1) % ITEMS.len(),
                Button::Confirm => return Some(selected),
                Button::Back => return None,
                _ => continue,
            }
            play_sound("move");
        }
    }
}

async fn pause_menu(game: Clock) {
    let menu = Menu::new();
    loop {
        let close = async {
            menu.slide_out().await;
            game.resume();
        };
        async { while next_press().await != Button::Back {} }.alongside(close).await;
        play_sound("open");
        game.pause();
        if let Some(item) = menu.browse().await {
            game.set_scale(ITEMS[item].1);
        }
        play_sound("close");
    }
}

async fn stroll(walker: Entity, from: [f32; 2], to: f32) {
    loop {
        walker.walk_path([[to, from[1]], from]).await;
        walker.jump(8.0, 0.4).await;
    }
}

fn set_up(director: &mut Director, world: &mut World) -> Script {
    art::dress(Stage::of(director));
    let game = director.clock().child();
    for (person, [x, y], to) in
        [(WREN, [30.0, 160.0], 280.0), (ISOLDE, [250.0, 146.0], 60.0), (BRAM, [90.0, 134.0], 200.0)]
    {
        let walker = world.spawn((Position::new(x, y), person.sprite(Stage::of(director))));
        director.attach(walker, stroll(walker, [x, y], to)).on_clock(&game);
    }
    let sails = world.spawn((Position::new(232.0, 38.0), Sprite::new("sails")));
    director
        .spawn(sails.animate("turn").looping().alongside(sails.emit(art::leaves(), 8.0)))
        .on_clock(&game);
    world.spawn((Position::new(6.0, 5.0), Sprite::new("").text("Backspace: menu")));
    director.spawn(pause_menu(game))
}

/// Opens the menu and thinks better of it, twice, and then picks slow motion.
fn stand_in(director: &mut Director, _: &mut World) -> Script {
    use Button::{Back, Confirm, Down};
    director.spawn(async {
        wait(1.5).await;
        for (button, secs) in [(Back, 0.2), (Back, 0.3), (Back, 1.5), (Down, 1.0), (Confirm, 2.5)] {
            hold(button, secs).await;
        }
    })
}

fn main() -> ExitCode {
    Player::new("Menu", [320, 192], set_up).zoom(2).stand_in(stand_in).main()
}

#[test]
fn the_game_stands_still_while_the_menu_moves_without_a_jump() {
    use shared::beats::{Rehearsal, assert_beats, figure};

    let last = std::cell::Cell::new((30.0, -120.0));
    let outline = |view: &View<'_>| {
        let [walker, button] =
            ["Wren", "button"].map(|sheet| figure(view, sheet).unwrap().position[0]);
        let (walker_was, button_was) = last.replace((walker, button));
        assert!((button - button_was).abs() < 32.0, "the menu jumped");
        format!("game at {:.1}", (walker - walker_was).abs() / 0.64)
    };
    assert_beats(
        &Rehearsal::new(set_up).stand_in(stand_in).beats(7, outline),
        "
        0.01 game at 1.0
        1.50 ♪open
        1.51 game at 0.0
        1.70 ♪close
        2.00 ♪open
        3.50 ♪move
        4.50 ♪close
        4.91 game at 0.3
        ",
    );
}

#[test]
fn skipping_from_every_frame_leaves_what_watching_does() {
    shared::every_frame::assert_skips_alike(
        &|director, world| {
            set_up(director, world);
            stand_in(director, world)
        },
        |_, _, _| (),
        2000,
    );
}
