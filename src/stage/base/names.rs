//! Things by name, whatever its letter case.

use std::borrow::Cow;
use std::ops::Deref;

use indexmap::IndexMap;

/// The form in which names are compared. Unicode's own case folding would tell `Işık` from `IŞIK`.
pub(crate) fn folded(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(name);
    }
    // Letter by letter and through upper case, so that both forms of sigma read alike.
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// Values by name, in the order they came. Each keeps the first spelling of its name, as a `K`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NameMap<V, K = Box<str>>(IndexMap<String, (K, V)>);

impl<V, K> Default for NameMap<V, K> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<V, K: Deref<Target = str> + for<'a> From<&'a str>> NameMap<V, K> {
    pub fn find(&self, name: &str) -> Option<&(K, V)> {
        // Folding may allocate, and most actors' maps are empty.
        if self.is_empty() {
            return None;
        }
        self.0.get(&*folded(name))
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.find(name).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        self.0.get_mut(&*folded(name)).map(|(_, value)| value)
    }

    /// The entry with this name, which is made if there is none.
    pub fn entry(&mut self, name: &str, make: impl FnOnce() -> V) -> &mut (K, V) {
        let key = folded(name);
        match self.0.get_index_of(&*key) {
            Some(index) => &mut self.0[index],
            None => self.0.entry(key.into_owned()).or_insert((name.into(), make())),
        }
    }

    pub fn insert(&mut self, name: &str, value: V) {
        match self.get_mut(name) {
            Some(old) => *old = value,
            None => {
                self.entry(name, || value);
            }
        }
    }

    /// The last entry takes the removed one's place in the order.
    pub fn remove(&mut self, name: &str) -> Option<V> {
        self.0.swap_remove(&*folded(name)).map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In order of name, and not of arrival.
    pub fn sorted(&self) -> impl Iterator<Item = (&str, &V)> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_unstable_by_key(|(key, _)| *key);
        entries.into_iter().map(|(_, (name, value))| (&**name, value))
    }

    #[cfg(feature = "data")]
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.values().map(|(name, value)| (name, value))
    }

    #[cfg(feature = "data")]
    pub fn into_entries(self) -> impl Iterator<Item = (K, V)> {
        self.0.into_values()
    }

    #[cfg(feature = "data")]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|(name, _)| &**name)
    }
}

#[cfg(feature = "save")]
impl<V: serde::Serialize, K: Deref<Target = str>> serde::Serialize for NameMap<V, K> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.values().map(|(name, value)| (&**name, value)))
    }
}

#[cfg(feature = "save")]
impl<'de, V, K> serde::Deserialize<'de> for NameMap<V, K>
where
    V: serde::Deserialize<'de>,
    K: Deref<Target = str> + for<'a> From<&'a str>,
{
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut map = Self::default();
        for (name, value) in Vec::<(String, V)>::deserialize(from)? {
            map.insert(&name, value);
        }
        Ok(map)
    }
}
