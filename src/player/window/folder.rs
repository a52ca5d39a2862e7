//! Keeping saves and settings on the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::player::console::print_status;
use crate::player::output::write_file;
use crate::player::saving::slots::read_save;
use crate::player::saving::storage::{Memory, Storage};

/// It has a folder for each game.
pub(super) struct Folder(pub PathBuf);

/// Where this platform keeps such data.
pub(super) fn user_storage(is_needed: bool) -> Rc<dyn Storage> {
    if let Some(folder) = dirs::data_dir() {
        return Rc::new(Folder(folder.join("downstage")));
    }
    if is_needed {
        print_status(
            "warning: there is no home folder, so saves last only until the window closes",
        );
    }
    Rc::new(Memory::default())
}

fn with_path(path: &Path, cause: &io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display()))
}

impl Storage for Folder {
    fn read(&self, key: &str) -> io::Result<Rc<[u8]>> {
        let path = self.0.join(key);
        read_save(&path).map_err(|cause| with_path(&path, &cause))
    }

    fn write(&self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.0.join(key);
        let write = || {
            std::fs::create_dir_all(path.parent().unwrap_or(&self.0))?;
            write_file(&path, |out| out.write_all(bytes))
        };
        write().map_err(|cause| with_path(&path, &cause))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}
