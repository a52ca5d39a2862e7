//! What a book tells translators and voice actors.

use super::playbook::Playbook;
use super::text::diagnostic::{LoadError, Problems};
use super::text::shown::Shown;
use super::text::source::Source;
use super::wording::{self, pot::Pot};

impl Playbook {
    /// Lists every text that a player can see as a gettext template, which is a `.pot` file. The
    /// same files give the same bytes.
    ///
    /// `merge` has the texts of the game's own code: `.pot` or `.po` files, or any other file with
    /// one text on each line.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    ///
    /// let book = Playbook::new(Verbs::new());
    /// book.load([Source::new("inn.scene", "narrate \"Dawn.\"")])?;
    /// let pot = book.lines([Source::new("menus.txt", "New game")])?;
    /// assert!(pot.contains("#: inn.scene:1\nmsgid \"Dawn.\"") && pot.contains("msgid \"New game\""));
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    ///
    /// # Errors
    /// If a file to merge cannot be read.
    pub fn lines(&self, merge: impl IntoIterator<Item = Source>) -> Result<String, LoadError> {
        let mut files = self.library().files();
        files.retain(|file| file.declarations.wording.translation.is_none());
        let mut pot = Pot::new(&files, &self.shown());
        let mut problems = Problems::default();
        for source in merge {
            if let Some(file) = source.decode(&mut problems) {
                pot.merge(&file, &mut problems);
            }
        }
        problems.finish()?;
        Ok(pot.write())
    }

    /// Says how much a loaded `.po` file lacks, and which lines can have no voice, in sentences for
    /// a person to read. Neither is a mistake, so loading does not warn of them.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    ///
    /// let book = Playbook::new(Verbs::new());
    /// book.load([Source::new("inn.scene", "narrate \"Dawn.\""), Source::new("de.po", "")])?;
    /// assert_eq!(book.progress()[0], "de.po: 1 missing of 1 texts, at inn.scene:1");
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    #[doc(hidden)]
    pub fn progress(&self) -> Vec<String> {
        wording::progress(&self.library().files(), &self.shown())
    }

    /// Without the text of any file that has been unloaded.
    fn shown(&self) -> Vec<Shown> {
        let paths: std::collections::HashSet<_> = self.paths().into_iter().collect();
        let mut shown = self.library().survey().shown.clone();
        shown.retain(|text| paths.contains(&text.file.path));
        shown
    }
}
