//! What every fuzzer does with its file.

use downstage::Settings;
use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::prelude::*;

/// Loads the file, and plays a little of it if it is sound. Any panic is a finding, even one that a
/// director would contain.
pub fn load_and_play(path: &str, bytes: &[u8]) {
    thread_local!(static VERBS: Verbs = Verbs::new());
    let book = Playbook::new(VERBS.with(Verbs::clone));
    if let Err(error) = book.load([Source::new(path, bytes)]) {
        return assert!(error.to_string().starts_with(['e', 'w']));
    }
    let (mut director, mut world) =
        (Director::with_settings(Settings::default().max_scripts(500)), World::new());
    Stage::of(&mut director).set_auto_play(true);
    Stage::of(&mut director).queue_answers([1, 0]);
    director.spawn(book.script(book.scripts().first().map_or("main", |first| first)));
    for dt in [0.02, if book.has_world() { 0.1 } else { 3.0 }] {
        director.tick(&mut world, dt);
        let view = View::new(&director, &world);
        std::hint::black_box((view.figures(), view.camera(), view.dialogue()));
    }
}
