//! When a hud is brought up to date.

use downstage::stage::prelude::*;
use downstage::stage::{Anchor, hud};

#[test]
fn a_hud_shows_a_change_that_comes_at_the_very_end_of_a_frame() {
    let (mut director, mut world) = (Director::new(), World::new());
    director.spawn(async {
        hud("n", Anchor::Top, "{n}");
        for _ in 0..3 {
            wait_frames(1).await;
            for _ in 0..3 {
                std::future::pending::<()>().timeout(0.0).await;
            }
            add_var("n", 1);
        }
    });
    for _ in 0..4 {
        director.tick(&mut world, 0.5);
        let view = View::new(&director, &world);
        assert_eq!(view.huds()[0].text, view.stage().var("n").number().to_string());
    }
    assert_eq!(Stage::of(&mut director).var("n").number(), 3.0);
}
