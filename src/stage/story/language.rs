//! The host's side of languages and voices.

use std::rc::Rc;

use crate::internal::recorded;
use crate::stage::audio::sound::{Playing, play_sound};
use crate::stage::state::{Stage, with_stage, with_stage_unrecorded};
use crate::stage::text::locale::Locale;
use crate::stage::text::shown::ShownText;
use crate::stage::text::translation::Translation;
use crate::stage::values::sound::Sound;

impl Stage {
    /// Shows all text in another language, or with `None` as it is written. A text with no
    /// translation, or with one that has unknown `{…}` or bad markup, shows as it is written.
    ///
    /// What is on the screen changes too. A line of dialogue goes back to its first page, and an
    /// open menu keeps its selection and its time.
    ///
    /// ```
    /// use downstage::stage::{Translation, prelude::*};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// director.spawn(say("Good morning."));
    /// director.tick(&mut world, 1.0);
    ///
    /// let mut german = Translation::new("de");
    /// german.insert(None, "Good morning.", "Guten Morgen.");
    /// Stage::of(&mut director).set_translation(Some(german));
    /// assert_eq!(View::new(&director, &world).dialogue().unwrap().lines, ["Guten Morgen."]);
    /// ```
    pub fn set_translation(&mut self, translation: Option<Translation>) {
        self.language.translation = translation;
        self.dialogue.translate(&self.language);
        self.screen.translate(&self.language);
    }

    /// The translation that is in use.
    pub fn translation(&self) -> Option<&Translation> {
        self.language.translation.as_ref()
    }

    /// Says what language the texts are written in, for their plurals and their direction. It is
    /// `en` by default.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// let stage = Stage::of(&mut director);
    /// stage.set_source_language("fr");
    /// stage.set_markup(true);
    /// stage.set_var("n", 0);
    /// assert_eq!(stage.translate("{n} [plural n|one:pomme|other:pommes]"), "0 pomme");
    /// ```
    pub fn set_source_language(&mut self, language: &str) {
        self.language.source = Locale::new(language);
    }

    /// Has square brackets read as markup in text from Rust. Bad markup warns, and shows as it is
    /// written. A screenplay has a switch of its own.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// let stage = Stage::of(&mut director);
    /// stage.set_markup(true);
    /// stage.set_var("n", 2);
    /// assert_eq!(stage.translate("{n} [plural n|one:coin|other:coins]"), "2 coins");
    /// ```
    pub fn set_markup(&mut self, on: bool) {
        self.language.has_markup = on;
    }

    /// A text as [`say`](crate::stage::say) would show it now, for the game's own menus.
    pub fn translate(&self, text: &str) -> String {
        let mut text = ShownText::parse(text);
        // There is no script to warn of bad markup, and the result shows it.
        let _ = self.language.fix(&mut text, &self.vars);
        self.language.fill_in(&text).text
    }

    /// One of [our own words](crate::stage::text::own_words), as it is shown.
    #[cfg(feature = "window")]
    pub(crate) fn own_word<'a>(&'a self, word: &'a str) -> &'a str {
        crate::stage::text::own_words::translated(self.translation(), word)
    }

    /// Gives voices to lines that have an [id](crate::stage::Say::id). As such a line starts, `find`
    /// is given its id and the translation's language.
    ///
    /// The clip is cued as the sound `voices/ID`. On auto-play the line lasts as long as the clip,
    /// which stops if the line ends sooner.
    ///
    /// ```
    /// use downstage::stage::{Sound, prelude::*};
    ///
    /// let mut director = Director::new();
    /// let stage = Stage::of(&mut director);
    /// stage.set_auto_play(true);
    /// stage.set_voices(|id, _| (id == "hello").then(|| Sound::new(100, [[0.0; 2]; 250])));
    /// let script = async { say("Hello.").id("hello").await; now() };
    /// assert_eq!(director.run(&mut World::new(), script).unwrap().as_millis(), 2500);
    /// ```
    pub fn set_voices(&mut self, find: impl Fn(&str, Option<&str>) -> Option<Sound> + 'static) {
        self.sounds.set_voices(Rc::new(find));
    }
}

/// Starts a line's clip, if it has one, and gives its length in seconds.
pub(super) fn play_voice(id: &str) -> Option<(Playing, f64)> {
    let name = format!("voices/{id}");
    let length = recorded("voice", || {
        let (find, language) = with_stage_unrecorded(|stage| {
            (stage.sounds.voices(), stage.translation().map(|it| it.language().to_owned()))
        });
        let clip = find?(id, language.as_deref())?;
        Some(with_stage(|stage| stage.sounds.add_voice(&name, clip)))
    })?;
    Some((play_sound(&name).stop_on_drop(), length))
}
