//! Ids, and the code that uses them.

use std::ops::Range;

use super::element::Part;
use super::{Element, Key, Level, Step};
use crate::data::authoring::{Field, FieldKind};
use crate::stage::base::names::folded;

/// A field's way from its element, its text, and where that names elements.
type Mention = (Vec<Step<'static>>, String, Vec<Range<usize>>);

/// Whether it can be written anywhere with no quotes, as an id or as the name of a constant.
fn check_word(word: &str) -> Result<(), String> {
    let is_plain = word.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && word.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    match &*folded(word) {
        _ if !is_plain => {
            Err("a name starts with a letter, and has only letters, digits, `_` and `-`".to_owned())
        }
        "self" | "anyone" | "id" | "not" | "true" | "false" => {
            Err(format!("`{word}` means something else"))
        }
        _ => Ok(()),
    }
}

impl Level {
    /// Each element's id. Players that state none have those that the loader gives them.
    pub fn ids(&self) -> Vec<(Key, String)> {
        let mut ids = Vec::<(Key, String)>::new();
        for element in self.elements() {
            let usual = || {
                if ids.iter().any(|(_, id)| folded(id) == "player") { "player2" } else { "player" }
            };
            let id = element.id().or_else(|| element.is("Player").then(|| usual().to_owned()));
            ids.extend(id.map(|id| (element.key, id)));
        }
        ids
    }

    pub fn id_of(&self, key: Key) -> Option<String> {
        self.ids().into_iter().find(|(owner, _)| *owner == key).map(|(_, id)| id)
    }

    pub fn with_id(&self, wanted: &str) -> Option<Key> {
        self.ids().into_iter().find(|(_, id)| folded(id) == folded(wanted)).map(|(key, _)| key)
    }

    pub(super) fn unused_id(&self, stem: &str, from: u32) -> String {
        let taken: std::collections::HashSet<_> =
            self.ids().iter().map(|(_, id)| folded(id).into_owned()).collect();
        (from..)
            .map(|number| format!("{stem}{number}"))
            .find(|id| !taken.contains(&*folded(id)))
            .unwrap_or_default()
    }

    fn mentions(
        &self,
        element: &Element,
        fields: &[Field],
        above: &[Step<'static>],
    ) -> Vec<Mention> {
        let mut all = Vec::new();
        for Field { name, kind, .. } in fields {
            let way = |nth| [above, &[(*name, nth)]].concat();
            if let FieldKind::Groups(fields) = kind {
                all.extend(
                    (0..element.count(above, name))
                        .flat_map(|nth| self.mentions(element, fields, &way(nth))),
                );
            } else if matches!(kind, FieldKind::Code | FieldKind::Condition | FieldKind::Names(_)) {
                let text = element.get(&way(0)).unwrap_or_default();
                let places = self.words.references(kind, &text);
                all.push((way(0), text, places));
            }
        }
        all
    }

    /// Which element's code or links name which other.
    pub fn links(&self) -> Vec<(Key, Key)> {
        let ids: std::collections::HashMap<_, _> =
            self.ids().into_iter().map(|(key, id)| (folded(&id).into_owned(), key)).collect();
        let mut links = Vec::new();
        for element in self.elements() {
            for (_, text, places) in self.mentions(element, self.fields(element), &[]) {
                let named =
                    places.into_iter().filter_map(|place| ids.get(&*folded(text.get(place)?)));
                links.extend(named.map(|to| (element.key, *to)));
            }
        }
        links.sort_unstable();
        links.dedup();
        links
    }

    /// Has an element's code use each new id in place of the old.
    pub(super) fn redirect(&mut self, key: Key, changes: &[(String, String)]) {
        let mentions =
            self.element(key).map(|element| self.mentions(element, self.fields(element), &[]));
        for (way, mut text, places) in mentions.into_iter().flatten() {
            let mut is_changed = false;
            for place in places.into_iter().rev() {
                let name = text.get(place.clone()).map(folded);
                if let Some((_, new)) = changes.iter().find(|(old, _)| Some(folded(old)) == name) {
                    text.replace_range(place, new);
                    is_changed = true;
                }
            }
            if is_changed {
                self.edit(key, |element, line_end| element.set(&way, &text, line_end));
            }
        }
    }

    /// Sets an id, and changes the code that uses the old one. An empty id takes it away.
    ///
    /// # Errors
    /// With the reason, if the id will not do.
    pub fn rename(&mut self, key: Key, new: &str) -> Result<(), String> {
        let new = new.trim();
        let old = self.id_of(key);
        if new.is_empty() {
            if self.links().iter().any(|(_, to)| *to == key) {
                return Err("code uses this id".to_owned());
            }
            self.edit(key, |element, _| element.remove(&[("Id", 0)]));
            return Ok(());
        }
        if old.as_deref() == Some(new) {
            return Ok(());
        }
        check_word(new)?;
        if self.with_id(new).is_some_and(|owner| owner != key) {
            return Err(format!("another element is called `{new}`"));
        }
        // Naming one player must not hand its id to the other.
        if self.element(key).is_some_and(|element| element.is("Player")) {
            for (other, id) in self.ids() {
                self.edit(other, |element, _| element.set(&[("Id", 0)], &id, ""));
            }
        }
        let users: Vec<_> = self.links().into_iter().filter(|(_, to)| *to == key).collect();
        self.edit(key, |element, _| element.set(&[("Id", 0)], new, ""));
        let change: Vec<_> = old.map(|old| (old, new.to_owned())).into_iter().collect();
        for (user, _) in users {
            self.redirect(user, &change);
        }
        Ok(())
    }

    /// # Errors
    /// With the reason, if the name will not do.
    pub fn rename_constant(&mut self, key: Key, nth: usize, new: &str) -> Result<(), String> {
        check_word(new)?;
        let old = self.element(key).and_then(|all| all.children().nth(nth).cloned());
        let mut all = self
            .elements()
            .filter(|element| element.is("Constants"))
            .flat_map(|table| table.children());
        if old.as_ref().is_some_and(|old| !old.is(new)) && all.any(|other| other.is(new)) {
            return Err(format!("another constant is called `{new}`"));
        }
        drop(all);
        self.edit(key, |all, _| {
            let at = (0..all.parts.len())
                .filter(|at| matches!(all.parts[*at], Part::Element(_)))
                .nth(nth);
            if let Some(constant) = at.and_then(|at| all.child_at(at)) {
                constant.rename(new);
            }
        });
        Ok(())
    }
}
