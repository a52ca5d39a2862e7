//! Going from level to level: changes of world, unloading, and files that come later.

use downstage::data::{Playbook, Properties, Reaction};
use downstage::leave_world;
use downstage::stage::prelude::*;

use crate::reading::*;
use crate::tiled::{layer, map};

const LEVEL: &str = "<Constants><Gravity>0</Gravity><Gold>1</Gold></Constants>
    <Player><Position x='5' y='6'/></Player>
    <Door Id='gate'><ClosedCollisionArea x='90' y='0' w='8' h='8'/></Door>";
const CHAIN: &str = "<Event Id='a' code='Mark(1)'><Link Event='b' Delay='2'/></Event>
    <Event Id='b' code='Mark(2)'/>";

#[test]
fn set_up_builds_the_level_again_in_a_new_world_and_only_the_tuning_is_reset() {
    let scene = "actor Ada at 1 1 | open gate | set gold 7 | set gravity 3";
    let mut reading = Reading::of_files(&[("w.xml", LEVEL), ("a.scene", scene)]);
    reading.play("main").tick(0.0).change_world();
    for _ in 0..2 {
        reading.set_up();
        assert_eq!(reading.world.len(), 3);
    }
    assert_eq!((reading.at("player"), reading.at("Ada")), ([5.0, 6.0], [16.0, 16.0]));
    assert!(!reading.is_open("gate"));
    assert_eq!(["gold", "gravity"].map(|name| reading.stage().var(name).number()), [7.0, 0.0]);
    assert_eq!(reading.reports(), [""; 0]);
}

#[test]
fn a_world_that_is_left_but_not_cleared_gets_no_second_copy() {
    let mut reading = Reading::of_files(&[("w.xml", LEVEL)]);
    reading.director.leave_world(&mut reading.world);
    reading.set_up();
    assert_eq!(reading.world.len(), 2);
}

#[test]
fn a_level_that_is_built_again_starts_with_no_pending_link() {
    let mut reading = Reading::of_files(&[("w.xml", CHAIN), ("a.scene", "startevent a")]);
    reading.play("main").tick(1.0).change_world();
    reading.play("main").tick(5.0);
    assert_eq!(reading.log(), "startevent a@0, 1@0, startevent a@1, 1@1, 2@3");
}

#[test]
fn self_is_no_stranger_after_a_change_of_world() {
    let mut reading = Reading::of_files(&[(
        "w.xml",
        "<Player><Position x='1' y='1'/></Player>
        <TriggerArea><Area x='0' y='0' w='9' h='9'/><OnEnter>TimedScript('Remove(self)', 2)
        Wait(1); Remove(self)</OnEnter></TriggerArea>",
    )]);
    reading.tick(0.1).change_world();
    reading.world.spawn_batch([(1_u8,); 4]).for_each(drop);
    assert_eq!(reading.tick(5.0).world.len(), 4);
    assert_eq!(
        reading.reports(),
        [3, 2].map(|line| format!(
            "`TriggerArea:2.OnEnter` (w.xml:{line}) warns: `self` is not on the stage"
        ))
    );
}

#[test]
fn code_that_starts_only_after_the_change_of_world_forgets_its_actor_too() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading.book.add_element("Exit", |own: &mut Properties<'_>| {
        let code: Reaction = own.required("code");
        move |me: Entity| {
            let run = code.run(me);
            spawn(async move {
                leave_world(|world| *world = World::from_iter([(1_u8,)])).await;
                run.await;
            });
            async {}
        }
    });
    reading.load(&[("w.xml", "<Exit code='Remove(self)'/>")]);
    reading.set_up();
    assert_eq!(reading.tick(1.0).world.len(), 1);
    assert_eq!(reading.log(), "remove self@0");
}

#[test]
fn unloading_frees_a_levels_names_and_takes_it_off_the_stage() {
    let first = format!("{LEVEL}{CHAIN}").replace("<Gravity>0", "<Gravity>600");
    let story = "script begin | startevent a | script finish | open gate";
    let mut reading = Reading::of_files(&[("1.xml", &first), ("story.scene", story)]);
    reading.play("begin").tick(1.0);
    assert_eq!(["1.xml", "1.xml"].map(|path| reading.book.unload(path)), [true, false]);
    let second =
        "<Door Id='gate'><ClosedCollisionArea x='7' y='0' w='8' h='8'/></Door><Event Id='a'/>";
    reading.load(&[("2.xml", second)]);
    reading.play("finish").tick(5.0);

    assert_eq!(reading.log(), "startevent a@0, 1@0, open gate@1");
    assert_eq!((reading.entity("player"), reading.at("gate")), (None, [7.0, 0.0]));
    assert!(reading.is_open("gate"));
    let vars: Vec<_> = reading.stage().vars().map(|(name, _)| name.to_owned()).collect();
    assert_eq!((vars, reading.reports()), (vec!["Gold".to_owned()], vec![]));
}

#[test]
fn an_unloaded_screenplay_runs_on_and_cannot_start_again() {
    let mut reading =
        Reading::of_files(&[("a.scene", "script a | wait 1s | mark 1"), ("b.scene", "script b")]);
    reading.play("a").tick(0.5).book.unload("a.scene");
    assert_eq!(reading.tick(1.0).log(), "1@1");
    assert_eq!(reading.book.scripts(), ["b"]);
    assert_eq!(reading.book.paths(), [std::path::Path::new("b.scene")]);
}

#[test]
fn the_next_levels_map_becomes_the_current_one() {
    let [small, large] = [2, 8].map(|side| map(side, &layer("1,1,1,1,1,1,1,1")));
    let side = |reading: &mut Reading| reading.stage().map().map(TileMap::tile_size);
    let mut reading = Reading::of_files(&[("1.tmx", &small)]);
    reading.book.unload("1.tmx");
    reading.load(&[("2.tmx", &large)]);
    reading.set_up();
    assert_eq!(side(&mut reading), Some(8));

    // A book for each level works too, in both directions.
    let large_book = std::mem::replace(&mut reading.book, Playbook::new(verbs()));
    reading.load(&[("1.tmx", &small)]);
    reading.change_world();
    reading.set_up();
    assert_eq!(side(&mut reading), Some(2));
    reading.book = large_book;
    reading.change_world();
    reading.set_up();
    assert_eq!(side(&mut reading), Some(8));

    reading.book.unload("2.tmx");
    reading.set_up();
    assert_eq!((side(&mut reading), reading.stage().background()), (None, None));
}

#[test]
fn another_world_file_leaves_pending_links_alone_and_may_link_to_the_first() {
    let mut reading = Reading::of_files(&[("1.xml", CHAIN), ("a.scene", "startevent a")]);
    reading.play("main").tick(1.0);
    let second = "<Event Id='c'><Link Event='B' Delay='3'/></Event>";
    reading.load(&[("2.xml", second), ("a.scene", "startevent c")]);
    assert_eq!(
        reading.play("main").tick(9.0).log(),
        "startevent a@0, 1@0, startevent c@1, 2@2, 2@4"
    );
}

#[test]
fn a_reload_ends_only_the_links_from_its_own_file() {
    let from = |id| format!("<Event Id='{id}'><Link Event='end' Delay='2'/></Event>");
    let last = |mark| format!("{}<Event Id='end' code='Mark({mark})'/>", from("b"));
    let scene = "startevent a | wait 0.5s | startevent b";
    let mut reading =
        Reading::of_files(&[("1.xml", &from("a")), ("2.xml", &last(1)), ("a.scene", scene)]);
    reading.play("main").tick(1.0).load(&[("2.xml", &last(2))]);
    reading.set_up();
    assert_eq!(reading.tick(9.0).log(), "startevent a@0, startevent b@0.5, 2@2");
}

#[test]
fn a_link_to_an_unloaded_event_warns_and_the_other_events_go_on() {
    let first =
        "<Event Id='a'><Link Event='gone'/><Link Event='b'/></Event><Event Id='b' code='Mark(1)'/>";
    let mut reading = Reading::of_files(&[
        ("1.xml", first),
        ("2.xml", "<Event Id='gone'/>"),
        ("a.scene", "startevent a"),
    ]);
    reading.book.unload("2.xml");
    assert_eq!(reading.play("main").tick(1.0).log(), "startevent a@0, 1@0");
    assert_eq!(reading.reports(), ["`events` (2.xml:1) warns: there is no event `gone`"]);
}
