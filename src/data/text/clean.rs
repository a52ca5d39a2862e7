//! A file's text, once it is decoded.

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A file's text, with `\n` for every line end and accents in their composed form.
pub(crate) struct Text {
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

    /// The text with its line ends and accents as they are written, for the editor.
    #[cfg(feature = "editor")]
    pub fn verbatim(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::new(PathBuf::new(), "") }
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
