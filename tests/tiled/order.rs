//! Where actors and elements are drawn among a map's layers.

use crate::game::*;

/// A blue actor of 32 × 32 pixels, who stands on the second cell of the second row.
const WREN: &str = "art blue \"one.png\" | actor Wren art blue at 1 1";
const PLAYER: &str = "<object name='player' gid='3' x='16' y='32'/>";

fn floor() -> String {
    layer("name='grass'", |_, _| 2)
}

/// It covers the second column.
fn roof() -> String {
    layer("name='roof'", |x, _| u32::from(x == 1))
}

#[test]
fn a_screenplays_actor_stands_at_the_object_layer() {
    let seen = |layers: [&str; 3]| {
        Game::new([map(&layers.concat()), screenplay(WREN)]).colors([[28, 28], [36, 28]])
    };
    assert_eq!(seen([&floor(), &objects(""), &roof()]), [RED, BLUE]);
    assert_eq!(seen([&floor(), &roof(), &objects("")]), [BLUE, BLUE]);
    assert_eq!(seen([&floor(), &roof(), ""]), [BLUE, BLUE], "with no object layer");
    assert_eq!(seen([&objects(""), &floor(), &roof()]), [BLUE, BLUE], "with one under the floor");
}

#[test]
fn of_several_object_layers_the_one_named_actors_has_them() {
    let marks = objects("<object name='well' x='99' y='99'/>");
    for (name, expected) in [("Actors", RED), ("other", BLUE)] {
        let layers = format!("{}<objectgroup name='{name}'/>{}{marks}", floor(), roof());
        assert_eq!(Game::new([map(&layers), screenplay(WREN)]).colors([[28, 28]]), [expected]);
    }
}

#[test]
fn a_roof_hides_the_player_but_a_floor_does_not() {
    let under_roof = Game::new([map(&(floor() + &objects(PLAYER) + &roof()))]);
    assert_eq!((under_roof.colors([[28, 28]]), under_roof.warnings), ([RED], vec![]));

    let sea = layer("name='sea'", |_, _| 4);
    for beneath in ["", &sea] {
        let game = Game::new([map(&format!("{beneath}{}{}", objects(PLAYER), floor()))]);
        assert_eq!(game.colors([[28, 28]]), [BLUE]);
        assert_eq!(game.warnings, ["m.tmx:2 this layer's actors would be hidden under `grass`"]);
    }
}

#[test]
fn actors_pass_behind_and_in_front_of_the_objects_of_their_layer() {
    let tree = objects("<object gid='1' x='16' y='56' width='32' height='32'/>");
    let script = screenplay(&format!("{WREN} | wait 1s | moveto Wren 1 3"));
    let mut game = Game::new([map(&(floor() + &tree)), script]);
    assert_eq!(game.colors([[36, 20], [36, 30]]), [BLUE, RED]);
    assert_eq!(game.play(1.0).colors([[36, 30], [36, 50]]), [RED, BLUE]);
}

#[test]
fn xml_elements_are_drawn_over_any_maps_floor_and_behind_the_actors() {
    let door = "<Door Id='gate'><ClosedCollisionArea x='16' y='16' w='32' h='32'/></Door>";
    let seen = |ground| {
        let mut game = Game::new([written("w.xml", door), screenplay(WREN), ground]);
        game.stage().camera_follow([160.0, 96.0]);
        game.colors([[44, 44], [28, 28]])
    };
    let bare = seen(written("b.scene", ""));
    assert!(bare[0] != 0 && bare[1] == BLUE, "{bare:x?}");
    assert_eq!(seen(map(&floor())), bare);
    let rows = format!("row \"{}\"\n", ".".repeat(20)).repeat(12);
    assert_eq!(seen(written("b.scene", &format!("map a\n{rows}end"))), bare);
}

#[test]
fn a_games_own_renderer_still_gets_only_sprites_and_one_flat_map() {
    let mut game = Game::new([map(&(floor() + &objects(PLAYER) + &roof()))]);
    assert_eq!(game.view().figures().iter().map(|figure| figure.layer).collect::<Vec<_>>(), [0]);
    let stage = game.stage();
    let grid = stage.map().unwrap();
    let sheet = stage.sheet(grid.sheet()).unwrap();
    let colors = [0, 1].map(|x| {
        let [left, top] = sheet.corner(grid.get(x, 0).unwrap().frame.unwrap());
        u32::from_be_bytes(sheet.bitmap().pixel(left + 8, top + 8)) >> 8
    });
    assert_eq!(colors, [GREEN, RED]);
}
