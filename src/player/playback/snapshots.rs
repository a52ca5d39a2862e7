//! Saves of earlier moments, from which a seek replays only a little.

use std::time::Duration;

use super::run::{Host, Progress, Run};
use crate::player::saving::game;
use crate::stage::Stage;

/// The time between snapshots, until they are thinned out.
const INTERVAL: Duration = Duration::from_secs(10);
const MAX_COUNT: usize = 400;
const MAX_BYTES: usize = 64 << 20;
/// Gaps are about twice as wide this far from the present, in seconds.
const NEARBY: f64 = 600.0;

struct Snapshot {
    played: Progress,
    bytes: Vec<u8>,
    /// A blank stage with the buttons that were held, which a save leaves out.
    buttons: Box<Stage>,
}

#[derive(Default)]
pub(super) struct Snapshots {
    /// In order of time.
    kept: Vec<Snapshot>,
    /// When a game that cannot always be saved was last tried.
    last_try: Duration,
}

impl Snapshots {
    /// How many are at or before this moment.
    fn count_until(&self, time: Duration) -> usize {
        self.kept.partition_point(|snapshot| snapshot.played.time <= time)
    }

    /// The time of the last snapshot at or before this moment. The game's start counts as one.
    fn last_until(&self, time: Duration) -> Duration {
        let last = self.kept[..self.count_until(time)].last();
        last.map_or(Duration::ZERO, |snapshot| snapshot.played.time)
    }

    /// Whether a snapshot saves a seek from `now` more time than its load takes.
    pub fn has_shortcut(&self, now: Duration, wanted: Duration) -> bool {
        self.last_until(wanted) > now + INTERVAL
    }

    /// Call it between frames. A replay takes snapshots too, and so fills a thin stretch again.
    pub fn take_if_due(&mut self, run: &mut Run) {
        let now = run.played.time;
        let is_due =
            now.abs_diff(self.last_try) >= INTERVAL && now - self.last_until(now) >= INTERVAL;
        if !is_due || run.exit.is_some() {
            return;
        }
        self.last_try = now;
        // Without this snapshot, a seek replays from an earlier one.
        let Ok(bytes) = game::save(&mut run.director, &mut run.world) else {
            return;
        };
        let mut buttons = Box::<Stage>::default();
        game::copy_buttons(Stage::of(&mut run.director), &mut buttons);
        self.kept.insert(self.count_until(now), Snapshot { played: run.played, bytes, buttons });
        self.thin_out(now);
    }

    fn thin_out(&mut self, now: Duration) {
        let mut size: usize = self.kept.iter().map(|snapshot| snapshot.bytes.len()).sum();
        while self.kept.len() > MAX_COUNT || size > MAX_BYTES {
            let least_missed = (0..self.kept.len())
                .min_by(|one, other| self.worth(*one, now).total_cmp(&self.worth(*other, now)));
            size -= self.kept.remove(least_missed.unwrap_or(0)).bytes.len();
        }
    }

    /// The gap that a snapshot would leave, which counts for less the further it is from now.
    fn worth(&self, index: usize, now: Duration) -> f64 {
        let time = self.kept[index].played.time;
        let before = self.kept[..index].last().map_or(Duration::ZERO, |other| other.played.time);
        let Some(after) = self.kept.get(index + 1).filter(|_| time != now) else {
            return f64::INFINITY;
        };
        (after.played.time - before).as_secs_f64() / (NEARBY + now.abs_diff(time).as_secs_f64())
    }

    /// Drops those that come after this many entries of the recording.
    pub fn truncate(&mut self, entries: usize) {
        self.kept.retain(|snapshot| snapshot.played.entries <= entries);
    }

    /// Takes the run to the last snapshot at or before a moment, and returns whether it could.
    pub fn restore(&mut self, run: &mut Run, host: &Host<'_>, time: Duration) -> bool {
        let Some(snapshot) = self.kept[..self.count_until(time)].last() else {
            return false;
        };
        let restored = host.restore(&snapshot.bytes, None);
        let Some(restored) = restored.ok().filter(|restored| restored.restarted.is_empty()) else {
            // This game does not come back as it was, so only a replay is exact.
            self.kept.clear();
            return false;
        };
        run.replace(host, restored);
        game::copy_buttons(&snapshot.buttons, Stage::of(&mut run.director));
        run.played = snapshot.played;
        // They are about moments that have been left behind.
        run.reports.clear();
        self.last_try = Duration::ZERO;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times of the snapshots that are left after this many hours, in seconds.
    fn kept_after(hours: u32, size: usize) -> Vec<u64> {
        let mut snapshots = Snapshots::default();
        for time in (1..=hours * 360).map(|count| INTERVAL * count) {
            let played = Progress { time, ..Progress::default() };
            snapshots.kept.push(Snapshot { played, bytes: vec![0; size], buttons: Box::default() });
            snapshots.thin_out(time);
        }
        snapshots.kept.iter().map(|snapshot| snapshot.played.time.as_secs()).collect()
    }

    #[test]
    fn old_snapshots_are_thinned_out_and_leave_no_wide_gap() {
        let times = kept_after(4, 1);
        let gaps: Vec<_> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert_eq!((times.len(), times.last()), (MAX_COUNT, Some(&(4 * 3600))));
        assert!(gaps.iter().rev().take(30).all(|gap| *gap == 10), "{gaps:?}");
        assert!(times[0] <= 240 && gaps.iter().all(|gap| *gap <= 240), "{gaps:?}");

        assert_eq!(kept_after(1, MAX_BYTES / 50).len(), 50);
        assert!(kept_after(1, MAX_BYTES + 1).is_empty());
    }
}
