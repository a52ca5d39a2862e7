//! People who can stand and walk four ways, and their portraits.

use downstage::stage::prelude::*;

use super::paint::{INK, Paint, Rgb, frames, lit};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Short,
    Long,
    Beard,
}

#[derive(Clone, Copy)]
pub struct Person {
    pub name: &'static str,
    pub style: Style,
    pub hair: Rgb,
    pub skin: Rgb,
    pub clothes: Rgb,
}

pub const WREN: Person =
    Person { name: "Wren", style: Style::Short, hair: 0xd86c30, skin: 0xfcd0a0, clothes: 0x48a858 };
pub const ISOLDE: Person = Person {
    name: "Isolde",
    style: Style::Long,
    hair: 0x4c3878,
    skin: 0xd89868,
    clothes: 0xe05878,
};
pub const BRAM: Person =
    Person { name: "Bram", style: Style::Beard, hair: 0xe0e0ec, skin: 0xf4b890, clothes: 0x5078d8 };

const SOUTH: &str = "
    ...hhhhhh... ..hiihhhhh.. .hiihhhhhhH. .hhhhhhhhHH. .hhshhsshHH. .hssssssssH.
    .hsesssseSH. ..sesssseS.. ..rssssssr.. ...sssssS... ..cccccccC.. .cccccccccC.
    .cCccccccCC. .sCbbyybbCs. ..cccccccC..";
const NORTH: &str = "
    ...hhhhhh... ..hiihhhhh.. .hiihhhhhhH. .hhhhhhhhHH. .hhhhhhhhHH. .hhhhhhhhHH.
    .hhhhhhhHHH. ..hHhhHHHH.. ..SHHHHHHS.. ...SSSSSS... ..cccccccC.. .cccccccccC.
    .cCccccccCC. .sCbbbbbbCs. ..cccccccC..";
const EAST: &str = "
    ...hhhhhh... ..hiihhhhh.. .hiihhhhhhh. .hhhhhhhhhh. .Hhhhhshhsh. .Hhhhsssss..
    .HHhSsssess. ..HHSsssess. ..HHSsrsss.. ....SSsss... ...Cccccc... ...CcCccc...
    ...CcCCcc... ...bbssbb... ...Cccccc...";

impl Person {
    fn body(self, rows: &str, step: i32) -> Paint {
        let key = [
            ('h', self.hair),
            ('i', lit(self.hair, 1.25)),
            ('H', lit(self.hair, 0.72)),
            ('s', self.skin),
            ('S', lit(self.skin, 0.85)),
            ('r', 0xf09080),
            ('e', INK),
            ('c', self.clothes),
            ('C', lit(self.clothes, 0.7)),
            ('b', 0x6c4430),
            ('y', 0xffd860),
        ];
        let mut paint = Paint::new(16, 20);
        let top = 1 + step.abs();
        for (x, lift) in [(5, step), (9, -step)] {
            let (x, lift) =
                if rows == EAST { (7 + (x - 7) / 2 + 2 * lift, 0) } else { (x, lift.max(0)) };
            paint.rect([x, 15, 2, 4 - lift], 0x484060);
            paint.rect([x, 18 - lift, if rows == EAST { 3 } else { 2 }, 1], 0x8c5a38);
        }
        paint.paste(2, top, &Paint::from_rows(rows, &key));
        let extra: &[[i32; 4]] = match (self.style, rows) {
            (Style::Long, SOUTH) => &[[2, 4, 2, 8], [12, 4, 2, 8]],
            (Style::Long, NORTH) => &[[3, 6, 10, 4], [4, 10, 8, 2]],
            (Style::Long, _) => &[[2, 4, 4, 8]],
            (Style::Beard, SOUTH) => &[[4, 8, 8, 2], [5, 10, 6, 1], [7, 11, 2, 1]],
            (Style::Beard, EAST) => &[[7, 8, 6, 2], [9, 10, 3, 2]],
            _ => &[],
        };
        for [x, y, w, h] in extra.iter() {
            paint.rect([*x, top + y, *w, *h], self.hair);
        }
        paint.outlined(INK)
    }

    fn portrait(self) -> Paint {
        let ramp = |rgb| [lit(rgb, 1.15), rgb, rgb, lit(rgb, 0.78)];
        let mut paint = Paint::new(36, 36);
        paint.ball([18, 15, 13, 13], &ramp(self.hair));
        if self.style == Style::Long {
            paint.ball([18, 24, 15, 13], &ramp(lit(self.hair, 0.85)));
        }
        paint.ball([18, 38, 15, 9], &ramp(self.clothes));
        paint.ball([18, 29, 4, 4], &[lit(self.skin, 0.8)]);
        paint.ball([18, 18, 10, 11], &[self.skin, self.skin, self.skin, lit(self.skin, 0.88)]);
        for (x, y, radius) in [(26, 10, 4), (20, 8, 5), (12, 9, 5)] {
            paint.ball([x, y, radius + 1, radius], &ramp(self.hair));
        }
        if self.style == Style::Beard {
            paint.ball([18, 28, 9, 6], &ramp(self.hair));
        }
        for x in [12, 21] {
            paint.rect([x, 17, 3, 4], INK);
            paint.dot(x, 17, 0xffffff);
            paint.rect([x, 15, 3, 1], lit(self.hair, 0.55));
            paint.rect([x + (x - 16).signum(), 22, 3, 1], 0xf09080);
        }
        paint.rect([17, 22, 2, 1], lit(self.skin, 0.78));
        paint.line(&[(15, 24), (16, 25), (19, 25), (20, 24)], 0x9c4040);
        paint.outlined(INK)
    }

    /// Adds the person's sheets, and gives a sprite that stands on one tile.
    pub fn sprite(self, stage: &mut Stage) -> Sprite {
        self.add_sheets(stage);
        self.looks()
    }

    pub fn looks(self) -> Sprite {
        Sprite::new(self.name).offset([0.0, -4.0]).portrait(&format!("{} face", self.name))
    }

    pub fn add_sheets(self, stage: &mut Stage) {
        let mut sheet = frames(
            [SOUTH, NORTH, EAST]
                .into_iter()
                .flat_map(|rows| [0, 1, -1].map(|step| self.body(rows, step))),
        );
        for (first, way) in [(0, "south"), (3, "north"), (6, "east")] {
            sheet = sheet.animation(&format!("idle_{way}"), [first], 1.0);
            sheet =
                sheet.animation(&format!("walk_{way}"), [first + 1, first, first + 2, first], 0.12);
        }
        let face = format!("{} face", self.name);
        stage.add_sheet(self.name, sheet);
        stage.add_sheet(&face, self.portrait().sheet());
    }
}
