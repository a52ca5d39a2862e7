//! Each form in which Tiled saves a map, and what is said of a map that is wrong.

use downstage::render::Renderer;

use crate::game::*;

const NONE: [&str; 0] = [];

#[test]
fn sizes_that_are_left_out_and_data_in_any_form_give_the_same_tiles() {
    for (name, [x, y]) in [
        ("no-tilecount.tmx", [40, 40]),
        ("image-no-size.tmx", [40, 40]),
        ("empty-colour-property.tmx", [40, 40]),
        ("hex-bit.tmx", [40, 40]),
        ("base64-wrapped.tmx", [8, 8]),
        ("empty-compression.tmx", [8, 8]),
        ("xml-layer-data.tmx", [152, 96]),
    ] {
        let game = Game::new([file(name)]);
        assert_eq!(game.colors([[x, y], [x + 16, y]]), [RED, GREEN], "{name}");
        assert_eq!(game.warnings, NONE, "{name}");
    }
}

fn packed(compression: &str, data: &str) -> String {
    let data = format!("<data encoding='base64' compression='{compression}'>{data}</data>");
    format!("<layer width='8' height='4'>{data}</layer>")
}

#[test]
fn each_compression_unpacks() {
    let plain = layer("", |x, y| if x < 8 && y < 4 { x + 1 } else { 0 });
    let expected = Game::new([map(&plain)]).picture();
    for (compression, data) in [
        ("zstd", "KLUv/QRYRQEABAIBAAAAAgAAAAMAAAAEAAAABQAAAAYAAAAHAAAACAAAAAEA6DGpJ+q0U1U="),
        ("zlib", "eJxjZGBgYAJiZiBmAWJWIGYDYnYg5gBiRhrLAwAjAACR"),
        ("gzip", "H4sIAAAAAAACA2NkYGBgAmJmIGYBYlYgZgNidiDmAGJGGssDAKx0EPSAAAAA"),
    ] {
        assert!(
            Game::new([map(&packed(compression, data))]).picture() == expected,
            "{compression}"
        );
        assert_eq!(
            errors(map(&packed(compression, &data[..24]))),
            ["m.tmx:2 this data is damaged"]
        );
    }
}

#[test]
fn a_cell_may_be_written_with_a_point_or_a_sign() {
    let picture = |cells: &str| {
        let data = format!("<data encoding='csv'>{cells}</data>");
        Game::new([map(&format!("<layer width='2' height='1'>{data}</layer>"))]).picture()
    };
    assert!(picture("2.0, -2147483647") == picture("2,2147483649"));
}

#[test]
fn json_maps_tilesets_and_templates_give_what_their_xml_gives() {
    let xml = include_str!("maps/linked-files.tmx");
    let mixed = xml.replace("walls.tsx", "walls.tsj").replace("guard.tx", "guard.tj");
    let expected = Game::new([file("linked-files.tmx")]).play(0.2).picture();
    for source in [file("linked-files.tmx"), written("m.tmx", &mixed), file("linked-files.tmj")] {
        let mut game = Game::new([source]);
        assert!(game.play(0.2).picture() == expected);
        assert_eq!([game.at("guard"), game.at("lane")], [[32.0, 32.0], [5.0, 6.0]]);
        assert_eq!(game.stage().var("PlayerSpeed").number(), 50.0);
        let tiles = [0, 1, 2, 3].map(|x| game.stage().map().unwrap().get(x, 0).unwrap().solid);
        assert_eq!(tiles, [false, true, true, false]);
        assert_eq!(game.warnings, NONE);
    }
}

#[test]
fn a_template_that_objects_share_is_listed_once() {
    let book = book();
    book.load([map(&objects(&"<object template='guard.tx'/>".repeat(3)))]).unwrap();
    assert_eq!(book.paths().iter().filter(|path| path.ends_with("guard.tx")).count(), 1);
}

#[test]
fn a_json_map_may_have_chunks_of_base64() {
    let text = r#"{"type": "map", "infinite": true, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "walls.tsj"}],
        "layers": [{"type": "tilelayer", "encoding": "base64", "compression": "",
            "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": "AQAAAAIAAAA="}]}]}"#;
    let mut game = Game::new([written("m.json", text)]);
    let tiles = [-2, -1].map(|x| game.stage().map().unwrap().get(x, 0).unwrap().solid);
    assert_eq!(tiles, [false, true]);
}

#[test]
fn an_embedded_image_is_drawn() {
    let game = Game::new([file("embedded-image.tmx")]);
    assert_eq!((game.colors([[40, 40]]), game.warnings), ([RED], vec![]));
}

#[test]
fn chunks_may_be_far_from_the_origin_and_from_each_other() {
    assert_eq!(Game::new([file("infinite-far.tmx")]).view().camera(), [65_504.0, 0.0]);

    let chunk = |at: i32| format!("<chunk x='{at}' y='{at}' width='1' height='1'>2</chunk>");
    let chunks = chunk(-900_000) + &chunk(900_000);
    let text = map_text(&solid(&format!("<layer><data encoding='csv'>{chunks}</data></layer>")));
    let mut game = Game::new([written("m.tmx", &text.replace("<map", "<map infinite='1'"))]);
    let grid = game.stage().map().unwrap();
    assert_eq!(
        [-900_000, 0, 900_000].map(|at| grid.get(at, at).unwrap().solid),
        [true, false, true]
    );
}

#[test]
fn an_error_names_its_file_its_line_and_its_cause() {
    let data = |data: &str| format!("<layer width='2' height='1'>\n{data}</layer>");
    for (inside, expected) in [
        (data("<data encoding='csv'>1,\nx</data>"), "m.tmx:4 `x` is not the number of a tile"),
        (data("<data encoding='hex'>1</data>"), "m.tmx:3 there is no encoding `hex`"),
        (packed("lzma", "AAAA"), "m.tmx:2 there is no compression `lzma`"),
        (
            objects("\n<object x='left'/>"),
            "m.tmx:3 `x` must be a number of up to four billion, not `left`",
        ),
        (objects("<object><polygon points='0,0 5'/></object>"), "m.tmx:2 `5` is not a point"),
        ("<tileset firstgid='9'><tile width='9000' height='9'><image source='t.png'/></tile></tileset>".to_owned(), "m.tmx:2 this is larger than the limits"),
        ("<tileset source='walls.tsx'/>".to_owned(), "m.tmx:2 this tileset has no `firstgid`"),
    ] {
        assert_eq!(errors(map(&inside)), [expected]);
    }
    let wrong_kind = errors(map("<tileset firstgid='9' source='guard.tx'/>"));
    assert!(wrong_kind[0].starts_with("m.tmx:2 cannot read "), "{wrong_kind:?}");
    assert!(wrong_kind[0].ends_with("guard.tx: it is not a tileset"), "{wrong_kind:?}");
    assert_eq!(
        errors(written("m.tmj", "{\"tilewidth\": 16,\n\"layers\": [,]}")),
        ["m.tmj:2 this is not JSON as Tiled writes it: expected value"]
    );
    let unknown_layer = errors(written("m.tmj", r#"{"layers": [{"type": "ImageLayer"}]}"#));
    assert!(unknown_layer[0].starts_with("m.tmj:1 a layer's `type` must be"), "{unknown_layer:?}");
    assert_eq!(errors(written("m.tmx", "")), ["m.tmx:1 there is no map in this file"]);
    let tileset = errors(written("t.json", "{\"type\": \"tileset\"}"));
    assert_eq!(tileset, ["t.json:1 this is a Tiled tileset, and not a map"]);
}

#[test]
fn a_near_miss_of_a_property_warns_and_a_games_own_property_does_not() {
    let property = |name: &str| format!("\n<property name='{name}' value='1'/>");
    let all = ["OnInterract", "on_enter", "soild", "cold", "id", "On", "health"].map(property);
    let object = format!("<object><properties>{}</properties></object>", all.concat());
    assert_eq!(
        Game::new([map(&objects(&object))]).warnings,
        [
            "m.tmx:3 the property `OnInterract` has no effect (did you mean `OnInteract`?)",
            "m.tmx:4 the property `on_enter` has no effect (did you mean `OnEnter`?)",
            "m.tmx:5 the property `soild` has no effect (did you mean `solid`?)",
        ]
    );
}

#[test]
fn whatever_is_left_out_is_named() {
    let with = |property: &str| format!("<properties><property {property}/></properties>");
    let trap = with("name='OnEnter' value='Wait(1)'");
    let trapped_tile = format!(
        "<tileset firstgid='9' tilewidth='16' tileheight='16'><image source='t.png'/>\
         <tile id='0'>{trap}</tile></tileset>"
    );
    for (inside, expected) in [
        (
            layer("mode='multiply'", |_, _| 1),
            "this layer is drawn without its blend mode `multiply`",
        ),
        (layer("", |_, _| 99), "no tileset has the tile 99, which this layer has at 0, 0"),
        (layer("tintcolor='teal'", |_, _| 1), "the colour `teal` is ignored"),
        (
            objects("<object rotation='5'><text>a</text></object>"),
            "this text is drawn without its rotation",
        ),
        (
            objects("<object><text italic='1'>a</text></object>"),
            "this text is drawn without italics",
        ),
        (
            with("name='Gravity' value='lots'"),
            "`Gravity` is ignored: it must be a number, not `lots`",
        ),
        (
            "<imagelayer offsety='9'><image source='one.png'/></imagelayer>".to_owned(),
            "this offset is ignored, as it is in Tiled",
        ),
        (objects(&trap), "`OnEnter` has no effect here"),
        (
            trapped_tile + &layer("", |x, _| 9 * u32::from(x == 3)),
            "the tile at 3, 0 has `OnEnter`, which has no effect in a tile layer",
        ),
    ] {
        assert_eq!(Game::new([map(&inside)]).warnings, [format!("m.tmx:2 {expected}")]);
    }
    for orientation in ["isometric", "staggered", "hexagonal"] {
        let text = map_text("").replace("<map", &format!("<map orientation='{orientation}'"));
        assert_eq!(
            Game::new([written("m.tmx", &text)]).warnings,
            ["m.tmx:1 this map is not orthogonal, and is drawn as if it were"]
        );
    }
}

#[test]
fn no_number_in_a_map_however_absurd_makes_it_panic() {
    let text = "<map width='2' height='1' tilewidth='4' tileheight='4' parallaxoriginx='1'>
        <tileset firstgid='1' tilewidth='4' tileheight='4' margin='1' spacing='1' tilecount='8'>
        <tileoffset x='1' y='1'/><image source='key.png' width='16' height='16'/>
        <tile id='0'><animation><frame tileid='1' duration='9'/></animation><objectgroup>
        <object x='1' y='1' width='2' height='2' rotation='9'><ellipse/></object></objectgroup></tile>
        <tile id='1' x='1' y='1' width='4' height='4'><image source='key.png'/></tile></tileset>
        <layer x='0' width='2' height='1' offsetx='1' offsety='1' parallaxx='2' opacity='0.5'>
        <data encoding='csv'>1,2</data></layer>
        <imagelayer offsetx='1' repeatx='1' parallaxx='2'><image source='key.png'/></imagelayer>
        <objectgroup offsetx='1' parallaxy='2'><object name='player' x='1' y='1' width='4' height='4'/>
        <object gid='1' x='1' y='9' width='5' height='5' rotation='9'/>
        <object width='9' height='9'><text pixelsize='8' wrap='1' underline='1'>a b</text></object>
        </objectgroup></map>";
    let mut loaded = 0;
    let starts = text.match_indices("='").map(|(at, _)| at + 2);
    for start in starts.filter(|at| text[*at..].starts_with(|c: char| c.is_ascii_digit())) {
        let end = start + text[start..].find('\'').unwrap();
        for number in ["0", "-3", "1e-30", "4294967295", "-4294967295"] {
            let changed = format!("{}{number}{}", &text[..start], &text[end..]);
            if let Ok(mut game) = Game::load([written("m.tmx", &changed)]) {
                Renderer::new([24, 24]).draw(&game.play(0.04).view());
                loaded += 1;
            }
        }
    }
    assert!(loaded > 200, "only {loaded} maps loaded");
}
