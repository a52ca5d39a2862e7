//! Actors, art, sounds and maps.

use std::io::Read;

use downstage::data::Playbook;
use downstage::stage::prelude::*;
use downstage::stage::{Bitmap, Sound};

use crate::reading::*;

/// Stands in for a decoder: it checks that the file is a PNG, and gives a blank picture.
fn picture(mut file: std::fs::File) -> std::io::Result<Bitmap> {
    let mut start = [0; 4];
    file.read_exact(&mut start)?;
    if start == *b"\x89PNG" {
        Ok(Bitmap::new([64, 20]))
    } else {
        Err(std::io::Error::other("no PNG"))
    }
}

fn with_media(lines: &str) -> (Reading, Vec<String>) {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading.book.read_media(picture, |_| Ok(Sound::new(10, [[0.0; 2]; 15])));
    let warnings = reading.book.load([source("examples/screenplays/x.scene", lines)]).unwrap();
    reading.director.spawn(reading.book.script("main"));
    (reading, warnings.into_iter().map(|warning| warning.message).collect())
}

#[test]
fn paths_are_relative_to_the_file_in_any_letter_case_and_with_either_slash() {
    let (mut reading, warnings) = with_media(
        r#"tile 8 | art king "ART\Queen.PNG" 16 20 | animation king bow 6 1 3 | sound gong "bell.wav"
        actor King at 2 3 facing west speed 8 | waitsound gong | animate king bow | movepix king 8 | mark 0"#,
    );
    let (written, found) = ("screenplays/ART/Queen.PNG", "screenplays/art/queen.png");
    assert_eq!(warnings, [format!("examples/{written} is spelled examples/{found} on the disk")]);
    let king = reading.tick(1.65).view().figures().remove(0);
    assert_eq!((king.position, king.frame, king.facing), ([12.0, 12.0], 3, Facing::West));
    assert!(reading.tick(5.0).log().ends_with(", 0@2.7"));
}

#[test]
fn missing_art_and_sound_are_warnings_and_placeholders_that_keep_their_times() {
    let (mut reading, warnings) = with_media(
        r#"art king "none.png" 16 20 | animation king bow 6 1 3 | art face "bell.wav" | sound gong "art"
        actor king portrait face at 0 0 | animate king bow | waitsound gong | mark 0"#,
    );
    assert!(warnings[0].starts_with("cannot read `none.png`: "));
    assert_eq!(
        warnings[1..],
        ["cannot read `bell.wav`: no PNG", "cannot read `art`: it is not a file"]
    );
    assert!(reading.tick(1.0).log().ends_with(", 0@0.3") && reading.reports().is_empty());
    let sheet = reading.stage().sheet("king").unwrap();
    assert_eq!(sheet.bitmap().pixel(sheet.corner(3)[0] + 8, 10)[3], 255);
}

#[test]
fn a_bare_screenplay_gets_placeholders_and_the_camera_follows_its_first_actor() {
    let mut reading = Reading::new("moveto a 20 10 | moveto b 0 0 | talk b \"Hi\"");
    let view = reading.tick(0.5).view();
    let sheets: Vec<_> = view
        .figures()
        .into_iter()
        .map(|figure| figure.sheet)
        .chain(view.dialogue().unwrap().portrait)
        .collect();
    assert!(
        sheets.len() == 3
            && sheets[0] != sheets[1]
            && sheets.iter().all(|name| view.stage().sheet(name).is_some())
    );
    assert_eq!(view.camera(), [168.0, 72.0]);
}

#[test]
fn a_map_is_walked_round_and_a_declared_actor_shows_once_it_is_placed() {
    let mut reading = Reading::new(
        r##"actor a | map m | key "~" 4 solid | row ".~." | row "..." | end | wait 1s | moveto a 0 0 | walkto a 2 0 | mark 0"##,
    );
    assert_eq!([0.5, 1.0].map(|secs| reading.tick(secs).view().figures().len()), [0, 1]);
    assert!(reading.tick(5.0).log().ends_with(", 0@2"));
}

#[test]
fn art_past_a_files_limit_is_not_read() {
    use downstage::data::Playbook;
    use downstage::stage::Bitmap;

    let book = Playbook::new(verbs());
    book.read_media(|_| Ok(Bitmap::new([4096; 2])), |_| unreachable!());
    let lines: String = (0..9).map(|number| format!("art a{number} \"Cargo.toml\"\n")).collect();
    let warnings = book.load([source("a.scene", &lines)]).unwrap();
    let expected =
        "cannot read `Cargo.toml`: this file's art and sound take up the limit of 512 MiB already";
    assert_eq!(
        warnings.iter().map(|warning| (warning.line, &*warning.message)).collect::<Vec<_>>(),
        [(9, expected)]
    );
}
