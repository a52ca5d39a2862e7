//! Where a player's saves and settings are kept.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::rc::Rc;

/// File systems allow 255 bytes, and a draft's name is longer than its file's.
const MAX_NAME_BYTES: usize = 200;

/// Bytes by key. A key is a game's folder, a slash and a file's name, each from [`file_name`].
pub(crate) trait Storage {
    /// The error is `NotFound` if nothing has that key.
    fn read(&self, key: &str) -> io::Result<Rc<[u8]>>;

    /// After an error, what had that key before is still there.
    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()>;

    /// The names of the files in a game's folder.
    #[cfg(feature = "_shell")]
    fn list(&self, folder: &str) -> Vec<String>;
}

/// Storage that lasts only as long as the program.
#[derive(Default)]
pub(crate) struct Memory(RefCell<BTreeMap<String, Rc<[u8]>>>);

impl Storage for Memory {
    fn read(&self, key: &str) -> io::Result<Rc<[u8]>> {
        self.0.borrow().get(key).cloned().ok_or(ErrorKind::NotFound.into())
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().insert(key.to_owned(), bytes.into());
        Ok(())
    }

    #[cfg(feature = "_shell")]
    fn list(&self, folder: &str) -> Vec<String> {
        let files = self.0.borrow();
        let inside = files.keys().filter_map(|key| key.strip_prefix(folder)?.strip_prefix('/'));
        inside.map(str::to_owned).collect()
    }
}

/// A name as every file system can hold it. Names ignore letter case, and otherwise no two give the
/// same result. Dots and slashes are escaped as in a URL, like all else that is not plain.
pub(crate) fn file_name(name: &str) -> Result<String, &'static str> {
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
