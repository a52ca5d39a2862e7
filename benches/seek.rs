//! The cost of skipping or seeking five minutes of a scene with 20 actors, who walk and talk,
//! and of stepping back after an hour of the village.

use divan::Bencher;
use downstage::Skipped;
use downstage::data::{Playbook, Source, Verbs};
use downstage::player::{Playback, Player};
use downstage::save::Saves;
use downstage::stage::prelude::*;

fn main() {
    divan::main();
}

async fn wander(me: Entity) {
    loop {
        me.walk_to(tile(random_below(20) as i32, random_below(12) as i32)).await;
        me.emote('?').await;
    }
}

fn market() -> Player {
    Player::new("Market", [320, 192], |director, _| {
        director.spawn(async {
            let actors: Vec<_> =
                (0..20).map(|x| spawn_actor("trader", Sprite::new("trader"), tile(x, 0))).collect();
            actors.iter().for_each(|actor| drop(actor.attach(wander(*actor))));
            for actor in actors.iter().cycle().take(100) {
                actor.say("Forty graphemes, which take three secs..").await;
            }
        })
    })
}

#[divan::bench(sample_count = 30)]
fn skip(bencher: Bencher<'_, '_>) {
    let player = market();
    bencher.bench_local(|| {
        let mut playback = Playback::new(&player);
        assert!(
            playback.skip() == Skipped::Ended && playback.time().as_secs_f32().round() == 300.0
        );
    });
}

#[divan::bench(sample_count = 30)]
fn seek(bencher: Bencher<'_, '_>) {
    let player = market();
    let mut playback = Playback::unattended(&player);
    playback.seek(300.0);
    bencher.bench_local(|| playback.reload());
}

/// The village, with everyone at their routines.
fn village(has_saves: bool) -> Player {
    let book = Playbook::new(Verbs::new());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/village/adventure.scene");
    book.load([Source::file(path)]).unwrap();
    let saves = Saves::new("village", 1).playbook(&book);
    let player = Player::new("Village", [320, 192], move |director, _| {
        Stage::of(director).set_auto_play(true);
        director.spawn(book.script("main")).handle()
    });
    if !has_saves {
        return player;
    }
    player.saves("village", move |director| {
        Stage::of(director).set_auto_play(true);
        saves.clone()
    })
}

/// It starts just before a snapshot is due, where the replay from the last one is longest.
fn step_back_after_an_hour(bencher: Bencher<'_, '_>, player: &Player) {
    let mut playback = Playback::new(player);
    playback.seek(3609.9);
    bencher.bench_local(|| playback.seek(playback.time().as_secs_f64() - 0.001));
}

#[divan::bench(sample_count = 30, sample_size = 1)]
fn step_back_by_snapshots(bencher: Bencher<'_, '_>) {
    step_back_after_an_hour(bencher, &village(true));
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn step_back_by_replay(bencher: Bencher<'_, '_>) {
    step_back_after_an_hour(bencher, &village(false));
}
