//! The body of a save. Its header is made to fit, since a wrong checksum would stop every input.

#![no_main]

#[expect(dead_code, reason = "only the tests make a new save")]
#[path = "../../tests/save/rich_scene.rs"]
mod rich_scene;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let bytes = rich_scene::with_header(body);
    if let Ok(mut game) = downstage::save::load(&bytes, rich_scene::set_up) {
        for dt in [0.02, 0.5, 2.0] {
            game.director.tick(&mut game.world, dt);
        }
        let _ = std::hint::black_box(game.director.save(&mut game.world));
    }
});
