//! Loading files again and again, as they are typed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;
use std::{fs, io};

use super::{Class, Index, line, world};
use crate::data::assets::{Asset, Decoder};
use crate::data::front_end::is_ink;
use crate::data::playbook::Playbook;
use crate::data::program::signature::VerbTable;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Diagnostic;
use crate::data::text::po::is_po;
use crate::data::text::source::Source;
use crate::data::text::word::{Catalogue, Thing};
use crate::data::world::is_world;
use crate::stage::Sound;

/// Differs once a file has been written, made or removed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(Option<(u64, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file);
        Self(file.map(|file| (file.len(), file.modified().ok())))
    }

    pub fn is_file(self) -> bool {
        self.0.is_some()
    }
}

/// Decodes each file only once for as long as it stays the same. `keep` may make the result smaller.
fn remembering<T: Clone + 'static>(decode: Decoder<T>, keep: fn(T) -> T) -> Decoder<T> {
    let results = RefCell::new(HashMap::<PathBuf, (Stamp, Result<T, String>)>::new());
    Rc::new(move |asset| {
        let Asset::File(_, path) = &asset else {
            return decode(asset);
        };
        let (path, stamp) = (path.clone(), Stamp::of(path));
        let mut results = results.borrow_mut();
        if results.get(&path).is_none_or(|(known, _)| *known != stamp) {
            let result = decode(asset).map(keep).map_err(|cause| cause.to_string());
            results.insert(path.clone(), (stamp, result));
        }
        results[&path].1.clone().map_err(io::Error::other)
    })
}

pub(crate) struct Checker {
    /// It has no files. Each load is into a copy.
    book: Playbook,
    pub verbs: VerbTable,
    given: Catalogue,
}

impl Checker {
    /// Takes the verbs, element types and declared names of a book.
    pub fn new(book: &Playbook) -> Self {
        let book = book.blank_copy();
        book.change_media(|media| {
            media.picture = media.picture.take().map(|decode| remembering(decode, |all| all));
            // No check looks at the samples, and those of music are large.
            let emptied = |sound: Sound| Sound::new(sound.rate(), []);
            media.sound = media.sound.take().map(|decode| remembering(decode, emptied));
        });
        let (verbs, given) = book.supplied();
        Self { book, verbs, given }
    }

    /// The errors and warnings of a game, and every file that they depend on.
    pub fn check(&self, sources: Vec<Source>) -> (Vec<Diagnostic>, Vec<PathBuf>) {
        let book = self.book.blank_copy();
        let found = book.load_if(sources, |_| true).finish();
        (found.unwrap_or_else(|error| error.diagnostics), book.paths())
    }

    pub fn index(&self, text: &Text) -> Index {
        if !is_world(text) && !is_ink(text) && !is_po(&text.path) {
            return line::screenplay(text, &self.verbs);
        }
        let book = self.book.blank_copy();
        book.load_if([Source::new(&text.path, &*text.text)], |_| true);
        book.files().first().map(|file| world::index(file, &self.verbs)).unwrap_or_default()
    }

    /// The names of a class that the game has declared from Rust.
    pub fn given(&self, class: Class) -> Vec<&str> {
        let things = Thing::ALL.into_iter().filter(|thing| Class::of(*thing) == class);
        let scripts = self.given.scripts.names().filter(|_| class == Class::Script);
        things.flat_map(|thing| self.given.of(thing).names()).chain(scripts).collect()
    }
}
