//! Files as people save them, turned into clean text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::clean::Text;
use super::diagnostic::Problems;
use super::encoding::{Decoded, decode};

const MAX_BYTES: usize = 64 << 20;

/// A screenplay, XML world or Tiled map for [`Playbook::load`](crate::data::Playbook::load): UTF-8,
/// or UTF-16 with a byte-order mark, with any line ends, of up to 64 MiB.
///
/// ```
/// use downstage::data::{Playbook, Source, Verbs};
///
/// let error = Playbook::new(Verbs::new()).load([Source::new("inn.scene", "wiat 1s")]).unwrap_err();
/// assert_eq!(error.diagnostics[0].help.as_deref(), Some("did you mean `wait`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    path: PathBuf,
    bytes: Option<Vec<u8>>,
}

impl Source {
    /// A file on disk, which is read when it is loaded.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), bytes: None }
    }

    /// A file in memory. Errors name it by `path`, and its art is found from there.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: Some(bytes.into()) }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn decode(self, problems: &mut Problems) -> Option<Text> {
        let bytes = self
            .bytes
            .map_or_else(|| read(&self.path), Ok)
            .and_then(|bytes| check_size(bytes.len() as u64).map(|()| bytes));
        let bytes = bytes.map_err(|cause| problems.about_file(&self.path, cause)).ok()?;
        let Decoded { text: decoded, fault, .. } = decode(&bytes);
        let text = Text::new(self.path, &decoded);
        let Some(fault) = fault else {
            return Some(text);
        };
        let end = text.text.len();
        problems.error(&text, end..end, fault).help("save the file as UTF-8");
        None
    }
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > MAX_BYTES as u64 {
        Err("it is larger than the limit of 64 MiB".to_owned())
    } else {
        Ok(())
    }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>, String> {
    let file = File::open(path).map_err(|cause| cause.to_string())?;
    check_size(file.metadata().map_or(0, |found| found.len()))?;
    read_limited(file).map_err(|cause| cause.to_string())
}

/// Reads a text file that a loaded file names, as a [`Source`] is read.
pub(crate) fn read_text(file: impl Read) -> io::Result<String> {
    let bytes = read_limited(file)?;
    check_size(bytes.len() as u64).map_err(io::Error::other)?;
    let Decoded { text, fault, .. } = decode(&bytes);
    let text = Text::new(PathBuf::new(), &text);
    match fault {
        Some(fault) => {
            Err(io::Error::other(format!("line {}: {fault}", text.line_of(text.text.len()))))
        }
        None => Ok(text.text),
    }
}

/// Reads one byte past the limit at most, which is enough for the size to be refused.
pub(crate) fn read_limited(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
