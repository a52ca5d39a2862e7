//! How elements look: their own textures, or generated ones.

use crate::data::declarations::placeholder::{self, darker, paint};
use crate::data::text::word::Word;
use crate::data::world::properties::Properties;
use crate::stage::{Color, Sheet, Sprite, Stage, with_stage};

const INK: u32 = 0x1c1428;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stuff {
    Person,
    Ground,
    Planks,
    Bars,
    Spikes,
    Spring,
    Fan,
    Haze,
    Rope,
    Knot,
    Gem,
    Flag,
    Slime,
    Boulder,
}

#[derive(Clone)]
pub(crate) struct Look {
    texture: Option<Word>,
    stuff: Stuff,
}

impl Look {
    pub fn read(own: &mut Properties<'_>, property: &'static str, stuff: Stuff) -> Self {
        Self { texture: own.texture(property), stuff }
    }

    pub fn plain(stuff: Stuff) -> Self {
        Self { texture: None, stuff }
    }

    /// With another stand-in for its texture.
    pub fn or(&self, stuff: Stuff) -> Self {
        Self { stuff, ..self.clone() }
    }

    /// Its texture's size, if that is there.
    pub fn size(&self) -> Option<[f32; 2]> {
        with_stage(|stage| {
            stage
                .sheet(self.texture.as_ref()?)
                .map(|sheet| sheet.frame_size().map(|side| side as f32))
        })
    }

    fn sprite(&self) -> Sprite {
        if let Some(texture) = self.texture.as_ref().filter(|_| self.size().is_some()) {
            return Sprite::new(texture).over_map();
        }
        with_stage(|stage| self.stuff.add_to(stage));
        Sprite::new(&self.stuff.sheet_name()).over_map()
    }

    pub fn filling(&self, size: [f32; 2]) -> Sprite {
        let mut sprite = self.sprite();
        sprite.repeat = Some(size);
        sprite
    }

    /// It stands in the middle of a box's bottom edge. A placeholder is as tall as the box.
    pub fn standing(&self, name: &str, size: [f32; 2]) -> Sprite {
        let (sprite, own) = match (self.size(), self.stuff) {
            (Some(own), _) => (self.sprite(), own),
            (None, Stuff::Person) => (
                with_stage(|stage| placeholder::actor(name, stage)).scale(size[1] / 16.0),
                [size[1]; 2],
            ),
            (None, _) => (self.sprite().scale(size[1] / 16.0), [size[1]; 2]),
        };
        sprite.offset([(size[0] - own[0]) / 2.0, size[1] - own[1]])
    }
}

/// A disc that is lit from the top left and outlined.
fn ball([x, y]: [f32; 2], rgb: u32) -> Option<Color> {
    let out = libm::hypotf(x, y);
    let from_light = libm::hypotf(x + 0.4, y + 0.5);
    (out <= 1.0).then(|| {
        if out > 0.85 {
            Color::hex(INK)
        } else {
            darker(Color::hex(rgb), (from_light * 2.2).floor() * 0.16)
        }
    })
}

impl Stuff {
    #[cfg(feature = "save")]
    pub const ALL: [Self; 14] = [
        Self::Person,
        Self::Ground,
        Self::Planks,
        Self::Bars,
        Self::Spikes,
        Self::Spring,
        Self::Fan,
        Self::Haze,
        Self::Rope,
        Self::Knot,
        Self::Gem,
        Self::Flag,
        Self::Slime,
        Self::Boulder,
    ];

    pub fn sheet_name(self) -> String {
        format!("placeholder {self:?}")
    }

    pub fn add_to(self, stage: &mut Stage) {
        let name = self.sheet_name();
        if stage.sheet(&name).is_none() {
            stage.add_sheet(&name, self.sheet());
        }
    }

    fn sheet(self) -> Sheet {
        let (size, frames) = match self {
            Self::Ground => ([32, 16], 1),
            Self::Planks => ([16, 8], 1),
            Self::Bars | Self::Spikes | Self::Spring | Self::Knot => ([8, 8], 1),
            Self::Fan => ([16, 8], 4),
            Self::Rope => ([4, 4], 1),
            Self::Slime | Self::Boulder => ([16, 16], 4),
            _ => ([16, 16], 1),
        };
        let bitmap =
            paint([size[0] * frames, size[1]], |x, y| self.color(x / size[0], x % size[0], y));
        Sheet::new(bitmap).frames(size).animation(
            if self == Self::Fan { "idle" } else { "walk_east" },
            0..frames,
            0.09,
        )
    }

    fn color(self, frame: u32, x: u32, y: u32) -> Option<Color> {
        let shade = |rgb, by| Some(darker(Color::hex(rgb), by));
        let [u, v] = [x, y].map(|at| (at as f32 - 7.5) / 8.0);
        match self {
            Self::Ground => match ((x + y / 8 * 8) % 16, y % 8) {
                (15, _) | (_, 7) => shade(0x8890b0, 0.7),
                (0, _) | (_, 0) => shade(0xb0b8d0, 0.05),
                _ => shade(0x8890b0, if (x + y / 8 * 8) % 32 < 16 { 0.1 } else { 0.22 }),
            },
            Self::Planks => shade(
                0xe0a860,
                match (x, y) {
                    (15, _) | (_, 7) => 0.75,
                    (2 | 12, 3) => 0.6,
                    (_, 0) => 0.0,
                    (_, 6) => 0.4,
                    _ => 0.2,
                },
            ),
            Self::Bars => shade(
                0xe86858,
                match (x, y) {
                    (0 | 7, _) => 0.85,
                    (_, 7) => 0.55,
                    (1, _) | (_, 0) => 0.0,
                    (4, 3) => 0.5,
                    _ => 0.2,
                },
            ),
            Self::Spikes => (x.abs_diff(4) + u32::from(x < 4) <= y / 2 + 1)
                .then(|| darker(Color::hex(0xe8ecf8), if x < 4 { 0.0 } else { 0.4 })),
            Self::Spring => {
                if y < 3 {
                    shade(0x70e070, y as f32 * 0.2)
                } else {
                    ((x + y * 2) % 4 < 2).then(|| Color::hex(0xf0d060))
                }
            }
            Self::Fan => shade(
                0x88c8e8,
                if y < 3 && (x + frame) % 4 < 2 {
                    0.0
                } else if y < 4 {
                    0.75
                } else {
                    0.45
                },
            ),
            Self::Haze => Some(Color::hex(0xb070ff).alpha(if (y + x.abs_diff(8)) % 16 < 2 {
                0.36
            } else {
                0.2
            })),
            Self::Rope => (x > 0)
                .then(|| darker(Color::hex(0xe8c888), if (x + y) % 4 < 2 { 0.05 } else { 0.4 })),
            Self::Knot => ball([x, y].map(|at| (at as f32 - 3.5) / 4.0), 0xf0c060),
            Self::Gem => Some(u.abs() * 1.3 + v.abs()).filter(|out| *out < 1.0).map(|out| {
                if out > 0.82 {
                    Color::hex(INK)
                } else {
                    darker(
                        Color::hex(0xffe860),
                        0.2 * f32::from(u > 0.0) + 0.2 * f32::from(v > 0.0),
                    )
                }
            }),
            Self::Flag => match (x, y) {
                (3..=4, _) => shade(0xe8ecf8, 0.3 * (x - 3) as f32),
                (5.., 1..=7) if x < 14 - 2 * y.abs_diff(4) => shade(0x60f080, 0.0),
                _ => None,
            },
            Self::Slime => match (x, y) {
                (8 | 11, 9..=10) => shade(INK, 0.0),
                _ => ball([u, (v - 0.45) / (0.75 + 0.06 * (frame % 2) as f32)], 0x88e858),
            },
            Self::Boulder | Self::Person => {
                let (sin, cos) = libm::sincosf(frame as f32 * std::f32::consts::FRAC_PI_4);
                let is_crack =
                    (u * sin - v * cos).abs() < 0.08 && (0.2..0.8).contains(&libm::hypotf(u, v));
                if is_crack { shade(0xc8b8a8, 0.7) } else { ball([u, v], 0xc8b8a8) }
            }
        }
    }
}
