//! Things by name, whatever its letter case.

use std::borrow::Cow;
use std::collections::BTreeMap;

pub(crate) fn folded(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(name);
    }
    // Letter by letter and through upper case, so that both forms of sigma read alike.
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// Each value keeps the first spelling of its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Named<V>(BTreeMap<String, (String, V)>);

impl<V> Default for Named<V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<V> Named<V> {
    pub fn get(&self, name: &str) -> Option<&V> {
        if self.0.is_empty() {
            return None;
        }
        self.0.get(&*folded(name)).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.0.get_mut(&*folded(name)).map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &V)> {
        self.0.values().map(|(name, value)| (&**name, value))
    }

    pub fn insert(&mut self, name: &str, value: V) {
        match self.get_mut(name) {
            Some(old) => *old = value,
            None => drop(self.0.insert(folded(name).into_owned(), (name.to_owned(), value))),
        }
    }
}
