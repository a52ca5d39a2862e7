//! What stops bodies and walkers, and what sets triggers off.

use crate::game::*;

const GRAVITY: &str = "<properties><property name='Gravity' value='600'/></properties>";
const PLAYER: &str = "<object id='9' name='player' x='32' y='0' width='16' height='16'/>";
const COIN: &str = "<property name='OnEnter' value='Add(\"coins\", 1)'/>";

#[test]
fn a_falling_player_lands_on_what_tiled_shows_as_solid() {
    for (name, player, y) in [
        ("control-solid-rectangle.tmx", "player", 80.0),
        ("solid-polygon.tmx", "player", 80.0),
        ("solid-rotated.tmx", "player", 80.0),
        ("half-tile-shape.tmx", "player", 92.0),
        ("tall-tile-shape.tmx", "player", 80.0),
        ("offset-collision.tmx", "player", 86.0),
        ("nonsquare-collision.tmx", "player", 80.0),
        ("tile-object-inherits-solid.tmx", "player", 80.0),
        ("tile-object-inherits-class.tmx", "hero", 160.0),
        ("template-class-1.9.tmx", "guy", 160.0),
        ("gravity-string.tmx", "player", 160.0),
    ] {
        assert_eq!(Game::new([file(name)]).play(2.0).at(player), [32.0, y], "{name}");
    }
}

/// Where a player comes to rest who falls down the third column, past these layers and objects.
fn landing(layers: &str, others: &str) -> f32 {
    let ground = solid(&layer("", |_, y| u32::from(y == 11)));
    let objects = objects(&format!("{PLAYER}{others}"));
    Game::new([map(&format!("{GRAVITY}{ground}{layers}{objects}"))]).play(2.0).at("player")[1]
}

#[test]
fn a_tiles_shapes_are_flipped_and_scaled_with_it() {
    let slab = "<tileset firstgid='9' tilewidth='16' tileheight='16'><image source='t.png'/>\
        <tile id='0'><objectgroup><object x='0' y='12' width='16' height='4'/></objectgroup></tile>\
        </tileset>";
    let upside_down = 9 | 1 << 30;
    let row = layer("", |_, y| if y == 6 { upside_down } else { 0 });
    assert_eq!(landing(&format!("{slab}{row}"), ""), 80.0);
    assert_eq!(landing(slab, "<object gid='9' x='24' y='128' width='32' height='32'/>"), 104.0);
}

#[test]
fn a_solid_line_stops_a_body() {
    let line = format!("<object x='0' y='96'>{SOLID}<polyline points='0,0 99,0 99,-50'/></object>");
    assert_eq!(landing("", &line), 80.0);
}

#[test]
fn solid_may_be_of_any_type() {
    for (typed, y) in [
        ("type='int' value='1'", 80.0),
        ("type='float' value='0.5'", 80.0),
        ("value='True'", 80.0),
        ("type='int' value='0'", 160.0),
    ] {
        let property = format!("<properties><property name='solid' {typed}/></properties>");
        let wall = format!("<object y='96' width='99' height='9'>{property}</object>");
        assert_eq!(landing("", &wall), y, "{typed}");
    }
}

fn coins(game: &mut Game) -> f64 {
    game.play(2.0).stage().var("coins").number()
}

#[test]
fn an_object_of_any_shape_is_a_trigger_where_it_lies() {
    for shape in [
        "width='40' height='20'>",
        "width='20' height='40' rotation='-60'>",
        "width='40' height='20'><ellipse/>",
        "width='40' height='20'><capsule/>",
        "width='40' height='20'><text>a</text>",
        "width='40' height='20' gid='1'>",
        "><polygon points='0,0 40,0 0,40'/>",
        "><polyline points='0,0 40,9'/>",
    ] {
        for (x, expected) in [(28, 1.0), (99, 0.0)] {
            let trigger =
                format!("<object x='{x}' y='64' {shape}<properties>{COIN}</properties></object>");
            let objects = objects(&format!("{PLAYER}{trigger}"));
            let ground = solid(&layer("", |_, y| u32::from(y == 11)));
            let mut game = Game::new([map(&format!("{GRAVITY}{ground}{objects}"))]);
            assert_eq!(coins(&mut game), expected, "at {x}: {shape}");
        }
    }
    assert_eq!(coins(&mut Game::new([file("point-trigger.tmx")])), 1.0);
    assert_eq!(coins(&mut Game::new([file("capsule-trigger.tmx")])), 0.0, "its corners are round");
}

#[test]
fn by_may_refer_to_an_object() {
    assert_eq!(coins(&mut Game::new([file("by-object-property.tmx")])), 0.0);
    let ghost_enters = screenplay("wait 1s | moveto ghost 1 5");
    assert_eq!(coins(&mut Game::new([file("by-object-property.tmx"), ghost_enters])), 1.0);
}

#[test]
fn scripts_count_in_the_maps_own_cells() {
    let game = Game::new([file("nonsquare-walk.tmx"), screenplay("moveto a 2 2")]);
    assert_eq!(game.at("a"), [32.0, 64.0]);
    let mut game = Game::new([file("nonsquare-walk.tmx"), screenplay("walkto a 2 5")]);
    assert_eq!(game.play(4.0).at("a"), [32.0, 160.0]);
}

#[test]
fn settile_opens_and_closes_the_way() {
    let rows = solid(&layer("", |_, y| u32::from(y == 6 || y == 11)));
    let level = || map(&format!("{GRAVITY}{rows}{}", objects(PLAYER)));
    for (script, y) in [("wait 0s", 80.0), ("settile 2 6 0", 160.0), ("settile 2 3 0 true", 32.0)] {
        assert_eq!(
            Game::new([level(), screenplay(script)]).play(2.0).at("player")[1],
            y,
            "{script}"
        );
    }
}

/// The y at which a walker passes the third column, on its way from the second to the fourth.
#[track_caller]
fn crossing(map_text: &str, first: &str) -> f32 {
    let script = screenplay(&format!("actor Wren at 1 0 | {first} | walkto Wren 3 0"));
    let mut game = Game::new([written("m.tmx", map_text), script]);
    let places = (0..500).map(|_| game.play(0.02).at("Wren"));
    let mut rows: Vec<_> =
        places.filter(|[x, _]| (17.0..47.0).contains(x)).map(|[_, y]| y).collect();
    rows.dedup();
    assert_eq!((rows.len(), game.at("Wren")), (1, [48.0, 0.0]), "{rows:?}");
    rows[0]
}

#[test]
fn a_walker_goes_round_tiles_where_tiled_shows_them() {
    // Each wall has a gap in the fourth row.
    let wall = |attributes, column, gid| {
        layer(attributes, |x, y| if x == column && y != 3 { gid } else { 0 })
    };
    let plain = map_text(&solid(&wall("", 2, 1)));
    assert_eq!(crossing(&plain, ""), 48.0);
    assert_eq!(crossing(&plain, "settile 2 1 0 | settile 2 3 0 true"), 16.0, "with another gap");
    assert_eq!(crossing(&map_text(&solid(&wall("offsetx='16'", 1, 1))), ""), 48.0, "moved");
    assert_eq!(crossing(&map_text(&solid(&wall("offsety='3'", 2, 1))), ""), 48.0, "moved a little");

    let fence = "<tileset firstgid='9' tilewidth='16' tileheight='16'><image source='t.png'/>\
        <tile id='0'><objectgroup><object x='1' width='2' height='16'/></objectgroup></tile></tileset>";
    assert_eq!(crossing(&map_text(&format!("{fence}{}", wall("", 2, 9))), ""), 48.0, "thin");

    let tall = plain.replace("tileheight='16'", "tileheight='32'");
    assert_eq!(crossing(&tall, ""), 96.0, "on tall cells");
}
