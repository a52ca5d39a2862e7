//! Shaped text, mirrored boxes and declared fonts, pixel by pixel.

use std::collections::BTreeSet;

use downstage::render::{Font, Renderer};
use downstage::stage::prelude::*;

use crate::rig::{Game, problems, translation};

const PAPER: [u8; 4] = [0xff, 0xf6, 0xe4, 0xff];
const NAVY: [u8; 4] = [0x23, 0x28, 0x50, 0xff];
const ARABIC: &str = "البئر جافة يا صديقي";
const NOTO: [&str; 3] = [
    "/usr/share/fonts/truetype/noto/NotoSansArabic-Bold.ttf",
    "/usr/share/fonts/truetype/noto/NotoSansDevanagari-Bold.ttf",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc",
];

type Ink = BTreeSet<[u32; 2]>;

fn renderer(font: Font) -> Renderer {
    Renderer::new([320, 192]).zoom(2).font(font)
}

/// The pixels of the first line of the box that are not its ground.
fn ink(renderer: &mut Renderer, game: &Game) -> Ink {
    let frame = renderer.draw(&game.view());
    let pixels = (20..620).flat_map(|x| (296..322).map(move |y| [x, y]));
    pixels.filter(|[x, y]| frame.pixel(*x, *y) != NAVY).collect()
}

fn saying(text: &str, renderer: &Renderer) -> Game {
    let mut game = Game::new();
    renderer.fit(game.stage());
    game.stage().set_markup(true);
    game.director.spawn(say(text));
    game
}

fn line(text: &str, font: &Font) -> Ink {
    let mut renderer = renderer(font.clone());
    let mut game = saying(text, &renderer);
    ink(&mut renderer, game.tick(9.0))
}

fn width(ink: &Ink) -> u32 {
    ink.last().unwrap()[0] - ink.first().unwrap()[0]
}

/// Returns the ink after each grapheme that added some.
fn assert_typing_only_adds(text: &str, font: &Font) -> Vec<Ink> {
    let mut renderer = renderer(font.clone());
    let mut game = saying(text, &renderer);
    let mut steps: Vec<_> = (0..30).map(|_| ink(&mut renderer, game.tick(0.025))).collect();
    steps.dedup();
    assert!(steps.len() > 5 && steps.is_sorted_by(|one, next| one.is_subset(next)), "{text}");
    steps
}

#[test]
fn arabic_is_typed_from_the_right_and_its_letters_keep_their_shapes() {
    let steps = assert_typing_only_adds(ARABIC, &Font::default());
    assert!(steps[0].first().unwrap()[0] > 600);
}

#[test]
fn arabic_letters_join() {
    let font = Font::default();
    let (joined, parted) =
        (line("ببببب", &font), line("ب\u{200c}ب\u{200c}ب\u{200c}ب\u{200c}ب", &font));
    let columns: BTreeSet<_> = joined.iter().map(|[x, _]| x).collect();
    assert_eq!(columns.len() as u32, width(&joined) + 1, "there is a gap");
    assert!(3 * width(&joined) < 2 * width(&parted));
}

#[test]
fn a_latin_word_in_a_hebrew_line_runs_from_left_to_right() {
    let mut renderer = renderer(Font::default());
    let mut game = saying("א AB", &renderer);
    let [alef, with_a, with_b] = [0.025, 0.05, 0.025].map(|dt| ink(&mut renderer, game.tick(dt)));
    let left = |ink: &Ink, before: &Ink| ink.difference(before).next().unwrap()[0];
    assert!(left(&with_a, &alef) < left(&with_b, &with_a));
    assert!(left(&with_b, &with_a) < left(&alef, &Ink::new()));
}

#[test]
fn the_box_and_the_menu_are_mirrored_for_a_language_that_runs_from_right_to_left() {
    let borders = |language: &str| {
        let mut renderer = renderer(Font::default());
        let mut game = Game::new();
        game.stage().set_translation(translation(language, &[]));
        let speaker = game.world.spawn((Name::new(" "),));
        game.director.spawn(speaker.ask(" ", [" ", " "]));
        let frame = renderer.draw(&game.tick(1.0).view());
        let pixels = (0..640).flat_map(|x| (0..384).map(move |y| [x, y]));
        let is_drawn = |[x, y]: &[u32; 2]| frame.pixel(*x, *y)[0] == PAPER[0];
        pixels.filter(is_drawn).collect::<Ink>()
    };
    let (english, arabic) = (borders("en"), borders("ar"));
    assert!(
        english != arabic && english.iter().map(|[x, y]| [639 - x, *y]).collect::<Ink>() == arabic
    );
}

#[test]
fn bold_and_italic_show_and_colour_stays_in_its_span() {
    let font = Font::default();
    let [plain, bold, italic] = ["Hill", "[b]Hill[/b]", "[i]Hill[/i]"].map(|it| line(it, &font));
    assert!(plain.is_subset(&bold) && bold.len() > plain.len() && italic != plain);

    let mut renderer = renderer(font);
    let mut game = saying("H[color #00ff00]H[/color]H", &renderer);
    let frame = renderer.draw(&game.tick(1.0).view());
    let mut colors: Vec<_> = (20..200).map(|x| frame.pixel(x, 306)).collect();
    colors.retain(|color| [PAPER, [0, 255, 0, 255]].contains(color));
    colors.dedup();
    assert_eq!(colors, [PAPER, [0, 255, 0, 255], PAPER]);
}

#[test]
fn a_font_that_is_missing_or_damaged_is_a_warning() {
    let found = problems(&[("a.scene", "font \"gone.ttf\"\nfont \"a.scene\"\nnarrate \"Hi\"")]);
    assert!(
        found.len() == 2 && found[0].starts_with("a.scene:1 cannot read `gone.ttf`"),
        "{found:?}"
    );
    assert_eq!(found[1], "a.scene:2 this is not a TrueType or OpenType font");
}

#[test]
#[ignore = "it needs Debian's fonts-noto-core and fonts-noto-cjk"]
fn declared_fonts_stand_in_for_each_other_as_those_from_rust_do() {
    let [arabic, hindi, japanese] =
        NOTO.map(|path| Font::new(std::fs::read(path).unwrap()).unwrap());
    let font = arabic.fallback(hindi).fallback(japanese);
    let declarations = NOTO.map(|path| format!("font \"{path}\"\n")).concat();
    for text in [ARABIC, "कुआँ सूख गया है, क्षत्रिय", "井戸が枯れてしまった。"]
    {
        let mut game = Game::of(&[("a.scene", &format!("{declarations}narrate \"{text}\""))]);
        let declared = ink(&mut renderer(Font::default()), game.tick(1.0));
        assert!(assert_typing_only_adds(text, &font).last() == Some(&declared), "{text}");
    }
    // A conjunct is narrower than its letters, and the vowel `ि` goes before its consonant.
    assert!(3 * width(&line("क्ष", &font)) < 2 * width(&line("क्\u{200c}ष", &font)));
    let (bare, with_vowel) = (line("क", &font), line("कि", &font));
    let shift = with_vowel.last().unwrap()[0] - bare.last().unwrap()[0];
    let moved = bare.iter().filter(|[x, y]| with_vowel.contains(&[x + shift, *y])).count();
    assert!(shift > 0 && moved == bare.len());
}
