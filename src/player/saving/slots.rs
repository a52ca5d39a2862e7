//! Saves by name, in memory or in a folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::player::output::write_file;

const MAX_SAVE_BYTES: u64 = 256 << 20;
/// File systems allow 255 bytes, and a draft's name is longer than its file's.
const MAX_NAME_BYTES: usize = 200;

/// Reads a save's file, unless it is larger than any save should be.
pub(super) fn read_save(path: &Path) -> io::Result<Rc<[u8]>> {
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

/// One slot of one game. It holds a relative path that cannot lead out of the slots' folder.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::player) struct Slot(PathBuf);

impl Slot {
    pub fn new(game: &str, slot: &str) -> Result<Self, String> {
        let folder = file_name(game).map_err(|flaw| format!("the game's name {flaw}"))?;
        let stem = file_name(slot).map_err(|flaw| format!("the slot's name {flaw}"))?;
        Ok(Self(Path::new(&folder).join(stem + ".save")))
    }
}

/// A name as every file system can hold it. Names ignore letter case, and otherwise no two give the
/// same result. Dots and slashes are escaped as in a URL, like all else that is not plain.
fn file_name(name: &str) -> Result<String, &'static str> {
    let name = name.to_lowercase();
    let mut escaped = String::new();
    for letter in name.chars() {
        let is_plain = letter.is_alphanumeric() || letter == '-' || letter == '_';
        if is_plain && !(escaped.is_empty() && is_windows_device(&name)) {
            escaped.push(letter);
            continue;
        }
        for byte in letter.to_string().bytes() {
            escaped += &format!("%{byte:02X}");
        }
    }
    match escaped.len() {
        0 => Err("is empty"),
        1..=MAX_NAME_BYTES => Ok(escaped),
        _ => Err("is too long"),
    }
}

/// Windows takes these for devices, whatever their file extension.
fn is_windows_device(name: &str) -> bool {
    let is_port = name.starts_with("com") || name.starts_with("lpt");
    let is_numbered = name.chars().count() == 4 && name.ends_with(char::is_numeric);
    matches!(name, "con" | "prn" | "aux" | "nul") || (is_port && is_numbered)
}

/// By default they are in memory.
#[derive(Default)]
pub(crate) struct Slots {
    /// It has a folder for each game.
    folder: Option<PathBuf>,
    memory: BTreeMap<Slot, Rc<[u8]>>,
    /// Saves that wait for [`commit`](Self::commit), since a skip that makes them may be undone.
    drafts: BTreeMap<Slot, Rc<[u8]>>,
}

impl Slots {
    #[cfg(feature = "window")]
    pub fn in_folder(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub(in crate::player) fn read(&self, slot: &Slot) -> Result<Rc<[u8]>, String> {
        const EMPTY: &str = "nothing has been saved there";
        if let Some(bytes) = self.drafts.get(slot).or(self.memory.get(slot)) {
            return Ok(Rc::clone(bytes));
        }
        let path = self.folder.as_ref().ok_or(EMPTY)?.join(&slot.0);
        read_save(&path).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound => EMPTY.to_owned(),
            _ => format!("{}: {cause}", path.display()),
        })
    }

    pub(in crate::player) fn draft(&mut self, slot: Slot, bytes: Vec<u8>) {
        self.drafts.insert(slot, bytes.into());
    }

    pub fn drop_drafts(&mut self) {
        self.drafts.clear();
    }

    /// Keeps the drafts. The error is about the last one that could not be written.
    pub fn commit(&mut self) -> Result<(), String> {
        let mut outcome = Ok(());
        while let Some((slot, bytes)) = self.drafts.pop_first() {
            let Some(folder) = &self.folder else {
                self.memory.insert(slot, bytes);
                continue;
            };
            let path = folder.join(&slot.0);
            if let Err(cause) = write_save(&path, &bytes) {
                outcome = Err(format!("cannot write {}: {cause}", path.display()));
            }
        }
        outcome
    }
}

fn write_save(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    write_file(path, |out| out.write_all(bytes))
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
            let Slot(path) = Slot::new(name, name).unwrap();
            assert_eq!(path, Path::new(expected).join(format!("{expected}.save")));
        }
        assert!(Slot::new("game", "").is_err() && Slot::new("game", &"x".repeat(201)).is_err());
    }
}
