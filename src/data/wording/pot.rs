//! Writing the template that a translator starts from.

use std::fmt::Write;
use std::path::Path;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use crate::data::compile::file::File;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Problems;
use crate::data::text::po::{Po, is_po};
use crate::data::text::shown::{Holder, Shown};
use crate::stage::text::own_words;

/// It has no date, so that the same texts give the same bytes.
const HEADER: &str = "Report-Msgid-Bugs-To: \nPO-Revision-Date: \nLast-Translator: \n\
    Language-Team: \nLanguage: \nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n\
    Content-Transfer-Encoding: 8bit\n";

#[derive(Default)]
struct Comments {
    notes: IndexSet<String>,
    places: IndexSet<String>,
}

pub(in crate::data) struct Pot<'a> {
    /// The game's first file. Places are given from its folder.
    first: &'a Path,
    /// By id and text.
    entries: IndexMap<(Option<String>, String), Comments>,
}

impl<'a> Pot<'a> {
    pub fn new(files: &'a [Rc<File>], shown: &[Shown]) -> Self {
        let first = files.first().map_or(Path::new(""), |file| &file.text.path);
        let mut pot = Self { first, entries: IndexMap::new() };
        for text in shown {
            let Some(description) = text.holder.description() else {
                continue;
            };
            let note = match (&text.speaker, text.holder) {
                (Some(speaker), Holder::Line) => speaker.to_string(),
                (Some(speaker), Holder::Bark) => format!("{speaker}, in {description}"),
                _ => description.to_owned(),
            };
            let place = pot.place(&text.file, text.line());
            pot.add(text.template.id.as_deref(), &text.template.written, [note], [place]);
        }
        pot
    }

    fn place(&self, file: &Text, line: u32) -> String {
        let folder = self.first.parent().unwrap_or(self.first);
        let path = file.path.strip_prefix(folder).unwrap_or(&file.path);
        format!("{}:{line}", path.to_string_lossy().replace('\\', "/"))
    }

    fn add(
        &mut self,
        id: Option<&str>,
        text: &str,
        notes: impl IntoIterator<Item = String>,
        places: impl IntoIterator<Item = String>,
    ) {
        // gettext keeps the empty text for the header.
        if !text.is_empty() {
            let comments =
                self.entries.entry((id.map(str::to_owned), text.to_owned())).or_default();
            comments.notes.extend(notes);
            comments.places.extend(places);
        }
    }

    /// Adds the texts of a `.pot` or `.po` file, or each line of any other.
    pub fn merge(&mut self, file: &Text, problems: &mut Problems) {
        if is_po(&file.path) {
            for entry in Po::read(file, problems).into_iter().flat_map(|po| po.entries) {
                self.add(entry.id.as_deref(), &entry.text, entry.notes, entry.places);
            }
        } else {
            for (number, line) in (1..).zip(file.text.lines()) {
                self.add(None, &line.trim().replace("\\n", "\n"), [], [self.place(file, number)]);
            }
        }
    }

    pub fn write(mut self) -> String {
        for (word, note) in own_words::ALL {
            self.add(Some(own_words::ID), word, [note.to_owned()], []);
        }
        let name = self.first.file_stem().unwrap_or_default().to_string_lossy();
        let mut out = "msgid \"\"\n".to_owned();
        write_text(
            &mut out,
            "msgstr",
            &format!("Project-Id-Version: {}\n{HEADER}", one_line(&name)),
        );
        for ((id, text), Comments { notes, places }) in &self.entries {
            out.push('\n');
            for note in notes {
                out += &format!("#. {}\n", one_line(note));
            }
            for place in places {
                out += &format!("#: {}\n", one_line(place));
            }
            if let Some(id) = id {
                write_text(&mut out, "msgctxt", id);
            }
            write_text(&mut out, "msgid", text);
            out += "msgstr \"\"\n";
        }
        out
    }
}

/// gettext joins a line that ends in a backslash to the next, even in a comment.
fn one_line(comment: &str) -> String {
    comment.replace(char::is_control, " ").trim_end_matches('\\').to_owned()
}

fn write_text(out: &mut String, keyword: &str, text: &str) {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    *out += keyword;
    *out += if lines.len() > 1 { " \"\"\n" } else { " " };
    for line in lines {
        out.push('"');
        for c in line.chars() {
            match c {
                '"' | '\\' => out.extend(['\\', c]),
                '\n' => *out += "\\n",
                '\t' => *out += "\\t",
                // Writing to a string cannot fail.
                _ if c.is_ascii_control() => drop(write!(out, "\\{:03o}", u32::from(c))),
                _ => out.push(c),
            }
        }
        *out += "\"\n";
    }
}
