//! Reading gettext's `.po` and `.pot` files.
//!
//! The crates for this give no line for an entry, and take an unclosed quote for empty text.

use std::collections::HashMap;
use std::path::Path;

use super::clean::Text;
use super::diagnostic::{LoadError, ParseError, Problems, Span, quoted};
use super::source::Source;

use crate::stage::Translation;

const ORDER: &str = "an entry is an optional `msgctxt`, a `msgid` and a `msgstr`";

#[derive(Default)]
pub(crate) struct Entry {
    /// Its `msgctxt`.
    pub id: Option<String>,
    /// Its `msgid`.
    pub text: String,
    /// Its `msgstr`, or the first of them.
    pub translated: String,
    pub is_fuzzy: bool,
    /// Its `#.` comments.
    pub notes: Vec<String>,
    /// Its `#:` comments.
    pub places: Vec<String>,
    /// The line that its `msgid` starts on.
    text_span: Span,
    /// The line that its `msgstr` starts on.
    pub span: Span,
}

impl Entry {
    pub fn is_usable(&self) -> bool {
        !self.is_fuzzy && !self.translated.is_empty()
    }
}

pub(crate) struct Po {
    /// Without the header.
    pub entries: Vec<Entry>,
    /// From the header, or else the file's name.
    pub language: String,
}

pub(crate) fn is_po(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("po") || extension.eq_ignore_ascii_case("pot")
}

impl Po {
    pub fn read(file: &Text, problems: &mut Problems) -> Option<Self> {
        let mut entries = entries(file).map_err(|error| problems.parse_error(file, error)).ok()?;
        let mut seen = HashMap::new();
        for entry in &entries {
            if let Some(first) = seen.insert((&entry.id, &entry.text), &entry.text_span) {
                problems
                    .error(file, entry.text_span.clone(), "this text has an entry already")
                    .also(file, first.clone(), "the first is here");
                return None;
            }
        }
        let header = entries.iter().position(|entry| entry.id.is_none() && entry.text.is_empty());
        let header = header.map(|index| entries.remove(index).translated).unwrap_or_default();
        let stated = header.lines().find_map(|line| line.strip_prefix("Language:")).map(str::trim);
        let language = match stated.filter(|language| !language.is_empty()) {
            Some(language) => language.to_owned(),
            None => {
                let stem = file.path.file_stem().unwrap_or_default().to_string_lossy();
                stem.rsplit('.').next().unwrap_or_default().to_owned()
            }
        };
        Some(Self { entries, language })
    }

    pub fn translation(&self) -> Translation {
        let mut translation = Translation::new(&self.language);
        for entry in self.entries.iter().filter(|entry| entry.is_usable()) {
            translation.insert(entry.id.as_deref(), &entry.text, &entry.translated);
        }
        translation
    }
}

impl Translation {
    /// Reads a gettext `.po` file. Its language is that of its header, or else its name. Entries
    /// that are empty or fuzzy are left out.
    ///
    /// ```
    /// use downstage::{data::Source, stage::Translation};
    ///
    /// let german = Translation::load(Source::new("de.po", "msgid \"Yes\"\nmsgstr \"Ja\""))?;
    /// assert_eq!(german.language(), "de");
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    ///
    /// # Errors
    /// With the line, if the file cannot be read or is damaged.
    pub fn load(source: Source) -> Result<Self, LoadError> {
        let mut problems = Problems::default();
        let po = source.decode(&mut problems).and_then(|file| Po::read(&file, &mut problems));
        problems.finish()?;
        Ok(po.map_or_else(|| Self::new(""), |po| po.translation()))
    }
}

/// The last keyword of the entry that is being read.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// There has been none, though there may have been comments.
    Comments,
    Context,
    Text,
    Plural,
    Translation,
    /// A `msgstr[1]` or later. Markup does our plurals.
    LaterTranslation,
}

struct Reader {
    entries: Vec<Entry>,
    entry: Entry,
    part: Part,
}

fn entries(file: &Text) -> Result<Vec<Entry>, ParseError> {
    let mut reader = Reader { entries: Vec::new(), entry: Entry::default(), part: Part::Comments };
    let mut last = 0..0;
    for line in file.text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let start = line.as_ptr().addr() - file.text.as_ptr().addr();
        last = start..start + line.len();
        reader.line(line, &last)?;
    }
    reader.end_entry(&last)?;
    Ok(reader.entries)
}

impl Reader {
    fn end_entry(&mut self, span: &Span) -> Result<(), ParseError> {
        let (span, lacking) = match self.part {
            Part::Comments => return Ok(()),
            Part::Translation | Part::LaterTranslation => {
                self.entries.push(std::mem::take(&mut self.entry));
                self.part = Part::Comments;
                return Ok(());
            }
            Part::Context => (span, "msgid"),
            Part::Text | Part::Plural => (&self.entry.text_span, "msgstr"),
        };
        Err(ParseError::new(span.clone(), format!("this entry has no `{lacking}`")).help(ORDER))
    }

    fn line(&mut self, line: &str, span: &Span) -> Result<(), ParseError> {
        if let Some(comment) = line.strip_prefix('#') {
            self.end_entry(span)?;
            self.comment(comment);
            return Ok(());
        }
        let (keyword, strings) = line.split_at(line.find('"').unwrap_or(line.len()));
        self.keyword(keyword.trim(), span)?;
        let text = unquote(strings).map_err(|message| ParseError::new(span.clone(), message))?;
        match self.part {
            Part::Context => *self.entry.id.get_or_insert_default() += &text,
            Part::Text => self.entry.text += &text,
            Part::Translation => self.entry.translated += &text,
            Part::Comments | Part::Plural | Part::LaterTranslation => {}
        }
        Ok(())
    }

    fn comment(&mut self, comment: &str) {
        let rest = comment.get(1..).unwrap_or_default().trim();
        match comment.chars().next() {
            Some(',') => self.entry.is_fuzzy |= rest.split(',').any(|flag| flag.trim() == "fuzzy"),
            Some('.') => self.entry.notes.push(rest.to_owned()),
            Some(':') => self.entry.places.push(rest.to_owned()),
            // The comments so far were those of an entry that is no longer in use.
            Some('~') => self.entry = Entry::default(),
            _ => {}
        }
    }

    fn keyword(&mut self, keyword: &str, span: &Span) -> Result<(), ParseError> {
        let index = keyword.strip_prefix("msgstr[").and_then(|rest| rest.strip_suffix(']'));
        let is_numbered = index.is_some_and(|index| index.parse::<u8>().is_ok());
        self.part = match (keyword, self.part) {
            ("", part) if part != Part::Comments => part,
            ("msgctxt", _) => {
                self.end_entry(span)?;
                Part::Context
            }
            ("msgid", part) => {
                if part != Part::Context {
                    self.end_entry(span)?;
                }
                self.entry.text_span = span.clone();
                Part::Text
            }
            ("msgid_plural", Part::Text) => Part::Plural,
            ("msgstr", Part::Text) | ("msgstr[0]", Part::Plural) => {
                self.entry.span = span.clone();
                Part::Translation
            }
            (_, Part::Translation | Part::LaterTranslation) if is_numbered => {
                Part::LaterTranslation
            }
            _ => {
                let found = if keyword.is_empty() { "text".to_owned() } else { quoted(keyword) };
                let message = format!("{found} does not belong here");
                return Err(ParseError::new(span.clone(), message).help(ORDER));
            }
        };
        Ok(())
    }
}

/// Joins the strings on a line, and works out their escapes.
fn unquote(mut rest: &str) -> Result<String, String> {
    if rest.is_empty() {
        return Err("expected text in double quotes".to_owned());
    }
    let mut bytes = Vec::new();
    while let Some(inside) = rest.strip_prefix('"') {
        rest = inside;
        loop {
            let at = rest.find(['"', '\\']).ok_or("this text has no closing quote")?;
            bytes.extend(rest[..at].bytes());
            let is_end = rest[at..].starts_with('"');
            rest = &rest[at + 1..];
            if is_end {
                break;
            }
            bytes.push(escape(&mut rest)?);
        }
        rest = rest.trim_start();
    }
    if !rest.is_empty() && !rest.starts_with('#') {
        return Err(format!("{} is outside the quotes; write `\\\"` for a quote", quoted(rest)));
    }
    String::from_utf8(bytes).map_err(|_| "the escapes in this text are not UTF-8".to_owned())
}

/// Takes what follows a backslash.
fn escape(rest: &mut &str) -> Result<u8, String> {
    let c = rest.chars().next().ok_or("this text has no closing quote")?;
    let wrong = || format!("`\\{c}` means nothing in text; write `\\\\` for a backslash");
    let (digits, radix, most) = match c {
        'x' => (&rest[1..], 16, 2),
        '0'..='7' => (*rest, 8, 3),
        _ => {
            let at = "ntr\"\\abfv".find(c).ok_or_else(wrong)?;
            *rest = &rest[1..];
            return Ok(b"\n\t\r\"\\\x07\x08\x0c\x0b"[at]);
        }
    };
    let count = digits.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
    *rest = &digits[count..];
    u8::from_str_radix(&digits[..count], radix).map_err(|_| wrong())
}
