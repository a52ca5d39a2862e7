//! The picture and the time that the menu shows for a slot.
//!
//! They are in a file beside the save, so that a slot's file stays one that `--load` reads.

use std::io;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chrono::{DateTime, FixedOffset, Local};
use serde_json::{Value as Json, json};

use crate::player::saving::slots::Slot;
use crate::player::saving::storage::{Storage, file_name};
use crate::render::{read_png, write_png};
use crate::stage::{Bitmap, Sheet};

/// The longest side of a slot's picture.
const PICTURE_SIDE: u32 = 160;

/// A slot that has a save in it.
#[derive(Clone)]
pub(super) struct Card {
    pub slot: Slot,
    pub name: String,
    /// With the time zone that it was saved in. A save from the author's window has no card's file,
    /// and so has neither this nor a picture.
    pub time: Option<DateTime<FixedOffset>>,
    pub picture: Option<Rc<Sheet>>,
}

/// The cards of a game's slots, the newest first.
pub(super) fn read_all(storage: &dyn Storage, folder: &str) -> Vec<Card> {
    let read = |(slot, stem): (Slot, String)| {
        let bytes = storage.read(&slot.key("card")).unwrap_or_default();
        let file: Json = serde_json::from_slice(&bytes).unwrap_or_default();
        let png = file["picture"].as_str().and_then(|text| BASE64_STANDARD.decode(text).ok());
        // People copy and rename these files.
        let name = file["name"].as_str().filter(|name| file_name(name).is_ok_and(|it| it == stem));
        Card {
            slot,
            name: name.map_or(stem, str::to_owned),
            time: file["time"].as_str().and_then(|time| DateTime::parse_from_rfc3339(time).ok()),
            picture: png.and_then(|png| read_png(&*png).ok()).map(Sheet::new).map(Rc::new),
        }
    };
    let mut cards: Vec<_> = Slot::all(storage, folder).into_iter().map(read).collect();
    cards.sort_by(|one, other| other.time.cmp(&one.time).then_with(|| one.slot.cmp(&other.slot)));
    cards
}

pub(super) fn write(
    storage: &dyn Storage,
    slot: &Slot,
    name: &str,
    frame: &Bitmap,
) -> io::Result<()> {
    let mut png = Vec::new();
    write_png(&shrunk(frame), &mut png)?;
    let time = Local::now().to_rfc3339();
    let store = |picture: Option<String>| {
        let file = json!({ "name": name, "time": time, "picture": picture });
        storage.write(&slot.key("card"), file.to_string().as_bytes())
    };
    // With no room for the picture the time still matters, since Continue goes by it.
    store(Some(BASE64_STANDARD.encode(png))).or_else(|_| store(None))
}

/// Each pixel is the mean of a square of the frame's.
fn shrunk(frame: &Bitmap) -> Bitmap {
    let [width, height] = frame.size();
    let step = width.max(height).div_ceil(PICTURE_SIDE).clamp(1, width.min(height).max(1));
    let size = [width / step, height / step];
    let mut picture = Bitmap::new(size);
    for (index, pixel) in (0..).zip(picture.pixels_mut()) {
        let [left, top] = [index % size[0] * step, index / size[0] * step];
        let mut sums = [0; 4];
        for offset in 0..step * step {
            let color = frame.pixel(left + offset % step, top + offset / step);
            for (sum, channel) in sums.iter_mut().zip(color) {
                *sum += u32::from(channel);
            }
        }
        *pixel = sums.map(|sum| (sum / (step * step)) as u8);
    }
    picture
}
