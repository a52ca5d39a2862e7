//! Files as people save them, turned into clean text.

use std::cell::OnceCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::diagnostic::Problems;

const MAX_BYTES: usize = 64 << 20;

/// A screenplay, XML world or Tiled map for [`Playbook::load`](super::Playbook::load): UTF-8, or UTF-16 with a byte-order mark,
/// with any line ends, of up to 64 MiB.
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

    pub(super) fn decode(self, problems: &mut Problems) -> Option<Text> {
        let bytes = self
            .bytes
            .map_or_else(|| read(&self.path), Ok)
            .and_then(|bytes| check_size(bytes.len() as u64).map(|()| bytes));
        let bytes = bytes.map_err(|cause| problems.about_file(&self.path, cause)).ok()?;
        let (decoded, fault) = decode(&bytes);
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
    let (file, mut bytes) = (File::open(path).map_err(|cause| cause.to_string())?, Vec::new());
    check_size(file.metadata().map_or(0, |found| found.len()))?;
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|cause| cause.to_string())?;
    Ok(bytes)
}

/// The text up to the first fault in its encoding, and that fault.
pub(super) fn decode(bytes: &[u8]) -> (String, Option<&'static str>) {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks::<2>();
        let text: String = char::decode_utf16(pairs.iter().map(|pair| unit(*pair)))
            .map_while(Result::ok)
            .collect();
        let is_whole = rest.is_empty() && text.encode_utf16().count() == pairs.len();
        (text, (!is_whole).then_some("the UTF-16 text is damaged here"))
    };
    let (mut text, mut fault) = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            (String::new(), Some("the file is in UTF-32"))
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => bytes.utf8_chunks().next().map_or_else(Default::default, |chunk| {
            let fault =
                "the text here is not UTF-8; it may be in Windows-1252 or another old encoding";
            (chunk.valid().to_owned(), (!chunk.invalid().is_empty()).then_some(fault))
        }),
    };
    // Old editors pad a file's end, or mark it.
    text.truncate(text.trim_end_matches(['\0', '\u{1a}']).len());
    if let Some(at) = text.find('\0') {
        text.truncate(at);
        fault = Some(
            "there is a zero byte here: the file is not text, or is UTF-16 with no byte-order mark",
        );
    }
    (text, fault)
}

/// A file's text, with `\n` for every line end and accents in their composed form.
pub(super) struct Text {
    pub path: PathBuf,
    /// The path's last part, for reports.
    pub name: Arc<str>,
    pub text: String,
    line_starts: OnceCell<Vec<usize>>,
}

impl Text {
    /// The line that a byte is on, from 1.
    pub fn line_of(&self, at: usize) -> u32 {
        let starts = self
            .line_starts
            .get_or_init(|| self.text.match_indices('\n').map(|(at, _)| at + 1).collect());
        starts.partition_point(|start| *start <= at) as u32 + 1
    }

    pub fn new(path: PathBuf, text: &str) -> Self {
        let text =
            text.trim_start_matches('\u{feff}').replace("\r\r\n", "\n").replace("\r\n", "\n");
        let text = text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
        let name = path.file_name().unwrap_or_default().to_string_lossy().into();
        Self {
            path,
            name,
            line_starts: OnceCell::new(),
            text: if is_nfc(&text) { text } else { text.nfc().collect() },
        }
    }
}
