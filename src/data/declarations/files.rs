//! The art, sounds, credits and tilesets that one file names.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::data::assets::{Assets, Decoder};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Problems;
use crate::stage::{Bitmap, Sound};

/// What the art and sound of one file may take up, once it is read.
const MAX_MEDIA_BYTES: usize = 512 << 20;

pub(crate) trait Medium {
    fn bytes(&self) -> usize;
}

impl Medium for Bitmap {
    fn bytes(&self) -> usize {
        size_of_val(self.pixels())
    }
}

impl Medium for Sound {
    fn bytes(&self) -> usize {
        size_of_val(self.samples())
    }
}

#[derive(Default)]
pub(crate) struct NamedFiles {
    /// Found or not.
    paths: Vec<PathBuf>,
    /// The files that were found only in another letter case, as they were written and as they are.
    miscased: BTreeMap<PathBuf, PathBuf>,
    /// What the decoded art and sound take up.
    bytes: usize,
}

impl NamedFiles {
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Finds a file in a folder, and lists it.
    pub fn add(&mut self, assets: &dyn Assets, folder: &Path, written: &str) -> PathBuf {
        let exact = folder.join(written.replace('\\', "/"));
        let path = assets.find(folder, written);
        if path != exact && assets.exists(&path) {
            self.miscased.insert(exact, path.clone());
        }
        self.paths.push(path.clone());
        path
    }

    /// Decodes a file that is named relative to another.
    pub fn read<T: Medium>(
        &mut self,
        assets: &dyn Assets,
        beside: &Path,
        written: &str,
        decode: &Decoder<T>,
    ) -> io::Result<T> {
        let path = self.add(assets, beside.parent().unwrap_or(beside), written);
        let asset = assets.open(&path)?;
        if self.bytes >= MAX_MEDIA_BYTES {
            return Err(io::Error::other(
                "this file's art and sound take up the limit of 512 MiB already",
            ));
        }
        let medium = decode(asset)?;
        self.bytes += medium.bytes();
        Ok(medium)
    }

    /// A path in the wrong letter case works here, and fails once the game is served from the web.
    pub fn warn_of_letter_case(&self, text: &Text, problems: &mut Problems) {
        for (written, found) in &self.miscased {
            let stem = written.file_stem().unwrap_or_default().to_string_lossy();
            let span = text.text.find(&*stem).map_or(0..0, |at| at..at + stem.len());
            let message =
                format!("{} is spelled {} on the disk", written.display(), found.display());
            problems
                .warning(text, span, message)
                .help("use the same letter case; not every system ignores it");
        }
    }
}
