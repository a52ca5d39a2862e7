//! What a book says about the game as a whole, for the host that shows and saves it.

use super::compile::file::{declared_view, translation};
use super::declarations::game::ViewSize;
use super::playbook::Playbook;
use crate::stage::{Bitmap, Sheet, Sound};

/// What the `title` declaration gives. If a file could not be read, art is `None` and music is silent.
#[derive(Default)]
#[cfg(feature = "_shell")]
pub(crate) struct TitleScreen {
    /// In the book's translation.
    pub text: Option<String>,
    /// The first frame of the sheet.
    pub art: Option<Bitmap>,
    pub music: Option<Sound>,
}

impl Playbook {
    /// The game's name and version, for its saves and slots.
    ///
    /// They are those of the `game` declaration. By default the name is the stem of the first file
    /// that is not a translation, and the version is 1.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    ///
    /// let book = Playbook::new(Verbs::new());
    /// book.load([Source::new("story/inn.scene", "wait 1s")])?;
    /// assert_eq!(book.game(), ("inn".to_owned(), 1));
    /// book.load([Source::new("title.scene", "game \"The Well\" 3")])?;
    /// assert_eq!(book.game(), ("The Well".to_owned(), 3));
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    pub fn game(&self) -> (String, u32) {
        let files = self.library().files();
        if let Some((game, _)) = files.iter().find_map(|file| file.declarations.game.names.first())
        {
            return (game.name.clone(), game.version);
        }
        let first = files.iter().find(|file| file.declarations.wording.translation.is_none());
        let stem = first.and_then(|file| file.text.path.file_stem()).unwrap_or_default();
        (stem.to_string_lossy().into_owned(), 1)
    }

    /// Whether any file uses the stage's verbs `save`, `load`, `endgame` or `quit`, whose
    /// [requests](crate::stage::Stage::take_request) the host must take.
    #[doc(hidden)]
    pub fn makes_requests(&self) -> bool {
        self.library().survey().makes_requests
    }

    #[cfg(feature = "_shell")]
    pub(crate) fn title_screen(&self) -> TitleScreen {
        let files = self.library().files();
        let Some((title, _)) = files.iter().find_map(|file| file.declarations.game.titles.first())
        else {
            return TitleScreen::default();
        };
        let translation = translation(&files).map(|(_, po)| po.translation());
        let translated = translation.as_ref().and_then(|it| it.get(None, &title.text));
        // As on the stage, a later file's art or sound replaces an earlier one's.
        let sceneries = || files.iter().rev().map(|file| &file.declarations.scenery);
        let art = title
            .art
            .as_ref()
            .and_then(|name| sceneries().find_map(|scenery| first_frame(scenery.sheet(name)?)));
        let music = title.music.as_ref().and_then(|name| sceneries().find_map(|it| it.sound(name)));
        TitleScreen {
            text: Some(translated.unwrap_or(&title.text).to_owned()),
            art,
            music: music.cloned(),
        }
    }

    /// The width and height of the `view` declaration, in pixels of the world. They are 320 and 192
    /// by default.
    #[doc(hidden)]
    pub fn view_size(&self) -> [u32; 2] {
        self.view().size()
    }

    /// The least zoom at which text in a frame of the [view](Self::view_size) is easy to read.
    #[doc(hidden)]
    pub fn zoom(&self) -> u8 {
        self.view().zoom()
    }

    fn view(&self) -> ViewSize {
        declared_view(&self.library().files()).unwrap_or(ViewSize::DEFAULT)
    }
}

/// `None` if the sheet has no picture.
fn first_frame(sheet: &Sheet) -> Option<Bitmap> {
    let whole = sheet.bitmap();
    if whole.pixels().is_empty() {
        return None;
    }
    let [width, height] = [0, 1].map(|i| sheet.frame_size()[i].min(whole.size()[i]));
    let pixels = (0..height).flat_map(|y| (0..width).map(move |x| whole.pixel(x, y)));
    Some(Bitmap::from_pixels([width, height], pixels.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::{Source, Verbs};

    #[test]
    fn the_title_screen_has_the_translated_text_the_first_frame_and_the_music() {
        let book = Playbook::new(Verbs::new());
        book.read_media(|_| Ok(Bitmap::new([8, 4])), |_| Ok(Sound::new(100, [[0.5; 2]; 7])));
        assert!(book.title_screen().text.is_none());

        // The readers above ignore the file, so any that exists will do.
        let path = |name| format!("{}/{name}", env!("CARGO_MANIFEST_DIR"));
        let media = "art sky \"Cargo.toml\" 2 9\nsound air \"Cargo.toml\"";
        let title = "title \"The Well\" music AIR art Sky";
        book.load([Source::new("a.scene", title), Source::new(path("b.scene"), media)]).unwrap();
        let TitleScreen { text, art, music } = book.title_screen();
        assert_eq!(text.as_deref(), Some("The Well"));
        assert_eq!((art.unwrap().size(), music.unwrap().samples().len()), ([2, 4], 7));

        let po = Source::new("de.po", "msgid \"The Well\"\nmsgstr \"Der Brunnen\"");
        book.load([po, Source::new(path("b.scene"), media.replace("Cargo", "lost"))]).unwrap();
        let TitleScreen { text, art, .. } = book.title_screen();
        assert_eq!((text.as_deref(), art), (Some("Der Brunnen"), None));
    }
}
