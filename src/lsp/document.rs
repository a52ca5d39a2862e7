//! One version of one file, open in the editor or on disk.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::positions::{Position, Positions};
use super::uri;
use crate::data::Source;
use crate::data::index::{self, Checker, Index, Stamp};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Span;
use crate::data::text::encoding::decode;
use crate::data::text::source::read;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// With the editor's version number.
    Buffer(i64),
    Disk(Stamp),
}

pub(super) struct Document {
    pub uri: String,
    pub origin: Origin,
    pub clean: Text,
    /// The files that it includes, as they are written and as tidy paths.
    pub includes: Vec<(String, PathBuf)>,
    written: String,
    positions: OnceCell<Positions>,
    index: OnceCell<Index>,
}

impl Document {
    pub fn new(uri: String, path: PathBuf, written: String, origin: Origin) -> Self {
        let clean = Text::new(path, &written);
        let includes = index::includes(&clean).into_iter();
        let includes = includes.map(|(written, path)| (written, uri::tidied(&path))).collect();
        let (positions, index) = (OnceCell::new(), OnceCell::new());
        Self { uri, origin, clean, includes, written, positions, index }
    }

    /// A file that cannot be read is empty here. The load says why.
    pub fn read(path: &Path) -> Self {
        let stamp = Stamp::of(path);
        // Opening a pipe might never end.
        let bytes = if stamp.is_file() { read(path).unwrap_or_default() } else { Vec::new() };
        Self::new(uri::from_path(path), path.to_owned(), decode(&bytes).text, Origin::Disk(stamp))
    }

    pub fn path(&self) -> &Path {
        &self.clean.path
    }

    pub fn version(&self) -> Option<i64> {
        match self.origin {
            Origin::Buffer(version) => Some(version),
            Origin::Disk(_) => None,
        }
    }

    pub fn source(&self) -> Source {
        match self.origin {
            Origin::Buffer(_) => Source::new(self.path(), &*self.written),
            Origin::Disk(_) => Source::file(self.path()),
        }
    }

    pub fn index(&self, checker: &Checker) -> &Index {
        self.index.get_or_init(|| checker.index(&self.clean))
    }

    pub fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::new(&self.written, &self.clean.text))
    }

    /// The byte of the clean text at one of the editor's positions.
    pub fn byte(&self, position: Position) -> usize {
        self.clean.text.floor_char_boundary(self.positions().byte(&self.written, position))
    }

    pub fn range(&self, span: &Span) -> Value {
        let position = |at| {
            let (line, character) = self.positions().position(&self.written, at);
            json!({ "line": line, "character": character })
        };
        Value::from_iter([("start", position(span.start)), ("end", position(span.end))])
    }

    pub fn location(&self, span: &Span) -> Value {
        Value::from_iter([("uri", self.uri.clone().into()), ("range", self.range(span))])
    }
}
