//! What a finished game's menus, and its packing, need to know of a book.

use std::sync::Arc;

use super::compile::file::translation;
use super::playbook::Playbook;
use super::text::diagnostic::Problems;
use crate::stage::{Bitmap, Sheet, Sound, Translation};

/// What the `title` declaration gives. If a file could not be read, art is `None` and music is silent.
#[derive(Default)]
pub(crate) struct TitleScreen {
    /// In the book's translation.
    pub text: Option<String>,
    /// The first frame of the sheet.
    pub art: Option<Bitmap>,
    pub music: Option<Sound>,
}

impl Playbook {
    pub(crate) fn title_screen(&self) -> TitleScreen {
        let files = self.library().files();
        let Some((title, _)) = files.iter().find_map(|file| file.declarations.game.titles.first())
        else {
            return TitleScreen::default();
        };
        let translation = self.translation();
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

    /// The code of the language that the files are written in.
    pub(crate) fn source_language(&self) -> String {
        let files = self.library().files();
        let mut declared =
            files.iter().filter_map(|file| file.declarations.wording.language.clone());
        declared.next_back().unwrap_or_else(|| "en".to_owned())
    }

    pub(crate) fn has_game_declaration(&self) -> bool {
        self.library().files().iter().any(|file| !file.declarations.game.names.is_empty())
    }

    pub(crate) fn translation(&self) -> Option<Translation> {
        translation(&self.library().files()).map(|(_, po)| po.translation())
    }

    /// The declared font files, in order of preference.
    pub(crate) fn fonts(&self) -> Vec<Arc<[u8]>> {
        let files = self.library().files();
        let fonts = files.iter().flat_map(|file| &file.declarations.wording.fonts);
        fonts.map(|(bytes, _)| Arc::clone(bytes)).collect()
    }

    /// Reads each clip that a line can play. A load leaves them until their lines start.
    pub(crate) fn read_voices(&self, problems: &mut Problems) {
        let files = self.library().files();
        let language = translation(&files).map(|(_, po)| &*po.language);
        let folders = || files.iter().flat_map(|file| &file.declarations.wording.voices);
        let shown = self.library().survey().shown.clone();
        for text in shown.iter().filter(|text| text.holder.may_have_voice()) {
            let Some(id) = &text.template.id else {
                continue;
            };
            let found = folders().find_map(|folder| Some((folder, folder.clip(id, language)?)));
            if let Some((folder, clip)) = found
                && let Some(Err(cause)) = folder.read(&clip)
            {
                let message = format!("cannot read {}: {cause}", clip.display());
                problems.missing_file(&text.file, text.span.clone(), message);
            }
        }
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
