//! What writers and translators are told of the text that a player sees.
//!
//! [`check`] has the warnings for the text as it is written, [`translated`] those for a `.po` file,
//! and [`voices`] those for clips. [`pot`] lists the text for a translator.

mod check;
pub(super) mod pot;
mod translated;
mod voices;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::compile::file::{File, declared_view, translation};
use super::text::diagnostic::Problems;
use super::text::shown::{Shown, TextCheck};

/// A summary lists at most this many places.
const LISTED: usize = 10;

pub(super) fn check(
    files: &[Rc<File>],
    shown: &[Shown],
    renderer: Option<&dyn TextCheck>,
    problems: &mut Problems,
) {
    let mut renderer =
        renderer.map(|renderer| check::with_declared_fonts(files, renderer, problems));
    if let Some((renderer, view)) = renderer.as_mut().zip(declared_view(files)) {
        renderer.set_view(view.size(), view.zoom());
    }
    if let Some(renderer) = &renderer {
        check::drawing(shown, &**renderer, problems);
    }
    check::ids(shown, problems);
    let translation = translation(files);
    if let Some((file, po)) = translation {
        translated::check(&file.text, po, shown, renderer.as_deref(), problems);
    }
    voices::check(files, shown, translation.map(|(_, po)| &*po.language), problems);
}

/// What is still to be translated or recorded, as sentences.
pub(super) fn progress(files: &[Rc<File>], shown: &[Shown]) -> Vec<String> {
    let translated =
        translation(files).map(|(file, po)| translated::progress(&file.text, po, shown));
    translated.into_iter().flatten().chain(voices::progress(files, shown)).collect()
}

/// Such as `a.scene:3, a.scene:9 and 12 more`.
fn places(texts: &[&Shown]) -> String {
    let mut seen = BTreeSet::new();
    let all = texts.iter().map(|text| format!("{}:{}", text.file.name, text.line()));
    let all: Vec<_> = all.filter(|place| seen.insert(place.clone())).collect();
    let listed = all[..all.len().min(LISTED)].join(", ");
    match all.len().saturating_sub(LISTED) {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
