//! What Tiled's rasterizer cannot be asked about: time, the camera, scripts and newer features.

use downstage::render::Renderer;
use downstage::stage::Bitmap;
use downstage::stage::prelude::*;

use crate::game::*;

#[test]
fn tiles_and_tile_objects_show_each_frame_for_its_own_time() {
    let set = "<tileset firstgid='9' tilewidth='16' tileheight='16'><image source='t.png'/>\
        <tile id='0'><animation><frame tileid='2' duration='100'/><frame tileid='3' duration='300'/>\
        </animation></tile></tileset>";
    let tiles = layer("", |x, _| 9 * u32::from(x == 0));
    let object = objects("<object gid='9' x='32' y='16'/>");
    let mut game = Game::new([map(&format!("{set}{tiles}{object}"))]);
    let seen = [0.0, 0.08, 0.02, 0.28, 0.02].map(|secs| game.play(secs).colors([[8, 8], [40, 8]]));
    assert_eq!(seen, [BLUE, BLUE, YELLOW, YELLOW, BLUE].map(|color| [color; 2]));
}

#[test]
fn a_tile_is_scaled_to_the_grid_or_keeps_its_proportions() {
    let grid = Game::new([file("rendersize-grid.tmx")]);
    assert_eq!(grid.colors([[40, 56], [56, 56], [40, 44], [100, 56]]), [RED, GREEN, SKY, SKY]);
    let fitted = Game::new([file("fillmode.tmx")]);
    assert_eq!(fitted.colors([[63, 50], [70, 55], [95, 55], [96, 50]]), [SKY, RED, RED, SKY]);
}

#[test]
fn layers_scroll_by_their_parallax_from_its_origin() {
    let half = "parallaxx='0.5'";
    let tiles = layer(half, |x, y| u32::from([x, y] == [5, 0]));
    let object = format!("<objectgroup {half}><object gid='2' x='80' y='32'/></objectgroup>");
    let image =
        "<imagelayer parallaxx='0' offsetx='0' offsety='64'><image source='one.png'/></imagelayer>";
    let text = map_text(&format!("{tiles}{object}{image}"));
    let text = text.replace("<map width='20'", "<map parallaxoriginx='160' width='60'");
    let mut game = Game::new([written("m.tmx", &text)]);
    assert_eq!(game.colors([[95, 8], [95, 24], [31, 90]]), [RED, GREEN, BLUE]);

    game.stage().camera_follow([260.0, 96.0]);
    assert_eq!(game.colors([[45, 8], [45, 24], [31, 90]]), [RED, GREEN, BLUE]);
    assert_eq!(game.colors([[46, 8], [46, 24], [32, 90]]), [SKY; 3]);
}

#[test]
fn a_repeated_image_fills_the_screen_wherever_the_camera_is() {
    let image = "<imagelayer repeatx='1' offsetx='5'><image source='one.png'/></imagelayer>";
    let text = map_text(image).replace("width='20'", "width='900'");
    let mut game = Game::new([written("m.tmx", &text)]);
    game.stage().camera_follow([9000.0, 96.0]);
    assert_eq!(game.colors([[0, 30], [319, 30], [0, 32]]), [BLUE, BLUE, SKY]);
}

/// The box round the pixels of one colour.
fn box_of(picture: &Bitmap, color: [u8; 4]) -> Option<[[u32; 2]; 2]> {
    let [width, height] = picture.size();
    let all = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
    let found = all.filter(|[x, y]| picture.pixel(*x, *y) == color).map(|at| [at; 2]);
    found.reduce(|[low, high], [at, _]| {
        [[0, 1].map(|i| low[i].min(at[i])), [0, 1].map(|i| high[i].max(at[i]))]
    })
}

#[test]
fn text_has_its_colour_and_is_wrapped_and_aligned_in_its_box() {
    let picture = Game::new([file("text.tmx")]).picture();
    let [[left, top], [right, bottom]] = box_of(&picture, [255, 64, 64, 255]).unwrap();
    assert!((16..20).contains(&left) && (16..24).contains(&top), "{left}, {top}");
    assert!(right < 136 && bottom > 16 + 3 * 20, "{right}, {bottom}");
    let [_, [right, bottom]] = box_of(&picture, [0, 0, 0, 255]).unwrap();
    assert!((296..300).contains(&right) && (134..140).contains(&bottom), "{right}, {bottom}");
}

#[test]
fn each_map_has_its_own_sky_until_a_script_sets_a_background() {
    let colored = |name: &str, color: &str| {
        written(name, &map_text("").replace("<map", &format!("<map backgroundcolor='{color}'")))
    };
    let script = screenplay(
        "art pond \"one.png\" | wait 1s | changemap night | wait 1s | changemap plain | wait 1s \
         | background pond | wait 1s | changemap day",
    );
    let plain = written("plain.tmx", &map_text(""));
    let maps = [colored("day.tmx", "#88ccff"), colored("night.tmx", "#000040"), plain];
    let mut game = Game::new(maps.into_iter().chain([script]));
    let seen = [0.0, 1.0, 1.0, 1.0, 1.0].map(|secs| game.play(secs).colors([[20, 20]])[0]);
    assert_eq!(seen, [0x88ccff, 0x000040, SKY, BLUE, BLUE]);
}

#[test]
fn settile_takes_the_place_of_all_layers_on_its_cell() {
    let layers = layer("", |x, _| 1 + u32::from(x == 1)) + &layer("", |x, _| 3 * u32::from(x == 2));
    // The frames are red, green, and blue over red.
    let script = screenplay("wait 1s | settile 2 0 1 | wait 1s | settile 2 0 2");
    let mut game = Game::new([map(&layers), script]);
    let seen = [0.0, 1.0, 1.0].map(|secs| game.play(secs).colors([[40, 8], [40, 24]]));
    assert_eq!(seen, [[BLUE, BLUE], [GREEN, BLUE], [BLUE, BLUE]]);
}

#[test]
fn an_actor_that_the_camera_follows_holds_still_at_any_zoom_and_size() {
    for (zoom, side, scale) in [(1, 15, 1.0), (1, 16, 1.0), (2, 7, 1.5), (3, 5, 1.0), (5, 9, 0.7)] {
        let (mut director, mut world) = (Director::new(), World::new());
        let mut art = Bitmap::new([side; 2]);
        art.pixels_mut().fill([255; 4]);
        let sprite = Sprite::new("dot").scale(scale).offset([0.3, -1.5]);
        let walker = world.spawn((Position::new(-9.0, 5000.0), sprite));
        let mut renderer = Renderer::new([31, 24]).zoom(zoom);
        let stage = Stage::of(&mut director);
        stage.add_sheet("dot", Sheet::new(art));
        stage.camera_follow(walker);
        renderer.fit(stage);
        director.spawn(walker.move_to([14.0, 5017.0]).over(1.0));

        let mut places = Vec::new();
        for _ in 0..40 {
            director.tick(&mut world, 1.0 / 41.0);
            places.push(box_of(renderer.draw(&View::new(&director, &world)), [255; 4]).unwrap());
        }
        places.dedup();
        assert_eq!(places.len(), 1, "at zoom {zoom} and size {side}: {places:?}");
    }
}
