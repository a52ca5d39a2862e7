//! Where the art, sounds and tilesets that a file names come from.
//!
//! All of them are opened through [`Assets`], so they need not be on a disk.

#[cfg(any(test, feature = "_shell"))]
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use crate::stage::base::names::folded;
use crate::stage::{Bitmap, Sound};

/// An open file, with its path.
pub(crate) enum Asset {
    File(fs::File, PathBuf),
    Bytes(Cursor<Rc<[u8]>>, PathBuf),
}

#[cfg_attr(not(feature = "_shell"), allow(dead_code, reason = "a finished game uses these"))]
impl Asset {
    pub fn of_bytes(bytes: Rc<[u8]>, path: &Path) -> Self {
        Self::Bytes(Cursor::new(bytes), path.to_owned())
    }

    pub fn path(&self) -> &Path {
        let (Self::File(_, path) | Self::Bytes(_, path)) = self;
        path
    }
}

impl Read for Asset {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Self::File(file, _) => file.read(buffer),
            Self::Bytes(bytes, _) => bytes.read(buffer),
        }
    }
}

pub(crate) trait Assets {
    fn open(&self, path: &Path) -> io::Result<Asset>;

    /// Whether there is a file or a folder at exactly this path.
    fn exists(&self, path: &Path) -> bool;

    /// Whether a folder is known not to be there.
    fn lacks_folder(&self, path: &Path) -> bool {
        !self.exists(path)
    }

    /// The names of the files and folders in a folder.
    fn list(&self, folder: &Path) -> Vec<OsString>;

    /// The same for any two paths to one file.
    fn identity(&self, path: &Path) -> PathBuf {
        without_dots(path)
    }

    /// Finds a path as Windows and macOS would, whatever its letter case.
    fn find(&self, folder: &Path, written: &str) -> PathBuf {
        let mut path = folder.to_owned();
        for part in Path::new(&written.replace('\\', "/")).components() {
            let mut name = part.as_os_str().to_owned();
            if matches!(part, Component::Normal(_)) && !self.exists(&path.join(part)) {
                let wanted = part.as_os_str().to_string_lossy();
                let is_alike =
                    |other: &OsString| folded(&other.to_string_lossy()) == folded(&wanted);
                name = self.list(&path).into_iter().filter(is_alike).min().unwrap_or(name);
            }
            path.push(name);
        }
        path
    }
}

pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

/// The file system.
pub(crate) struct Folder;

impl Assets for Folder {
    fn open(&self, path: &Path) -> io::Result<Asset> {
        // A pipe or a device might never open, or never end.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        fs::File::open(path).map(|file| Asset::File(file, path.to_owned()))
    }

    fn identity(&self, path: &Path) -> PathBuf {
        fs::canonicalize(path).unwrap_or_else(|_| without_dots(path))
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name()).collect()
    }
}

/// The files under one folder, by their paths from there.
#[cfg(feature = "_shell")]
pub(crate) struct Rooted(pub PathBuf);

#[cfg(feature = "_shell")]
impl Assets for Rooted {
    fn open(&self, path: &Path) -> io::Result<Asset> {
        Folder.open(&self.0.join(without_dots(path)))
    }

    fn exists(&self, path: &Path) -> bool {
        Folder.exists(&self.0.join(without_dots(path)))
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        Folder.list(&self.0.join(without_dots(folder)))
    }
}

/// Files in memory, by paths with no dots in them.
#[cfg(any(test, feature = "_shell"))]
pub(crate) struct Memory(BTreeMap<PathBuf, Rc<[u8]>>);

#[cfg(any(test, feature = "_shell"))]
impl Memory {
    pub fn new(files: impl IntoIterator<Item = (PathBuf, Rc<[u8]>)>) -> Self {
        Self(files.into_iter().map(|(path, bytes)| (without_dots(&path), bytes)).collect())
    }

    /// The paths from a folder to the files under it. Paths sort by their parts, so those are in a row.
    fn under(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        let folder = without_dots(folder);
        self.0.range(folder.clone()..).map_while(move |(file, _)| file.strip_prefix(&folder).ok())
    }
}

#[cfg(any(test, feature = "_shell"))]
impl Assets for Memory {
    fn open(&self, path: &Path) -> io::Result<Asset> {
        let bytes = self.0.get(&without_dots(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(Asset::of_bytes(Rc::clone(bytes), path))
    }

    fn exists(&self, path: &Path) -> bool {
        self.under(path).next().is_some()
    }

    /// Memory cannot tell an empty folder from none.
    fn lacks_folder(&self, _: &Path) -> bool {
        false
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.under(folder).filter_map(|file| Some(file.iter().next()?.to_owned())).collect()
    }
}

pub(crate) type Decoder<T> = Rc<dyn Fn(Asset) -> io::Result<T>>;

/// Adapts a game's reader of files.
pub(crate) fn file_decoder<T: 'static>(read: fn(fs::File) -> io::Result<T>) -> Decoder<T> {
    Rc::new(move |asset| match asset {
        Asset::File(file, _) => read(file),
        Asset::Bytes(..) => Err(io::Error::other("the game reads only files on a disk")),
    })
}

/// Where a book's assets are, and how the game decodes them, if it does.
#[derive(Clone)]
pub(crate) struct Media {
    pub assets: Rc<dyn Assets>,
    pub picture: Option<Decoder<Bitmap>>,
    pub sound: Option<Decoder<Sound>>,
}

impl Default for Media {
    fn default() -> Self {
        Self { assets: Rc::new(Folder), picture: None, sound: None }
    }
}
