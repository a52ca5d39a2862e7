//! The text files that a file's `credits` lines name.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::files::{Medium, NamedFiles};
use crate::data::assets::{Asset, Assets, Decoder};
use crate::data::text::clean::Text;
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::source::read_text;
use crate::stage::read_credit_line;

/// Each line is kept several times over: for translators, on the stage and as it is wrapped.
const MAX_LINES: usize = 100_000;

/// By their paths as they are written: the text, or why it cannot be read.
#[derive(Clone, Default)]
pub(crate) struct CreditsFiles(BTreeMap<String, Result<Arc<str>, String>>);

impl Medium for String {
    fn bytes(&self) -> usize {
        self.len()
    }
}

impl CreditsFiles {
    /// Notes a path, which [`read_all`](Self::read_all) then reads.
    pub fn mention(&mut self, written: &str) {
        self.0.insert(written.to_owned(), Err(String::new()));
    }

    pub fn get(&self, written: &str) -> Option<&Result<Arc<str>, String>> {
        self.0.get(written)
    }

    /// Reads each file, which is named relative to another, and returns all their lines.
    pub fn read_all(
        &mut self,
        files: &mut NamedFiles,
        assets: &dyn Assets,
        beside: &Path,
    ) -> Vec<Shown> {
        let decode: Decoder<String> = Rc::new(decode);
        let mut shown = Vec::new();
        for (written, contents) in &mut self.0 {
            *contents = match files.read(assets, beside, written, &decode) {
                Ok(text) => {
                    let path = files.paths().last().cloned().unwrap_or_default();
                    let file = Rc::new(Text::new(path, &text));
                    list_lines(&file, &mut shown);
                    Ok(file.text.as_str().into())
                }
                Err(cause) => Err(cause.to_string()),
            };
        }
        shown
    }
}

fn decode(asset: Asset) -> io::Result<String> {
    let text = read_text(asset)?;
    if text.lines().count() > MAX_LINES {
        return Err(io::Error::other("it has more than the limit of 100,000 lines"));
    }
    Ok(text)
}

fn list_lines(file: &Rc<Text>, shown: &mut Vec<Shown>) {
    let mut start = 0;
    for line in file.text.split('\n') {
        let (text, _) = read_credit_line(line);
        if !text.is_empty() {
            shown.push(Shown::phrase(Holder::Credit, text, file, start..start + line.len()));
        }
        start += line.len() + 1;
    }
}
