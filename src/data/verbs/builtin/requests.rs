//! The verbs that ask the host to save, load, end the game or quit.

use crate::data::text::word::Word;
use crate::data::verbs::Verbs;
use crate::stage::{Request, request};

pub(crate) fn add(verbs: &mut Verbs) {
    verbs
        .add("save", |slot: Word| request(Request::Save(slot.to_string())))
        .doc("SLOT", "Saves the game in that slot. A load of it goes on with the next line.");
    verbs
        .add("load", |slot: Word| request(Request::Load(slot.to_string())))
        .doc("SLOT", "Goes back to the game in that slot. If there is none, it warns and goes on.");
    verbs.add("quit", || request(Request::Quit)).help("Ends the game, and closes its window.");
    verbs
        .add("endgame", || request(Request::EndGame))
        .help("Ends the story, and goes back to the title screen if there is one.");
}
