//! Entities and their components.

use downstage::leave_world;

use crate::rig::*;

#[test]
fn closures_change_the_same_locals_and_write_only_once() {
    scene(async |Cast { hero, troll, .. }| {
        let mut seen = Vec::new();
        hero.set(Pos { x: 1.0, y: 0.0 });
        hero.with(|pos: &mut Pos| {
            pos.x += 1.0;
            seen.push(pos.x);
        });
        hero.with_pair(troll, |own: &mut Pos, other: &mut Pos| {
            other.x += own.x * 2.0;
            seen.push(other.x);
        });
        with_resource(|score: &mut Score| {
            score.0 += 5.0;
            seen.push(score.0);
        });
        wait(1.0).await;
        seen.extend(troll.remove::<Pos>().map(|pos| pos.x));
        wait(1.0).await;
        log(format!("{seen:?} {} {:?}", x_of(hero), troll.get::<Pos>()));
    })
    .gives("[2.0, 4.0, 5.0, 4.0] 2 None@2");
}

#[test]
fn despawned_hears_of_a_despawn_by_the_host_or_by_a_script() {
    scene(async |Cast { hero, troll, .. }| {
        spawn(wait(2.0).finally(move || hero.despawn()));
        troll.despawned().await;
        log("troll");
        hero.despawned().await;
        log("hero");
    })
    .at(1000, |game| game.world.despawn(game.cast().troll).unwrap())
    .gives("troll@1 hero@2");
}

#[test]
fn a_world_is_left_once() {
    scene(async |Cast { hero, .. }| {
        hero.attach(forever().finally(|| log("left")));
        spawn(async move { log(format!("{:?}", hero.tween(x).to(8.0).over(2.0).await)) });
        wait(1.0).await;
        leave_world(|world| {
            world.clear();
            world.spawn((Pos { x: 3.0, y: 0.0 },));
        })
        .await;
        wait(1.5).await;
        log(side_effect(|| with_world(|world| world.len())));
    })
    .gives("left@1 Gone@2 1@2.5");
}

#[test]
fn handles_the_free_list_and_the_order_of_queries_are_kept() {
    let play = |reloads: bool| {
        let saves = saves_with(async |_| ()).component::<u8>("byte").component::<bool>("flag");
        let mut game = Game::new(saves);
        // The first of these archetypes is empty at the save.
        let gone = [0, 1, 2].map(|byte: u8| game.world.spawn((Pos::default(), byte)));
        game.world.spawn((Pos::default(), true));
        for index in [1, 2, 0] {
            game.world.despawn(gone[index]).unwrap();
        }
        game.world.spawn((Pos::default(),));
        if reloads {
            game.reload();
        }
        for byte in 0..3_u8 {
            game.world.spawn((Pos::default(), byte));
        }
        format!("{:?}", game.world.query_mut::<Entity>().into_iter().collect::<Vec<_>>())
    };
    assert_eq!(play(false), "[0v1, 1v1, 2v2, 4v2, 3v2, 6v1, 5v1]");
    assert_eq!(play(true), play(false));
}

#[test]
fn a_component_that_is_left_out_is_no_error_and_is_gone() {
    struct Texture;

    let mut game = Game::new(saves_with(async |_| ()).leave_out::<Texture>());
    let entity = game.world.spawn((Pos { x: f32::INFINITY, y: 0.1 }, Texture));
    game.tick(100);
    assert_eq!(game.reports(), [""; 0]);
    game.reload();
    assert_eq!(*game.world.get::<&Pos>(entity).unwrap(), Pos { x: f32::INFINITY, y: 0.1 });
    assert!(!game.world.satisfies::<&Texture>(entity));
}
