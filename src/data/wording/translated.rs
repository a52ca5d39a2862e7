//! Comparing a translation with the text that it translates.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::check::{missing_letters, nodes, overflow};
use super::places;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, quoted};
use crate::data::text::po::{Entry, Po};
use crate::data::text::shown::{Flaw, Shown, TextCheck};
use crate::stage::base::names::folded;
use crate::stage::text::locale::Locale;
use crate::stage::text::markup::{self, Node};
use crate::stage::text::own_words;
use crate::stage::text::shown::{Origin, Template};

const FALLS_BACK: &str = "the original is shown in its place";

/// An id and a text.
type Key<'a> = (Option<&'a str>, &'a str);

fn key_of(text: &Shown) -> Key<'_> {
    (text.template.id.as_deref(), &text.template.written)
}

fn is_listed(text: &&Shown) -> bool {
    text.holder.description().is_some() && !text.template.written.is_empty()
}

pub(super) fn check(
    file: &Text,
    po: &Po,
    shown: &[Shown],
    renderer: Option<&dyn TextCheck>,
    problems: &mut Problems,
) {
    let locale = Locale::new(&po.language);
    if !locale.is_known() {
        let message = format!("{} is no language that we know", quoted(&po.language));
        problems.warning(file, 0..0, message).help(
            "put its code in the header, as in `Language: de`; plurals are now as in English",
        );
    }
    let mut uses = HashMap::<_, Vec<_>>::new();
    for text in shown.iter().filter(is_listed) {
        uses.entry(key_of(text)).or_default().push(text);
    }
    for entry in po.entries.iter().filter(|entry| entry.is_usable()) {
        let uses = uses.get(&(entry.id.as_deref(), &*entry.text)).map_or(&[][..], Vec::as_slice);
        for (message, help) in flaws(entry, uses, &locale, renderer) {
            problems.warning(file, entry.span.clone(), message).help(help);
        }
    }
}

fn flaws(
    entry: &Entry,
    uses: &[&Shown],
    locale: &Locale,
    renderer: Option<&dyn TextCheck>,
) -> Vec<Flaw> {
    // An entry that no file has is one of the game's own, whose markup may or may not be on.
    let from_rust = Template::new(&entry.text, Origin::Rust);
    let template = uses.first().map_or(&from_rust, |text| &text.template);
    let has_markup = match template.origin {
        Origin::Rust => entry.text.contains('[') && markup::parse(&template.pieces, true).is_ok(),
        other => other.has_markup(),
    };
    let original = markup::parse(&template.pieces, has_markup).unwrap_or_default();
    let translated = match markup::parse(&template.origin.pieces(&entry.translated), has_markup) {
        Ok(nodes) => nodes,
        Err(flaw) => return vec![(format!("this translation has bad markup: {flaw}"), FALLS_BACK)],
    };
    let mut flaws = compare_values(&original, &translated);
    flaws.extend(compare_tags(&original, &translated));
    flaws.extend(lacking_form(&translated, locale));
    if !has_markup && !uses.is_empty() && has_tags(&entry.translated) && !has_tags(&entry.text) {
        let message = "this translation has markup, which is shown as it is written";
        flaws.push((message.to_owned(), "it counts only in a screenplay that has `markup on`"));
    }
    if let Some(renderer) = renderer {
        flaws.extend(missing_letters(renderer, &translated));
        let fitted =
            |text: &&&Shown| overflow(renderer, text.holder, &nodes(&text.template)).is_none();
        let mut fitting = uses.iter().filter(fitted);
        flaws.extend(fitting.find_map(|text| overflow(renderer, text.holder, &translated)));
    }
    flaws
}

fn has_tags(text: &str) -> bool {
    let nodes = markup::parse(&Origin::Phrase.pieces(text), true).unwrap_or_default();
    nodes.iter().any(|node| !matches!(node, Node::Text(_)))
}

fn compare_values(original: &[Node], translated: &[Node]) -> Vec<Flaw> {
    let folded_names =
        |nodes| -> HashSet<_> { markup::variables(nodes).into_iter().map(folded).collect() };
    let mut flaws = Vec::new();
    let known = folded_names(original);
    let used = markup::variables(translated);
    if let Some(name) = used.iter().find(|name| !known.contains(&folded(name))) {
        flaws.push((
            format!("this translation has `{{{name}}}`, and the original does not"),
            FALLS_BACK,
        ));
    }
    let kept: HashSet<_> = shown_values(translated).into_iter().map(folded).collect();
    if let Some(name) = shown_values(original).iter().find(|name| !kept.contains(&folded(name))) {
        let help = "keep what is in braces as it is, wherever it belongs in the sentence";
        flaws.push((format!("this translation lacks the original's `{{{name}}}`"), help));
    }
    flaws
}

/// A variable that is only counted is left out, since a language may need no plural.
fn shown_values(nodes: &[Node]) -> Vec<&str> {
    let mut names = Vec::new();
    markup::walk(nodes, &mut |node| {
        if let Node::Variable(name) = node {
            names.push(name.as_str());
        }
    });
    names
}

fn compare_tags(original: &[Node], translated: &[Node]) -> Option<Flaw> {
    let tags = |nodes| {
        let mut tags = BTreeSet::new();
        markup::walk(nodes, &mut |node| match node {
            Node::Styled(style, _) => drop(tags.insert(style.tag())),
            Node::Pause(_) => drop(tags.insert("pause")),
            _ => {}
        });
        tags
    };
    let (wanted, found) = (tags(original), tags(translated));
    let tag = wanted.symmetric_difference(&found).next()?;
    let message = if wanted.contains(tag) {
        format!("this translation lacks the original's `[{tag}]` markup")
    } else {
        format!("this translation has `[{tag}]` markup, and the original does not")
    };
    Some((message, "use the same tags, around the words that match"))
}

/// A form that whole numbers take in this language, and that some plural lacks.
fn lacking_form(translated: &[Node], locale: &Locale) -> Option<Flaw> {
    let mut flaw = None;
    markup::walk(translated, &mut |node| {
        if let Node::Plural(_, forms) = node {
            let mut needed = (0..=111).map(|count| (count, locale.plural_form(&count.to_string())));
            let lacking = needed.find(|(_, form)| forms.iter().all(|(given, _)| given != form));
            if let Some((count, form)) = lacking {
                let message =
                    format!("this plural lacks the form `{form}`, which a count of {count} needs");
                flaw = Some((message, "add it; until then `other` is shown in its place"));
            }
        }
    });
    flaw
}

pub(super) fn progress(file: &Text, po: &Po, shown: &[Shown]) -> Vec<String> {
    let keys = |is_wanted: fn(&Entry) -> bool| -> HashSet<Key<'_>> {
        let entries = po.entries.iter().filter(|entry| is_wanted(entry));
        entries.map(|entry| (entry.id.as_deref(), &*entry.text)).collect()
    };
    let (usable, fuzzy) = (keys(Entry::is_usable), keys(|entry| entry.is_fuzzy));
    let mut seen = HashSet::new();
    let all: Vec<_> =
        shown.iter().filter(is_listed).filter(|text| seen.insert(key_of(text))).collect();
    let missing: Vec<_> =
        all.iter().copied().filter(|text| !usable.contains(&key_of(text))).collect();

    let mut summary = format!("{}: {} missing of {} texts", file.name, missing.len(), all.len());
    let fuzzy = missing.iter().filter(|text| fuzzy.contains(&key_of(text))).count();
    if fuzzy > 0 {
        summary += &format!(" ({fuzzy} fuzzy)");
    }
    if !missing.is_empty() {
        summary += &format!(", at {}", places(&missing));
    }
    let mut sentences = vec![summary];
    let is_translated = |(word, _): &&(&str, &str)| usable.contains(&(Some(own_words::ID), word));
    if own_words::ALL.iter().filter(is_translated).count() < own_words::ALL.len() {
        sentences
            .push(format!("{}: some of the window's own words are still in English", file.name));
    }
    sentences
}
