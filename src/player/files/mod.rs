//! A game that is made of files alone, as the `downstage` command plays and packs it.
//!
//! It is public only for that command and for the browser's player, and may change in any release.
//!
//! [`GameFiles`] loads a game, and makes a finished one of it that starts with the [`story`]. A
//! [`Bundle`] is all the files that it reads.

mod bundle;
mod release;
pub mod story;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::bundle::Bundle;
pub use self::release::Launch;
use super::audio::decode::read_sound;
use crate::data::assets::{Asset, Assets, Decoder, Folder, Media};
use crate::data::text::diagnostic::Problems;
use crate::data::text::po::is_po;
use crate::data::text::source::{Source, read_limited};
use crate::data::{Diagnostic, LoadError, Playbook, Verbs};
use crate::render::{Renderer, read_png};
use crate::stage::Sound;

/// A book with no files, which checks text against our renderer.
pub fn blank_book() -> Playbook {
    let book = Playbook::new(Verbs::new());
    book.read_media(read_png, read_sound);
    Renderer::new(book.view_size()).zoom(book.zoom()).check_text(&book);
    book
}

fn title_of(book: &Playbook) -> String {
    book.title_screen().text.unwrap_or_else(|| book.game().0)
}

/// The files that a game is loaded from, and its translations.
#[derive(Clone)]
pub struct GameFiles {
    media: Media,
    files: Vec<PathBuf>,
    translations: Vec<PathBuf>,
}

impl GameFiles {
    /// A `.po` among the files is one more translation.
    pub fn on_disk(files: &[PathBuf], translations: &[PathBuf]) -> Self {
        let (translations, files) =
            files.iter().chain(translations).cloned().partition(|path| is_po(path));
        Self::new(Rc::new(Folder), files, translations)
    }

    fn new(assets: Rc<dyn Assets>, files: Vec<PathBuf>, translations: Vec<PathBuf>) -> Self {
        Self { media: media(assets), files, translations }
    }

    /// The files that are named first, without the translations.
    pub fn paths(&self) -> &[PathBuf] {
        &self.files
    }

    /// Loads the game as it is written, and returns the warnings too.
    pub fn load(&self) -> Result<(Playbook, Vec<Diagnostic>), LoadError> {
        let (book, problems) = self.read(None);
        Ok((book, problems.finish()?))
    }

    fn read(&self, translation: Option<&PathBuf>) -> (Playbook, Problems) {
        let book = blank_book();
        book.change_media(|media| *media = self.media.clone());
        let mut unread = Problems::default();
        let paths = self.files.iter().chain(translation);
        let sources: Vec<_> = paths.filter_map(|path| self.source(path, &mut unread)).collect();
        if unread.has_errors() {
            return (book, unread);
        }
        let problems = book.load_if(sources, |problems| !problems.has_errors());
        (book, problems)
    }

    fn source(&self, path: &Path, problems: &mut Problems) -> Option<Source> {
        let bytes = self.media.assets.open(path).and_then(read_limited);
        let bytes = bytes.map_err(|cause| problems.about_file(path, cause)).ok()?;
        Some(Source::new(path, bytes))
    }
}

impl std::fmt::Debug for GameFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("GameFiles").field("files", &self.files).finish_non_exhaustive()
    }
}

/// Reads art and sound with our own decoders.
fn media(assets: Rc<dyn Assets>) -> Media {
    Media { assets, picture: Some(Rc::new(read_png)), sound: Some(decoding_once()) }
}

/// A change of language loads the game again, and decoding its music is most of a load.
fn decoding_once() -> Decoder<Sound> {
    /// Voice clips are many, and have a cache of their own.
    const SHORTEST_KEPT: usize = 10;
    let decoded = RefCell::new(HashMap::<PathBuf, Sound>::new());
    Rc::new(move |asset: Asset| {
        let path = asset.path().to_owned();
        if let Some(sound) = decoded.borrow().get(&path) {
            return Ok(sound.clone());
        }
        let sound = read_sound(asset)?;
        if sound.samples().len() > SHORTEST_KEPT * sound.rate() as usize {
            decoded.borrow_mut().insert(path, sound.clone());
        }
        Ok(sound)
    })
}

impl Playbook {
    /// Has later loads find what they include, and their art and sound, among these files and not on
    /// a disk, as a game in a browser must. They are read as PNG, and as WAV or Ogg Vorbis.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    ///
    /// let book = Playbook::new(Verbs::new());
    /// book.read_from_memory([("story/inn.scene", b"script inn \n wait 1s".as_slice())]);
    /// book.load([Source::new("story/main.scene", "include \"inn.scene\"")])?;
    /// assert_eq!(book.scripts(), ["inn"]);
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    pub fn read_from_memory(
        &self,
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Rc<[u8]>>)>,
    ) -> &Self {
        let files = files.into_iter().map(|(path, bytes)| (path.as_ref().to_owned(), bytes.into()));
        let assets = Rc::new(crate::data::assets::Memory::new(files));
        let (picture, sound): (Decoder<_>, Decoder<_>) = (Rc::new(read_png), Rc::new(read_sound));
        self.change_media(|media| {
            *media = Media { assets, picture: Some(picture), sound: Some(sound) }
        });
        self
    }
}
