//! The texts that are fixed to the screen.

use std::cell::RefCell;

use crate::Signal;
use crate::stage::base::names::NameMap;
use crate::stage::base::shared::SharedRc;
use crate::stage::text::styled::StyledText;
use crate::stage::values::anchor::Anchor;

/// A text that is fixed to the screen, from [`View::huds`](crate::stage::View::huds).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hud {
    /// The name that scripts know it by.
    pub name: String,
    /// Where it belongs.
    pub anchor: Anchor,
    /// What it says now. It may have several lines.
    pub text: String,
    pub(crate) styled: StyledText,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Entry {
    place: Anchor,
    text: SharedRc<RefCell<StyledText>>,
    is_visible: bool,
    /// Lower is older.
    order: u64,
    /// Asks its script for the text. The script hears it close, and ends.
    update: Signal,
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Huds {
    entries: NameMap<Entry>,
    added: u64,
    /// The huds that had a script at the last save.
    #[cfg(feature = "save")]
    #[serde(default)]
    had_script: Vec<String>,
}

impl Huds {
    /// Adds or replaces one. The listener hears each request for new text, until the hud is gone.
    pub fn set(
        &mut self,
        name: &str,
        place: Anchor,
        text: SharedRc<RefCell<StyledText>>,
    ) -> Signal {
        self.added += 1;
        // One that is replaced keeps its row among those in the same place.
        let order = self.entries.get(name).map_or(self.added, |old| old.order);
        let update = Signal::new();
        let requests = update.clone();
        self.entries.insert(name, Entry { place, text, is_visible: true, order, update });
        requests
    }

    /// Returns whether there is such a hud.
    pub fn set_visible(&mut self, name: &str, is_visible: bool) -> bool {
        let Some(entry) = self.entries.get_mut(name) else {
            return false;
        };
        entry.is_visible = is_visible;
        true
    }

    /// Returns whether there was such a hud.
    pub fn remove(&mut self, name: &str) -> bool {
        self.entries.remove(name).is_some()
    }

    /// Returns whether there is any hud to ask.
    pub fn request_text(&self) -> bool {
        for (_, entry) in self.entries.sorted() {
            entry.update.emit(());
        }
        !self.entries.is_empty()
    }

    /// Oldest first.
    pub fn visible(&self) -> Vec<Hud> {
        let mut visible: Vec<_> = self.entries.sorted().filter(|(_, it)| it.is_visible).collect();
        visible.sort_by_key(|(_, entry)| entry.order);
        let describe = |(name, entry): (&str, &Entry)| Hud {
            name: name.to_owned(),
            anchor: entry.place,
            text: entry.text.borrow().text.clone(),
            styled: entry.text.borrow().clone(),
        };
        visible.into_iter().map(describe).collect()
    }
}

/// A hud shares its text with its script, for as long as that runs.
#[cfg(feature = "save")]
impl Huds {
    pub fn note_scripts(&mut self) {
        let updated = self.entries.sorted().filter(|(_, entry)| entry.text.is_shared());
        self.had_script = updated.map(|(name, _)| name.to_owned()).collect();
    }

    /// Removes the huds whose scripts a load has left out. They would show their last text forever.
    pub fn remove_abandoned(&mut self) {
        for name in std::mem::take(&mut self.had_script) {
            if self.entries.get(&name).is_some_and(|entry| !entry.text.is_shared()) {
                self.entries.remove(&name);
            }
        }
    }
}
