//! What a file says about text: its markup, its language, its fonts and its voices.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::files::Medium;
use crate::data::assets::Media;
use crate::data::text::diagnostic::Span;
use crate::data::text::po::Po;
use crate::stage::Sound;
use crate::stage::text::locale::spellings;

const CLIP_EXTENSIONS: [&str; 2] = ["ogg", "wav"];
/// The cache of clips starts afresh beyond this many bytes.
const MAX_CACHED: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct Wording {
    pub has_markup: bool,
    /// The language that the game is written in.
    pub language: Option<String>,
    /// Each file's bytes, with the place that names it.
    pub fonts: Vec<(Arc<[u8]>, Span)>,
    pub voices: Vec<Rc<VoiceFolder>>,
    /// All that a `.po` file has.
    pub translation: Option<Po>,
}

/// Its clips are read as their lines start, since all of them might not fit in memory.
pub(crate) struct VoiceFolder {
    path: PathBuf,
    media: Media,
    /// Seeking and exploring play the same lines many times.
    cache: RefCell<HashMap<PathBuf, Sound>>,
}

impl VoiceFolder {
    pub fn new(path: PathBuf, media: &Media) -> Self {
        Self { path, media: media.clone(), cache: RefCell::default() }
    }

    /// The folder inside it for a language, if there is one.
    pub fn folder_for(&self, language: &str) -> Option<PathBuf> {
        let assets = &self.media.assets;
        let mut folders =
            spellings(language).into_iter().map(|name| assets.find(&self.path, &name));
        folders.find(|folder| *folder != self.path && assets.exists(folder))
    }

    pub fn clip_in(&self, folder: &Path, id: &str) -> Option<PathBuf> {
        let assets = &self.media.assets;
        let paths = CLIP_EXTENSIONS.map(|extension| folder.join(format!("{id}.{extension}")));
        let in_any_case = |extension| assets.find(folder, &format!("{id}.{extension}"));
        // Looking in another letter case lists the folder, so it comes last.
        let mut paths = paths.into_iter().chain(CLIP_EXTENSIONS.into_iter().map(in_any_case));
        paths.find(|path| assets.exists(path))
    }

    /// The clip in a language, or else the original one.
    pub fn clip(&self, id: &str, language: Option<&str>) -> Option<PathBuf> {
        let translated = language.and_then(|language| self.folder_for(language));
        translated
            .and_then(|folder| self.clip_in(&folder, id))
            .or_else(|| self.clip_in(&self.path, id))
    }

    /// `None` if the game reads no sounds.
    pub fn read(&self, clip: &Path) -> Option<std::io::Result<Sound>> {
        let decode = self.media.sound.as_ref()?;
        let mut cache = self.cache.borrow_mut();
        if let Some(known) = cache.get(clip) {
            return Some(Ok(known.clone()));
        }
        if cache.values().map(Medium::bytes).sum::<usize>() > MAX_CACHED {
            cache.clear();
        }
        let read = self.media.assets.open(clip).and_then(|asset| decode(asset));
        Some(read.inspect(|sound| drop(cache.insert(clip.to_owned(), sound.clone()))))
    }
}
