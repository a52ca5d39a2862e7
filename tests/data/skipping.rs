//! Skipping the example screenplays.

use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;

use crate::every_frame::assert_skips_alike;

#[test]
fn skipping_from_every_frame_leaves_what_watching_does() {
    for (name, answer) in [("throne", 0), ("throne", 1), ("throne", 2), ("pen", 0)] {
        let book = Playbook::new(Verbs::new());
        book.load([Source::file(format!("examples/screenplays/{name}.scene"))]).unwrap();
        let set_up = |director: &mut Director, _: &mut World| {
            director.spawn(book.script(&book.scripts()[0])).handle()
        };
        assert_skips_alike(&set_up, |stage, _, _| _ = stage.choose(answer), 2000);
    }
}
