//! The cost of skipping or seeking five minutes of a scene with 20 actors, who walk and talk.

use divan::Bencher;
use downstage::Skipped;
use downstage::player::{Playback, Player};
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
