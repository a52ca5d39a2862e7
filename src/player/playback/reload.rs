//! Fitting a recording to a scene whose files have changed.
//!
//! An edit changes what a press goes to, so each is played for what it meant, into a new recording:
//!
//! - A decision is made again on the same question, by the option's text. The scene is first
//!   played on, through any new lines, until it needs the player.
//! - Text that was confirmed in a field is such a decision too.
//! - A press on a line dismisses a line or does nothing. It never answers or reaches the game.
//! - Any other press goes to the game, and never to the dialogue box or a prompt.
//!
//! If nothing has changed, the new recording is the old one.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use super::entry::{LogEntry, Situation, dismisses, is_same_page};
use super::run::Run;
use super::{FRAME, Playback};
use crate::stage::{Button, DialogueBox, Stage};

/// How much later than before the scene may come to a decision.
const PATIENCE: Duration = Duration::from_secs(120);

impl Playback<'_> {
    /// Sets the scene up afresh, as after its files have changed, and returns to this moment.
    ///
    /// It makes the player's decisions again, wherever their questions and options have moved. If
    /// one no longer fits, it stops there, drops the rest of the recording, and leaves a
    /// [warning](Self::reload_warning).
    pub fn reload(&mut self) {
        // Decisions after this moment must be fitted too, since playing on replays them.
        let return_to = self.is_replaying().then_some(self.run.played.entries);
        let mut last_page = None;
        if return_to.is_none() {
            last_page = self.situation().page().cloned();
        }
        let old = std::mem::take(&mut self.log);
        self.snapshots.truncate(0);
        let input = std::mem::take(&mut self.input);
        self.run = Run::new(&mut self.host);
        self.length = Duration::ZERO;
        self.reload_warning = None;

        let mut refit = Refit::new(self, &old, last_page);
        let mut moment = None;
        let outcome = old.iter().enumerate().try_for_each(|(index, entry)| {
            if return_to == Some(index) {
                moment = Some(refit.playback.time());
            }
            refit.play(entry)
        });
        if let Err(reason) = outcome {
            let time = self.time().as_secs_f64();
            self.reload_warning = Some(format!("the replay stopped at {time:.2} s: {reason}"));
            self.branch_off();
            // A recording ends with a frame, since buttons belong to the frame after them.
            self.step(Duration::ZERO);
        }
        self.forget_later_replies();
        self.commit_slots();
        self.input.extend(input);
        if let Some(moment) = moment {
            self.rebuild(moment);
        }
        Stage::of(&mut self.run.director).take_cues();
    }

    /// Why the last [reload](Self::reload) could not replay the whole recording.
    pub fn reload_warning(&self) -> Option<&str> {
        self.reload_warning.as_deref()
    }
}

/// Plays an old recording's entries into a playback that has been set up afresh.
struct Refit<'a, 'p> {
    playback: &'a mut Playback<'p>,
    /// The pages of the presses still to be played, and last the page that was left open. A `None`
    /// follows each decision.
    ahead: VecDeque<Option<Rc<DialogueBox>>>,
    /// Lines that the player had dismissed by now, and that the new scene has yet to show.
    overdue: Vec<Rc<DialogueBox>>,
}

impl<'a, 'p> Refit<'a, 'p> {
    fn new(
        playback: &'a mut Playback<'p>,
        old: &[LogEntry],
        last_page: Option<Rc<DialogueBox>>,
    ) -> Self {
        let mut ahead = VecDeque::new();
        for entry in old {
            if let LogEntry::Press(button, then) = entry {
                ahead.extend(then.page().cloned().map(Some));
                if then.is_decided_by(*button) {
                    ahead.push_back(None);
                }
            }
        }
        ahead.extend(last_page.map(Some));
        Self { playback, ahead, overdue: Vec::new() }
    }

    /// The error says why the recording does not fit.
    fn play(&mut self, entry: &LogEntry) -> Result<(), String> {
        self.dismiss_overdue();
        match entry {
            LogEntry::Frame(dt) => self.playback.record(LogEntry::Frame(*dt)),
            LogEntry::Release(button) => self.playback.record(LogEntry::Release(*button)),
            LogEntry::Type(text) => self.playback.record_typing(text),
            LogEntry::InputEnd => self.playback.record(LogEntry::InputEnd),
            LogEntry::Load(bytes) => {
                let loaded = self.playback.record_load(Rc::clone(bytes));
                loaded.map_err(|cause| format!("the save that was loaded is refused: {cause}"))?;
            }
            // A scene that no longer has an end plays on, as it would after the skip key.
            LogEntry::Skip(_) => {
                self.playback.skip();
            }
            LogEntry::Press(button, then) => self.press(*button, then)?,
        }
        Ok(())
    }

    fn press(&mut self, button: Button, then: &Situation) -> Result<(), String> {
        if then.page().is_some() {
            self.ahead.pop_front();
        }
        if then.is_decided_by(button) {
            self.ahead.pop_front();
            self.overdue.clear();
            return self.decide(button, then);
        }
        match then {
            Situation::Line(page) if dismisses(button, page) => self.pass_line(page),
            Situation::Line(_) | Situation::Question(_) => self.press_in_box(button),
            Situation::Free => return self.press_in_game(button),
            Situation::Locked | Situation::Prompt => {
                if matches!(self.playback.situation(), Situation::Locked | Situation::Free) {
                    self.playback.record_press(button);
                }
            }
        }
        Ok(())
    }

    /// Whether the recording comes to this page before its next decision is over.
    fn is_ahead(&self, page: &DialogueBox) -> bool {
        self.ahead.iter().map_while(Option::as_ref).any(|later| is_same_page(later, page))
    }

    fn pass_line(&mut self, line: &Rc<DialogueBox>) {
        match self.playback.situation() {
            Situation::Line(now) if is_same_page(&now, line) => return self.confirm(&now),
            // A new or reworded line takes the press. A later one waits for its own.
            Situation::Line(now) if !self.is_ahead(&now) => self.confirm(&now),
            _ => {}
        }
        self.overdue.push(Rc::clone(line));
    }

    fn dismiss_overdue(&mut self) {
        while !self.overdue.is_empty()
            && let Situation::Line(now) = self.playback.situation()
            && !matches!(self.ahead.front(), Some(Some(next)) if is_same_page(next, &now))
            && let Some(index) = self.overdue.iter().position(|line| is_same_page(line, &now))
        {
            self.overdue.remove(index);
            self.dismiss(&now, Duration::ZERO);
        }
    }

    /// Plays a press that finished the typing, moved the cursor, or did nothing.
    fn press_in_box(&mut self, button: Button) {
        if self.playback.situation().page().is_some_and(|now| !dismisses(button, now)) {
            self.playback.record_press(button);
        }
    }

    fn press_in_game(&mut self, button: Button) -> Result<(), String> {
        let is_early = self.playback.situation().page().is_some_and(|now| self.is_ahead(now));
        if is_early {
            return Ok(());
        }
        let now = self.catch_up(|now| !matches!(now, Situation::Locked));
        match now.ok_or("input stays locked where the player used to have control")? {
            Situation::Free => self.playback.record_press(button),
            // The recording has a decision for this, which is just not due yet.
            Situation::Question(now) if self.is_ahead(&now) => {}
            Situation::Prompt if matches!(self.ahead.front(), Some(None)) => {}
            now => return Err(format!("{} is new", describe(&now))),
        }
        Ok(())
    }

    fn decide(&mut self, button: Button, then: &Situation) -> Result<(), String> {
        let now = self.catch_up(|now| matches!(now, Situation::Question(_) | Situation::Prompt));
        let now = now.ok_or_else(|| format!("the scene no longer comes to {}", describe(then)))?;
        match (then, &now) {
            (Situation::Prompt, Situation::Prompt) => self.playback.record_press(button),
            (Situation::Question(old), Situation::Question(new)) if is_same_page(old, new) => {
                if let Some(field) = &old.field {
                    self.fill_in(new, &field.text);
                    return Ok(());
                }
                let option =
                    find_option(old, new).map_err(|why| format!("{} {why}", describe(then)))?;
                self.answer(new, option);
            }
            _ => return Err(format!("{} comes in place of {}", describe(&now), describe(then))),
        }
        Ok(())
    }

    /// Plays on through any lines to a wanted situation. If none comes, nothing has changed.
    fn catch_up(&mut self, is_wanted: impl Fn(&Situation) -> bool) -> Option<Situation> {
        let start = self.playback.time();
        let entries = self.playback.log.len();
        while self.playback.time() < start + PATIENCE {
            match self.playback.situation() {
                Situation::Line(now) => self.dismiss(&now, FRAME),
                now if is_wanted(&now) => return Some(now),
                _ => self.playback.record(LogEntry::Frame(FRAME)),
            }
        }
        self.playback.truncate_log(entries);
        self.playback.rebuild(start);
        None
    }

    fn answer(&mut self, question: &DialogueBox, option: usize) {
        if !question.complete {
            self.playback.record_press(Button::Confirm);
        }
        let count = question.options.len();
        for _ in 0..(option + count - question.selected) % count {
            self.playback.record_press(Button::Down);
            self.playback.record(LogEntry::Release(Button::Down));
        }
        self.playback.record_press(Button::Confirm);
    }

    /// An edit may have moved the field, so that it missed some of the keys or got another's.
    fn fill_in(&mut self, question: &DialogueBox, text: &str) {
        if !question.complete {
            self.playback.record_press(Button::Confirm);
        }
        while let Some(typed) = self.playback.field_text()
            && typed != text
        {
            if typed.is_empty() {
                self.playback.record_typing(text);
                break;
            }
            self.playback.record_press(Button::Back);
            self.playback.record(LogEntry::Release(Button::Back));
        }
        self.playback.record_press(Button::Confirm);
    }

    /// Presses Confirm until the page is gone. The old recording has the release.
    fn confirm(&mut self, page: &DialogueBox) {
        if !page.complete {
            self.playback.record_press(Button::Confirm);
        }
        self.playback.record_press(Button::Confirm);
    }

    /// Dismisses a line that has no press of its own, and lets its script go on.
    fn dismiss(&mut self, page: &DialogueBox, dt: Duration) {
        self.confirm(page);
        self.playback.record(LogEntry::Release(Button::Confirm));
        self.playback.record(LogEntry::Frame(dt));
    }
}

/// Where the option that was picked is now. The error says what the question has in its place.
fn find_option(old: &DialogueBox, new: &DialogueBox) -> Result<usize, String> {
    if old.options == new.options {
        return Ok(old.selected);
    }
    let picked = &old.options[old.selected];
    let Some(index) = new.options.iter().position(|option| option == picked) else {
        return Err(format!("no longer has the option {picked:?}"));
    };
    let count = |page: &DialogueBox| page.options.iter().filter(|option| *option == picked).count();
    if count(old) > 1 || count(new) > 1 {
        return Err(format!("has changed, and {picked:?} could mean more than one option"));
    }
    Ok(index)
}

fn describe(situation: &Situation) -> String {
    match situation.page() {
        Some(page) => format!("the question {:?}", page.lines.join(" ")),
        None => "a wait for a button".to_owned(),
    }
}
