//! What could be written next in a field of code.

use super::Level;
use crate::data::authoring::FieldKind;
use crate::stage::base::names::folded;

#[derive(Debug, PartialEq)]
pub struct Completion {
    pub name: String,
    /// What takes the place of the unfinished word.
    pub text: String,
    pub help: String,
}

impl Level {
    /// Where the word that `before` ends in starts, and what it may become.
    pub fn completions(&self, kind: &FieldKind, before: &str) -> (usize, Vec<Completion>) {
        let lead = before.trim_end_matches(|c: char| c.is_alphanumeric() || "_-".contains(c));
        let word = folded(&before[lead.len()..]);
        let quote = lead.chars().last().filter(|last| "\"'".contains(*last));
        // A quote opens an argument after a bracket or a comma, and otherwise closes one.
        let quote = quote.filter(|_| lead[..lead.len() - 1].trim_end().ends_with(['(', ',']));
        let is_code = *kind == FieldKind::Code;
        let ids = self.ids().into_iter().map(|(key, name)| Completion {
            text: name.chars().chain(quote).collect(),
            help: self.element(key).map(|element| element.name.clone()).unwrap_or_default(),
            name,
        });
        let verbs = self.words.verbs().into_iter().map(|(name, help)| Completion {
            text: format!("{name}("),
            name,
            help,
        });
        let verbs = verbs.filter(|_| is_code && !(word.is_empty() && quote.is_some()));
        let is_wanted = |offer: &Completion| {
            folded(&offer.name).starts_with(&*word) && folded(&offer.text) != word
        };
        let found = match () {
            () if word.is_empty() && is_code && quote.is_none() => Vec::new(),
            () if word.is_empty() && *kind == FieldKind::Condition => Vec::new(),
            () if quote.is_some() || lead.trim_end().ends_with(['(', ',']) => {
                ids.chain(verbs).filter(is_wanted).collect()
            }
            () => verbs.chain(ids.filter(|_| !is_code)).filter(is_wanted).collect(),
        };
        (lead.len(), found)
    }

    /// The ready-made calls on this level's elements, each with a name.
    pub fn actions(&self) -> Vec<(String, String)> {
        // A platform with no path has nowhere to go.
        let can_act = self
            .elements()
            .filter(|element| !element.is("Platform") || element.get(&[("Path", 0)]).is_some());
        let own = can_act.filter_map(|element| {
            Some(self.words.actions(&element.id()?, &self.schema(element)?.things))
        });
        own.flatten().collect()
    }
}
