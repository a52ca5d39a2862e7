//! The cutscene, as one `async fn`.

use downstage::stage::prelude::*;

use crate::art;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Cast {
    pub hero: Entity,
    pub mage: Entity,
    pub elder: Entity,
    pub door: Entity,
    pub monster: Entity,
    pub chest: Entity,
}

pub async fn cutscene(cast: Cast) {
    let Cast { hero, mage, elder, door, .. } = cast;
    let _lock = lock_input();
    let _bars = letterbox();
    let camera = take_camera();

    play_sound("click");
    hero.emote('!').await;
    camera.pan_to(door).over(1.5).ease(Ease::InOutSine).await;
    open_door(cast).await;
    mage.show();
    elder.show();
    wait(0.5).await;
    camera.pan_back().over(1.5).ease(Ease::InOutSine).await;
    talk(cast).await;
    monster_attacks(cast).await;
    let won = hand_over("battle").await.is_true();
    aftermath(cast, won).await;
    fade_out(Color::BLACK).over(0.6).await;
    regroup(cast);
    fade_in().over(0.6).await;
}

pub async fn open_door(Cast { door, .. }: Cast) {
    play_sound("door");
    door.animate("open").alongside((shake_camera(3.0, 1.2), door.emit(art::dust(), 50.0))).await;
    art::open_doorway();
}

pub async fn talk(Cast { hero, mage, elder, .. }: Cast) {
    hero.walk_to(tile(12, 6)).await;
    hero.face(mage);
    mage.say("Wren! What did you step on?").starting(mage.jump(5.0, 0.3)).await;
    match elder
        .ask("That seal kept something in.", ["Then we face it.", "It was like that already."])
        .await
    {
        0 => elder.say("Bravely said. Look up.").await,
        _ => elder.say("Tell that to the ceiling.").await,
    }
}

pub async fn monster_attacks(Cast { hero, mage, elder, monster, .. }: Cast) {
    hero.face(Facing::East);
    monster.show();
    monster.move_y(76.0).over(0.5).ease(Ease::InQuad).await;
    play_sound("thud");
    play_music("battle", 0.5);
    monster.burst(art::dust(), 40);
    join((shake_camera(6.0, 0.6), hero.emote('!'), mage.emote('!'), elder.jump(6.0, 0.3))).await;
    monster.jump_to([224.0, 76.0], 12.0, 0.4).await;
    flash(Color::WHITE, 0.3).await;
}

pub async fn aftermath(Cast { mage, monster, .. }: Cast, won: bool) {
    play_music("cave", 1.5);
    if won {
        play_sound("victory");
        monster.burst(art::shards(), 60);
        monster.fade(0.0).over(0.8).await;
        mage.say("The way is open. After you!").await;
    } else {
        monster.say("Hm. You tickle. Go on, then.").await;
        mage.say("Let us never speak of this.").await;
    }
}

pub fn regroup(Cast { hero, mage, elder, monster, .. }: Cast) {
    monster.despawn();
    for (follower, leader, x) in [(mage, hero, 11), (elder, mage, 10)] {
        follower.place(tile(x, 6));
        follower.attach(follower.follow(leader));
    }
}

pub async fn loot(Cast { hero, chest, .. }: Cast) {
    play_sound("victory");
    hero.give("star", 1);
    chest.burst(art::shards(), 40);
    chest.animate("open").await;
    hero.say("A fallen star, and it is still warm.").await;
}
