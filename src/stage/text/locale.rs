//! What a language's code says about its plurals and its direction.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::{CharacterDirection, LanguageIdentifier};

/// The names that CLDR gives to plural forms.
pub(crate) const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

#[derive(Clone)]
pub(crate) struct Locale {
    code: String,
    /// `None` if the language is unknown.
    rules: Option<PluralRules>,
    is_right_to_left: bool,
}

impl Default for Locale {
    fn default() -> Self {
        Self::new("en")
    }
}

impl Locale {
    pub fn new(code: &str) -> Self {
        // gettext may add a character set or a variant, as in `sr_RS.UTF-8@latin`.
        let tag = code.split(['.', '@']).next().unwrap_or_default();
        let full: LanguageIdentifier = tag.parse().unwrap_or_default();
        let bare = LanguageIdentifier::from_parts(full.language, None, None, &[]);
        let rules_of = |language| PluralRules::create(language, PluralRuleType::CARDINAL).ok();
        Self {
            code: code.to_owned(),
            is_right_to_left: full.character_direction() == CharacterDirection::RTL,
            rules: rules_of(full).or_else(|| rules_of(bare)),
        }
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    #[cfg(feature = "data")]
    pub fn is_known(&self) -> bool {
        self.rules.is_some()
    }

    pub fn is_right_to_left(&self) -> bool {
        self.is_right_to_left
    }

    /// The form for a number as it is shown, since `1` and `1.0` may differ.
    pub fn plural_form(&self, number: &str) -> &'static str {
        let Some(rules) = &self.rules else {
            return if number == "1" { "one" } else { "other" };
        };
        match rules.select(number) {
            Ok(PluralCategory::ZERO) => "zero",
            Ok(PluralCategory::ONE) => "one",
            Ok(PluralCategory::TWO) => "two",
            Ok(PluralCategory::FEW) => "few",
            Ok(PluralCategory::MANY) => "many",
            Ok(PluralCategory::OTHER) | Err(_) => "other",
        }
    }
}

/// The names to try for a file or a folder in a language: `pt_BR`, `pt-BR` and then `pt`.
#[cfg(feature = "data")]
pub(crate) fn spellings(code: &str) -> Vec<String> {
    let bare = code.split(['_', '-', '.', '@']).next().unwrap_or_default();
    let mut all = vec![code.replace('-', "_"), code.replace('_', "-"), bare.to_owned()];
    all.dedup();
    all
}
