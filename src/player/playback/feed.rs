//! Playing an input file, and making one from a recording.
//!
//! A frame is cut at each press and release, so they land at the same instants at any frame rate.

use std::sync::Arc;
use std::time::Duration;

use super::Playback;
use super::entry::LogEntry;
use super::run::Mode;
use crate::data::FileLine;
use crate::player::input::file::{Action, Builder, InputFile};
use crate::player::input::time::{MILLISECOND, SECOND, Units, to_secs, to_units};
use crate::player::options::Player;
use crate::player::saving::game;
use crate::{Skipped, report_warning};

/// An input file, and how far it has been played.
pub(super) struct Feed {
    file: InputFile,
    /// The index of the next action.
    next: usize,
    time: Units,
    /// The indices of the skips that are known to find a script with no end, in order.
    endless_skips: Vec<usize>,
}

impl Feed {
    fn new(file: InputFile, endless_skips: Vec<usize>) -> Self {
        Self { file, next: 0, time: 0, endless_skips }
    }

    fn next_action(&self) -> Option<(Units, Action)> {
        self.file.actions().get(self.next).cloned()
    }
}

/// Finds the skips that do nothing, by playing the file with no stand-in.
///
/// A skip is tried and then undone if it finds no end. A stand-in that stops the run at a set time
/// would cut that try short, and the game would have jumped there.
fn find_endless_skips(player: &Player, file: &InputFile) -> Vec<usize> {
    let is_skip = |(_, action): &(Units, Action)| matches!(action, Action::Skip(_));
    let Some(last_skip) = file.actions().iter().rposition(is_skip) else {
        return Vec::new();
    };
    let mut playback = Playback::start(player, Mode::Rehearsal);
    let mut feed = Feed::new(file.clone(), Vec::new());
    while feed.next <= last_skip {
        playback.play_input(&mut feed, SECOND / 60);
    }
    feed.endless_skips
}

impl<'p> Playback<'p> {
    /// Sets the scene up with auto-play off, and with the player's [stand-in](Player::stand_in).
    /// Each [step](Self::step) then plays that much of the file.
    ///
    /// A step from an earlier moment, after a [seek](Self::seek), drops the rest of the file.
    ///
    /// ```
    /// use downstage::data::Source;
    /// use downstage::player::{InputFile, Playback, Player};
    /// use downstage::stage::prelude::*;
    ///
    /// let player = Player::new("Hello", [160, 96], |director, _| director.spawn(say("Hello.")));
    /// let input = InputFile::load(Source::new("read.input", "wait 1s \n confirm"))?;
    /// let mut playback = Playback::with_input(&player, input);
    /// playback.step(2.0);
    /// assert!(!playback.is_running());
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    pub fn with_input(player: &'p Player, input: InputFile) -> Self {
        let endless_skips = match player.stand_in {
            Some(_) => find_endless_skips(player, &input),
            None => Vec::new(),
        };
        Self { feed: Some(Feed::new(input, endless_skips)), ..Self::start(player, Mode::Input) }
    }

    /// The buttons and skips of all that has been recorded. Playing them gives the same game, if
    /// its scripts and systems do not depend on the frame rate.
    ///
    /// ```
    /// use downstage::player::{Playback, Player};
    /// use downstage::stage::prelude::*;
    ///
    /// let player = Player::new("", [8, 8], |director, _| director.spawn(wait(9.0)));
    /// let mut playback = Playback::new(&player);
    /// playback.step(0.25);
    /// playback.press(Button::Left);
    /// playback.step(1.0);
    /// assert_eq!(playback.to_input().to_string(), "wait 0.25s\nleft 1s\n");
    /// ```
    pub fn to_input(&self) -> InputFile {
        let mut builder = Builder::default();
        for entry in &self.log {
            match entry {
                LogEntry::Press(button, _) => builder.press(*button),
                LogEntry::Release(button) => builder.release(*button),
                LogEntry::Type(text) => builder.type_text(Arc::clone(text), None),
                LogEntry::Frame(dt) => builder.pass(to_units(dt.as_secs_f64())),
                LogEntry::Skip(_) => builder.skip(None),
                LogEntry::InputEnd | LogEntry::Load(_) => {}
            }
        }
        builder.finish(Arc::from(""))
    }

    /// Plays one frame of the file. What happens at its very end is left for the next one.
    pub(super) fn play_input(&mut self, feed: &mut Feed, dt: Units) {
        let end = feed.time.saturating_add(dt);
        while let Some((at, action)) = feed.next_action()
            && at < end
        {
            if at > feed.time {
                self.pass(at - feed.time);
                feed.time = at;
            }
            self.settle();
            match action {
                Action::Press(button) => self.record_press(button),
                Action::Release(button) => self.record(LogEntry::Release(button)),
                Action::Skip(line) => self.skip_for(feed, line),
                Action::Type(text, line) => self.type_for(feed, &text, line),
                Action::End => self.record(LogEntry::InputEnd),
            }
            feed.next += 1;
        }
        self.pass(end - feed.time);
        feed.time = end;
    }

    /// Gives up on the rest of the file.
    pub(super) fn drop_input(&mut self) {
        if self.feed.take().is_some() {
            self.record(LogEntry::InputEnd);
            self.settle();
        }
    }

    /// Lets exactly this much time pass.
    fn pass(&mut self, mut time: Units) {
        let frame = |time| LogEntry::Frame(Duration::from_secs_f64(to_secs(time)));
        // The director takes a long frame that is nearly a round number to be that number.
        if time > SECOND / 2 && !time.is_multiple_of(MILLISECOND) {
            self.record(frame(time - time % MILLISECOND));
            time %= MILLISECOND;
        }
        self.record(frame(time));
    }

    /// Lets scripts hear of the last button, so that they miss none of several in one instant.
    pub(super) fn settle(&mut self) {
        if self.log.last().is_some_and(|entry| entry.length().is_none()) {
            self.record(LogEntry::Frame(Duration::ZERO));
        }
    }

    fn skip_for(&mut self, feed: &mut Feed, line: Option<u32>) {
        if feed.endless_skips.binary_search(&feed.next).is_err() {
            if !matches!(self.skip(), Skipped::Limit { .. }) {
                return;
            }
            feed.endless_skips.push(feed.next);
        }
        self.warn_at(feed, line, "there is no scene to skip, so the skip does nothing");
    }

    fn type_for(&mut self, feed: &Feed, text: &str, line: Option<u32>) {
        let Some(before) = self.field_text() else {
            return self.warn_at(feed, line, "no `input` is open, so this text is not typed");
        };
        self.record_typing(text);
        if self.field_text() != Some(before + text) {
            let message = "only some of this is typed: a field holds 100 characters, and no tab";
            self.warn_at(feed, line, message);
        }
    }

    fn warn_at(&mut self, feed: &Feed, line: Option<u32>, message: &'static str) {
        let place = FileLine::new(feed.file.name(), line.unwrap_or(0));
        let warn = async move { report_warning(message) };
        game::leave_out(self.run.director.spawn(place.run(warn)).named("input"));
    }
}
