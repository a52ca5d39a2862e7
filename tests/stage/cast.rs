//! Names, items, variables and what an actor shows.

use downstage::stage::prelude::*;

use crate::set::*;

#[test]
fn a_name_finds_whoever_has_it_now_in_any_letter_case() {
    let found = Rig::new().run(async {
        let first = spawn_actor("Οδυσσεύς", Sprite::new("a"), [0.0, 0.0]);
        let before = actor("ΟΔΥΣΣΕΎΣ") == Some(first);
        first.despawn();
        let between = actor("οδυσσεύς");
        let second = spawn_actor("Οδυσσεύς", Sprite::new("a"), [0.0, 0.0]);
        (before, between, actor("οδυσσεύς") == Some(second))
    });
    assert_eq!(found, Ok((true, None, true)));
}

#[test]
fn items_are_taken_only_if_there_are_enough() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    let counts = rig.run(async move {
        hero.give("Key", 2);
        (hero.take("key", 3), hero.count("KEY"), hero.take("key", 2), hero.count("key"))
    });
    assert_eq!(counts, Ok((false, 2, true, 0)));
}

#[test]
fn text_shows_variables_as_a_person_would_write_them() {
    let mut rig = Rig::new();
    let sign = rig.cast(0.0, 0.0);
    rig.run(async move {
        set_var("Gold", 0.1);
        add_var("gold", 0.2);
        set_var("who", "{gold}");
        sign.set_text("{ gold } {who} {unset} {{gold} {");
    })
    .unwrap();
    assert_eq!(rig.figure(sign).text.as_deref(), Some("0.3 {gold} 0 {gold} {"));
    assert_eq!(rig.stage().vars().map(|(name, _)| name).collect::<Vec<_>>(), ["Gold", "who"]);
}

#[test]
fn an_actor_faces_a_direction_an_actor_or_a_point() {
    let mut rig = Rig::new();
    let (hero, king) = (rig.cast(0.0, 0.0), rig.cast(-5.0, -9.0));
    let facings = rig.run(async move {
        hero.face(Facing::East);
        hero.face(hero);
        let east = hero.facing();
        hero.face(king);
        let north = hero.facing();
        hero.face([-9.0, 1.0]);
        [east, north, hero.facing()]
    });
    assert_eq!(facings, Ok([Facing::East, Facing::North, Facing::West]));
}

#[test]
fn an_emote_shows_for_a_second_and_images_change_at_once() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    rig.spawn(async move {
        hero.emote('!').await;
        hero.set_image("frog");
        set_background("pond");
    });
    let shown = rig.watch(2, 0.5, |rig| (rig.figure(hero).emote, rig.figure(hero).sheet));
    assert_eq!(shown, [(Some("!".into()), "imp".into()), (None, "frog".into())]);
    assert_eq!(rig.stage().background(), Some("pond"));
}
