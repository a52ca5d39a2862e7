//! The objects of Tiled maps in top-down play.

use downstage::stage::prelude::*;

use crate::reading::*;

/// An object on a tile, with these attributes and properties.
fn object(attributes: &str, [x, y]: [u32; 2], properties: &[(&str, &str)]) -> String {
    let written =
        |(name, value): &(&str, &str)| format!("<property name='{name}' value='{value}'/>");
    let properties: String = properties.iter().map(written).collect();
    format!(
        "<object {attributes} x='{}' y='{}' width='16' height='16'>\
         <properties>{properties}</properties></object>",
        16 * x,
        16 * y
    )
}

fn map(objects: &[String]) -> String {
    format!(
        "<map version='1.10' orientation='orthogonal' width='10' height='8' tilewidth='16' tileheight='16'>\
         <objectgroup>{}</objectgroup></map>",
        objects.concat()
    )
}

fn player() -> String {
    object("id='1' name='player'", [1, 3], &[])
}

#[test]
fn an_npc_is_talked_to_from_beside_it_wherever_its_pilot_has_taken_it() {
    let properties = [("solid", "true"), ("OnInteract", "Mark(1)")];
    let village = map(&[player(), object("id='2' name='Pip' type='npc'", [2, 3], &properties)]);
    let script = "script main | pilot Pip off | script off | walkto self 6 3 | wait 99s";
    let mut game = Reading::of_files(&[("village.tmx", &village), ("a.scene", script)]);
    game.play("main").tick(2.0).deeds();
    assert_eq!(game.walk("R", 0.15).tap(Button::Confirm).deeds(), "");
    game.walk("R", 2.0);
    assert_eq!((game.at("player"), game.prompt()), ([80.0, 48.0], Some("Pip".into())));
    assert_eq!(game.tap(Button::Confirm).deeds(), "1");
}

#[test]
fn another_maps_objects_are_not_drawn_do_not_block_or_fire_and_keep_their_state() {
    let shop = map(&[
        object("id='1' name='Marta' type='npc'", [5, 3], &[("solid", "true")]),
        object("id='2' name='till'", [3, 3], &[("OnEnter", "Mark(1)"), ("Once", "true")]),
    ]);
    let script = "script shop | warp player shop 1 3 | script village | warp player village 1 3";
    let files = [("village.tmx", &*map(&[player()])), ("shop.tmx", &shop), ("a.scene", script)];
    let mut game = Reading::of_files(&files);
    assert!(game.walk("R", 1.0).at("player")[0] > 96.0);
    assert_eq!((game.deeds(), game.shown()), ("".into(), vec!["player".into()]));
    for expected in ["warp player shop 1 3, 1", "warp player shop 1 3"] {
        assert_eq!(game.play("shop").walk("R", 1.0).deeds(), expected);
        assert_eq!((game.at("player"), game.shown().len()), ([64.0, 48.0], 2));
        game.play("village").tick(0.1).deeds();
    }
}

#[test]
fn an_object_comes_to_the_current_map_when_any_script_but_its_pilot_moves_it() {
    let shop = map(&[object("id='1' name='Marta' type='npc'", [5, 3], &[])]);
    for (line, expected) in [
        ("pilot Marta round", "shop"),
        ("face Marta west", "shop"),
        ("moveto Marta 1 1", "village"),
        ("walkto Marta 1 1", "village"),
        ("slide Marta 1 1 1s", "village"),
    ] {
        let script = format!("script main | {line} | script go | walkto Marta 2 2");
        let script = script
            + " | script round | moveto self 3 3 | walkto self 4 4 | call go | script never | pilot Marta round";
        let files = [("village.tmx", &*map(&[])), ("shop.tmx", &shop), ("a.scene", &script)];
        let mut game = Reading::of_files(&files);
        assert_eq!(game.play("main").tick(5.0).map_of("Marta").unwrap(), expected, "{line}");
    }
}

#[test]
fn a_warp_takes_the_object_of_that_name_on_that_map() {
    let [village, shop] = [[7, 7], [2, 5]].map(|at| object("id='9' name='way in'", at, &[]));
    let script = "warp player shop \"way in\" | warp player shop well";
    let village = map(&[player(), village, object("id='3' name='well'", [0, 0], &[])]);
    let files = [("village.tmx", &*village), ("shop.tmx", &map(&[shop])), ("a.scene", script)];
    let mut game = Reading::of_files(&files);
    assert_eq!(game.play("main").tick(0.1).at("player"), [32.0, 80.0]);
    let reports = game.reports();
    assert!(
        reports.len() == 1 && reports[0].contains("`well` is not on the map `shop`"),
        "{reports:?}"
    );
}

#[test]
fn a_screenplay_casts_objects_as_actors_doors_and_items_in_either_order_of_files() {
    let village = map(&[
        object("id='1' name='Wren'", [1, 3], &[]),
        object("id='2' name='Elder' type='npc'", [1, 1], &[]),
        object("id='3' name='Gate'", [4, 3], &[]),
        object("id='4' name='bun'", [2, 3], &[]),
    ]);
    let script = "art queen \"q.png\" 16 20 | art face \"f.png\" | actor Wren player | \
        actor Elder art queen portrait face facing east | door Gate | item bun | open Gate";
    let files = [("village.tmx", &*village), ("a.scene", script)];
    for files in [files, [files[1], files[0]]] {
        let mut game = Reading::of_files(&files);
        let elder = game.entity("Elder").unwrap();
        let sprite = (*game.world.get::<&Sprite>(elder).unwrap()).clone();
        assert_eq!((&*sprite.sheet, sprite.portrait.as_deref()), ("queen", Some("face")));
        assert_eq!((sprite.offset, game.at("Elder")), ([0.0, -4.0], [16.0; 2]));
        assert_eq!(*game.world.get::<&Facing>(elder).unwrap(), Facing::East);

        assert_eq!(game.walk("R", 1.0).at("Wren"), [48.0, 48.0]);
        assert!(game.entity("bun").is_none());
        assert!(game.play("main").walk("R", 1.0).at("Wren")[0] > 80.0);
    }
}
