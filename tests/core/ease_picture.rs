//! The manual's picture of every ease.

use std::fmt::Write;

use downstage::Ease::{self, *};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/eases.svg");
const COLUMNS: usize = 6;
const CELL: [usize; 2] = [140, 140];
const EASES: [Ease; 36] = [
    InQuad,
    OutQuad,
    InOutQuad,
    InCubic,
    OutCubic,
    InOutCubic,
    InQuart,
    OutQuart,
    InOutQuart,
    InQuint,
    OutQuint,
    InOutQuint,
    InSine,
    OutSine,
    InOutSine,
    InExpo,
    OutExpo,
    InOutExpo,
    InCirc,
    OutCirc,
    InOutCirc,
    InBack,
    OutBack,
    InOutBack,
    InElastic,
    OutElastic,
    InOutElastic,
    InBounce,
    OutBounce,
    InOutBounce,
    Linear,
    Steps(4),
    Spring(0.0),
    Spring(0.4),
    Spring(0.7),
    CubicBezier(0.2, 0.8, 0.8, 0.2),
];

fn cell(svg: &mut String, index: usize, ease: Ease) -> std::fmt::Result {
    let [x, y] = [index % COLUMNS * CELL[0], index / COLUMNS * CELL[1]];
    writeln!(svg, "<g transform='translate({x} {y})'>")?;
    writeln!(svg, "<rect x='20' y='36' width='100' height='60' fill='#f0f3f6'/>")?;
    write!(svg, "<polyline fill='none' stroke='#1f6feb' stroke-width='2' points='")?;
    for step in 0..=100_u8 {
        write!(svg, "{},{:.1} ", 20 + step, 96.0 - 60.0 * ease.apply(f32::from(step) / 100.0))?;
    }
    let name = format!("{ease:?}").replace("0.", ".").replace(", ", ",").replace("(.0)", "(0)");
    writeln!(svg, "'/>\n<text x='70' y='132' text-anchor='middle'>{name}</text></g>")
}

fn picture() -> Result<String, std::fmt::Error> {
    let [width, height] = [COLUMNS * CELL[0], EASES.len() / COLUMNS * CELL[1] + 10];
    let mut svg = String::new();
    write!(svg, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' ")?;
    writeln!(svg, "font-family='sans-serif' font-size='11'>")?;
    writeln!(svg, "<rect width='{width}' height='{height}' fill='white'/>")?;
    for (index, ease) in EASES.into_iter().enumerate() {
        cell(&mut svg, index, ease)?;
    }
    Ok(svg + "</svg>\n")
}

#[test]
fn the_picture_shows_the_curves_as_they_are() {
    let picture = picture().unwrap();
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        std::fs::write(PATH, &picture).unwrap();
    }
    let is_current = std::fs::read_to_string(PATH).unwrap().lines().eq(picture.lines());
    assert!(is_current, "docs/eases.svg is out of date; run this test with UPDATE_PICTURES=1");
}
