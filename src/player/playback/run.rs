//! The game as it is at one moment, and the host that ticks it.

use std::time::Duration;

use hecs::World;

use super::requests::Reply;
use crate::player::input::end::{is_input_playing, note_start};
use crate::player::options::Player;
use crate::player::saving::slots::Slots;
use crate::player::saving::{Restored, game};
use crate::render::Renderer;
use crate::stage::{Request, Stage, Translation};
use crate::{Director, Report, ReportKind, Script};

/// Who plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The caller presses the buttons.
    Live,
    /// The same in a finished game, which keeps no recording.
    #[cfg(feature = "_shell")]
    Release,
    /// Auto-play, and the stand-in.
    Unattended,
    /// An input file, and the stand-in.
    Input,
    /// An input file alone.
    Rehearsal,
}

impl Mode {
    /// Whether the game can be gone through again from its start.
    pub fn records(self) -> bool {
        matches!(self, Self::Live | Self::Unattended | Self::Input | Self::Rehearsal)
    }
}

/// How a script has stopped the whole game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Quit,
    EndGame,
}

impl Exit {
    pub fn of(request: &Request) -> Option<Self> {
        match request {
            Request::Quit => Some(Self::Quit),
            Request::EndGame => Some(Self::EndGame),
            Request::Save(_) | Request::Load(_) => None,
        }
    }
}

/// How the person who plays wants text to be shown.
#[derive(Clone)]
pub(crate) struct TextOptions {
    /// How many times as fast as the game has it.
    pub speed: f32,
    pub translation: Option<Translation>,
}

/// What lasts from one run to the next.
pub(super) struct Host<'p> {
    pub player: &'p Player,
    pub mode: Mode,
    pub renderer: Renderer,
    pub slots: Slots,
    /// What came of each request in the recording, so that a replay neither writes a slot again
    /// nor reads one that has changed since.
    pub replies: Vec<Reply>,
    pub text: Option<TextOptions>,
}

impl<'p> Host<'p> {
    pub fn new(player: &'p Player, mode: Mode, slots: Slots) -> Self {
        let renderer = Renderer::new(player.size).zoom(player.zoom).font(player.font.clone());
        Self { player, mode, renderer, slots, replies: Vec::new(), text: None }
    }

    /// Gives a director the settings that no save holds.
    fn fit(&self, director: &mut Director) {
        let stage = Stage::of(director);
        self.renderer.fit(stage);
        stage.set_auto_play(self.mode == Mode::Unattended);
        if let Some(text) = &self.text {
            stage.scale_typing_speed(text.speed);
            stage.set_translation(text.translation.clone());
        }
    }

    /// Loads a save. With `answers`, its queued answers are replaced by those of that stage.
    pub fn restore(&self, bytes: &[u8], answers: Option<&Stage>) -> Result<Restored, String> {
        game::load(self.player, bytes, &|director| {
            self.fit(director);
            if let Some(stage) = answers {
                Stage::of(director).copy_answers_from(stage);
            }
        })
    }
}

/// How much of the recording has been played.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    pub entries: usize,
    pub requests: usize,
    /// The time that it took. Unlike the director's clock, a load does not set it back.
    pub time: Duration,
}

pub(super) struct Run {
    pub director: Director,
    pub world: World,
    /// Its end is the run's end.
    pub script: Script,
    /// What a skip outside any scene skips.
    pub skippable: Script,
    pub played: Progress,
    /// Once it is set, the game stands still.
    pub exit: Option<Exit>,
    /// The player's own reports, and those of directors that a load has replaced.
    pub reports: Vec<Report>,
}

impl Run {
    /// Starts the game, and runs what it does before any time passes.
    pub fn new(host: &mut Host<'_>) -> Self {
        let mut director = Director::new();
        let mut world = World::new();
        host.fit(&mut director);
        if let Some(prepare) = &host.player.prepare {
            prepare(&mut director);
        }
        if matches!(host.mode, Mode::Input | Mode::Rehearsal) {
            note_start(&mut director);
        }
        let scene = (host.player.set_up)(&mut director, &mut world);
        game::note_scene(&mut director, &scene);
        let mut run = Self::of(director, world, scene);
        run.start_from_save_or_anew(host);
        run.frame(host, Duration::ZERO);
        run
    }

    /// Goes on from a save. No new game is set up first, since its first instant may write a slot.
    #[cfg(feature = "_shell")]
    pub fn from_save(host: &mut Host<'_>, bytes: &[u8]) -> Result<Self, String> {
        let Restored { director, world, scene, restarted } = host.restore(bytes, None)?;
        let mut run = Self::of(director, world, scene);
        run.warn_of(restarted);
        run.take_charge(host);
        run.frame(host, Duration::ZERO);
        Ok(run)
    }

    fn of(director: Director, world: World, scene: Script) -> Self {
        Self {
            director,
            world,
            script: scene.handle(),
            skippable: scene,
            played: Progress::default(),
            exit: None,
            reports: Vec::new(),
        }
    }

    fn warn_of(&mut self, restarted: Vec<Report>) {
        for mut report in restarted {
            report.kind = ReportKind::Warning;
            self.reports.push(report);
        }
    }

    fn start_from_save_or_anew(&mut self, host: &Host<'_>) {
        // A finished game loads that save by itself, and its New game must be one.
        let first_save = host.player.first_save.as_ref().filter(|_| host.mode.records());
        if let Some((path, bytes)) = first_save {
            // The save loaded when the player was made, but the game's files may have changed.
            match self.load(host, bytes) {
                Ok(()) => return,
                Err(cause) => self.warn(format!(
                    "this is a new game, since {} no longer loads: {cause}",
                    path.display()
                )),
            }
        }
        self.take_charge(host);
    }

    /// Starts the host's part in a new director, whose `script` is still the scene's.
    fn take_charge(&mut self, host: &Host<'_>) {
        Stage::of(&mut self.director).requests.stop_time_for_each();
        if let (Some(stand_in), Mode::Unattended | Mode::Input) = (&host.player.stand_in, host.mode)
        {
            self.script = stand_in(&mut self.director, &mut self.world);
            if host.player.prepare.is_some() {
                self.script = game::leave_out(self.script.handle());
            }
        }
        // An input file's skip must do what the key does in the window, which has no stand-in.
        if host.mode == Mode::Unattended {
            self.skippable = self.script.handle();
        }
    }

    /// A save for a slot or a file. Queued answers are the player's input, so it has none.
    pub fn save_with<O>(&mut self, save: impl FnOnce(&mut Director, &mut World) -> O) -> O {
        let mut answers = Stage::default();
        answers.copy_answers_from(Stage::of(&mut self.director));
        Stage::of(&mut self.director).clear_answers();
        let saved = save(&mut self.director, &mut self.world);
        Stage::of(&mut self.director).copy_answers_from(&answers);
        saved
    }

    /// Replaces the game with a saved one, which gets the answers that are still queued. After an
    /// error the game is as it was.
    pub fn load(&mut self, host: &Host<'_>, bytes: &[u8]) -> Result<(), String> {
        let restored = host.restore(bytes, Some(Stage::of(&mut self.director)))?;
        self.replace(host, restored);
        Ok(())
    }

    /// Goes on with a loaded game. The player's fingers are still on the same buttons.
    pub fn replace(&mut self, host: &Host<'_>, restored: Restored) {
        let Restored { mut director, world, scene, restarted } = restored;
        game::copy_buttons(Stage::of(&mut self.director), Stage::of(&mut director));
        if is_input_playing(&self.director) {
            note_start(&mut director);
        }
        self.reports.extend(self.director.reports());
        self.warn_of(restarted);
        self.director = director;
        self.world = world;
        self.script = scene.handle();
        self.skippable = scene;
        self.exit = None;
        self.take_charge(host);
    }

    /// Reports what no script is to blame for.
    #[track_caller]
    pub fn warn(&mut self, message: String) {
        let site = std::panic::Location::caller();
        let report = Report::new(ReportKind::Warning, "player", site, message);
        if !self.reports.contains(&report) {
            self.reports.push(report);
        }
    }
}
