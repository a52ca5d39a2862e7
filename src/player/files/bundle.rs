//! All the files that a game reads, apart from the disk that they came from.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::GameFiles;
use crate::data::assets::{Asset, Assets, Memory, Rooted, without_dots};
use crate::data::{Diagnostic, LoadError, Playbook};

/// The name of the list of files, in the one piece that a page holds.
const INDEX: &str = "";

/// A game's files, by their paths from the folder that they all lie in.
#[derive(Debug)]
pub struct Bundle {
    files: Vec<String>,
    translations: Vec<String>,
    /// In the language that the game is written in. It is only for packing, like `borrowed_name`.
    pub title: String,
    /// The name that its saves take from its first file, if it declares none.
    pub borrowed_name: Option<String>,
    /// Every file, with the two kinds above.
    pub contents: BTreeMap<String, Rc<[u8]>>,
}

/// Keeps a copy of each file that is opened.
struct Copying {
    source: Rc<dyn Assets>,
    copies: RefCell<BTreeMap<PathBuf, Rc<[u8]>>>,
}

impl Assets for Copying {
    fn open(&self, path: &Path) -> io::Result<Asset> {
        /// No reader takes more, and one byte past that lets it say so.
        const MOST: u64 = (256 << 20) + 1;
        let mut bytes = Vec::new();
        self.source.open(path)?.take(MOST).read_to_end(&mut bytes)?;
        let bytes = Rc::<[u8]>::from(bytes);
        self.copies.borrow_mut().insert(path.to_owned(), Rc::clone(&bytes));
        Ok(Asset::of_bytes(bytes, path))
    }

    fn exists(&self, path: &Path) -> bool {
        self.source.exists(path)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        self.source.list(folder)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.source.identity(path)
    }
}

impl GameFiles {
    /// Checks the game in each language, and takes what that reads. It returns the warnings too.
    ///
    /// # Errors
    /// If the game has an error, or lacks a file that it names.
    pub fn bundle(&self) -> Result<(Bundle, Vec<Diagnostic>), Box<dyn Error>> {
        let source = Rc::clone(&self.media.assets);
        let copying = Rc::new(Copying { source, copies: RefCell::default() });
        let copied = Self::new(copying.clone(), self.files.clone(), self.translations.clone());
        let (book, warnings) = copied.read_everything()?;

        let copies = copying.copies.take();
        let root = common_folder(copies.keys())?;
        let mut contents = BTreeMap::new();
        for (path, bytes) in copies {
            let name = name_in(&root, &path)?;
            if contents.insert(name.clone(), Rc::clone(&bytes)).is_some_and(|other| other != bytes)
            {
                return Err(format!("through a link, two different files are both {name}").into());
            }
        }
        let names = |paths: &[PathBuf]| -> io::Result<Vec<_>> {
            paths.iter().map(|path| name_in(&root, path)).collect()
        };
        let bundle = Bundle {
            files: names(&self.files)?,
            translations: names(&self.translations)?,
            title: super::title_of(&book),
            borrowed_name: (!book.has_game_declaration()).then(|| book.game().0),
            contents,
        };
        if let Err(error) = bundle.game().read_everything() {
            let problem = "the game does not load once its files are moved. Name each file by a \
                path from the file that uses it, and not from the disk's root";
            return Err(format!("{problem}\n\n{error}").into());
        }
        Ok((bundle, warnings))
    }

    /// Returns the book as it is written, and the warnings of every language.
    fn read_everything(&self) -> Result<(Playbook, Vec<Diagnostic>), Box<dyn Error>> {
        let read = |translation| -> Result<_, LoadError> {
            let (book, mut problems) = self.read(translation);
            book.read_voices(&mut problems);
            Ok((book, problems.needing_every_file().finish()?))
        };
        let (book, mut warnings) = read(None)?;
        if let Some(first) = book.scripts().first() {
            book.check(first).map_err(|why| format!("the first script cannot run: {why}"))?;
        }
        self.languages(&book)?;
        for translation in &self.translations {
            let (_, mut found) = read(Some(translation))?;
            found.retain(|warning| !warnings.contains(warning));
            warnings.extend(found);
        }
        Ok((book, warnings))
    }

    /// The game in a folder that has a [`Bundle`]'s contents, from its [index](Bundle::index).
    pub fn in_folder(folder: &Path, index: &Json) -> Option<Self> {
        let [files, translations] = named_first(index)?.map(|names| paths(&names));
        Some(Self::new(Rc::new(Rooted(folder.to_owned())), files, translations))
    }
}

fn paths(names: &[String]) -> Vec<PathBuf> {
    names.iter().map(PathBuf::from).collect()
}

fn named_first(index: &Json) -> Option<[Vec<String>; 2]> {
    let names = |key: &str| serde_json::from_value(index[key].clone()).ok();
    Some([names("files")?, names("translations")?])
}

fn plain(path: &Path) -> io::Result<PathBuf> {
    Ok(without_dots(&std::path::absolute(path)?))
}

fn common_folder<'a>(files: impl Iterator<Item = &'a PathBuf>) -> io::Result<PathBuf> {
    let mut common: Option<PathBuf> = None;
    for file in files {
        let file = plain(file)?;
        let folder = common.get_or_insert_with(|| file.parent().unwrap_or(&file).to_owned());
        while !file.starts_with(&*folder) {
            if !folder.pop() {
                return Err(io::Error::other("the game's files are on more than one drive"));
            }
        }
    }
    Ok(common.unwrap_or_default())
}

/// A path from the root, with slashes on every system.
fn name_in(root: &Path, path: &Path) -> io::Result<String> {
    let path = plain(path)?;
    let parts = path.strip_prefix(root).unwrap_or(&path).iter().map(|part| part.to_str());
    let parts: Option<Vec<_>> = parts.collect();
    let not_text = || io::Error::other(format!("the name of {} is not UTF-8", path.display()));
    Ok(parts.ok_or_else(not_text)?.join("/"))
}

impl Bundle {
    pub fn game(&self) -> GameFiles {
        let files = self.contents.iter().map(|(name, bytes)| (name.into(), Rc::clone(bytes)));
        GameFiles::new(Rc::new(Memory::new(files)), paths(&self.files), paths(&self.translations))
    }

    /// Says which files to load.
    pub fn index(&self) -> Json {
        json!({ "files": self.files, "translations": self.translations })
    }

    /// The index and then each file, as a name and its bytes, each after its length.
    pub fn to_bytes(&self) -> Vec<u8> {
        let index = self.index().to_string();
        let files = self.contents.iter().map(|(name, bytes)| (name.as_str(), &**bytes));
        let mut all = Vec::new();
        for (name, bytes) in [(INDEX, index.as_bytes())].into_iter().chain(files) {
            for field in [name.as_bytes(), bytes] {
                all.extend((field.len() as u32).to_le_bytes());
                all.extend(field);
            }
        }
        all
    }

    /// `None` if the bytes are not from [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(mut rest: &[u8]) -> Option<Self> {
        let mut contents = BTreeMap::new();
        while !rest.is_empty() {
            let name = String::from_utf8(take_field(&mut rest)?.to_vec()).ok()?;
            contents.insert(name, Rc::<[u8]>::from(take_field(&mut rest)?));
        }
        let index = serde_json::from_slice(&contents.remove(INDEX)?).ok()?;
        let [files, translations] = named_first(&index)?;
        Some(Self { files, translations, title: String::new(), borrowed_name: None, contents })
    }
}

fn take_field<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
    rest.split_off(..length as usize)
}
