//! Players, maps, props and `on` lines in screenplays.

use downstage::data::{Playbook, Source, Verbs};
use downstage::stage::OnMap;
use downstage::stage::prelude::*;

use crate::reading::*;

/// Two open maps, of 8 × 4 and 4 × 4 tiles.
pub const MAPS: &str = "map street | row \"........\" | row \"........\" | row \"........\" | \
    row \"........\" | end | map bakery | row \"....\" | row \"....\" | row \"....\" | row \"....\" | end";

#[track_caller]
fn game(lines: &str) -> Reading {
    let mut reading = Reading::new(&format!("{MAPS} | {lines}"));
    reading.tick(0.0);
    reading
}

impl Reading {
    /// Holds buttons for a while, and then comes to rest.
    pub fn walk(&mut self, keys: &str, secs: f64) -> &mut Self {
        self.hold(keys).tick(secs).hold("").tick(0.5)
    }

    pub fn tap(&mut self, button: Button) -> &mut Self {
        self.stage().press(button);
        self.stage().release(button);
        self.tick(0.1)
    }

    /// The log without its times.
    pub fn deeds(&mut self) -> String {
        let log = self.log();
        let untimed = log.split(", ").filter_map(|entry| entry.rsplit_once('@'));
        untimed.map(|(deed, _)| deed).collect::<Vec<_>>().join(", ")
    }

    pub fn name_of(&self, entity: Entity) -> String {
        self.world.get::<&Name>(entity).unwrap().as_str().to_owned()
    }

    pub fn prompt(&self) -> Option<String> {
        self.view().talk_prompt().map(|entity| self.name_of(entity))
    }

    /// The names of the actors that are drawn.
    pub fn shown(&self) -> Vec<String> {
        let figures = self.view().figures();
        let named = figures.iter().filter(|figure| self.world.satisfies::<&Name>(figure.entity));
        let mut names: Vec<_> = named.map(|figure| self.name_of(figure.entity)).collect();
        names.sort();
        names
    }

    pub fn map_of(&self, name: &str) -> Option<String> {
        Some(self.world.get::<&OnMap>(self.entity(name)?).ok()?.name().to_owned())
    }
}

#[test]
fn a_player_goes_at_the_player_speed_unless_it_has_its_own_and_has_the_camera() {
    for (options, speed) in [("", 90.0), ("speed 40", 40.0)] {
        let mut game = Reading::new(&format!(
            "actor Ada at 0 0 | actor Wren player at 9 9 {options} | wait 0"
        ));
        let before = game.tick(0.0).hold("R").tick(1.0).at("Wren");
        let after = game.tick(1.0).at("Wren");
        assert!((after[0] - before[0] - speed).abs() < 0.01, "{before:?} to {after:?}");
        assert_eq!(game.view().camera(), [after[0] + 8.0 - 160.0, 56.0]);
    }
}

#[test]
fn talking_needs_the_player_beside_and_facing_and_the_sign_shows_when_it_would_work() {
    let mut game = game(
        "actor Wren player at 0 1 | actor Baker at 3 1 solid | on talk Baker greet | script main | \
         script greet | mark \"hello\" | give self bun",
    );
    assert_eq!((game.tap(Button::Confirm).deeds(), game.prompt()), ("".into(), None));
    game.walk("R", 1.0);
    assert_eq!((game.at("Wren"), game.prompt()), ([32.0, 16.0], Some("Baker".into())));
    assert_eq!(game.tap(Button::Confirm).deeds(), "hello, give Wren bun");
    game.walk("L", 0.02);
    assert_eq!((game.tap(Button::Confirm).deeds(), game.prompt()), ("".into(), None));
    assert_eq!(game.reports(), [""; 0]);
}

#[test]
fn the_first_line_whose_condition_holds_runs_and_a_hidden_actor_does_not_answer() {
    let mut game = game(
        "actor Wren player at 2 1 facing east | actor Baker at 3 1 | on talk Baker again if met == 1 \
         | script main | on talk Baker greet if not met # once | script greet | set met 1 | \
         script again | set met 2 | script vanish | set met 0 | hide Baker",
    );
    game.tap(Button::Confirm).tap(Button::Confirm).tap(Button::Confirm);
    assert_eq!((game.deeds(), game.prompt()), ("set met 1, set met 2".into(), None));
    game.play("vanish").tick(0.1).tap(Button::Confirm);
    assert_eq!((game.deeds(), game.prompt()), ("set met 0, hide Baker".into(), None));
}

#[test]
fn a_talk_locks_input_and_stops_and_turns_the_other_until_it_ends_or_is_cancelled() {
    for ending in ["wait 1s", "wait 1s | cancel greet | wait 9s"] {
        let mut game = game(&format!(
            "actor Wren player at 2 1 facing east | actor Baker at 3 1 speed 4 | on talk Baker greet \
             | script main | pilot Baker stroll | script stroll | walkto self 7 1 | \
             script greet | {ending}"
        ));
        let facing =
            |game: &Reading| *game.world.get::<&Facing>(game.entity("Baker").unwrap()).unwrap();
        game.tick(0.5).tap(Button::Confirm).hold("L").tick(0.5).hold("");
        assert_eq!([game.at("Wren"), game.at("Baker")], [[32.0, 16.0], [50.0, 16.0]]);
        assert_eq!((facing(&game), game.prompt()), (Facing::West, None));
        game.tick(1.4);
        assert_eq!((game.at("Baker"), facing(&game)), ([54.0, 16.0], Facing::East));
        assert!(!game.stage().is_input_locked());
    }
}

#[test]
fn a_talk_keeps_its_lock_when_it_removes_the_other_and_works_again_when_that_is_back() {
    let mut game = game(
        "actor Wren player at 2 1 facing east | actor Imp at 3 1 | on talk Imp trick | script main \
         | script trick | remove Imp | wait 1s | spawn Imp 3 1",
    );
    assert!(game.tap(Button::Confirm).stage().is_input_locked());
    game.tick(1.0).tap(Button::Confirm);
    assert_eq!(game.deeds(), "remove Imp, spawn Imp 3 1, remove Imp");
}

#[test]
fn the_skip_key_ends_a_talk() {
    let mut game = game(
        "actor Wren player at 2 1 facing east | actor Baker at 3 1 | on talk Baker greet | \
         script main | script greet | wait 30s | mark \"bye\"",
    );
    game.tap(Button::Confirm);
    downstage::stage::skip_current_scene(&mut game.director, &mut game.world, |_, _| ());
    assert_eq!((game.log(), game.stage().is_input_locked()), ("bye@30".into(), false));
}

#[test]
fn an_area_takes_the_player_to_another_map_and_back_and_its_handler_goes_on() {
    let mut game = game(
        "actor Wren player at 0 1 | actor Baker on bakery at 1 1 | area porch 3 1 2 1 on street | \
         area mat 3 1 1 1 on bakery | on enter porch go_in | on enter mat go_out | \
         on exit mat left | on arrive bakery smell | on arrive street air | script main | \
         script go_in | warp self bakery 3 1 | wait 0.1s | call boast | script boast | face self west \
         | script go_out | warp self street 0 1 | script left | mark \"left\" | \
         script smell | mark \"bread\" | script air | mark \"air\"",
    );
    assert_eq!((game.deeds(), game.shown()), ("air".into(), vec!["Wren".into()]));
    game.walk("R", 0.5);
    assert_eq!(game.deeds(), "warp Wren bakery 3 1, bread, call boast, face Wren west");
    assert_eq!(game.shown(), ["Baker", "Wren"]);
    assert_eq!(game.walk("L", 0.3).deeds(), "left");
    assert_eq!(game.walk("R", 0.3).deeds(), "warp Wren street 0 1, air, left");
    assert_eq!(
        (game.view().stage().map_name(), game.map_of("Baker")),
        (Some("street"), Some("bakery".into()))
    );
    assert_eq!(game.reports(), [""; 0]);
}

#[test]
fn only_a_warp_takes_an_actor_off_its_map_and_only_a_players_changes_the_screen() {
    let mut game = game(
        "actor Wren player at 0 0 | actor Baker on bakery at 1 1 | actor Cat at 5 1 | script main | \
         moveto Baker 2 2 | walkto Baker 3 3 | warp Cat bakery 0 0 | wait 1s | warp Baker street 7 3",
    );
    game.tick(1.0);
    assert_eq!((game.shown(), game.at("Baker")), (vec!["Wren".into()], [48.0; 2]));
    game.tick(1.0);
    assert_eq!(game.shown(), ["Baker", "Wren"]);
    assert_eq!(
        (game.view().stage().map_name(), game.map_of("Cat")),
        (Some("street"), Some("bakery".into()))
    );
}

#[test]
fn followers_come_along_on_a_warp_and_go_on_following() {
    let mut game = game(
        "actor Wren player at 4 1 | actor Pip on street at 3 1 solid | actor Cat at 2 1 | script main | \
         pilot Pip heel | pilot Cat tag | walkto Wren 7 1 | warp Wren bakery 0 3 | walkto Wren 3 3 | \
         script heel | follow self Wren | script tag | follow self Pip",
    );
    game.tick(5.0);
    assert_eq!(game.shown(), ["Cat", "Pip", "Wren"]);
    assert_eq!(
        ["Wren", "Pip", "Cat"].map(|name| game.at(name)),
        [48.0, 32.0, 16.0].map(|x| [x, 48.0])
    );
}

#[test]
fn a_pilot_goes_on_by_its_own_maps_walls_while_the_player_is_away() {
    let mut game = game(
        "actor Guard on street at 7 1 | script main | pilot Guard round | changemap bakery | \
         script round | walkto self 5 3",
    );
    assert_eq!((game.tick(3.0).at("Guard"), game.reports()), ([80.0, 48.0], vec![]));
}

#[test]
fn a_door_blocks_until_it_is_opened_and_an_item_is_picked_up_once_unless_hidden() {
    let mut game = game(
        "actor Wren player at 0 1 | door Gate on street at 2 1 | item bun at 4 1 | item pie at 5 1 | \
         item key on bakery at 3 1 | on talk Gate unlock_it | on take bun munch | script main | \
         hide pie | script unlock_it | open Gate | script munch | count buns self bun",
    );
    assert_eq!(game.walk("R", 1.0).at("Wren"), [16.0, 16.0]);
    game.tap(Button::Confirm).walk("R", 1.0);
    assert_eq!(game.deeds(), "hide pie, open Gate, count buns Wren bun");
    let items = game.world.get::<&Items>(game.entity("Wren").unwrap()).unwrap();
    assert_eq!(items.iter().collect::<Vec<_>>(), [("bun", 1)]);
    assert!(game.is_open("Gate") && game.entity("bun").is_none() && game.entity("key").is_some());
}

#[test]
fn a_press_does_one_thing_and_nothing_while_input_is_locked() {
    let mut game = game(
        "actor Wren player at 2 1 facing east | actor Baker at 3 1 | on press confirm whistle | \
         on press back menu | on talk Baker greet if not met | script main | script greet | set met 1 \
         | script whistle | mark \"tweet\" | script menu | lock | face self east | wait 1s",
    );
    for button in [Button::Confirm, Button::Confirm, Button::Back, Button::Back, Button::Confirm] {
        game.tap(button);
    }
    assert_eq!(game.deeds(), "set met 1, tweet, lock, face Wren east");
}

#[test]
fn a_new_world_gets_its_props_and_handlers_anew_and_a_reload_does_not_double_them() {
    let lines = format!(
        "{MAPS} | actor Wren player at 0 1 | item bun at 2 1 | on take bun munch | \
         on arrive street air | script munch | mark \"munch\" | script air | mark \"air\""
    );
    let mut game = Reading::of_files(&[("a.scene", &lines)]);
    game.load(&[("a.scene", &lines)]);
    game.set_up();
    assert_eq!(game.walk("R", 1.0).deeds(), "air, munch");
    game.change_world();
    game.set_up();
    assert_eq!(game.walk("R", 1.0).deeds(), "air, munch");
}

#[test]
fn a_games_own_verbs_win_over_the_new_words_and_they_are_still_names() {
    let mut verbs = Verbs::new();
    for word in ["on", "area", "door", "item", "warp"] {
        verbs.add(word, |_: f32| ());
    }
    let mut game = Reading::with(Playbook::new(verbs));
    game.start("door 1 | on 2 | area 3 | item 4 | warp 5 | moveto on 1 1 | player: set item 1");
    assert_eq!(
        game.tick(0.0).deeds(),
        "door 1, on 2, area 3, item 4, warp 5, moveto on 1 1, set item 1"
    );
}

#[test]
fn mistakes_are_named_with_their_places() {
    let cases = [
        ("on tlak Ada hi", "2:4 expected an event, found `tlak`"),
        ("on talk Adda hi", "2:9 there is no actor `Adda` (did you mean `Ada`?)"),
        ("on talk Ada ho", "2:13 there is no script `ho` (did you mean `hi`?)"),
        ("on arrive attic hi", "2:11 there is no map `attic`"),
        ("on talk Ada hi when x", "2:13 the script `hi` takes no arguments, and is given 2"),
        ("area a 1 1 0 1", "2:12 expected a number above 0, found `0`"),
        ("door Gate", "2:6 no map has an object `Gate`"),
        ("item Ada at 1 1", "2:6 the actor `Ada` is declared twice"),
        ("script a\nloop\non talk Ada hi\nend", "4:1 an `on` line cannot be inside `loop`"),
        ("script a\ndoor Gate at 1 1", "3:1 `door` is a declaration"),
    ];
    for (line, expected) in cases {
        let found = diagnose(Source::new("a.scene", format!("actor Ada\n{line}\nscript hi")));
        assert_eq!(found, [expected]);
    }
    let unfinished = diagnose(Source::new("a.scene", "actor Ada\non talk Ada hi if\nscript hi"));
    assert!(unfinished.len() == 1 && unfinished[0].starts_with("2:"), "{unfinished:?}");
}

#[test]
fn two_pads_that_teleport_onto_each_other_warn_once_and_are_both_named() {
    let pad = |id, x, to| {
        format!(
            "<TriggerArea Id='{id}' OnEnter='SetPosition(self, {to}, 0)'>\
             <Area x='{x}' y='0' w='16' h='16'/></TriggerArea>\n"
        )
    };
    let player = "<Player><Position x='0' y='0'/></Player>";
    let mut game = Reading::of_world(&(pad("padA", 0, 200) + &pad("padB", 200, 0) + player));
    let reports = game.tick(5.0).reports();
    assert_eq!(reports.len(), 1);
    assert!(reports[0].contains("`padA` (w.xml:1) and `padB` (w.xml:2) teleport"), "{reports:?}");
}

#[test]
fn a_player_who_falls_below_everything_respawns_but_not_on_the_way_to_a_deep_trigger() {
    let level = |more| {
        format!(
            "<Constants Gravity='600'/><Player><Position x='0' y='0'/></Player>\
             <Platform><Position x='0' y='16'/><Size x='32' y='16'/></Platform>{more}"
        )
    };
    let mut game = Reading::of_world(&level(""));
    assert_eq!(game.walk("R", 0.6).tick(3.0).at("player"), [0.0, 0.0]);
    let pit =
        "<TriggerArea OnEnter='Set(deep, true)'><Area x='0' y='900' w='999' h='9'/></TriggerArea>";
    let mut game = Reading::of_world(&level(pit));
    assert_eq!(game.walk("R", 0.6).tick(3.0).at("player"), [0.0, 0.0]);
    assert_eq!(game.deeds(), "set deep true");
}

#[test]
fn what_is_spawned_in_a_trigger_and_leaves_before_the_next_step_enters_at_any_frame_rate() {
    for rate in [1, 60, 144] {
        let mut game = Reading::of_world(
            "<SpawnPoint Id='nest'><Position x='0' y='0'/><Velocity x='600' y='0'/></SpawnPoint>\
             <TriggerArea By='anyone' OnEnter='Mark(1)'><Area x='0' y='0' w='2' h='9'/></TriggerArea>",
        );
        game.start("wait 0.501s | release nest");
        for _ in 0..rate {
            game.tick(1.0 / f64::from(rate));
        }
        assert_eq!(game.log(), "release nest@0.501, 1@0.516666", "at {rate} fps");
    }
}
