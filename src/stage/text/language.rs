//! Turning a shown text into the player's language.

use super::locale::Locale;
use super::markup::{self, Node};
use super::shown::{Filling, Origin, ShownText};
use super::styled::{StyledText, TextSpan, starts_right_to_left};
use super::translation::Translation;
use crate::stage::base::names::NameMap;
use crate::stage::values::value::Value;

/// What a variable that was never set shows as.
const UNSET: Value = Value::Number(0.0);

#[derive(Default)]
pub(crate) struct Language {
    pub translation: Option<Translation>,
    /// That of the texts as they are written.
    pub source: Locale,
    /// Whether brackets are markup in text from Rust.
    pub has_markup: bool,
}

impl Language {
    /// Has a text keep the values that its variables have now. An `Err` says what is wrong with its
    /// markup, which then shows as it is written.
    pub fn fix(&self, text: &mut ShownText, variables: &NameMap<Value>) -> Result<(), String> {
        // Any other text has been given its values, and has been checked.
        if text.template.origin != Origin::Rust {
            return Ok(());
        }
        let parsed = markup::parse(&text.template.pieces, self.has_markup);
        text.has_markup = self.has_markup && parsed.is_ok();
        for name in markup::variables(&original(text)) {
            let value = variables.get(name).cloned().unwrap_or(UNSET);
            text.fillings.insert(name, Filling::Value(value));
        }
        parsed.map(drop)
    }

    pub fn is_right_to_left(&self) -> bool {
        self.translation.as_ref().map_or(&self.source, |it| &it.locale).is_right_to_left()
    }

    /// Translates a text that has been [fixed](Self::fix), and then fills in its values.
    pub fn fill_in(&self, text: &ShownText) -> StyledText {
        let (nodes, locale) =
            self.translated(text).unwrap_or_else(|| (original(text), &self.source));
        let mut filler = Filler { language: self, locale, text, filled: StyledText::default() };
        filler.add(&nodes, &TextSpan::PLAIN);
        let mut filled = filler.filled;
        filled.right_to_left = locale.is_right_to_left() || starts_right_to_left(&filled.text);
        filled
    }

    /// `None` if there is no translation, or it is one that cannot be shown.
    fn translated(&self, text: &ShownText) -> Option<(Vec<Node>, &Locale)> {
        let template = &text.template;
        let translation = self.translation.as_ref().filter(|_| template.origin != Origin::Value)?;
        let written = translation.get(template.id.as_deref(), &template.written)?;
        let nodes = markup::parse(&template.origin.pieces(written), text.has_markup).ok()?;
        let is_known = |name: &&str| text.fillings.get(name).is_some();
        markup::variables(&nodes).iter().all(is_known).then_some((nodes, &translation.locale))
    }
}

fn original(text: &ShownText) -> Vec<Node> {
    markup::parse(&text.template.pieces, text.has_markup).unwrap_or_default()
}

struct Filler<'a> {
    language: &'a Language,
    locale: &'a Locale,
    text: &'a ShownText,
    filled: StyledText,
}

impl Filler<'_> {
    fn value(&self, name: &str) -> String {
        match self.text.fillings.get(name) {
            Some(Filling::Value(value)) => value.to_string(),
            Some(Filling::Text(text)) => self.language.fill_in(text).text,
            None => UNSET.to_string(),
        }
    }

    fn add(&mut self, nodes: &[Node], style: &TextSpan) {
        for node in nodes {
            match node {
                Node::Text(text) => self.filled.push(text, style),
                Node::Variable(name) => self.filled.push(&self.value(name), style),
                Node::Styled(own, inside) => self.add(inside, &style.with(*own)),
                Node::Pause(time) => self.filled.hold(*time),
                Node::Plural(name, forms) => {
                    let wanted = self.locale.plural_form(&self.value(name));
                    let find = |wanted| forms.iter().find(|(form, _)| *form == wanted);
                    if let Some((_, inside)) = find(wanted).or_else(|| find("other")) {
                        self.add(inside, style);
                    }
                }
            }
        }
    }
}
