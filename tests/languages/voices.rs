//! The clips that lines play.

use downstage::stage::prelude::*;
use downstage::stage::{Sound, SoundChange};

use crate::rig::{Folder, Game, translation};

const SCENE: &str = r#"voices "voice"
narrate "One." id one
narrate "Two." id two
narrate "Three." id three
narrate "End.""#;

/// Silence, in eight bits at 8,000 samples a second.
fn wav(secs: u32) -> Vec<u8> {
    let length = 8000 * secs;
    let format = [16, 0x0001_0001, 8000, 8000, 0x0008_0001].map(u32::to_le_bytes).concat();
    let (size, samples) = ((36 + length).to_le_bytes(), vec![128; length as usize]);
    [&b"RIFF"[..], &size, b"WAVEfmt ", &format, b"data", &length.to_le_bytes(), &samples].concat()
}

fn folder() -> Folder {
    let folder = Folder::with(&[("a.scene", SCENE), ("de_DE.po", "")]);
    for (name, secs) in [("one", 3), ("two", 4), ("de/one", 5)] {
        folder.write(&format!("voice/{name}.wav"), &wav(secs));
    }
    folder
}

fn cues(game: &mut Game) -> Vec<String> {
    game.stage().take_cues().iter().map(|cue| cue.name.to_string()).collect()
}

#[test]
fn a_line_lasts_as_long_as_its_clip_in_its_language_watched_or_skipped() {
    let folder = folder();
    let cases = [
        (&["a.scene"][..], ["0.00 One.", "3.00 Two.", "7.00 Three.", "8.30 End."]),
        (&["a.scene", "de_DE.po"], ["0.00 One.", "5.00 Two.", "9.00 Three.", "10.30 End."]),
    ];
    for (files, expected) in cases {
        let (book, _) = folder.load(files);
        let mut watched = Game::of_book(&book);
        watched.stage().set_text_layout(2.0, 1, |text| text.len() as f32);
        let mut heard = Vec::new();
        for _ in 0..140 {
            heard.extend(cues(watched.tick(1.0 / 7.0)));
        }
        assert_eq!(watched.said(), expected);
        assert_eq!(heard, ["voices/one", "voices/two"]);
        assert_eq!(watched.stage().take_sound_changes(), []);

        let mut skipped = Game::of_book(&book);
        let rest = skipped.director.spawn(wait(20.0));
        skipped.director.skip(&mut skipped.world, &rest, |_, _| ());
        assert_eq!(skipped.said(), expected);
        assert_eq!(cues(&mut skipped), [""; 0]);
    }
}

#[test]
fn dismissing_skipping_cancelling_or_translating_a_line_stops_its_voice() {
    let (book, _) = folder().load(&["a.scene"]);
    type Ending = fn(&mut Game, &Script);
    let endings: [Ending; 4] = [
        |game, _| game.stage().press(Button::Confirm),
        |game, script| drop(game.director.skip(&mut game.world, script, |_, _| ())),
        |_, script| script.cancel(),
        |game, _| game.stage().set_translation(translation("de", &[])),
    ];
    for end in endings {
        let mut game = Game::new();
        let script = game.director.spawn(book.script("main")).handle();
        let id = game.tick(1.0).stage().take_cues()[0].id();
        end(&mut game, &script);
        assert_eq!(game.tick(0.1).stage().take_sound_changes(), [SoundChange::Stop(id)]);
    }
}

#[test]
fn lines_with_no_clip_are_listed() {
    let folder = folder();
    let (book, problems) = folder.load(&["a.scene"]);
    assert_eq!(problems, ["a.scene:4 there is no voice clip for `three`"]);
    assert_eq!(book.progress(), ["lines with no `id`, and so no voice: a.scene:5"]);

    let dubbed = folder.0.join("voice/de").display().to_string();
    let lacking = [(3, "two"), (4, "three")]
        .map(|(line, id)| format!("a.scene:{line} there is no voice clip for `{id}` in {dubbed}"));
    assert_eq!(folder.load(&["a.scene", "de_DE.po"]).1, lacking);
}

#[test]
fn a_damaged_clip_warns_and_its_line_is_read() {
    let folder = folder();
    folder.write("voice/one.wav", b"RIFF");
    let mut game = Game::of_book(&folder.load(&["a.scene"]).0);
    assert_eq!(game.tick(2.0).said(), ["0.00 One.", "1.20 Two."]);
    let reports = game.reports();
    assert!(reports.len() == 1 && reports[0].contains("a.scene:2"), "{reports:?}");
}

#[test]
fn only_the_latest_clips_are_kept() {
    let mut game = Game::new();
    game.stage().set_auto_play(true);
    game.stage().set_voices(|_, _| Some(Sound::new(1, [[0.0; 2]])));
    game.director.spawn(async {
        for number in 0..9 {
            say("Hm.").id(&number.to_string()).await;
        }
    });
    let stage = game.tick(99.0).stage();
    let kept: Vec<_> = (0..9).filter(|it| stage.sound(&format!("voices/{it}")).is_some()).collect();
    assert_eq!(kept, [5, 6, 7, 8]);
}
