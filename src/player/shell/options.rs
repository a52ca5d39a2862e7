//! The options of a [`Player`] that make it a finished game.

use crate::player::front::{Languages, Wording};
use crate::player::options::Player;
use crate::stage::{Bitmap, Sound, Translation};

impl Player {
    /// Plays as a finished game. It opens on a title screen, and Esc opens a menu with settings and,
    /// if the game has `saves`, with slots. The timeline and the tool keys are gone, except for the
    /// skip key, and no file is watched. Reports also go to a file beside the slots.
    ///
    /// In a browser this is always on. A GIF has no title screen, and
    /// `play_and_record` keeps the tools.
    ///
    /// ```no_run
    /// use downstage::player::Player;
    /// use downstage::stage::prelude::*;
    ///
    /// let player = Player::new("Hello", [320, 192], |director, _| director.spawn(say("Hello.")));
    /// player.release(!cfg!(debug_assertions)).main();
    /// ```
    #[must_use]
    pub fn release(mut self, is_on: bool) -> Self {
        self.front.is_release = is_on;
        self
    }

    /// Shows this picture behind the [title screen](Self::release), fitted to the frame.
    ///
    /// ```no_run
    /// # use downstage::{player::Player, stage::prelude::*};
    /// # let player = Player::new("Hello", [320, 192], |director, _| director.spawn(say("Hello.")));
    /// let art = downstage::render::read_png(std::fs::File::open("title.png")?)?;
    /// player.title_art(art).release(true).main();
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn title_art(mut self, art: Bitmap) -> Self {
        self.front.art = Some(art);
        self
    }

    /// Loops this music on the [title screen](Self::release).
    ///
    /// ```no_run
    /// # use downstage::{player::Player, stage::prelude::*};
    /// # let player = Player::new("Hello", [320, 192], |director, _| director.spawn(say("Hello.")));
    /// let music = downstage::player::read_sound(std::fs::File::open("title.ogg")?)?;
    /// player.title_music(music).release(true).main();
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn title_music(mut self, music: Sound) -> Self {
        self.front.music = Some(music);
        self
    }

    /// Offers these translations in the [settings](Self::release), after `source`, which is the
    /// code of the language that the game is written in. They translate the title too.
    ///
    /// ```no_run
    /// # use downstage::{player::Player, stage::prelude::*};
    /// # let player = Player::new("Hello", [320, 192], |director, _| director.spawn(say("Hello.")));
    /// let mut german = downstage::stage::Translation::new("de");
    /// german.insert(None, "Hello.", "Hallo.");
    /// player.languages("en", [german]).release(true).main();
    /// ```
    #[must_use]
    pub fn languages(
        mut self,
        source: &str,
        translations: impl IntoIterator<Item = Translation>,
    ) -> Self {
        let mut codes = vec![source.to_owned()];
        let mut all = vec![None];
        for translation in translations {
            codes.push(translation.language().to_owned());
            all.push(Some(translation));
        }
        let title = self.title.clone();
        let select = move |index: usize| {
            let translation: Option<Translation> = all.get(index).cloned().flatten();
            let translated = translation.as_ref().and_then(|words| words.get(None, &title));
            let title = translated.unwrap_or(&title).to_owned();
            Ok(Wording { title, translation, fonts: Vec::new() })
        };
        self.front.languages = Some(Languages { codes, forced: None, select: Box::new(select) });
        self
    }
}
