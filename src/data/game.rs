//! What a book says about the game as a whole, for the host that shows and saves it.

use super::compile::file::declared_view;
use super::declarations::game::ViewSize;
use super::playbook::Playbook;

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
