//! Tiled maps.

use downstage::data::{Playbook, Source};
use downstage::stage::prelude::*;
use downstage::stage::{Bitmap, Sound};

use crate::reading::*;

/// Tiles of two pixels a side, of which the second is solid.
pub fn map(side: u32, inside: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="4" height="2" tilewidth="{side}" tileheight="{side}">
<tileset firstgid="1" name="t" tilewidth="{side}" tileheight="{side}" tilecount="2" columns="2"><image source="Cargo.toml" width="{}" height="{side}"/>
<tile id="1"><properties><property name="Solid" type="bool" value="true"/></properties></tile></tileset>
{inside}</map>"#,
        2 * side
    )
}

pub fn layer(csv: &str) -> String {
    format!(
        r#"<layer id="1" name="l" width="4" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

#[test]
fn layers_are_drawn_over_each_other_with_their_flips() {
    let picture = |_| {
        let mut bitmap = Bitmap::new([4, 2]);
        bitmap.pixels_mut().copy_from_slice(
            &[1, 2, 9, 0, 3, 4, 0, 0].map(|red| [red, 0, 0, if red > 0 { 255 } else { 0 }]),
        );
        Ok(bitmap)
    };
    let mut reading = Reading::with(Playbook::new(verbs()));
    let layers =
        layer("1,2147483649,1073741825,536870913,2684354561,1,0,0") + &layer("0,0,0,0,0,2,0,0");
    reading
        .book
        .read_media(picture, |_| Ok(Sound::new(1, [])))
        .load([Source::new("m.tmx", map(2, &layers))])
        .unwrap();
    reading.set_up();
    let stage = reading.stage();
    let (grid, sheet) = (stage.map().unwrap(), stage.sheet(stage.map().unwrap().sheet()).unwrap());
    let reds = |cell: i32| {
        let [x, y] = sheet.corner(grid.get(cell % 4, cell / 4).unwrap().frame.unwrap());
        [0, 1, 2, 3].map(|at| sheet.bitmap().pixel(x + at % 2, y + at / 2)[0])
    };
    assert_eq!(
        [0, 1, 2, 3, 4, 5].map(reds),
        [[1, 2, 3, 4], [2, 1, 4, 3], [3, 4, 1, 2], [1, 3, 2, 4], [3, 1, 4, 2], [9, 2, 3, 4]]
    );
    assert_eq!([0, 1, 2].map(|x| grid.get(x, 1).unwrap().solid), [false, true, false]);
}

pub const OBJECTS: &str = r#"<objectgroup id="2" name="o">
<object id="1" name="hero" type="Player" gid="1" x="0" y="16" width="16" height="16"/>
<object id="2" name="old well" x="32" y="0"><properties><property name="depth" type="int" value="3"/></properties><point/></object>
<object id="3" name="Old Well" x="5" y="6"><point/></object>
<object id="4" name="lane" x="32" y="0"><polyline points="0,0 0,128"/></object>
<object id="5" x="20" y="40" width="40" height="20"><properties><property name="OnEnter" value="Mark(1)"/></properties><ellipse/></object>
<object id="6" name="cove" x="0" y="80"><properties><property name="onexit">Mark(2)
Mark(3)</property></properties><polygon points="0,0 64,0 0,32"/></object>
</objectgroup>"#;

#[test]
fn objects_become_actors_markers_paths_and_triggers_that_screenplays_can_name() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading
        .book
        .load([Source::new("m.tmx", map(16, &(layer("1,2,1,1,1,1,1,1") + OBJECTS)))])
        .unwrap();
    reading.start("walkto hero \"old well\" | walkalong hero lane");
    (0..400).for_each(|_| _ = reading.tick(0.01));
    assert_eq!(
        reading.log(),
        "walkto hero old well@0, walkalong hero lane@1, 1@1.65, 2@2.5, 3@2.5"
    );
    assert_eq!((reading.at("Old Well 2"), reading.reports()), ([5.0, 6.0], vec![]));
}

#[test]
fn an_error_in_a_propertys_code_points_into_it_and_a_huge_or_damaged_map_is_refused() {
    let only = |text: String| diagnose(Source::new("m.tmx", text));
    assert_eq!(
        only(map(16, &OBJECTS.replace("Mark(3)", "Mrak(3)"))),
        ["12:1 there is no verb `Mrak` (did you mean `mark`?)"]
    );
    assert_eq!(
        only(map(16, &layer("1").replace("\"4\"", "\"2000000000\""))),
        ["5:2 this is larger than the limits"]
    );
    assert_eq!(only(map(16, &layer("1,x,0,0,0,0,0,0"))), ["5:68 `x` is not the number of a tile"]);
    assert!(
        only(map(16, r#"<tileset firstgid="9" source="none.tsx"/>"#))[0]
            .starts_with("5:31 cannot read none.tsx: ")
    );
}

#[test]
fn an_infinite_map_keeps_its_tiles_left_of_the_origin() {
    let chunk = format!(
        r#"<layer id="1" name="l" width="4" height="2"><data encoding="csv"><chunk x="-16" y="0" width="16" height="16">2{}</chunk></data></layer>"#,
        ",0".repeat(255)
    );
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading
        .book
        .load([Source::new(
            "m.tmx",
            map(16, &chunk).replace("orientation", "infinite=\"1\" orientation"),
        )])
        .unwrap();
    reading.set_up();
    assert_eq!(
        [-16, -15].map(|x| reading.stage().map().unwrap().get(x, 0)),
        [Some(Tile::solid(0)), Some(Tile::EMPTY)]
    );
}

/// Data may unpack to any length, whatever size its layer states.
#[test]
fn packed_data_loads_unless_it_unpacks_past_the_limit() {
    use std::io::Read;

    use base64::Engine;

    let pack = |cells: u64| {
        let (mut packed, zeros) = (Vec::new(), std::io::repeat(0).take(4 * cells));
        flate2::read::ZlibEncoder::new(zeros, flate2::Compression::fast())
            .read_to_end(&mut packed)
            .unwrap();
        base64::engine::general_purpose::STANDARD.encode(packed)
    };
    let check = |data: &str, layers| {
        let layer = layer(data).replace("\"csv\"", "\"base64\" compression=\"zlib\"");
        diagnose(Source::new("m.tmx", map(16, &layer.repeat(layers))))
    };
    assert_eq!(check(&pack(8), 1), [""; 0]);
    assert_eq!(check(&(pack(8) + "<!-- -->!"), 1), ["5:46 this data is damaged"]);
    assert!(check(&pack(1 << 20), 17)[0].ends_with("this is larger than the limits"));
}

#[test]
fn many_small_demands_add_up_to_the_limit() {
    let set = r#"<tileset firstgid="9" name="u" tilewidth="1" tileheight="1" tilecount="200000" columns="1"/>"#;
    let chunks = layer(&r#"<chunk x="0" y="0" width="1" height="1">1</chunk>"#.repeat(66_000));
    for inside in [set.repeat(2), chunks] {
        assert!(
            diagnose(Source::new("m.tmx", map(16, &inside)))[0]
                .ends_with("this is larger than the limits")
        );
    }
}

#[test]
fn huge_tiles_on_tiny_cells_are_refused() {
    let set = r#"<tileset firstgid="9" name="u" tilewidth="1100" tileheight="1100" tilecount="1" columns="1"><image source="u.png" width="1100" height="1100"/></tileset>"#;
    let found =
        diagnose(Source::new("m.tmx", map(1, &(set.to_owned() + &layer("9,0,0,0,0,0,0,0")))));
    assert!(
        found.iter().any(|error| error.ends_with("1048576 different stacks of them")),
        "{found:?}"
    );
}

#[test]
fn a_layer_whose_data_does_not_fill_it_is_an_error() {
    let check = |data: &str| {
        diagnose(Source::new(
            "m.tmx",
            map(16, &format!(r#"<layer id="1" name="l" width="4" height="2">{data}</layer>"#)),
        ))
    };
    let too_few = ["5:46 this has 3 cells, too few for 4 × 2"];
    assert_eq!(check(r#"<data encoding="csv">0,2,1</data>"#), too_few);
    assert_eq!(check(r#"<data encoding="base64">AQAAAAEAAAABAAAA</data>"#), too_few);

    // Tiled opens these two, and leaves the other cells empty.
    assert_eq!(check(""), [""; 0]);
    assert_eq!(check("<data><tile/></data>"), [""; 0]);
}
