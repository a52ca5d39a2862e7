//! Generated art, so that a screenplay plays before anything has been drawn.

use std::sync::OnceLock;

use crate::Lerp;
use crate::stage::base::names::folded;
use crate::stage::{Bitmap, Color, Sheet, Sound, Sprite, Stage, Tile};

const CLOTHES: [u32; 8] =
    [0xe05060, 0x4888e0, 0x48b060, 0xf0a030, 0xa068d8, 0x38b8b8, 0xe878b0, 0xc0c8d8];
const HAIR: [u32; 4] = [0x583828, 0xe8b848, 0x30304c, 0xc05828];
const SKIN: [u32; 3] = [0xfcd0a0, 0xd89868, 0xa06844];
const LOOKS: usize = CLOTHES.len() * HAIR.len() * SKIN.len();
const INK: u32 = 0x1c1428;

/// The left half of a figure that faces south, and of its portrait.
const FIGURE: &str = ".....kkk ....khhh ...khhhh ...khhhh ...khsss ...kssks ...kssks ....ksss \
    ...kkccc ..kscccc ..kscccc ...kkddd ....kllk ....kllk ....kkkk ........";
const PORTRAIT: &str = "......kkk ....kkhhh ...khhhhh ..khhhhhh ..khhhhhh ..khhssss ..khsssss \
    .kssskkss .kssskkss ..kssssss ..ksssssm ...ksssss ....kksss ...kcckss ..kcccckk .kccccccc \
    .kcdccccc .kcdccccc";

pub(crate) fn paint(size: [u32; 2], color: impl Fn(u32, u32) -> Option<Color>) -> Bitmap {
    let mut bitmap = Bitmap::new(size);
    for (index, pixel) in (0..).zip(bitmap.pixels_mut()) {
        *pixel = color(index % size[0], index / size[0]).map_or([0; 4], Color::to_bytes);
    }
    bitmap
}

pub(crate) fn darker(color: Color, by: f32) -> Color {
    Color::lerp(&color, &Color::hex(INK), by)
}

/// One of 96 looks, the same for a name every time. A name that is a colour wears it.
fn look(name: &str) -> usize {
    let name = folded(name);
    let hash =
        name.bytes().fold(7_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
            as usize
            >> 4;
    let named = ["red", "blue", "green", "orange", "purple", "cyan", "pink", "white"]
        .iter()
        .position(|color| *color == name);
    named.unwrap_or(hash % 8) + 8 * (hash / 8 % 12)
}

fn color_of(look: usize, c: u8) -> Option<Color> {
    let clothes = Color::hex(CLOTHES[look % 8]);
    Some(match c {
        b'k' => Color::hex(INK),
        b'h' => Color::hex(HAIR[look / 8 % 4]),
        b's' => Color::hex(SKIN[look / 32]),
        b'm' => Color::hex(0xb04848),
        b'c' => clothes,
        b'd' => darker(clothes, 0.35),
        b'l' => Color::hex(0x585070),
        _ => return None,
    })
}

fn mirrored(half: &str, x: u32, y: u32) -> u8 {
    let row = half.split(' ').nth(y as usize).unwrap_or_default().as_bytes();
    row.get((x as usize).min((2 * row.len()).wrapping_sub(x as usize + 1))).copied().unwrap_or(b'.')
}

/// Frames 0 to 2 face south, 3 to 5 north and 6 to 8 east. Of each three, two have a foot raised.
fn figure(frame: u32, x: u32, y: u32) -> u8 {
    let is_raised = y >= 13 && frame % 3 == 1 + x / 8;
    let c = mirrored(FIGURE, x, y + u32::from(is_raised));
    match (frame / 3, x, y) {
        (1, 4..=11, 4..=6) | (2, 4..=6, 4..=6) => b'h',
        (2, 10, 5..=6) => b'k',
        (2, 7..=11, 4..=6) => b's',
        _ => c,
    }
}

/// The sheets of a look: its body, and its face.
fn actor_sheets(look: usize) -> [Sheet; 2] {
    let mut body =
        Sheet::new(paint([9 * 16, 16], |x, y| color_of(look, figure(x / 16, x % 16, y))))
            .frames([16, 16]);
    for (first, way) in [(0, "south"), (3, "north"), (6, "east")] {
        body = body.animation(&format!("idle_{way}"), [first], 1.0).animation(
            &format!("walk_{way}"),
            [first + 1, first + 2],
            0.125,
        );
    }
    [body, Sheet::new(paint([18, 18], |x, y| color_of(look, mirrored(PORTRAIT, x, y))))]
}

/// Adds the sheets for an actor who has none, and gives its sprite.
pub(crate) fn actor(name: &str, stage: &mut Stage) -> Sprite {
    sprite_with(look(name), stage)
}

/// Paints again the sheet of this name, if it is an actor's.
#[cfg(feature = "save")]
pub(crate) fn restore(sheet: &str, stage: &mut Stage) {
    let look = sheet.strip_prefix("placeholder body ").and_then(|look| look.parse().ok());
    if let Some(look) = look.filter(|look| *look < LOOKS) {
        sprite_with(look, stage);
    }
}

fn sprite_with(look: usize, stage: &mut Stage) -> Sprite {
    // Speed: painting them for each new stage took a fifth of the time of `downstage explore`.
    static PAINTED: [OnceLock<[Sheet; 2]>; LOOKS] = [const { OnceLock::new() }; LOOKS];

    let [body, face] = ["body", "face"].map(|part| format!("placeholder {part} {look}"));
    if stage.sheet(&body).is_none() {
        let [body_sheet, face_sheet] = PAINTED[look].get_or_init(|| actor_sheets(look)).clone();
        stage.add_sheet(&body, body_sheet);
        stage.add_sheet(&face, face_sheet);
    }
    Sprite::new(&body).portrait(&face)
}

/// A figure in every frame of a sheet whose file is missing, so that its animations keep their
/// times.
pub(crate) fn instead_of(name: &str, declared: &Sheet, largest: u32) -> Sheet {
    let look = look(name);
    let size = declared.frame_size().map(|side| if side == 0 { 16 } else { side }.min(largest));
    let frames = declared.last_animated_frame().min(255) + 1;
    let bitmap = paint([size[0] * frames, size[1]], |x, y| {
        color_of(look, figure(0, x % size[0] * 16 / size[0], y * 16 / size[1]))
    });
    declared.clone().with_bitmap(bitmap).frames(size)
}

/// Flagstones, and bricks for the frames that are solid.
pub(crate) fn tiles(side: u32, kinds: &[Tile]) -> Sheet {
    const FRAMES: u32 = 32;
    let is_solid: Vec<_> = (0..FRAMES).map(|frame| kinds.contains(&Tile::solid(frame))).collect();
    let bitmap = paint([side * FRAMES, side], |x, y| {
        let frame = x / side;
        let [x, y] = [x % side, y].map(|at| at * 16 / side);
        let hue = Color::lerp(
            &Color::hex(0x687088),
            &Color::hex(CLOTHES[frame as usize % 8]),
            if frame < 2 { 0.0 } else { 0.45 },
        );
        Some(match is_solid[frame as usize] {
            true => darker(hue, if y % 4 == 3 || (x + y / 4 * 4) % 8 == 7 { 0.8 } else { 0.0 }),
            false => darker(hue, if x == 15 || y == 15 { 0.6 } else { 0.45 }),
        })
    });
    Sheet::new(bitmap).frames([side; 2])
}

pub(crate) fn silence() -> Sound {
    Sound::new(1000, [[0.0; 2]; 100])
}
