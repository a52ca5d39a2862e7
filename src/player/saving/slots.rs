//! Saves by name.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::rc::Rc;
#[cfg(any(feature = "save", feature = "window"))]
use std::{fs::File, io, io::Read, path::Path};

use super::storage::{Memory, Storage, file_name};

#[cfg(any(feature = "save", feature = "_shell"))]
pub(in crate::player) const MAX_SAVE_BYTES: u64 = 256 << 20;

/// Reads a save's file, unless it is larger than any save should be.
#[cfg(any(feature = "save", feature = "window"))]
pub(in crate::player) fn read_save(path: &Path) -> io::Result<Rc<[u8]>> {
    let too_large = || io::Error::new(ErrorKind::FileTooLarge, "it is larger than 256 MiB");
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_SAVE_BYTES {
        return Err(too_large());
    }
    // A pipe or a device does not know its length.
    let mut bytes = Vec::new();
    file.take(MAX_SAVE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_SAVE_BYTES {
        return Err(too_large());
    }
    Ok(bytes.into())
}

/// One slot of one game. It holds the start of its files' keys, which cannot lead out of the game's
/// folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::player) struct Slot(String);

impl Slot {
    pub fn new(game: &str, slot: &str) -> Result<Self, String> {
        let folder = file_name(game).map_err(|flaw| format!("the game's name {flaw}"))?;
        let stem = file_name(slot).map_err(|flaw| format!("the slot's name {flaw}"))?;
        Ok(Self(format!("{folder}/{stem}")))
    }

    /// The slots in a game's folder that have been saved in, each with its file's stem.
    #[cfg(feature = "_shell")]
    pub fn all(storage: &dyn Storage, folder: &str) -> Vec<(Self, String)> {
        let files = storage.list(folder);
        let stems = files.iter().filter_map(|file| file.strip_suffix(".save"));
        stems.map(|stem| (Self(format!("{folder}/{stem}")), stem.to_owned())).collect()
    }

    pub fn key(&self, extension: &str) -> String {
        format!("{}.{extension}", self.0)
    }

    pub fn read(&self, storage: &dyn Storage) -> Result<Rc<[u8]>, String> {
        storage.read(&self.key("save")).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => "nothing has been saved there".to_owned(),
            _ => cause.to_string(),
        })
    }
}

/// By default they are in memory.
pub(in crate::player) struct Slots {
    storage: Rc<dyn Storage>,
    /// Saves that wait for [`commit`](Self::commit), since a skip that makes them may be undone.
    drafts: BTreeMap<Slot, (String, Rc<[u8]>)>,
    /// What came of the last write to each slot, by its name, until the menus take it.
    pub outcomes: BTreeMap<String, Result<(), String>>,
}

impl Default for Slots {
    fn default() -> Self {
        Self::new(Rc::new(Memory::default()))
    }
}

impl Slots {
    pub fn new(storage: Rc<dyn Storage>) -> Self {
        Self { storage, drafts: BTreeMap::new(), outcomes: BTreeMap::new() }
    }

    pub fn read(&self, slot: &Slot) -> Result<Rc<[u8]>, String> {
        match self.drafts.get(slot) {
            Some((_, bytes)) => Ok(Rc::clone(bytes)),
            None => slot.read(&*self.storage),
        }
    }

    pub fn draft(&mut self, slot: Slot, name: &str, bytes: Vec<u8>) {
        self.drafts.insert(slot, (name.to_owned(), bytes.into()));
    }

    pub fn drop_drafts(&mut self) {
        self.drafts.clear();
    }

    /// Keeps the drafts. The error is about the last one that could not be written.
    pub fn commit(&mut self) -> Result<(), String> {
        let mut outcome = Ok(());
        while let Some((slot, (name, bytes))) = self.drafts.pop_first() {
            let written = self.storage.write(&slot.key("save"), &bytes);
            let written = written.map_err(|cause| format!("cannot write {cause}"));
            outcome = written.clone().and(outcome);
            self.outcomes.insert(name, written);
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder_or_to_a_device() {
        let cases = [
            ("Inn_2", "inn_2"),
            ("Ärger", "ärger"),
            ("..", "%2E%2E"),
            ("../../x", "%2E%2E%2F%2E%2E%2Fx"),
            ("/x", "%2Fx"),
            ("C:\\x", "c%3A%5Cx"),
            ("%2Fx", "%252fx"),
            ("a\0", "a%00"),
            ("NUL", "%6Eul"),
            ("com1", "%63om1"),
        ];
        for (name, expected) in cases {
            let key = Slot::new(name, name).unwrap().key("save");
            assert_eq!(key, format!("{expected}/{expected}.save"));
        }
        assert!(Slot::new("game", "").is_err() && Slot::new("game", &"x".repeat(201)).is_err());
    }
}
