//! The game's loop, its pause menu and its player.

use downstage::stage::prelude::*;
use downstage::stage::{
    Bitmap, bind_animation, bind_position, bind_visible, bind_walk, skip_current_scene,
};
use downstage::toolkit::Semaphore;
use downstage::{Settings, Skipped};

use crate::checks::{self, Checked, require};
use crate::ledger::{self, Claim, Ledger, PERMITS, Totals, Volume};
use crate::level::{self, Model, Transform};
use crate::perform::{self, Root, remember};
use crate::plan::{self, CLOCKS, MAPS, Random};

const FRAMES: usize = 120;
/// More presses than the lines of any game need.
const PATIENCE: usize = 2000;

struct Game<'a> {
    director: Director,
    world: World,
    random: Random,
    totals: &'a mut Totals,
    run: &'a mut dyn Run,
}

/// What differs between two runs of one seed.
pub trait Run {
    fn set_up(&mut self, seed: u64) -> Director {
        set_up(seed)
    }

    fn spawn(&mut self, director: &mut Director, root: Root) -> Script {
        director.spawn(perform::run(root))
    }

    /// Called before and after each tick, with the reports and sounds since the last call.
    fn between_ticks(&mut self, _: &mut Director, _: &mut World, _output: String) -> Checked {
        Ok(())
    }
}

/// A run that does nothing more.
pub struct Plain;

impl Run for Plain {}

pub fn play(seed: u64, run: &mut dyn Run, totals: &mut Totals) -> Checked {
    ledger::with(std::mem::take::<Ledger>);
    let mut game = Game::new(seed, run, totals);
    let played = game.play();
    game.director.shutdown(&mut game.world);
    ledger::with(|ledger| {
        game.totals.answers += ledger.answers;
        game.totals.faults += ledger.faults;
        game.totals.worlds += ledger.worlds - 1;
    });
    played?;
    game.tick(9.0)?;
    require(View::new(&game.director, &game.world).letterbox() == 0.0, "the letterbox stayed")?;
    require(game.director.is_empty(), "a script outlived the shutdown")
}

/// Gives all that a save does not hold.
pub fn set_up(seed: u64) -> Director {
    let mut director = Director::with_settings(Settings::default().skip_limit(2.0).skip_step(0.02));
    bind_position(&mut director, level::position);
    bind_visible(&mut director, |model: &mut Model, visible| model.is_hidden = !visible);
    let show = |model: &mut Model, pose: &downstage::stage::Pose| {
        model.animation = pose.animation.to_string()
    };
    bind_animation(&mut director, |_, _| Some(0.4), show);
    if seed % 5 == 4 {
        bind_walk(&mut director, |actor: Entity, to, speed| {
            actor.tween(|it: &mut Transform| &mut it.at).to(to).at_speed(speed)
        });
    }
    Stage::of(&mut director).set_y_up(seed % 2 == 1);
    let sheet = Sheet::new(Bitmap::default()).frames([16, 16]).animation("wave", [1, 2], 0.2);
    Stage::of(&mut director).add_sheet("imp", sheet);
    Stage::of(&mut director).set_sound_length("chime", 0.3);
    for map in MAPS {
        Stage::of(&mut director).add_map(map, TileMap::new("imp", 16, [64, 8]));
    }
    director
}

impl<'a> Game<'a> {
    fn new(seed: u64, run: &'a mut dyn Run, totals: &'a mut Totals) -> Self {
        let mut director = run.set_up(seed);
        director.insert_resource(Volume(1.0));
        ledger::with(|ledger| ledger.permits = Some(Semaphore::new(PERMITS)));
        let game_clock = director.clock().child();
        let clocks: [Clock; CLOCKS] = [director.clock(), game_clock.child(), game_clock];
        ledger::with(|ledger| ledger.clocks = clocks.to_vec());
        let mut world = World::new();
        level::replace(&mut world);
        Self { director, world, random: Random::new(seed), totals, run }
    }

    fn play(&mut self) -> Checked {
        let fixtures = [Root::Physics, Root::Exit].map(|it| self.run.spawn(&mut self.director, it));
        ledger::with(|ledger| ledger.fixtures = fixtures.into());
        // A load makes new handles, so none is kept across a tick.
        let fixture = |index: usize| ledger::with(|ledger| ledger.fixtures[index].clone());
        for _ in 0..3 {
            self.start_script();
        }
        for _ in 0..FRAMES {
            self.interfere()?;
            let dt = self.random.pick(&[0.0, 1.0 / 144.0, 1.0 / 60.0, 1.0 / 30.0, 1.0 / 7.0]);
            self.tick(dt)?;
        }
        self.answer_everyone()?;

        require(fixture(0).is_running(), "another's fault ended the physics")?;
        for script in ledger::with(|ledger| ledger.scripts.clone()) {
            script.cancel();
        }
        self.change_world();
        let hero = ledger::with(|ledger| ledger.cast[0]);
        self.world.get::<&mut Transform>(hero).unwrap().at = [904.0, 4.0];
        self.tick(0.1)?;
        require(fixture(1).take_result() == Some(Ok(())), "another's fault ended the triggers")
    }

    fn tick(&mut self, dt: f64) -> Checked {
        let output = checks::take_output(&mut self.director)?;
        self.run.between_ticks(&mut self.director, &mut self.world, output)?;
        self.director.lend_owned(Volume(1.0), |director| director.tick(&mut self.world, dt));
        self.totals.frames += 1;
        // The checks draw, and that is no place for an injected fault.
        for transform in self.world.query_mut::<&mut Transform>() {
            transform.is_broken = false;
        }
        let output = checks::take_output(&mut self.director)?;
        checks::all(&self.director, &self.world)?;
        self.run.between_ticks(&mut self.director, &mut self.world, output)
    }

    fn interfere(&mut self) -> Checked {
        let index = self.random.below(1000);
        let script = ledger::with(|ledger| ledger.scripts[index % ledger.scripts.len()].clone());
        // The root clock is the pause menu's, and runs on.
        let clock = ledger::with(|ledger| ledger.clocks[1 + index % (CLOCKS - 1)].clone());
        match self.random.below(100) {
            0..15 => self.press(Button::Confirm),
            15..18 => self.press(Button::Down),
            18..21 => Stage::of(&mut self.director).hand_back(true),
            21..24 => self.start_script(),
            24..27 => script.pause(),
            27..30 => script.resume(),
            30 => script.cancel(),
            31..33 => clock.pause(),
            33..36 => clock.resume(),
            36 => clock.set_scale(self.random.pick(&[0.5, 1.0, 3.0])),
            37 => self.change_world(),
            38 => self.break_a_lens(),
            39 => self.answer_everyone()?,
            40 => checks::waits_name_the_users_lines(&self.director)?,
            41..43 => {
                clock.resume();
                self.skip()?;
            }
            43..48 => {
                let stage = Stage::of(&mut self.director);
                require(stage.type_text("") == stage.wants_text(), "a closed field took text")?;
                stage.type_text("a");
            }
            48 => self.press(Button::Back),
            _ => {}
        }
        Ok(())
    }

    fn start_script(&mut self) {
        let steps = plan::steps(&mut self.random, 3);
        let clock = ledger::with(|ledger| ledger.clocks[self.random.below(CLOCKS)].clone());
        remember(self.run.spawn(&mut self.director, Root::Plan(steps)).on_clock(&clock));
    }

    fn change_world(&mut self) {
        self.director.leave_world(&mut self.world);
        level::replace(&mut self.world);
    }

    fn break_a_lens(&mut self) {
        let transforms = self.world.query_mut::<&mut Transform>().into_iter();
        let mut near: Vec<_> = transforms.filter(|it| it.at != level::FAR_AWAY).collect();
        let index = self.random.below(near.len());
        near[index].is_broken = true;
    }

    fn press(&mut self, button: Button) {
        if button == Button::Confirm {
            ledger::with(|ledger| {
                for entry in ledger.entries.values_mut() {
                    entry.saw_confirm |= !self.director.is_paused(&entry.script);
                }
            });
        }
        let stage = Stage::of(&mut self.director);
        stage.press(button);
        stage.release(button);
    }

    fn skip(&mut self) -> Checked {
        let skipped = skip_current_scene(&mut self.director, &mut self.world, |_, _| ());
        self.totals.skips += usize::from(skipped.is_some());
        let is_a_scene_paused = ledger::with(|ledger| {
            let mut scenes = ledger.entries.values().filter(|entry| entry.claim == Claim::Lock);
            scenes.any(|scene| self.director.is_paused(&scene.script))
        });
        match skipped {
            Some(Skipped::Paused) => require(is_a_scene_paused, "a running scene was not skipped"),
            Some(Skipped::Limit { waiting_on }) => {
                require(!waiting_on.contains("src/"), "a skip names a line of the library")
            }
            _ => Ok(()),
        }
    }

    /// The keys of the entries that need the player, and whose scripts are not paused.
    fn waiting_for_player(&self) -> Vec<usize> {
        ledger::with(|ledger| {
            let waiting = ledger.entries.iter().filter(|(_, entry)| {
                entry.claim.needs_player() && !self.director.is_paused(&entry.script)
            });
            waiting.map(|(key, _)| *key).collect()
        })
    }

    /// Plays on, resuming nothing, until all who need the player now are answered or paused.
    fn answer_everyone(&mut self) -> Checked {
        let mut waiting = self.waiting_for_player();
        for _ in 0..PATIENCE {
            if waiting.is_empty() {
                return Ok(());
            }
            self.press(Button::Confirm);
            Stage::of(&mut self.director).hand_back(true);
            self.tick(1.0 / 30.0)?;
            let still_waiting = self.waiting_for_player();
            waiting.retain(|key| still_waiting.contains(key));
        }
        let stuck = ledger::with(|ledger| ledger.entries[&waiting[0]].claim);
        Err(format!("the player cannot answer a running script's {stuck:?}"))
    }
}
