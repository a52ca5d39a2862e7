//! A scene looks the same after every frame, whether or not it was saved and loaded on the way.

use std::rc::Rc;

use downstage::save::{self, Saves, saved};
use downstage::stage::prelude::*;
use downstage::stage::{
    Anchor, Bitmap, Body, Sound, Translation, ask_text, bark, hud, hud_with, physics,
};
use downstage::toolkit::*;

use crate::snapshot::snapshot;

const FRAMES: usize = 40;

/// A hero, and a troll who stands three tiles east.
type Cast = (Entity, Entity);
type Host = Rc<dyn Fn(&mut Stage, usize)>;

struct Scene {
    saves: Saves,
    dress: fn(&mut Stage),
    /// It acts before each frame, and is told the frame's number.
    host: Host,
}

fn scene_of<F: IntoFuture + 'static>(script: impl Fn(Cast) -> F + 'static) -> Scene {
    let saves = Saves::new("test", 1).stage().script("main", script);
    Scene { saves, dress: |_| (), host: Rc::new(|_, _| ()) }
}

impl Scene {
    fn dressed(self, dress: fn(&mut Stage)) -> Self {
        Self { dress, ..self }
    }

    fn host(self, host: impl Fn(&mut Stage, usize) + 'static) -> Self {
        Self { host: Rc::new(host), ..self }
    }

    fn pressing(self, presses: &'static [(usize, Button)]) -> Self {
        self.host(move |stage, frame| {
            for (_, button) in presses.iter().filter(|(at, _)| *at == frame) {
                stage.press(*button);
                stage.release(*button);
            }
        })
    }

    fn set_up(&self) -> Director {
        let mut director = Director::new();
        director.allow_saving(self.saves.clone());
        let stage = Stage::of(&mut director);
        let sheet = Sheet::new(Bitmap::default()).frames([16, 16]).animation("walk", [1, 2], 0.2);
        stage.add_sheet("imp", sheet);
        stage.add_map("cave", TileMap::new("imp", 16, [40, 5]));
        stage.add_map("field", TileMap::new("imp", 16, [40, 5]));
        stage.set_text_layout(12.0, 1, |text| text.len() as f32);
        (self.dress)(stage);
        director
    }

    fn start(&self, director: &mut Director, world: &mut World) {
        let hero = world.spawn((Position::default(), Sprite::new("imp"), Playable::new()));
        let troll = world.spawn((Position::new(48.0, 0.0), Sprite::new("imp"), Name::new("Troll")));
        director.spawn(saved("main", (hero, troll)));
    }

    /// What each frame shows and sounds, and then the variable `result`.
    fn play(&self, loads_before: impl Fn(usize) -> bool) -> (Vec<String>, String) {
        let (mut director, mut world) = (self.set_up(), World::new());
        self.start(&mut director, &mut world);
        let mut frames = Vec::new();
        for frame in 0..FRAMES {
            (self.host)(Stage::of(&mut director), frame);
            if loads_before(frame) {
                let bytes = director.save(&mut world).unwrap();
                let loaded = save::load(&bytes, || self.set_up()).unwrap();
                assert_eq!(loaded.restarted, []);
                (director, world) = (loaded.director, loaded.world);
            }
            director.tick(&mut world, 0.1);
            assert_eq!(director.reports(), []);
            let cues = Stage::of(&mut director).take_cues();
            frames.push(format!("{}\n{cues:?}", snapshot(&director, &world)));
        }
        (frames, Stage::of(&mut director).var("result").to_string())
    }

    /// The script must leave this in `result`, however it is saved and loaded.
    #[track_caller]
    fn gives(self, expected: &str) {
        let (straight, result) = self.play(|_| false);
        assert_eq!(result, expected);
        for gap in [1, 7, 13] {
            let (frames, result) = self.play(|frame| frame % gap == 0);
            for (number, (found, wanted)) in frames.iter().zip(&straight).enumerate() {
                for (found, wanted) in found.lines().zip(wanted.lines()) {
                    assert_eq!(found, wanted, "frame {number}, with a load in each {gap}");
                }
            }
            assert_eq!(result, expected);
        }
        let frame = |director: &mut Director, world: &mut World, number| {
            (self.host)(Stage::of(director), number);
            director.tick(world, 0.1);
        };
        save::check(|| self.set_up(), |director, world| self.start(director, world), frame, FRAMES)
            .unwrap();
    }
}

fn note_time() {
    set_var("result", format!("{:.2}", now().as_secs_f32()));
}

#[test]
fn a_line_goes_on_in_mid_sentence_and_on_its_later_pages() {
    scene_of(async |(_, troll)| {
        troll.say("Who goes over my bridge?").typing_speed(10.0).await;
        note_time();
    })
    .pressing(&[(12, Button::Confirm), (24, Button::Confirm), (35, Button::Confirm)])
    .gives("3.50");
}

#[test]
fn an_open_menu_keeps_its_selection() {
    scene_of(async |(_, troll)| {
        let picked = troll.ask("Toll?", ["Pay", "Run", "Fight"]).await;
        set_var("result", picked.to_string());
    })
    .pressing(&[(10, Button::Down), (15, Button::Down), (20, Button::Confirm)])
    .gives("2");
}

#[test]
fn a_text_field_keeps_what_was_typed() {
    scene_of(|_| ask_text("result", "Name?"))
        .host(|stage, frame| match frame {
            10 | 15 => assert!(stage.type_text("Jo")),
            20 => stage.press(Button::Confirm),
            _ => {}
        })
        .gives("JoJo");
}

#[test]
fn a_voice_is_not_cued_again_and_sets_the_reading_time() {
    scene_of(async |_| {
        say("Hello.").id("hello").await;
        note_time();
    })
    .dressed(|stage| {
        stage.set_auto_play(true);
        stage.set_voices(|_, _| Some(Sound::new(10, [[0.0; 2]; 25])));
    })
    .gives("2.50");
}

#[test]
fn a_line_that_joins_behind_one_that_was_dropped_is_saved_alike() {
    scene_of(async |_| {
        branch(say("First.").close_after(2.0));
        branch(say("Dropped.").timeout(0.5));
        wait(1.0).await;
        say("Last.").close_after(1.0).await;
        note_time();
    })
    .gives("3.00");
}

#[test]
fn a_walk_goes_on_round_a_changed_tile_with_its_follower() {
    scene_of(async |(hero, troll): Cast| {
        set_tile(1, 0, Tile::solid(1));
        hero.set_solid(true);
        troll.set_solid(true);
        troll.attach(troll.follow(hero));
        let walk = hero.walk_to(tile(6, 3));
        let build = async {
            wait(0.6).await;
            set_tile(5, 3, Tile::solid(2));
        };
        let (outcome, ()) = join((walk, build)).await;
        set_var("result", format!("{outcome:?} {:?}", hero.position()));
    })
    .gives("Done Some([96.0, 48.0])");
}

#[test]
fn changed_tiles_stay_on_a_map_that_is_off_screen() {
    scene_of(async |_| {
        change_map("cave");
        set_tile(1, 1, Tile::solid(1));
        change_map("field");
        set_background("imp");
        wait(2.0).await;
        change_map("cave");
        set_var("result", get_tile(1, 1) == Some(Tile::solid(1)));
    })
    .gives("true");
}

#[test]
fn the_camera_goes_on_panning_shaking_and_following() {
    scene_of(async |(hero, _): Cast| {
        camera_follow(hero);
        branch(hero.move_to([400.0, 0.0]).over(3.5));
        let camera = take_camera();
        camera.pan_to([500.0, 0.0]).over(1.0).ease(Ease::InOutSine).await;
        join((shake_camera(5.0, 1.0), camera.pan_back().over(1.5))).await;
        note_time();
    })
    .gives("2.50");
}

#[test]
fn the_screen_and_the_music_go_on_fading() {
    scene_of(async |_| {
        play_music("day", 1.0);
        let bars = letterbox();
        join((fade_out(Color::BLACK).over(0.8), caption("Later", 1.2))).await;
        play_music("night", 2.0);
        drop(bars);
        join((fade_in().over(0.8), flash(Color::WHITE, 0.5))).await;
        note_time();
    })
    .gives("2.00");
}

#[test]
fn particles_barks_and_huds_go_on() {
    scene_of(async |(hero, troll): Cast| {
        hud("purse", Anchor::Top, "{gold} gold");
        hero.burst(Effect::new().life(1.0..2.0), 5);
        bark(troll, "Hey!", 1.0);
        troll.emit(Effect::new(), 7.0).timeout(1.5).await;
        set_var("gold", random_below(100).to_string());
        note_time();
    })
    .gives("1.50");
}

#[test]
fn a_hand_over_is_still_open_and_takes_its_result() {
    scene_of(async |_| set_var("result", hand_over("battle").await))
        .host(|stage, frame| {
            if frame == 20 {
                assert_eq!(stage.handed_over(), Some("battle"));
                stage.hand_back("won");
            }
        })
        .gives("won");
}

#[test]
fn a_body_goes_on_falling_through_a_trigger() {
    scene_of(async |(hero, _): Cast| {
        branch(physics());
        wait(0.5).await;
        let mut body = Body::new([8.0; 2]);
        body.velocity = [0.0, 30.0];
        hero.set(body);
        let pit = Trigger::new([0.0, 40.0], [16.0; 2]);
        pit.on_enter(async |_| add_var("result", 1)).on_exit(async |_| add_var("result", 10)).await;
    })
    .gives("11");
}

#[test]
fn a_pause_guard_on_a_script_that_has_ended_is_saved_alike() {
    scene_of(async |_| {
        let other = spawn(wait(9.0));
        let _pause = other.pause_guard();
        other.cancel();
        wait(1.0).await;
        note_time();
    })
    .gives("1.00");
}

#[test]
fn the_stages_own_scripts_name_the_games_lines_after_a_load() {
    let scene = scene_of(async |(hero, _): Cast| {
        hud("purse", Anchor::Top, "{gold}");
        bark(hero, "Hey!", 1.0);
    });
    let (mut director, mut world) = (scene.set_up(), World::new());
    scene.start(&mut director, &mut world);
    director.tick(&mut world, 0.1);
    let loaded = save::load(&director.save(&mut world).unwrap(), || scene.set_up()).unwrap();
    let waits = loaded.director.inspect().into_iter().flat_map(|script| script.waits);
    let mut files: Vec<_> = waits.map(|wait| wait.file.to_string()).collect();
    files.dedup();
    assert_eq!(files, [file!()]);
}

#[test]
fn a_script_that_uses_a_stage_which_is_not_registered_cannot_be_saved() {
    let (mut director, mut world) = (Director::new(), World::new());
    director.allow_saving(Saves::new("test", 1).script("main", |()| say("Hello.")));
    director.spawn(saved("main", ()));
    director.tick(&mut world, 0.1);
    let error = director.save(&mut world).unwrap_err().to_string();
    assert!(error.contains("`Saves::stage`") && error.contains(file!()), "{error}");
}

#[test]
fn a_load_in_another_language_translates_the_open_line_and_the_huds() {
    let english = scene_of(async |_| {
        hud("purse", Anchor::Top, "Purse");
        say("Hello.").await;
        note_time();
    });
    let (mut director, mut world) = (english.set_up(), World::new());
    english.start(&mut director, &mut world);
    director.tick(&mut world, 1.0);
    let german = english.dressed(|stage| {
        let mut german = Translation::new("de");
        german.insert(None, "Hello.", "Hallo.");
        german.insert(None, "Purse", "Beutel");
        stage.set_translation(Some(german));
    });
    let mut game = save::load(&director.save(&mut world).unwrap(), || german.set_up()).unwrap();
    game.director.tick(&mut game.world, 1.0);
    let view = View::new(&game.director, &game.world);
    assert_eq!(view.dialogue().unwrap().lines, ["Hallo."]);
    assert_eq!(view.huds()[0].text, "Beutel");

    Stage::of(&mut game.director).press(Button::Confirm);
    game.director.tick(&mut game.world, 1.0);
    assert_eq!(Stage::of(&mut game.director).var("result").to_string(), "2.00");
}

#[test]
fn a_hud_goes_with_the_restarting_script_that_gave_its_closure() {
    let main = async |_: Cast| {
        hud("purse", Anchor::Top, "{gold}");
        wait(1.0).await;
        hud_with("clock", Anchor::Top, || now().as_secs().to_string());
    };
    let saves = Saves::new("test", 1).stage().restarting_script("main", main);
    let scene = Scene { saves, ..scene_of(main) };
    let names = |director: &Director, world: &World| -> Vec<_> {
        View::new(director, world).huds().into_iter().map(|hud| hud.name).collect()
    };
    let (mut director, mut world) = (scene.set_up(), World::new());
    scene.start(&mut director, &mut world);
    director.tick(&mut world, 2.0);
    assert_eq!(names(&director, &world), ["purse", "clock"]);
    let loaded = save::load(&director.save(&mut world).unwrap(), || scene.set_up()).unwrap();
    assert_eq!(names(&loaded.director, &loaded.world), ["purse"]);
}
