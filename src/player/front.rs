//! What a finished game has besides its scene: its title screen and its languages.

use std::sync::Arc;

use crate::stage::text::own_words;
use crate::stage::{Bitmap, Sound, Translation};

/// What the title screen and the menus need in one language.
#[derive(Clone, Default)]
pub(crate) struct Wording {
    pub title: String,
    pub translation: Option<Translation>,
    /// The font files that a screenplay declares.
    pub fonts: Vec<Arc<[u8]>>,
}

/// Has later set-ups and loads use the language with this index.
pub(crate) type SelectLanguage = Box<dyn Fn(usize) -> Result<Wording, String>>;

pub(crate) struct Languages {
    /// The first is the one that the game is written in.
    pub codes: Vec<String>,
    /// The one to start in, whatever the settings and the system say.
    pub forced: Option<usize>,
    pub select: SelectLanguage,
}

#[derive(Default)]
pub(crate) struct Front {
    pub is_release: bool,
    pub art: Option<Bitmap>,
    pub music: Option<Sound>,
    pub languages: Option<Languages>,
}

impl Wording {
    /// One of [our own words](own_words), as it is shown.
    pub fn own_word<'a>(&'a self, word: &'a str) -> &'a str {
        own_words::translated(self.translation.as_ref(), word)
    }
}
