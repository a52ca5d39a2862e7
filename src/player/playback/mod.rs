//! One run of a scene, which remembers what it was given and so can go back.

mod entry;
mod feed;
mod reload;

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use hecs::World;

use self::entry::{LogEntry, Pending, Situation};
use self::feed::Feed;
use super::input::end::{note_end, note_start};
use super::input::time::{to_secs, to_units};
use super::options::Player;
use crate::render::Renderer;
use crate::stage::{Bitmap, Button, Stage, View, skip_scene};
use crate::{Director, Report, Script, Seconds, Skipped, with_resource};

/// The frames with which it goes on past what has been played.
pub(crate) const FRAME: Duration = Duration::from_nanos(16_666_667);
/// A frame that ends this little after a moment is not after it.
const SLACK: Duration = Duration::from_micros(500);

/// Who plays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// The caller presses the buttons.
    Live,
    /// Auto-play, and the stand-in.
    Unattended,
    /// An input file, and the stand-in.
    Input,
    /// An input file alone.
    Rehearsal,
}

struct Run {
    director: Director,
    world: World,
    /// Its end is the run's end.
    script: Script,
    /// What a skip outside any scene skips.
    skippable: Script,
    /// The entries that have been played, and the time that they took.
    played: usize,
    time: Duration,
}

/// A [`Player`]'s scene with no window. It records every frame's length and every button, and
/// reaches an earlier moment by setting the scene up again and replaying them.
///
/// ```
/// use downstage::player::{Playback, Player};
/// use downstage::stage::prelude::*;
///
/// let player = Player::new("Dusk", [8, 8], |director, _| {
///     director.spawn(fade_out(Color::WHITE).over(4.0)).handle()
/// });
/// let mut playback = Playback::new(&player);
/// playback.step(1.0);
/// let after_a_second = playback.draw().clone();
/// playback.step(2.0);
/// playback.seek(1.0);
/// assert_eq!(*playback.draw(), after_a_second);
/// ```
pub struct Playback<'p> {
    player: &'p Player,
    mode: Mode,
    renderer: Renderer,
    run: Run,
    log: Vec<LogEntry>,
    length: Duration,
    input: VecDeque<Pending>,
    /// The input file that presses buttons too.
    feed: Option<Feed>,
    reload_warning: Option<String>,
}

fn duration(secs: impl Seconds) -> Duration {
    Duration::try_from_secs_f64(secs.to_secs()).unwrap_or_default()
}

impl Run {
    fn new(player: &Player, renderer: &Renderer, mode: Mode) -> Self {
        let mut director = Director::new();
        let mut world = World::new();
        renderer.fit(Stage::of(&mut director));
        Stage::of(&mut director).set_auto_play(mode == Mode::Unattended);
        if matches!(mode, Mode::Input | Mode::Rehearsal) {
            note_start(&mut director);
        }
        let scene = (player.set_up)(&mut director, &mut world);
        let script = match (&player.stand_in, mode) {
            (Some(stand_in), Mode::Unattended | Mode::Input) => stand_in(&mut director, &mut world),
            _ => scene.handle(),
        };
        // An input file's skip must do what the key does in the window, which has no stand-in.
        let skippable = if mode == Mode::Unattended { script.handle() } else { scene };
        let mut run = Self { director, world, script, skippable, played: 0, time: Duration::ZERO };
        run.frame(player, Duration::ZERO);
        run
    }

    fn frame(&mut self, player: &Player, dt: Duration) {
        // A `Duration` has lost the fractions of a nanosecond.
        self.director.tick(&mut self.world, to_secs(to_units(dt.as_secs_f64())));
        (player.systems)(Stage::of(&mut self.director), &mut self.world, dt.as_secs_f32());
        self.time += dt;
    }

    fn skip(&mut self, player: &Player) -> Skipped {
        let time = &mut self.time;
        skip_scene(&mut self.director, &mut self.world, &self.skippable, |world, dt| {
            with_resource(|stage: &mut Stage| (player.systems)(stage, world, dt));
            *time += duration(dt);
        })
    }
}

impl<'p> Playback<'p> {
    /// Sets the scene up, and runs what it does before any time passes.
    pub fn new(player: &'p Player) -> Self {
        Self::start(player, Mode::Live)
    }

    /// The same on auto-play, and with the player's [stand-in](Player::stand_in).
    pub fn unattended(player: &'p Player) -> Self {
        Self::start(player, Mode::Unattended)
    }

    fn start(player: &'p Player, mode: Mode) -> Self {
        let renderer = Renderer::new(player.size).zoom(player.zoom).font(player.font.clone());
        let run = Run::new(player, &renderer, mode);
        Self {
            player,
            mode,
            renderer,
            run,
            log: Vec::new(),
            length: Duration::ZERO,
            input: VecDeque::new(),
            feed: None,
            reload_warning: None,
        }
    }

    /// The moment that it is at.
    pub fn time(&self) -> Duration {
        self.run.time
    }

    /// The end of what has been recorded.
    pub fn length(&self) -> Duration {
        self.length.max(self.run.time)
    }

    /// Whether the scene's script has yet to end.
    pub fn is_running(&self) -> bool {
        self.run.script.is_running()
    }

    /// The director, for its reports and its stage. Changes to it are not recorded.
    pub fn director(&mut self) -> &mut Director {
        &mut self.run.director
    }

    /// What there is to draw.
    pub fn view(&self) -> View<'_> {
        View::new(&self.run.director, &self.run.world)
    }

    /// Draws this moment.
    pub fn draw(&mut self) -> &Bitmap {
        self.renderer.draw(&View::new(&self.run.director, &self.run.world))
    }

    /// The scene's entities.
    pub fn world(&self) -> &World {
        &self.run.world
    }

    pub(crate) fn reports(&mut self) -> Vec<Report> {
        self.run.director.reports()
    }

    /// Has a button go down in the next frame. It drops whatever was recorded after this moment.
    pub fn press(&mut self, button: Button) {
        if self.is_replaying() {
            self.branch_off();
        }
        self.input.push_back(Pending::Press(button));
    }

    /// Has a button come up in the next frame.
    pub fn release(&mut self, button: Button) {
        self.input.push_back(Pending::Release(button));
    }

    /// Has text [typed](Stage::type_text) in the next frame. It drops whatever was recorded after
    /// this moment.
    pub fn type_text(&mut self, text: &str) {
        if self.is_replaying() {
            self.branch_off();
        }
        self.input.push_back(Pending::Type(text.into()));
    }

    fn is_replaying(&self) -> bool {
        self.run.played < self.log.len()
    }

    /// Goes on live from here, with no button held that only the recording held.
    fn branch_off(&mut self) {
        self.log.truncate(self.run.played);
        self.length = self.run.time;
        self.drop_input();
        self.input = Stage::of(&mut self.run.director)
            .held()
            .iter()
            .map(|button| Pending::Release(*button))
            .collect();
    }

    fn record(&mut self, entry: LogEntry) {
        self.log.push(entry);
        self.play_next();
    }

    fn situation(&mut self) -> Situation {
        Situation::of(Stage::of(&mut self.run.director))
    }

    fn record_press(&mut self, button: Button) {
        let situation = self.situation();
        self.record(LogEntry::Press(button, situation));
    }

    /// Text that no field would take is left out, so that a recording plays back with no warning.
    fn record_typing(&mut self, text: &str) {
        if let Some(before) = self.field_text() {
            Stage::of(&mut self.run.director).type_text(text);
            let after = self.field_text().unwrap_or_default();
            let taken = after.get(before.len()..).unwrap_or_default();
            self.log.push(LogEntry::Type(taken.into()));
            self.run.played += 1;
        }
    }

    /// What is in the open field, if there is one.
    fn field_text(&mut self) -> Option<String> {
        Some(Stage::of(&mut self.run.director).page_for_press()?.field?.text)
    }

    fn play_next(&mut self) {
        let (before, run) = (self.run.time, &mut self.run);
        match &mut self.log[run.played] {
            LogEntry::Press(button, _) => Stage::of(&mut run.director).press(*button),
            LogEntry::Release(button) => Stage::of(&mut run.director).release(*button),
            LogEntry::Type(text) => _ = Stage::of(&mut run.director).type_text(text),
            LogEntry::Frame(dt) => run.frame(self.player, *dt),
            LogEntry::Skip(length) => {
                run.skip(self.player);
                *length = run.time - before;
            }
            LogEntry::InputEnd => note_end(&mut run.director),
        }
        run.played += 1;
        self.length = self.length.max(run.time);
    }

    /// Plays one new frame, in place of whatever was recorded after this moment.
    pub fn step(&mut self, dt: impl Seconds) {
        if self.is_replaying() {
            self.branch_off();
        }
        // One press a frame: scripts see each, and systems see even the shortest tap as held.
        while let Some(pending) = self.input.pop_front() {
            match pending {
                Pending::Press(button) => {
                    self.record_press(button);
                    break;
                }
                Pending::Release(button) => self.record(LogEntry::Release(button)),
                Pending::Type(text) => self.record_typing(&text),
            }
        }
        match self.feed.take() {
            Some(mut feed) => {
                self.play_input(&mut feed, to_units(duration(dt).as_secs_f64()));
                self.feed = Some(feed);
            }
            None => self.record(LogEntry::Frame(duration(dt))),
        }
    }

    /// Plays the recording up to a moment, and returns whether that took it to its end.
    pub(crate) fn replay_to(&mut self, time: Duration) -> bool {
        loop {
            // Buttons belong to the frame after them.
            let mut ahead = self.log[self.run.played..].iter().enumerate();
            let next = ahead.find_map(|(buttons, entry)| Some((buttons, entry.length()?)));
            match next {
                Some((_, length)) if self.run.time + length > time + SLACK => return false,
                Some((buttons, _)) => {
                    for _ in 0..=buttons {
                        self.play_next();
                    }
                }
                None => return true,
            }
        }
    }

    /// Plays the next frame or skip of the recording, or else a new frame.
    #[cfg(feature = "window")]
    pub(crate) fn step_on(&mut self, dt: Duration) {
        if !self.is_replaying() {
            return self.step(dt);
        }
        let buttons =
            self.log[self.run.played..].iter().take_while(|entry| entry.length().is_none()).count();
        for _ in 0..=buttons {
            self.play_next();
        }
    }

    /// Whether the recording goes on with a skip, which takes no real time.
    #[cfg(feature = "window")]
    pub(crate) fn is_at_skip(&self) -> bool {
        matches!(self.log.get(self.run.played), Some(LogEntry::Skip(_)))
    }

    /// [Skips](skip_scene) the current scene. One that turns out to have no end is left as it was.
    pub fn skip(&mut self) -> Skipped {
        if self.is_replaying() {
            self.branch_off();
        }
        let before = self.run.time;
        let skipped = self.run.skip(self.player);
        if matches!(skipped, Skipped::Limit { .. }) {
            self.rebuild(before);
        } else {
            self.log.push(LogEntry::Skip(self.run.time - before));
            self.run.played = self.log.len();
            self.length = self.run.time;
        }
        skipped
    }

    /// Goes to the end of the last frame at or before a moment, in silence. Past the recording it
    /// plays new frames of 1/60 s.
    pub fn seek(&mut self, secs: impl Seconds) {
        let time = duration(secs);
        if time + SLACK < self.run.time {
            return self.rebuild(time);
        }
        if self.replay_to(time) {
            while self.run.time + FRAME <= time + SLACK {
                self.step(FRAME);
            }
        }
        Stage::of(&mut self.run.director).take_cues();
    }

    fn rebuild(&mut self, time: Duration) {
        self.run = Run::new(self.player, &self.renderer, self.mode);
        self.seek(time);
    }
}

impl fmt::Debug for Playback<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("time", &self.time()).finish_non_exhaustive()
    }
}
