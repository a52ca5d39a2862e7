//! Noticing that files have changed.
//!
//! It looks at the paths ten times a second, and not at files or folders, so it does not matter
//! how an editor saves: in place, by renaming, or in several writes.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

const PERIOD: Duration = Duration::from_millis(100);

/// Each file's size and time, if it is there.
type Stamps = Vec<Option<(u64, SystemTime)>>;

pub(crate) struct Watch {
    paths: Vec<PathBuf>,
    loaded: Stamps,
    seen: Stamps,
    looked: Instant,
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    paths
        .iter()
        .map(|path| path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok())
        .collect()
}

impl Watch {
    pub fn new(paths: Vec<PathBuf>, now: Instant) -> Self {
        let loaded = stamps(&paths);
        Self { paths, seen: loaded.clone(), loaded, looked: now }
    }

    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// True once for each change, when the files have stayed the same for a moment.
    pub fn has_changed(&mut self, now: Instant) -> bool {
        if now < self.looked + PERIOD {
            return false;
        }
        self.looked = now;
        let before = std::mem::replace(&mut self.seen, stamps(&self.paths));
        let has_changed = before == self.seen && self.seen != self.loaded;
        if has_changed {
            self.loaded.clone_from(&self.seen);
        }
        has_changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_in_two_writes_or_by_renaming_is_one_change() {
        let path = std::env::temp_dir().join(format!("downstage-watch-{}", std::process::id()));
        let draft = path.with_extension("new");
        let mut now = Instant::now();
        std::fs::write(&path, "a").unwrap();
        let mut watch = Watch::new(vec![path.clone()], now);
        let saves: [&dyn Fn() -> std::io::Result<()>; 8] = [
            &|| std::fs::write(&path, ""),
            &|| std::fs::write(&path, "ab"),
            &|| Ok(()),
            &|| Ok(()),
            &|| std::fs::remove_file(&path),
            &|| std::fs::write(&draft, "abc").and_then(|()| std::fs::rename(&draft, &path)),
            &|| Ok(()),
            &|| std::fs::remove_file(&path),
        ];
        let changes = saves.map(|save| {
            save().unwrap();
            now += PERIOD;
            watch.has_changed(now)
        });
        assert_eq!(changes, [false, false, true, false, false, false, true, false]);
    }
}
