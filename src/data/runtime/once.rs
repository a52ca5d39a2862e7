//! The `once` blocks and options that a game has been through.

use std::collections::BTreeSet;

use crate::internal::{Data, recorded};
use crate::{init_resource, with_resource};

/// A director's resource, so it outlasts reloads and changes of world. It holds their keys.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Remembered(pub BTreeSet<Box<str>>);

fn with_remembered<O: Data>(access: impl FnOnce(&mut BTreeSet<Box<str>>) -> O) -> O {
    recorded("once", || {
        init_resource(Remembered::default);
        with_resource(|Remembered(keys): &mut Remembered| access(keys))
    })
}

pub(crate) fn is_remembered(key: &str) -> bool {
    with_remembered(|keys| keys.contains(key))
}

/// Returns whether this is the first time.
pub(crate) fn remember(key: &str) -> bool {
    with_remembered(|keys| !keys.contains(key) && keys.insert(key.into()))
}
