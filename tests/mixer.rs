//! Sound files, and the samples that cues and music become.

use downstage::player::{Mixer, read_sound};
use downstage::stage::Sound;
use downstage::stage::prelude::*;

/// Plays a script at 100 fps with three steady sounds, and gives the last sample of each frame.
fn hear(frames: usize, script: impl Future + 'static) -> Vec<[f32; 2]> {
    let (mut director, mut world, mut mixer) = (Director::new(), World::new(), Mixer::new());
    let stage = Stage::of(&mut director);
    stage.add_sound("Left", Sound::new(8000, [[0.25, 0.0]; 200]));
    stage.add_sound("right", Sound::new(Mixer::RATE, [[0.0, 0.5]; 1200]));
    stage.add_sound("long", Sound::new(8000, [[0.4; 2]; 8000]));
    director.spawn(script);
    let frame = |_| {
        director.tick(&mut world, 0.01);
        assert_eq!(mixer.update(Stage::of(&mut director)), [""; 0]);
        let mut samples = [[0.0; 2]; 480];
        mixer.mix(&mut samples);
        samples[479].map(|value| (value * 100.0).round() / 100.0)
    };
    (0..frames).map(frame).collect()
}

#[test]
fn effects_of_any_rate_add_up_and_a_script_can_wait_for_ones_end() {
    let heard = hear(5, async {
        play_sound("left");
        play_sound("LEFT").await;
        play_sound("right");
    });
    assert_eq!(heard, [[0.5, 0.0], [0.5, 0.0], [0.0, 0.5], [0.0, 0.5], [0.0, 0.0]]);
}

#[test]
fn an_effect_has_a_volume_and_can_be_turned_up_and_stopped() {
    let heard = hear(30, async {
        let hum = play_sound("long").volume(0.5);
        wait(0.1).await;
        let hum = hum.volume(1.0);
        wait(0.1).await;
        hum.stop();
    });
    assert_eq!([heard[0][0], heard[15][0], heard[25][0]], [0.2, 0.4, 0.0]);
}

#[test]
fn music_loops_cross_fades_and_stops() {
    let heard = hear(400, async {
        play_music("left", 0.0);
        wait(1.0).await;
        play_music("right", 1.0);
        wait(1.5).await;
        stop_music(0.5);
    });
    assert_eq!(
        [90, 139, 219, 274, 310].map(|frame| heard[frame]),
        [[0.25, 0.0], [0.15, 0.2], [0.0, 0.5], [0.0, 0.25], [0.0, 0.0]]
    );
}

#[test]
fn a_missing_sound_is_named_once_and_an_empty_one_is_silent() {
    let (mut director, mut mixer) = (Director::new(), Mixer::new());
    Stage::of(&mut director).add_sound("hush", Sound::new(8000, []));
    let script = async {
        for name in ["gong", "gong", "hush"] {
            play_sound(name);
        }
        play_music("hush", 0.0);
    };
    director.run(&mut World::new(), script).unwrap();
    assert_eq!(mixer.update(Stage::of(&mut director)), ["gong"]);
    let mut samples = [[9.0; 2]; 4];
    mixer.mix(&mut samples);
    assert_eq!(samples, [[0.0; 2]; 4]);
}

/// A WAV file at 8 kHz. Format 1 is whole numbers and 3 is floating point.
fn wav(format: u16, channels: u16, bits: u16, data: &[u8]) -> Vec<u8> {
    let (block, length) = (channels * bits / 8, data.len() as u32);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &8000_u32.to_le_bytes(),
        &(8000 * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        data,
    ];
    parts.concat()
}

#[test]
fn wav_files_of_every_usual_depth_and_layout_read_alike() {
    let files = [
        wav(1, 1, 8, &[192]),
        wav(1, 2, 16, &[0, 64, 0, 64]),
        wav(1, 1, 24, &[0, 0, 64]),
        wav(3, 1, 32, &0.5_f32.to_le_bytes()),
        wav(1, 4, 16, &[0, 64, 0, 64, 0, 9, 0, 9]),
    ];
    for file in files {
        assert_eq!(read_sound(&file[..]).unwrap(), Sound::new(8000, [[0.5; 2]]));
    }
}

const TONE: &[u8] = include_bytes!("files/tone.ogg");

#[test]
fn an_ogg_file_gives_the_tone_that_it_was_made_from() {
    // A quarter of a second of 440 Hz at half of full scale.
    let sound = read_sound(TONE).unwrap();
    assert_eq!((sound.rate(), sound.samples().len()), (22_050, 5512));
    for (index, [left, _]) in sound.samples().iter().enumerate().take(5000).skip(500) {
        let wanted = 0.5 * (index as f32 * 440.0 / 22_050.0 * std::f32::consts::TAU).sin();
        assert!((left - wanted).abs() < 0.05, "sample {index} is {left}");
    }
}

#[test]
fn other_and_damaged_files_are_errors_and_never_panic() {
    let error = read_sound(&b"ID3 not a sound"[..]).unwrap_err();
    assert!(error.to_string().starts_with("it is not a WAV or Ogg Vorbis file"), "{error}");
    let mut refused = 0;
    for file in [TONE.to_vec(), wav(1, 2, 16, &[7; 64])] {
        for at in (0..file.len()).filter(|at| *at < 64 || at % 97 == 0) {
            let mut damaged = file.clone();
            damaged[at] = !damaged[at];
            refused +=
                [&damaged, &file[..at]].iter().filter(|file| read_sound(**file).is_err()).count();
        }
    }
    assert!(refused > 100);
}

fn peak(samples: &[[f32; 2]], side: usize) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample[side].abs().max(peak))
}

#[test]
fn the_streams_of_a_chained_ogg_file_follow_one_another() {
    let file = include_bytes!("files/chained.ogg");
    let second = file.windows(6).rposition(|page| page == b"OggS\0\x02").unwrap();
    let parts = [&file[..second], &file[second..]].map(|part| read_sound(part).unwrap());
    assert!(parts.iter().all(|part| peak(part.samples(), 0) > 0.1));
    let whole = read_sound(&file[..]).unwrap();
    assert!(whole.samples() == [parts[0].samples(), parts[1].samples()].concat());

    let twice = read_sound(&[TONE, TONE].concat()[..]).unwrap();
    assert_eq!(twice.samples().len(), 2 * 5512);
    for cut in (second..file.len()).step_by(499) {
        assert!(
            read_sound(&file[..cut]).unwrap().samples().starts_with(parts[0].samples()),
            "{cut}"
        );
    }
}

#[test]
fn a_file_that_is_cut_short_gives_every_whole_block() {
    // After 60 bytes of header, each block of 512 bytes has 505 samples.
    let file = include_bytes!("files/cutima.wav");
    for cut in [file.len(), 60 + 512 * 21, 60 + 512 * 20 + 9, 60 + 512 + 9] {
        let sound = read_sound(&file[..cut]).unwrap();
        assert_eq!(sound.samples().len(), (cut - 60) / 512 * 505, "{cut}");
        assert!(peak(sound.samples(), 0) > 0.1);
    }
    let plain = wav(1, 2, 16, &[0, 64].repeat(20));
    assert_eq!(read_sound(&plain[..plain.len() - 3]).unwrap(), Sound::new(8000, [[0.5; 2]; 9]));
}

#[test]
fn surround_sound_is_mixed_down_and_does_not_clip() {
    let speech = read_sound(&include_bytes!("files/centre-5.1.wav")[..]).unwrap();
    assert!(peak(speech.samples(), 0) > 0.1 && peak(speech.samples(), 1) > 0.1);

    let mixed = |channels: [u8; 6]| {
        let data = channels.map(|level| [0, level]);
        let sound = read_sound(&wav(1, 6, 16, data.as_flattened())[..]).unwrap();
        sound.samples()[0].map(|value| (value * 100.0).round())
    };
    let alone = [0, 1, 2, 3, 4, 5]
        .map(|loud| mixed(std::array::from_fn(|channel| if channel == loud { 64 } else { 0 })));
    assert_eq!(alone, [[50.0, 0.0], [0.0, 50.0], [35.0; 2], [0.0; 2], [35.0, 0.0], [0.0, 35.0]]);
    assert_eq!(mixed([127; 6]), [100.0; 2]);
}
