//! The author's tools: pause, step, speed, seek, skip, save, load and reload.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::watch::Watch;
use crate::player::console::print_status;
use crate::player::options::Player;
use crate::player::playback::{FRAME, Playback};
use crate::player::saving::storage::Storage;
use crate::player::window::keys::Tool;
use crate::stage::text::own_words;
use crate::{ReportKind, Skipped};

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 3;
const LEAP: Duration = Duration::from_secs(2);
/// The slot of the save and load keys.
const QUICK_SLOT: &str = "quick";
const MAX_PRINTED: usize = 1000;
const NOTICE: Duration = Duration::from_secs(3);
/// After saving a file, the author has yet to look back from their text editor.
const LONG_NOTICE: Duration = Duration::from_secs(20);

pub(crate) struct Controls<'p> {
    player: &'p Player,
    pub playback: Playback<'p>,
    slots: Rc<dyn Storage>,
    /// Whether the buttons go to an input file too.
    pub is_recording: bool,
    pub is_paused: bool,
    pub is_inspecting: bool,
    speed: usize,
    /// The moment that a replay has got to, which may lie inside a recorded frame.
    playhead: Duration,
    /// Where the bar is being dragged to.
    pub wanted: Option<Duration>,
    /// With how long it still shows.
    pub notice: Option<(String, Duration)>,
    /// Why the files on disk are not the ones that are playing.
    pub error: Option<String>,
    watch: Option<Watch>,
    /// What has been told since the files were loaded, so that a replay does not tell it again.
    printed: Vec<crate::Report>,
    pub faults: usize,
    /// The real time that the last frame's scripts and systems took.
    pub tick_time: Duration,
}

impl<'p> Controls<'p> {
    pub fn new(player: &'p Player, slots: Rc<dyn Storage>) -> Self {
        Self {
            player,
            playback: Playback::with_storage(player, Rc::clone(&slots)),
            slots,
            is_recording: false,
            is_paused: false,
            is_inspecting: false,
            speed: USUAL_SPEED,
            playhead: Duration::ZERO,
            wanted: None,
            notice: None,
            error: None,
            watch: player
                .reload
                .as_ref()
                .map(|(paths, _)| Watch::new(paths.clone(), Instant::now())),
            printed: Vec::new(),
            faults: 0,
            tick_time: Duration::ZERO,
        }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    /// Whether keys that print something go to a text field. While paused they are tools again.
    pub fn takes_text(&self) -> bool {
        !self.is_paused && self.playback.view().stage().wants_text()
    }

    /// The files that the scene was last loaded from.
    pub fn watched_paths(&self) -> &[PathBuf] {
        self.watch.as_ref().map_or(&[], Watch::paths)
    }

    pub fn can_save(&self) -> bool {
        self.player.prepare.is_some()
    }

    fn load(&mut self) -> Result<(), String> {
        if self.is_recording {
            return Err("an input file is being recorded, and it cannot hold a load".to_owned());
        }
        self.playback.load_slot(QUICK_SLOT)
    }

    /// Says in the strip, and in full in the terminal, why a key did nothing.
    fn refuse(&mut self, problem: String) {
        print_status(format_args!("warning: {problem}"));
        self.notice = Some((problem.replace('\n', " "), LONG_NOTICE));
    }

    fn notify(&mut self, text: String) {
        self.notice = Some((text, NOTICE));
    }

    pub fn apply(&mut self, tool: Tool) {
        let time = self.playback.time();
        match tool {
            Tool::Pause => self.is_paused ^= true,
            Tool::Step => self.playback.step_on(FRAME),
            Tool::StepBack => self.playback.seek(time.saturating_sub(Duration::from_millis(1))),
            Tool::Slower => self.speed = self.speed.saturating_sub(1),
            Tool::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Tool::Back => self.wanted = Some(time.saturating_sub(LEAP)),
            Tool::Forward if self.playback.is_at_skip() => self.playback.step_on(FRAME),
            Tool::Forward => self.wanted = Some(time + LEAP),
            Tool::Inspect => self.is_inspecting ^= true,
            Tool::Replay => {
                self.playback = Playback::with_storage(self.player, Rc::clone(&self.slots));
                self.is_paused = false;
            }
            Tool::Save => match self.playback.save_slot(QUICK_SLOT) {
                Ok(()) => self.notify(own_words::SAVED.to_owned()),
                Err(cause) => self.refuse(format!("cannot save: {cause}")),
            },
            Tool::Load => match self.load() {
                Ok(()) => self.notify(own_words::LOADED.to_owned()),
                Err(cause) => self.refuse(format!("cannot load: {cause}")),
            },
            Tool::Skip => match self.playback.skip() {
                Skipped::NeedsInput => self.notify(own_words::NEEDS_PLAYER.to_owned()),
                Skipped::Paused => self.notify(own_words::SCENE_PAUSED.to_owned()),
                Skipped::Limit { waiting_on } => {
                    print_status(format_args!(
                        "cannot skip a script with no end; it waits on: {waiting_on}"
                    ));
                    self.notify(own_words::NO_SCENE.to_owned());
                }
                _ => {}
            },
        }
        self.is_paused |= matches!(tool, Tool::Step | Tool::StepBack);
        self.playhead = self.playback.time();
    }

    /// Lets a frame of real time pass.
    pub fn advance(&mut self, dt: Duration, now: Instant) {
        self.notice =
            self.notice.take().and_then(|(text, left)| Some((text, left.checked_sub(dt)?)));
        if self.watch.as_mut().is_some_and(|watch| watch.has_changed(now)) {
            self.reload(now);
        }
        if let Some(time) = self.wanted.take() {
            self.playback.seek(time);
            self.playhead = self.playback.time();
        } else if !self.is_paused {
            // Faster is more frames, and not longer ones.
            let start = Instant::now();
            for _ in 0..self.speed().ceil() as u32 {
                self.play(dt.mul_f64(self.speed().min(1.0)));
            }
            self.tick_time = start.elapsed();
        }
        if self.playback.has_ended_game() && self.notice.is_none() {
            self.notify("`endgame` has ended the game; a release returns to its title".to_owned());
        }
        for report in self.playback.reports() {
            if !self.printed.contains(&report) && self.printed.len() < MAX_PRINTED {
                self.faults += usize::from(report.kind != ReportKind::Warning);
                print_status(&report);
                self.notify(report.to_string());
                self.printed.push(report);
                if self.printed.len() == MAX_PRINTED {
                    print_status(format_args!("only the first {MAX_PRINTED} reports are shown"));
                }
            } else if report.kind != ReportKind::Warning {
                // A fault that is not shown must still fail the exit status.
                self.faults = self.faults.max(1);
            }
        }
    }

    fn play(&mut self, dt: Duration) {
        let was_live = self.playback.replay_to(self.playback.time());
        if was_live || self.playback.is_at_skip() {
            self.playback.step_on(dt);
            self.playhead = self.playback.time();
        } else {
            self.playhead += dt;
            self.playback.replay_to(self.playhead);
        }
    }

    fn reload(&mut self, now: Instant) {
        let Some((_, reload)) = &self.player.reload else {
            return;
        };
        match reload() {
            Ok(paths) => {
                if self.watch.as_ref().is_some_and(|watch| watch.paths() != paths) {
                    self.watch = Some(Watch::new(paths, now));
                }
                self.error = None;
                self.faults = 0;
                self.printed.clear();
                self.playback.reload();
                self.playhead = self.playback.time();
                let text = format!("reloaded at {:.2} s", self.playback.time().as_secs_f64());
                print_status(&text);
                self.notify(text);
                if let Some(warning) = self.playback.reload_warning() {
                    print_status(format_args!("warning: {warning}"));
                    self.notice = Some((warning.to_owned(), LONG_NOTICE));
                }
            }
            Err(error) => print_status(self.error.insert(error)),
        }
    }
}

#[cfg(all(test, feature = "save"))]
mod tests {
    use super::*;
    use crate::data::{Playbook, Source, Verbs};
    use crate::player::window::folder::Folder;
    use crate::save::Saves;
    use crate::stage::Stage;

    fn player(screenplay: &str) -> Player {
        let book = Playbook::new(Verbs::new());
        book.load([Source::new("count.scene", screenplay)]).unwrap();
        let saves = Saves::new("count", 1).playbook(&book);
        Player::new("", [8, 8], move |director, _| director.spawn(book.script("main")).handle())
            .saves("count", move |_| saves.clone())
    }

    fn new_folder(name: &str) -> PathBuf {
        std::env::temp_dir().join(format!("downstage-{name}-{}", std::process::id()))
    }

    /// Plays for some seconds, and gives the count.
    fn count_after(controls: &mut Controls<'_>, secs: u32) -> f64 {
        for _ in 0..secs {
            controls.advance(Duration::from_secs(1), Instant::now());
        }
        Stage::of(controls.playback.director()).var("n").number()
    }

    fn notice<'c>(controls: &'c Controls<'_>) -> &'c str {
        &controls.notice.as_ref().unwrap().0
    }

    #[test]
    fn the_load_key_returns_to_the_save_key_and_a_refused_save_changes_nothing() {
        let player = player("set n 0\nloop\nwait 1s\nadd n 1\nend");
        let folder = new_folder("keys");
        let mut controls = Controls::new(&player, Rc::new(Folder(folder.clone())));
        controls.apply(Tool::Load);
        assert_eq!(notice(&controls), "cannot load: nothing has been saved there");
        assert_eq!(count_after(&mut controls, 2), 2.0);
        controls.apply(Tool::Save);
        assert_eq!(notice(&controls), "saved");
        assert_eq!(count_after(&mut controls, 3), 5.0);
        controls.apply(Tool::Load);
        assert_eq!(count_after(&mut controls, 1), 3.0);

        // The load is on the timeline, so a seek and a reload go through it.
        for (secs, count) in [(4.0, 4.0), (6.0, 3.0)] {
            controls.playback.seek(secs);
            assert_eq!(count_after(&mut controls, 0), count);
        }
        controls.playback.reload();
        assert_eq!(count_after(&mut controls, 0), 3.0);

        let mut next_day = Controls::new(&player, Rc::new(Folder(folder.clone())));
        next_day.apply(Tool::Load);
        assert_eq!(count_after(&mut next_day, 2), 4.0);
        let file = folder.join("count/quick.save");
        let bytes = std::fs::read(&file).unwrap();
        std::fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
        next_day.apply(Tool::Load);
        assert!(notice(&next_day).starts_with("cannot load: "));
        assert_eq!(count_after(&mut next_day, 1), 5.0);
        std::fs::remove_dir_all(folder).unwrap();
    }

    #[test]
    fn neither_a_replay_nor_a_skip_that_is_undone_writes_a_slot() {
        let player = player("set n 0\nloop\nwait 50s\nadd n 1\nsave auto\nend");
        let folder = new_folder("replay");
        let file = folder.join("count/auto.save");
        let mut controls = Controls::new(&player, Rc::new(Folder(folder.clone())));
        assert_eq!(count_after(&mut controls, 101), 2.0);
        let latest = std::fs::read(&file).unwrap();
        controls.wanted = Some(Duration::ZERO);
        assert_eq!(count_after(&mut controls, 52), 1.0);
        controls.apply(Tool::Skip);
        assert_eq!(notice(&controls), own_words::NO_SCENE);
        assert_eq!(std::fs::read(&file).unwrap(), latest);
        std::fs::remove_dir_all(folder).unwrap();
    }
}
