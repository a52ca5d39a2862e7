//! A catalogue of texts in another language.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use super::locale::Locale;

/// Texts in another language, for [`Stage::set_translation`](crate::stage::Stage::set_translation).
/// With the `data` feature, `Translation::load` reads one from a `.po` file. Clones are cheap.
///
/// ```
/// use downstage::stage::{Translation, prelude::*};
///
/// let mut german = Translation::new("de");
/// german.insert(None, "{gold} gold", "{gold} Gold");
/// let mut director = Director::new();
/// let stage = Stage::of(&mut director);
/// stage.set_var("gold", 3);
/// stage.set_translation(Some(german));
/// assert_eq!(stage.translate("{gold} gold"), "3 Gold");
/// ```
#[derive(Clone)]
pub struct Translation {
    pub(crate) locale: Locale,
    /// By id, which is empty for none, and then by the original text.
    texts: Arc<HashMap<String, HashMap<String, String>>>,
}

impl Translation {
    /// One with no texts, for a language such as `de` or `pt_BR`. That decides its plural forms
    /// and its direction, which are those of English if the language is unknown.
    pub fn new(language: &str) -> Self {
        Self { locale: Locale::new(language), texts: Arc::default() }
    }

    /// The language, as it was given.
    pub fn language(&self) -> &str {
        self.locale.code()
    }

    /// Adds or replaces the translation of a text as it is written, with its `{…}`. `id` is the
    /// line's [id](crate::stage::Say::id), if it has one.
    pub fn insert(&mut self, id: Option<&str>, text: &str, translated: &str) {
        let texts = Arc::make_mut(&mut self.texts).entry(id.unwrap_or_default().to_owned());
        texts.or_default().insert(text.to_owned(), translated.to_owned());
    }

    pub(crate) fn get(&self, id: Option<&str>, text: &str) -> Option<&str> {
        let translated = self.texts.get(id.unwrap_or_default())?.get(text)?;
        Some(translated.as_str()).filter(|translated| !translated.is_empty())
    }
}

impl fmt::Debug for Translation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Translation").field("language", &self.language()).finish_non_exhaustive()
    }
}
