//! Where a script comes from: its function's name, and the line that spawned it.

use std::any::{TypeId, type_name};
use std::collections::HashMap;

use crate::util::CallSite;

#[derive(Clone, Copy)]
pub(crate) struct Origin {
    future_type: TypeId,
    type_name: fn() -> &'static str,
    pub site: CallSite,
}

impl Origin {
    #[inline]
    pub fn of<F: 'static>(site: CallSite) -> Self {
        Self { future_type: TypeId::of::<F>(), type_name: type_name::<F>, site }
    }

    /// For a guard that runs outside any script.
    pub fn of_guard(site: CallSite) -> Self {
        Self { type_name: || "defer", ..Self::of::<Self>(site) }
    }

    pub fn name(&self) -> &'static str {
        short_name((self.type_name)())
    }

    fn identity(&self) -> (TypeId, usize) {
        (self.future_type, std::ptr::from_ref(self.site).addr())
    }
}

pub(crate) type OriginKey = u32;

/// Stores each origin once, so that a task needs only a key.
#[derive(Default)]
pub(crate) struct Origins {
    all: Vec<Origin>,
    keys: HashMap<(TypeId, usize), OriginKey>,
    /// Speed: crowds are spawned from one line. Hashing each time makes the churn workload 16%
    /// dearer.
    last_used: OriginKey,
}

impl Origins {
    #[inline]
    pub fn key(&mut self, origin: Origin) -> OriginKey {
        let last = self.all.get(self.last_used as usize);
        if last.is_none_or(|last| last.identity() != origin.identity()) {
            self.last_used = self.look_up(origin);
        }
        self.last_used
    }

    fn look_up(&mut self, origin: Origin) -> OriginKey {
        *self.keys.entry(origin.identity()).or_insert_with(|| {
            self.all.push(origin);
            self.all.len() as OriginKey - 1
        })
    }

    pub fn get(&self, key: OriginKey) -> Origin {
        self.all[key as usize]
    }
}

/// The function in a future's type name: `sink` for `game::scenes::sink<u8>::{{closure}}`. For a
/// wrapper such as `timeout` it is the first function inside.
fn short_name(type_name: &'static str) -> &'static str {
    let mut paths = type_name.split(['<', '>', '(', ')', ',', ' ']);
    if is_wrapper(type_name)
        && let Some(inner) = paths.find(|path| path.ends_with("{{closure}}") && !is_wrapper(path))
    {
        return last_plain_segment(inner);
    }
    last_plain_segment(type_name)
}

fn is_wrapper(path: &str) -> bool {
    ["downstage::", "core::pin::", "::"].iter().any(|start| path.starts_with(start))
}

/// The last segment of a path that is neither a closure nor inside angle brackets.
fn last_plain_segment(path: &str) -> &str {
    let mut name = path;
    let mut depth = 0_u32;
    let mut start = 0;
    for (at, c) in path.char_indices().chain([(path.len(), ':')]) {
        if depth == 0 && matches!(c, ':' | '<') {
            let segment = &path[start..at];
            if !segment.is_empty() && !segment.starts_with('{') {
                name = segment;
            }
        }
        match c {
            '<' => depth += 1,
            '>' if !path[..at].ends_with('-') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if matches!(c, ':' | '>') {
            start = at + 1;
        }
    }
    name
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn short_names_drop_paths_generics_and_closures() {
        assert_eq!(short_name("game::sink::{{closure}}"), "sink");
        assert_eq!(short_name("a::go<b::C, fn() -> u8>::{{closure}}"), "go");
        assert_eq!(short_name("<a::B as c::D>::act::{{closure}}"), "act");
        assert_eq!(short_name("a::Join<(b::C, d::E)>"), "Join");
        assert_eq!(short_name("u8"), "u8");
        let wrapped = "downstage::Action<(downstage::wait<f32>::{{closure}}, a::go::{{closure}})>";
        assert_eq!(short_name(wrapped), "go");
    }
}
