//! A save that is not sound is refused with the cause, and none can crash the game.

use downstage::ReportKind;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::rich_scene::{new_save, set_up, with_header};
use crate::rig::*;

const HEADER: usize = 20;

fn refusal(bytes: &[u8]) -> String {
    save::load(bytes, set_up).unwrap_err().to_string()
}

#[test]
fn a_save_that_is_cut_short_anywhere_is_refused() {
    let bytes = new_save();
    for length in 0..bytes.len() {
        assert_eq!(refusal(&bytes[..length]), "the save is damaged: it is cut short");
    }
}

#[test]
fn a_flipped_bit_anywhere_is_refused() {
    let mut bytes = new_save();
    for index in 0..bytes.len() {
        bytes[index] ^= 1 << (index % 8);
        let error = save::load(&bytes, set_up).unwrap_err();
        assert!(matches!(error, Error::Damaged(_) | Error::Newer(_)), "byte {index}: {error}");
        bytes[index] ^= 1 << (index % 8);
    }
}

#[test]
fn another_kind_of_file_is_refused() {
    assert_eq!(refusal(b"GIF89a"), "the save is damaged: it is not a Downstage save");
    let longer = [new_save(), vec![0]].concat();
    assert_eq!(refusal(&longer), "the save is damaged: it has bytes past its end");
}

#[test]
fn a_newer_format_is_refused() {
    let mut bytes = new_save();
    bytes[8] = 200;
    assert!(refusal(&bytes).starts_with("the save is from a newer format, 200;"));
}

#[test]
fn only_the_same_game_at_the_same_or_a_later_version_loads_a_save() {
    let director = |game: &str, version| {
        let mut director = Director::new();
        director.allow_saving(Saves::new(game, version));
        director
    };
    let bytes = director("well", 2).save(&mut World::new()).unwrap();
    let load = |game, version| save::load(&bytes, || director(game, version)).map(drop);
    assert_eq!(load("cave", 2), Err(Error::OtherGame("well".to_owned())));
    assert_eq!(load("well", 1), Err(Error::Newer("version of the game, 2; this is 1".to_owned())));
    assert_eq!([load("well", 2), load("well", 3)], [Ok(()), Ok(())]);
}

/// Changes a few bytes, mostly in ways that leave the rest readable.
fn mutate(body: &mut Vec<u8>, random: &mut Pcg32) {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    for _ in 0..1 + below(2) {
        let index = below(body.len());
        match (below(8), body[index]) {
            (0..3, b'0'..=b'9') => body[index] = b'0' + below(10) as u8,
            (3..6, b'0'..=b'9') => {
                let digit = [b'0', b'9'][below(2)];
                let digits = body[index..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                body[index..index + digits].fill(digit);
            }
            (0 | 1, byte) => body[index] = byte ^ (1 << below(7)),
            (2, byte) => body[index] = byte.wrapping_add(1),
            (3, byte) => body[index] = byte.wrapping_sub(1),
            (4, _) => body[index] = below(4) as u8,
            (5, _) => body[index] = body[below(body.len())],
            // Numbers take as many bytes as they need. These are the largest of 32 and of 64 bits.
            (6, _) => drop(body.splice(index..=index, [0xff, 0xff, 0xff, 0xff, 0x0f])),
            _ => drop(body.splice(index..=index, [0xff; 9].into_iter().chain([1]))),
        }
    }
}

/// Returns whether it loaded. A panic that the library has caught counts too, since a target that
/// cannot unwind would have stopped there.
fn load_and_play(bytes: &[u8]) -> Result<bool, String> {
    let mut loaded = match save::load(bytes, set_up) {
        Ok(loaded) => loaded,
        Err(error) if error.to_string().contains("panic") => return Err(error.to_string()),
        Err(_) => return Ok(false),
    };
    for _ in 0..4 {
        loaded.director.tick(&mut loaded.world, 0.5);
    }
    let _ = loaded.director.save(&mut loaded.world);
    match loaded.director.reports().into_iter().find(|report| report.kind == ReportKind::Panic) {
        Some(report) => Err(report.to_string()),
        None => Ok(true),
    }
}

#[test]
fn a_forged_save_never_panics_hangs_or_takes_much_memory() {
    let body = new_save().split_off(HEADER);
    let (mut loads, mut failures) = (0, Vec::new());
    for seed in seeds(1000) {
        let mut body = body.clone();
        mutate(&mut body, &mut Pcg32::seed_from_u64(seed));
        let bytes = with_header(&body);
        let memory = allocation_counter::measure(|| {
            let result = std::panic::catch_unwind(|| load_and_play(&bytes));
            match result.unwrap_or_else(|_| Err("it panicked".to_owned())) {
                Ok(has_loaded) => loads += usize::from(has_loaded),
                Err(failure) => failures.push(format!("seed {seed}: {failure}")),
            }
        });
        if memory.bytes_max > 16 << 20 {
            failures.push(format!("seed {seed} takes {} bytes", memory.bytes_max));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(loads * 10 > seeds(1000).count(), "only {loads} got as far as a tick");
}
