//! XML worlds and Tiled maps.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| downstage_fuzz::load_and_play("a.xml", bytes));
