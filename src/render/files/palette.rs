//! Fitting a frame into a GIF's 256 colours.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The index of the pixels that are not drawn.
pub(super) const CLEAR: u8 = 0;

/// Gives a palette of RGB bytes, and each pixel's index in it.
///
/// Up to 255 colours are kept exactly. More are sorted into ever larger cubes until they fit, and
/// each cube shows its commonest colour. Unlike a palette fitted to samples, that bounds the error
/// of every pixel, so a small sprite never changes hue.
pub(super) fn reduce(pixels: &[Option<[u8; 4]>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || {
        pixels.chunk_by(PartialEq::eq).map(|run| (run[0].map(|[r, g, b, _]| [r, g, b]), run.len()))
    };
    let mut counts = BTreeMap::new();
    for (color, length) in runs() {
        if let Some(color) = color {
            *counts.entry(color).or_insert(0) += length;
        }
    }
    let mut colors: Vec<_> = counts.keys().copied().collect();
    colors.sort_by_key(|color| Reverse(counts[color]));

    let mut side = 1;
    let (palette, cubes) = loop {
        if let Some(fitted) = fit(&colors, side) {
            break fitted;
        }
        side += 1 + side / 4;
    };
    let mut indices = Vec::with_capacity(pixels.len());
    for (color, length) in runs() {
        let index = color.map_or(CLEAR, |color| cubes[&color.map(|channel| channel / side)]);
        indices.extend(std::iter::repeat_n(index, length));
    }
    (palette, indices)
}

type Cubes = BTreeMap<[u8; 3], u8>;

/// It always fits from a side of 43 up.
fn fit(colors: &[[u8; 3]], side: u8) -> Option<(Vec<u8>, Cubes)> {
    let mut palette = vec![0; 3];
    let mut cubes = Cubes::new();
    for color in colors {
        let cube = color.map(|channel| channel / side);
        if !cubes.contains_key(&cube) {
            cubes.insert(cube, u8::try_from(cubes.len() + 1).ok()?);
            palette.extend(color);
        }
    }
    Some((palette, cubes))
}
