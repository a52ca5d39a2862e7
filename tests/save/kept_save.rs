//! Every later release must load the save in `tests/files`.

use downstage::save::{self, Loaded};

use crate::rich_scene::{self, Events};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/rust-scene-1.save");

const EVENTS: &str = "music@0, music@1, hit 1@1.1, ambush took 1s@1.25, handed back@1.25, \
    hit 2@1.5, (Some(1), Some(2), Ok(Some(\"gold\")))@1.5, ghost gone@1.5, woke@1.6, duels 9@1.8, \
    hit 3@1.9, patrol Done@2, hit 4@2.3, door 2@2.5, collapsed@2.5";

fn play_on(bytes: &[u8]) -> String {
    let Loaded { mut director, mut world, restarted, .. } =
        save::load(bytes, rich_scene::set_up).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(restarted, []);
    for _ in 0..8 {
        director.tick(&mut world, 0.25);
    }
    assert_eq!(director.reports(), []);
    director.resource::<Events>().unwrap().0.join(", ")
}

#[test]
fn a_new_save_of_the_scene_plays_on() {
    assert_eq!(play_on(&rich_scene::new_save()), EVENTS);
}

#[test]
fn the_save_in_the_first_format_plays_on() {
    if std::env::var_os("WRITE_SAVE").is_some() {
        std::fs::write(PATH, rich_scene::new_save()).unwrap();
    }
    assert_eq!(play_on(&std::fs::read(PATH).unwrap()), EVENTS);
}
