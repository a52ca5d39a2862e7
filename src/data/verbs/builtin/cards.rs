//! The verbs for pictures that fill the screen, and for credits.

use std::time::Duration;

use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{ArtName, Caller, CreditsText, NoArt};
use crate::stage;

pub(crate) fn add(verbs: &mut Verbs) {
    // `none` is tried first, so that the word means the same whatever art a game has.
    verbs
        .add("picture", |_: NoArt| stage::set_picture(None))
        .help("Takes the picture away.")
        .or(|art: ArtName| stage::set_picture(Some(&art)))
        .doc("ART", "Fits a picture to the screen, until the next `picture`, and goes straight on.")
        .or(|Caller(caller): Caller, art: ArtName, time: Duration| {
            caller.begin_scene();
            stage::picture(&art, time)
        })
        .doc("ART TIME", "Shows it for that long, out of black and back, and waits.");
    verbs
        .add("credits", |Caller(caller): Caller, CreditsText(text): CreditsText, time: Duration| {
            caller.begin_scene();
            stage::credits(&text, time)
        })
        .help("Rolls a text file up the screen in that time, and waits.");
}
