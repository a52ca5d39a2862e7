//! One run of a scene, which remembers what it was given and so can go back.
//!
//! A [`run`] is the game at one moment, and serves the scripts' [`requests`] as time passes. Each
//! [`entry`] of the recording takes it further, and [`snapshots`] shorten the way back. A
//! finished game keeps none: that is `release`.

mod entry;
mod feed;
#[cfg(feature = "_shell")]
mod input;
#[cfg(feature = "_shell")]
mod release;
mod reload;
mod requests;
mod run;
mod saves;
mod snapshots;

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use hecs::World;

use self::entry::{LogEntry, Pending, Situation};
use self::feed::Feed;
use self::run::{Exit, Host, Mode, Run};
use self::snapshots::Snapshots;
#[cfg(feature = "_shell")]
pub(crate) use self::{input::Wheel, run::TextOptions};
use super::input::end::note_end;
use super::input::time::to_units;
use super::options::Player;
use super::saving::slots::Slots;
use crate::stage::{Bitmap, Button, Stage, View};
use crate::{Director, Report, Seconds, Skipped};

/// The frames with which it goes on past what has been played.
pub(crate) const FRAME: Duration = Duration::from_nanos(16_666_667);
/// A frame that ends this little after a moment is not after it.
const SLACK: Duration = Duration::from_micros(500);

/// A [`Player`]'s scene with no window. It records every frame's length and every button, and
/// reaches an earlier moment by setting the scene up again and replaying them. With
/// `Player::saves`, one from [`new`](Self::new) replays only from its last snapshot.
///
/// It serves the scripts' [requests](crate::stage::request), and keeps their slots in memory.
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
    host: Host<'p>,
    run: Run,
    snapshots: Snapshots,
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
        Self::with_slots(player, mode, Slots::default())
    }

    /// Like [`new`](Self::new), with the slots in this storage.
    #[cfg(feature = "window")]
    pub(crate) fn with_storage(
        player: &'p Player,
        storage: std::rc::Rc<dyn super::saving::storage::Storage>,
    ) -> Self {
        Self::with_slots(player, Mode::Live, Slots::new(storage))
    }

    fn with_slots(player: &'p Player, mode: Mode, slots: Slots) -> Self {
        let mut host = Host::new(player, mode, slots);
        let run = Run::new(&mut host);
        Self::of(host, run)
    }

    fn of(host: Host<'p>, run: Run) -> Self {
        let mut playback = Self {
            host,
            run,
            snapshots: Snapshots::default(),
            log: Vec::new(),
            length: Duration::ZERO,
            input: VecDeque::new(),
            feed: None,
            reload_warning: None,
        };
        playback.commit_slots();
        playback
    }

    /// The moment that it is at.
    pub fn time(&self) -> Duration {
        self.run.played.time
    }

    /// The end of what has been recorded.
    pub fn length(&self) -> Duration {
        self.length.max(self.run.played.time)
    }

    /// Whether the scene's script has yet to end, and no script has quit or ended the game.
    pub fn is_running(&self) -> bool {
        self.run.script.is_running() && self.run.exit.is_none()
    }

    /// Whether a script has asked to [quit](crate::stage::Request::Quit). The game then stands still.
    ///
    /// ```
    /// use downstage::player::{Playback, Player};
    /// use downstage::stage::{Request, request};
    ///
    /// let player = Player::new("", [8, 8], |director, _| director.spawn(request(Request::Quit)));
    /// let mut playback = Playback::new(&player);
    /// playback.step(0.1);
    /// assert!(playback.has_quit());
    /// ```
    pub fn has_quit(&self) -> bool {
        self.run.exit == Some(Exit::Quit)
    }

    /// Whether a script has [ended the game](crate::stage::Request::EndGame), which then stands
    /// still.
    ///
    /// ```
    /// use downstage::player::{Playback, Player};
    /// use downstage::stage::{Request, request};
    ///
    /// let player = Player::new("", [8, 8], |director, _| director.spawn(request(Request::EndGame)));
    /// assert!(Playback::new(&player).has_ended_game());
    /// ```
    pub fn has_ended_game(&self) -> bool {
        self.run.exit == Some(Exit::EndGame)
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
        self.host.renderer.draw(&View::new(&self.run.director, &self.run.world))
    }

    /// The scene's entities.
    pub fn world(&self) -> &World {
        &self.run.world
    }

    /// Takes the faults and warnings since the last call. Unlike the [director](Self::director)'s,
    /// they include those from before a load, and what the load had to start again.
    ///
    /// ```
    /// use downstage::player::{Playback, Player};
    /// use downstage::report_warning;
    ///
    /// let player = Player::new("", [8, 8], |director, _| director.spawn(async { report_warning("low") }));
    /// assert_eq!(Playback::new(&player).reports()[0].message, "low");
    /// ```
    pub fn reports(&mut self) -> Vec<Report> {
        let mut reports = std::mem::take(&mut self.run.reports);
        reports.extend(self.run.director.reports());
        reports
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
    ///
    /// ```
    /// use downstage::player::{Playback, Player};
    /// use downstage::stage::ask_text;
    ///
    /// let player = Player::new("", [160, 96], |director, _| director.spawn(ask_text("hero", "Name?")));
    /// let mut playback = Playback::new(&player);
    /// playback.step(1.0);
    /// playback.type_text("Wren");
    /// playback.step(0.1);
    /// assert_eq!(playback.view().dialogue().unwrap().field.unwrap().text, "Wren");
    /// ```
    pub fn type_text(&mut self, text: &str) {
        if self.is_replaying() {
            self.branch_off();
        }
        self.input.push_back(Pending::Type(text.into()));
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.run.played.entries < self.log.len()
    }

    /// Goes on live from here, with no button held that only the recording held.
    fn branch_off(&mut self) {
        self.truncate_log(self.run.played.entries);
        self.forget_later_replies();
        self.length = self.run.played.time;
        self.drop_input();
        self.input = Stage::of(&mut self.run.director)
            .held()
            .iter()
            .map(|button| Pending::Release(*button))
            .collect();
    }

    fn truncate_log(&mut self, entries: usize) {
        self.log.truncate(entries);
        self.snapshots.truncate(entries);
    }

    /// Has the requests from here on write and read their slots anew.
    fn forget_later_replies(&mut self) {
        self.host.replies.truncate(self.run.played.requests);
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
            self.run.played.entries += 1;
        }
    }

    /// What is in the open field, if there is one.
    fn field_text(&mut self) -> Option<String> {
        Some(Stage::of(&mut self.run.director).page_for_press()?.field?.text)
    }

    fn play_next(&mut self) {
        let (before, run) = (self.run.played.time, &mut self.run);
        match &mut self.log[run.played.entries] {
            LogEntry::Press(button, _) => Stage::of(&mut run.director).press(*button),
            LogEntry::Release(button) => Stage::of(&mut run.director).release(*button),
            LogEntry::Type(text) => _ = Stage::of(&mut run.director).type_text(text),
            LogEntry::Frame(dt) => run.frame(&mut self.host, *dt),
            LogEntry::Skip(length) => {
                run.skip(&mut self.host);
                *length = run.played.time - before;
            }
            LogEntry::InputEnd => note_end(&mut run.director),
            LogEntry::Load(bytes) => {
                if let Err(cause) = run.load(&self.host, bytes) {
                    run.warn(format!("a save that loaded before is now refused: {cause}"));
                }
            }
        }
        run.played.entries += 1;
        self.length = self.length.max(run.played.time);
        // The other modes have a stand-in or an input file, whose progress no save holds.
        let takes_snapshots = self.host.mode == Mode::Live && self.host.player.prepare.is_some();
        if takes_snapshots && run.played.time > before {
            self.snapshots.take_if_due(run);
        }
        self.commit_slots();
        if !self.host.mode.records() {
            self.forget_recording();
        }
    }

    fn forget_recording(&mut self) {
        self.log.clear();
        self.host.replies.clear();
        self.run.played.entries = 0;
        self.run.played.requests = 0;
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
            let mut ahead = self.log[self.run.played.entries..].iter().enumerate();
            let next = ahead.find_map(|(buttons, entry)| Some((buttons, entry.length()?)));
            match next {
                Some((_, length)) if self.run.played.time + length > time + SLACK => return false,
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
        let buttons = self.log[self.run.played.entries..]
            .iter()
            .take_while(|entry| entry.length().is_none())
            .count();
        for _ in 0..=buttons {
            self.play_next();
        }
    }

    /// Whether the recording goes on with a skip, which takes no real time.
    #[cfg(feature = "window")]
    pub(crate) fn is_at_skip(&self) -> bool {
        matches!(self.log.get(self.run.played.entries), Some(LogEntry::Skip(_)))
    }

    /// [Skips](crate::stage::skip_scene) the current scene. One that turns out to have no end is left as it was.
    pub fn skip(&mut self) -> Skipped {
        if self.is_replaying() {
            self.branch_off();
        }
        let before = self.run.played.time;
        let skipped = self.run.skip(&mut self.host);
        if matches!(skipped, Skipped::Limit { .. }) {
            self.host.slots.drop_drafts();
            self.rebuild(before);
            self.forget_later_replies();
        } else {
            self.log.push(LogEntry::Skip(self.run.played.time - before));
            self.run.played.entries = self.log.len();
            self.length = self.run.played.time;
            self.commit_slots();
        }
        skipped
    }

    /// Goes to the end of the last frame at or before a moment, in silence. Past the recording it
    /// plays new frames of 1/60 s.
    pub fn seek(&mut self, secs: impl Seconds) {
        let time = duration(secs);
        if time + SLACK < self.time() || self.snapshots.has_shortcut(self.time(), time) {
            return self.rebuild(time);
        }
        self.play_on_to(time);
    }

    fn play_on_to(&mut self, time: Duration) {
        if self.replay_to(time) {
            while self.run.played.time + FRAME <= time + SLACK {
                self.step(FRAME);
            }
        }
        Stage::of(&mut self.run.director).take_cues();
    }

    fn rebuild(&mut self, time: Duration) {
        if !self.snapshots.restore(&mut self.run, &self.host, time + SLACK) {
            self.run = Run::new(&mut self.host);
        }
        self.play_on_to(time);
    }
}

impl fmt::Debug for Playback<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("time", &self.time()).finish_non_exhaustive()
    }
}
