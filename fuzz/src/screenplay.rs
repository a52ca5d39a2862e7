//! Screenplays.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| downstage_fuzz::load_and_play("a.scene", bytes));
