//! A finished game: its title screen, its menu, its settings and its slots.
//!
//! A window or a browser gives the [`Shell`] time and [`input`], and shows what it has [`draw`]n. The
//! menus are [`scripts`] in a director of their own, which show a [`page`] at a time and give
//! [`orders`]. [`settings`], [`cards`] and the [`fault_log`] are kept in the game's storage.

mod cards;
mod draw;
mod fault_log;
mod input;
mod languages;
mod options;
mod orders;
mod page;
mod scripts;
mod settings;
#[cfg(all(test, feature = "save"))]
mod tests;

use std::io::ErrorKind;
use std::rc::Rc;
use std::time::Duration;

use hecs::World;

use self::draw::Painter;
use self::fault_log::FaultLog;
pub(crate) use self::page::Screen;
use self::page::{Action, Menus};
use self::settings::Settings;
use super::audio::mixer::Mixer;
use super::front::Wording;
use super::keys::HeldKeys;
use super::options::Player;
use super::playback::Playback;
use super::saving::storage::{Storage, file_name};
use crate::stage::text::own_words;
use crate::stage::{Bitmap, Stage};
use crate::{Clock, Director, ReportKind, Script};

/// A longer frame counts as this long, so that a hitch eats no scene.
pub(crate) const MAX_DT: Duration = Duration::from_millis(100);

/// What a window or a browser gives a shell.
pub(crate) struct Platform {
    pub storage: Rc<dyn Storage>,
    /// `None` if there is no sound device.
    pub mixer: Option<Mixer>,
    /// The code of the system's language.
    pub language: Option<String>,
    /// A page in a browser cannot close itself.
    pub can_quit: bool,
}

pub(crate) struct Shell<'p> {
    player: &'p Player,
    storage: Rc<dyn Storage>,
    /// The game's folder in the storage.
    folder: String,
    pub mixer: Option<Mixer>,

    /// It runs the menus' scripts, and has the [`Menus`].
    director: Director,
    world: World,
    scripts: Option<Script>,
    /// The script that shows the latest notice.
    notice: Option<Script>,
    game_clock: Clock,
    /// How much of that clock's time games have been given.
    played: Duration,
    /// `None` on the title screen.
    game: Option<Playback<'p>>,

    wording: Wording,
    keys: HeldKeys<String>,
    painter: Painter,
    log: FaultLog,
    pub faults: usize,
    pub has_quit: bool,
}

impl<'p> Shell<'p> {
    pub fn new(player: &'p Player, platform: Platform) -> Self {
        let Platform { storage, mixer, language, can_quit } = platform;
        let name = player.slots_name.as_deref().unwrap_or(&player.title);
        let folder = file_name(name).unwrap_or_else(|_| "game".to_owned());
        let mut director = Director::new();
        let can_save = player.prepare.is_some();
        director.insert_resource(Menus { can_save, can_quit, ..Menus::default() });
        if let Some(music) = &player.front.music {
            Stage::of(&mut director).add_sound(scripts::TITLE_MUSIC, music.clone());
        }
        let game_clock = director.clock().child();
        let mut shell = Self {
            player,
            storage,
            log: FaultLog::new(&folder),
            folder,
            mixer,
            director,
            world: World::new(),
            scripts: None,
            notice: None,
            game_clock,
            played: Duration::ZERO,
            game: None,
            wording: Wording { title: player.title.clone(), ..Wording::default() },
            keys: HeldKeys::default(),
            painter: Painter::new(player),
            faults: 0,
            has_quit: false,
        };
        shell.restore_settings(language);
        if let Some((_, bytes)) = &player.first_save {
            shell.load(Ok(Rc::clone(bytes)));
        }
        shell.run_scripts();
        shell.advance(Duration::ZERO);
        shell
    }

    /// Starts the menus' scripts afresh: in the game if there is one, and else on the title screen.
    fn run_scripts(&mut self) {
        self.game_clock.pause();
        self.menus_mut().curtain = 0.0;
        let has_music = self.player.front.music.is_some();
        let menus = scripts::run(self.game_clock.clone(), self.game.is_some(), has_music);
        if let Some(earlier) = self.scripts.replace(self.director.spawn(menus).named("menus")) {
            earlier.cancel();
        }
        self.run_menus(Duration::ZERO);
    }

    fn settings_key(&self) -> String {
        format!("{}/settings.json", self.folder)
    }

    fn restore_settings(&mut self, system_language: Option<String>) {
        let stored = match self.storage.read(&self.settings_key()) {
            Ok(bytes) => Settings::from_bytes(&bytes).map_err(|cause| cause.to_string()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Settings::default()),
            Err(cause) => {
                // Better to learn it now than at the first save.
                self.fail(own_words::CANNOT_KEEP, cause.to_string());
                Ok(Settings::default())
            }
        };
        let settings = stored.unwrap_or_else(|cause| {
            self.log
                .add(format!("warning: the settings cannot be read, and start afresh: {cause}"));
            Settings::default()
        });
        if let Some(mixer) = &mut self.mixer {
            mixer.set_gains(settings.gains());
        }
        if let Some(offered) = &self.player.front.languages {
            let mut wishes = settings.language.iter().chain(&system_language);
            let wished = wishes.find_map(|code| languages::find(&offered.codes, code));
            self.menus_mut().languages.clone_from(&offered.codes);
            if let Err(cause) = self.select_language(offered.forced.or(wished).unwrap_or(0)) {
                self.log.add(cause);
            }
        }
        self.menus_mut().settings = settings;
    }

    fn menus(&self) -> &Menus {
        self.director.resource().expect("a shell adds its menus first of all")
    }

    fn menus_mut(&mut self) -> &mut Menus {
        self.director.resource_mut().expect("a shell adds its menus first of all")
    }

    pub fn screen(&self) -> Screen {
        self.menus().screen
    }

    /// The game's title, in the language that is in use.
    pub fn title(&self) -> &str {
        &self.wording.title
    }

    /// Whether a text field is open.
    #[cfg(not(feature = "window"))]
    pub fn wants_text(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.view().stage().wants_text())
    }

    pub fn wants_full_screen(&self) -> bool {
        self.menus().settings.is_full_screen
    }

    /// Lets a frame of real time pass.
    pub fn advance(&mut self, dt: Duration) {
        self.run_menus(dt);
        let now = self.game_clock.now();
        let game_dt = now - std::mem::replace(&mut self.played, now);
        let is_playing = self.screen() == Screen::Playing;
        if let Some(game) = &mut self.game
            && is_playing
        {
            game.step(game_dt);
            if game.has_quit() || game.has_ended_game() {
                self.has_quit = game.has_quit() && self.menus().can_quit;
                self.act(Action::GameEnded);
            }
        }
        self.note_saves();
        self.play_sound();
        self.log_reports();
    }

    /// Ticks the menus' scripts, and serves their orders.
    fn run_menus(&mut self, dt: Duration) {
        self.director.tick(&mut self.world, dt);
        while let Some(order) = self.menus_mut().order.take() {
            let is_done = self.serve(order);
            self.menus().replies.emit(is_done);
            self.director.tick(&mut self.world, 0.0);
        }
    }

    /// The scripts hear of each action before the next, however many come in one frame.
    fn act(&mut self, action: Action) {
        self.menus().actions.emit(action);
        self.run_menus(Duration::ZERO);
    }

    fn notify(&mut self, word: &'static str, cause: String) {
        let notice = self.director.spawn(scripts::notify(word, cause)).named("notice");
        if let Some(earlier) = self.notice.replace(notice) {
            earlier.cancel();
        }
    }

    /// Tells the player, and the log.
    fn fail(&mut self, word: &'static str, cause: String) {
        self.log.add(format!("{word} {cause}"));
        self.notify(word, cause);
    }

    fn play_sound(&mut self) {
        let is_paused = self.screen() == Screen::Paused;
        let Some(mixer) = &mut self.mixer else {
            return;
        };
        let director = self.game.as_mut().map_or(&mut self.director, Playback::director);
        for warning in mixer.update_with_warnings(Stage::of(director)) {
            self.log.add(format!("warning: {warning}"));
        }
        mixer.set_effects_paused(is_paused);
    }

    fn log_reports(&mut self) {
        let mut reports = self.director.reports();
        reports.extend(self.game.iter_mut().flat_map(Playback::reports));
        for report in reports {
            self.faults += usize::from(report.kind != ReportKind::Warning);
            self.log.add(report.to_string());
        }
        self.log.flush(&*self.storage);
    }

    pub fn draw(&mut self) -> &Bitmap {
        let menus: &Menus = self.director.resource().expect("a shell adds its menus first of all");
        self.painter.draw(self.game.as_mut().map(Playback::draw), menus, &self.wording)
    }
}
