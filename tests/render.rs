//! Frames, pixel by pixel, and the files made from them.

use downstage::render::{Font, GifWriter, Renderer, read_png, write_png};
use downstage::stage::Bitmap;
use downstage::stage::prelude::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn row(pixels: &[[u8; 4]]) -> Bitmap {
    let mut bitmap = Bitmap::new([pixels.len() as u32, 1]);
    bitmap.pixels_mut().copy_from_slice(pixels);
    bitmap
}

/// Draws sprites of a sheet whose frames are red-blue and clear-white, on a row of four pixels.
fn draw(sprites: impl IntoIterator<Item = (f32, Sprite)>) -> Vec<[u8; 4]> {
    let (mut director, mut world) = (Director::new(), World::new());
    Stage::of(&mut director)
        .add_sheet("flag", Sheet::new(row(&[RED, BLUE, [0; 4], [255; 4]])).frames([2, 1]));
    world.extend(sprites.into_iter().map(|(x, sprite)| (Position::new(x, 0.0), sprite)));
    Renderer::new([4, 1]).draw(&View::new(&director, &world)).pixels().to_vec()
}

#[test]
fn sprites_are_placed_scaled_flipped_and_cut_at_the_edge() {
    let flag = || Sprite::new("flag");
    assert_eq!(draw([(0.6, flag())]), [BLACK, RED, BLUE, BLACK]);
    assert_eq!(draw([(-1.0, flag().scale(2.0))]), [RED, BLUE, BLUE, BLACK]);
    let mut flipped = flag();
    flipped.flipped = true;
    assert_eq!(draw([(3.0, flipped)]), [BLACK, BLACK, BLACK, BLUE]);
}

#[test]
fn tint_and_alpha_blend_over_lower_layers() {
    let over = Sprite::new("flag").frame(1).layer(1).color(Color::rgb(0.0, 1.0, 0.0).alpha(0.5));
    assert_eq!(draw([(0.0, over), (0.0, Sprite::new("flag"))])[..2], [RED, [0, 128, 127, 255]]);
}

#[test]
fn absurd_sprites_draw_nothing_and_do_not_panic() {
    let flag = || Sprite::new("flag");
    let sprites = [
        (f32::NAN, flag()),
        (1e30, flag()),
        (f32::NEG_INFINITY, flag()),
        (2.0, flag().scale(-1.0)),
        (0.0, flag().scale(f32::NAN)),
        (0.0, flag().frame(u32::MAX)),
    ];
    assert_eq!(draw(sprites), [BLACK; 4]);
}

#[test]
fn a_png_reads_back_the_same() {
    let (bitmap, mut file) = (row(&[RED, [1, 2, 3, 4]]), Vec::new());
    write_png(&bitmap, &mut file).unwrap();
    let mut pixels = [0; 8];
    png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap()
        .next_frame(&mut pixels)
        .unwrap();
    assert_eq!(pixels, bitmap.pixels().as_flattened());
}

/// Each stored frame's left edge, time and bytes.
fn through_gif(frames: &[Bitmap]) -> Vec<(u16, u16, Vec<u8>)> {
    let mut gif = GifWriter::new(Vec::new(), frames[0].size()).unwrap();
    frames.iter().for_each(|frame| gif.add(frame, 4).unwrap());
    let (file, mut options) = (gif.finish().unwrap(), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap);
    frames.map(|frame| (frame.left, frame.delay, frame.buffer.into_owned())).collect()
}

#[test]
fn a_gif_stores_only_changes_and_merges_still_frames() {
    let frames = [row(&[RED, RED]), row(&[RED, RED]), row(&[RED, BLUE])];
    assert_eq!(through_gif(&frames), [(0, 8, [RED, RED].concat()), (1, 4, BLUE.to_vec())]);
}

#[test]
fn a_rare_colour_survives_a_frame_with_too_many() {
    // A palette fitted to samples turned a small red sprite yellow.
    let mut pixels: Vec<_> =
        (0..4096_u16).map(|at| [(at % 64) as u8, (at / 64) as u8, 90, 255]).collect();
    pixels[7] = RED;
    let bytes = through_gif(&[row(&pixels)]).remove(0).2;
    assert!(bytes.iter().zip(pixels.as_flattened()).all(|(got, wanted)| got.abs_diff(*wanted) < 8));
}

#[test]
fn a_gif_refuses_sizes_that_it_cannot_hold() {
    assert!(
        GifWriter::new(Vec::new(), [70_000, 1]).is_err()
            && GifWriter::new(Vec::new(), [0, 1]).is_err()
    );
    assert!(GifWriter::new(Vec::new(), [2, 2]).unwrap().add(&row(&[RED]), 4).is_err());
}

/// A stage of 160 × 96 at twice its size, after a script has run for a second.
fn screen(script: impl Future + 'static) -> Bitmap {
    let (mut director, mut world) = (Director::new(), World::new());
    let mut renderer = Renderer::new([160, 96]).zoom(2);
    let stage = Stage::of(&mut director);
    renderer.fit(stage);
    stage.add_sheet("flag", Sheet::new(row(&[RED, BLUE])).frames([1, 1]));
    stage.add_map("map", TileMap::new("flag", 1, [400, 96]));
    director.spawn(script);
    director.tick(&mut world, 1.0);
    renderer.draw(&View::new(&director, &world)).clone()
}

#[test]
fn the_camera_moves_the_map_and_sprites_but_not_fixed_ones() {
    let frame = screen(async {
        camera_follow([180.0, 48.0]);
        set_tile(101, 0, Tile::open(1));
        set_tile(102, 0, Tile::open(1));
        spawn_actor("behind", Sprite::new("flag").layer(-1), [101.0, 0.0]);
        spawn_actor("before", Sprite::new("flag"), [102.0, 0.0]);
        spawn_actor("fixed", Sprite::new("flag").fixed(), [4.0, 0.0]);
    });
    assert_eq!([1, 3, 5, 7, 9].map(|x| frame.pixel(x, 1)), [BLACK, BLUE, RED, BLACK, RED]);
}

#[test]
fn the_background_repeats_and_dialogue_is_on_top_of_the_fade_and_the_letterbox() {
    let frame = screen(async {
        set_background("flag");
        let _bars = letterbox();
        fade_out(Color::rgb(0.0, 0.0, 1.0).alpha(0.5)).await;
        say("").await;
    });
    assert_eq!(
        [5, 60, 180].map(|y| frame.pixel(160, y)),
        [BLACK, [127, 0, 128, 255], [0x23, 0x28, 0x50, 255]]
    );
}

#[test]
fn latin_greek_and_cyrillic_have_glyphs_of_their_own() {
    let drawn = |text: &'static str| screen(say(text));
    let (missing, blank) = (drawn("\u{10fffd}"), drawn(" "));
    for letter in ["é", "ß", "Ł", "λ", "ώ", "Ж", "ї"] {
        assert!(drawn(letter) != missing && drawn(letter) != blank, "{letter}");
    }
}

#[test]
fn a_game_can_supply_a_font_and_a_file_that_is_none_is_refused() {
    let (director, mut world) = (Director::new(), World::new());
    world.spawn((Position::default(), Sprite::new("").text("Aa")));
    let with =
        |font| Renderer::new([32, 16]).font(font).draw(&View::new(&director, &world)).clone();
    assert_ne!(with(Font::new(dejavu::serif::regular().to_vec()).unwrap()), with(Font::default()));
    assert_eq!(
        Font::new(vec![1, 2, 3]).unwrap_err().to_string(),
        "it is not a TrueType or OpenType font"
    );
}

#[test]
fn the_selected_option_shows_however_many_and_long_they_are() {
    let gold = |frame: &Bitmap| {
        frame.pixels().iter().filter(|pixel| **pixel == [255, 0xd0, 0x60, 255]).count()
    };
    let frame = screen(async {
        with_resource(|stage: &mut Stage| stage.queue_answers([59]));
        ask("?", vec!["a very long option ".repeat(4); 60]).await
    });
    assert!(gold(&frame) > 40);
}

#[test]
fn a_png_of_any_colour_type_reads_as_rgba_and_a_huge_or_cut_one_is_refused() {
    let file = |size: u32, color, depth, data: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, size, size);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.set_palette(vec![9, 9, 9]);
        let mut writer = encoder.write_header().unwrap();
        let _ = writer.write_image_data(data);
        drop(writer);
        file
    };
    use png::{BitDepth::*, ColorType::*};
    let files = [
        file(1, Grayscale, Eight, &[9]),
        file(1, GrayscaleAlpha, Eight, &[9, 255]),
        file(1, Indexed, One, &[0]),
        file(1, Rgb, Sixteen, &[9; 6]),
    ];
    for file in &files {
        assert_eq!(read_png(&file[..]).unwrap().pixels(), [[9, 9, 9, 255]]);
    }
    assert!(
        read_png(&files[0][..40])
            .unwrap_err()
            .to_string()
            .starts_with("it is not a whole PNG file")
    );
    assert!(
        read_png(&file(60_000, Rgb, Eight, &[])[..])
            .unwrap_err()
            .to_string()
            .starts_with("it is 60000 × 60000")
    );
}

/// The frame of 320 × 192 pixels, a second into a script that has an actor at this point.
fn frame_of<F: IntoFuture + 'static>(
    at: [f32; 2],
    script: impl FnOnce(Entity) -> F + 'static,
) -> Bitmap {
    let (mut director, mut world) = (Director::new(), World::new());
    let mut renderer = Renderer::new([320, 192]);
    renderer.fit(Stage::of(&mut director));
    let ada =
        world.spawn((Name::new("Ada"), Position::new(at[0], at[1]), Sprite::new("").text("")));
    director.spawn(async move { _ = script(ada).await });
    director.tick(&mut world, 1.0);
    renderer.draw(&View::new(&director, &world)).clone()
}

/// The least and greatest x and y of the pixels that are not black.
fn inked(frame: &Bitmap) -> [u32; 4] {
    let all = (0..192).flat_map(|y| (0..320).map(move |x| (x, y)));
    let inked = all.filter(|(x, y)| frame.pixel(*x, *y) != BLACK);
    inked.fold([320, 192, 0, 0], |[l, t, r, b], (x, y)| [l.min(x), t.min(y), r.max(x), b.max(y)])
}

#[test]
fn a_long_option_leaves_the_speakers_name_alone() {
    let long = "Yes, and after that I would like to go straight back to the elder of the village.";
    let [short, long] =
        ["Yes", long].map(|first| frame_of([0.0; 2], move |ada| ada.ask("Well?", [first, "No"])));
    let tag_top = (0..192).find(|y| short.pixel(20, *y) != BLACK).unwrap();
    assert!(
        (tag_top..192).all(|y| (0..160).all(|x| short.pixel(x, y) == long.pixel(x, y) || x > 40))
    );
}

#[test]
fn a_long_menu_stays_on_the_screen_and_scrolls_to_the_selected_option() {
    let gold = [0xff, 0xd0, 0x60, 255];
    let rows = [0, 39].map(|selected| {
        let options = (1..=40).map(|number| format!("Item {number}"));
        let frame = frame_of([0.0; 2], move |ada| ada.ask("Buy", options).default_option(selected));
        assert!(inked(&frame)[1] > 0);
        // The rightmost gold over the box is the scroll bar's thumb.
        let mut columns = (160..320).rev().flat_map(|x| (0..130).map(move |y| (x, y)));
        columns.find(|(x, y)| frame.pixel(*x, *y) == gold).unwrap().1
    });
    assert!(rows[0] < 20 && rows[1] > 80, "{rows:?}");
}

#[test]
fn a_bark_is_wrapped_and_whole_wherever_its_actor_is() {
    let text = "I saw a frog by the pond, and it was as large as a cartwheel!";
    let widths = [[160.0, 96.0], [0.0, 0.0], [320.0, 192.0], [-900.0, 900.0]].map(|at| {
        let frame = frame_of(at, move |ada| async move { downstage::stage::bark(ada, text, 9.0) });
        let [left, top, right, bottom] = inked(&frame);
        assert!(left > 0 && top > 0 && right < 319 && bottom < 192, "{at:?}");
        right - left
    });
    assert!(widths[0] < 160 && widths == [widths[0]; 4], "{widths:?}");
}

#[test]
fn huds_keep_to_their_places_and_stack_there() {
    use downstage::stage::{Anchor, hud};

    let boxes =
        [&[Anchor::TopLeft][..], &[Anchor::BottomRight], &[Anchor::TopLeft; 2]].map(|places| {
            inked(&frame_of([0.0; 2], move |_| async move {
                for (name, place) in ["a", "b"].into_iter().zip(places) {
                    hud(name, *place, "Gold");
                }
            }))
        });
    assert_eq!((&boxes[0][..2], &boxes[1][2..]), (&[4, 4][..], &[315, 187][..]));
    assert_eq!(boxes[2][3] - boxes[0][3], 14);
}
