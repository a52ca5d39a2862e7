//! Worlds resume exactly, and survive edits.

use downstage::data::Door;

use crate::rig::*;

fn level(elements: &str) -> Playbook {
    let text = format!("<Level><Constants><Gravity>600</Gravity></Constants>{elements}</Level>");
    book(&[("level.xml", &text)])
}

const FLOOR: &str = r#"<Player><Id>red</Id><Position x="0" y="84"/></Player>
    <Platform><Position x="-50" y="100"/><Size x="600" y="20"/></Platform>"#;

#[test]
fn events_and_their_delays() {
    let elements = r#"
        <TriggerArea><Area x="-9" y="70" w="30" h="30"/><Once>true</Once>
          <OnEnter>StartEvent("a")</OnEnter></TriggerArea>
        <Event Id="a"><code>Wait(0.4s); Note("a")</code>
          <Link Event="b" At="start" Delay="0.7"/><Link Event="c" Delay="0.6"/></Event>
        <Event Id="b"><code>Note("b")</code></Event>
        <Event Id="c"><code>Wait(0.3s); Note("c")</code></Event>"#;
    scene(level(&format!("{FLOOR}{elements}")), 2).gives("a@0.4 b@0.7 c@1.3");
}

#[test]
fn a_world_that_has_been_left() {
    let elements = r#"<Platform><Position x="0" y="0"/><IsMoving>true</IsMoving>
        <Path><Point x="0" y="0"/><Point x="20" y="0"/></Path></Platform>
        <TriggerArea><Area x="-9" y="70" w="30" h="30"/><OnEnter>Note("in")</OnEnter></TriggerArea>"#;
    scene(level(&format!("{FLOOR}{elements}")), 3)
        .at(1000, |game| {
            game.director.leave_world(&mut game.world);
            game.world = World::new();
        })
        .at(1500, |game| _ = game.director.spawn(save::saved("start", ())))
        .gives("in@0 in@1.5");
}

/// The platformer has every kind of element. Its player is put down at each, and runs and jumps.
#[test]
fn the_platformer_from_end_to_end() {
    let book = Playbook::new(Verbs::new());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer/level.xml");
    book.load([Source::file(path)]).unwrap();
    let frame = |director: &mut Director, world: &mut World, number: usize| {
        let stage = Stage::of(director);
        match number % 10 {
            0 => stage.press(Button::Right),
            3 => stage.press(Button::Up),
            6 => stage.release(Button::Up),
            _ => {}
        }
        let mut all = world.query_mut::<(&Name, &mut Position)>().into_iter();
        if let Some((_, at)) = all.find(|it| it.0.as_str() == "red" && number.is_multiple_of(10)) {
            *at = Position::new(number as f32 * 8.0, 100.0);
        }
        director.tick(world, 0.1);
    };
    let new_game =
        |director: &mut Director, _: &mut World| _ = director.spawn(save::saved("start", ()));
    save::check(|| set_up(&book), new_game, frame, 300).unwrap_or_else(|it| panic!("{it}"));
}

const GEM: &str = r#"<Item><Position x="0" y="84"/><OnTake>Note("gem")</OnTake></Item>"#;
const GATE: &str = r#"<Door Id="gate"><ClosedCollisionArea x="90" y="50" w="8" h="50"/></Door>"#;
const OPENER: &str = r#"<TriggerArea><Area x="-9" y="70" w="30" h="30"/>
    <OnEnter>Open("gate"); Wait(2s); Note("late")</OnEnter></TriggerArea>"#;

fn after_a_second(elements: &[&str]) -> Game {
    let mut game = Game::new(&level(&elements.concat()));
    game.play(1.0);
    game
}

#[test]
fn new_elements_are_built_and_saved_components_win() {
    let coin = r#"<Item Id="coin"><Position x="0" y="84"/><OnTake>Note("coin")</OnTake></Item>"#;
    let moved_gate = GATE.replace("90", "200");
    let new = level(&[coin, OPENER, &moved_gate, &GEM.replace("><", ">\n  <"), FLOOR].concat());
    let mut game = after_a_second(&[FLOOR, GEM, GATE, OPENER]).patch(&new).unwrap();
    assert_eq!(game.restarted, [""; 0]);
    game.reload();
    game.play(2.0);
    let gate = game.find("gate").unwrap();
    assert!(game.world.get::<&Door>(gate).unwrap().is_open());
    assert_eq!(game.world.get::<&Position>(gate).unwrap().x, 90.0);
    assert_eq!((events().as_str(), game.reports()), ("coin@1.008333333 late@2", vec![]));
}

#[test]
fn a_removed_element_goes_with_its_scripts() {
    let mut game = after_a_second(&[FLOOR, GATE, OPENER]).patch(&level(FLOOR)).unwrap();
    assert_eq!(game.restarted.len(), 1, "{:?}", game.restarted);
    game.reload();
    game.play(2.0);
    assert_eq!((events().as_str(), game.world.len(), game.reports()), ("", 2, vec![]));
}

#[test]
fn another_level_is_refused() {
    let error = after_a_second(&[FLOOR]).patch(&level(GATE)).err().unwrap().to_string();
    assert!(error.contains("none of the elements that were on the stage"), "{error}");
}

#[test]
fn a_level_that_was_unloaded_is_not_missed() {
    let book = level(FLOOR);
    book.load([Source::new("test.scene", "wait 2s\n note 1")]).unwrap();
    let mut game = Game::new(&book);
    game.play(1.0);
    book.unload("level.xml");
    game.director.spawn(save::saved("start", ()));
    game.play(0.25).reload();
    game.play(1.0);
    assert_eq!((events().as_str(), game.world.len()), ("1@2", 0));
}

#[test]
fn a_file_that_was_waiting_to_be_set_up_comes_on_whole() {
    let book = screenplay("wait 9s");
    let mut game = Game::new(&book);
    game.play(1.0);
    book.load([Source::new("more.scene", "actor Ann at 0 0")]).unwrap();
    game.reload();
    assert!(game.find("Ann").is_some());
}
