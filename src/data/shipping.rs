//! What a finished game's menus, and its packing, need to know of a book.

use std::sync::Arc;

use super::compile::file::translation;
use super::playbook::Playbook;
use super::text::diagnostic::Problems;
use crate::stage::Translation;

impl Playbook {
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
