//! Reading files into a book, with the files that they include.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::PathBuf;
use std::rc::Rc;

use super::assets::Assets;
use super::compile::file::File;
use super::text::diagnostic::Problems;
use super::text::source::{Source, read_limited};

/// Finds a file's scripts and declarations, or reports why it cannot.
pub(super) type Outliner<'a> = &'a dyn Fn(Source, &mut Problems) -> Option<File>;

/// Adds sources to a book's files, in place of any with the same paths. What they include is read
/// again and comes after them, unless the game has loaded it itself.
///
/// Returns whether every file could be read.
pub(super) fn read_into(
    files: &mut Vec<Rc<File>>,
    sources: impl IntoIterator<Item = Source>,
    assets: &dyn Assets,
    outline: Outliner<'_>,
    problems: &mut Problems,
) -> bool {
    let mut is_whole = true;
    let mut to_visit = VecDeque::new();
    let mut fresh = BTreeSet::new();
    for source in sources {
        let identity = assets.identity(source.path());
        let old = files.iter().position(|old| {
            old.text.path == source.path()
                || (old.declarations.is_included && assets.identity(&old.text.path) == identity)
        });
        fresh.insert(identity);
        let is_included = old.is_some_and(|index| files[index].declarations.is_included);
        match outline(source, problems) {
            Some(file) => to_visit.push_back(put(files, old, file, is_included)),
            None => is_whole = false,
        }
    }
    if files.iter().all(|file| !file.declarations.is_included && includes_of(file).count() == 0) {
        return is_whole;
    }

    let places = places(files, assets);
    while let Some(includer) = to_visit.pop_front() {
        for (path, span) in &includer.declarations.includes {
            let identity = assets.identity(path);
            let old = places.get(&identity).copied();
            let is_the_games = old.is_some_and(|index| !files[index].declarations.is_included);
            if is_the_games || !fresh.insert(identity) {
                continue;
            }
            let file = match assets.open(path).and_then(read_limited) {
                Ok(bytes) => outline(Source::new(path, bytes), problems),
                Err(cause) => {
                    let message = format!("cannot include {}: {cause}", path.display());
                    problems
                        .error(&includer.text, span.clone(), message)
                        .help("the path starts from the folder of this file");
                    None
                }
            };
            match file {
                Some(file) => to_visit.push_back(put(files, old, file, true)),
                None => is_whole = false,
            }
        }
    }
    let orphans = orphans(files, assets);
    files.retain(|file| !orphans.contains(&file.text.path));
    is_whole
}

fn put(
    files: &mut Vec<Rc<File>>,
    old: Option<usize>,
    mut file: File,
    is_included: bool,
) -> Rc<File> {
    file.declarations.is_included = is_included;
    let file = Rc::new(file);
    match old {
        Some(index) => files[index] = Rc::clone(&file),
        None => files.push(Rc::clone(&file)),
    }
    file
}

fn includes_of(file: &File) -> impl Iterator<Item = &PathBuf> {
    file.declarations.includes.iter().map(|(path, _)| path)
}

/// Each file's index, by its identity.
fn places(files: &[Rc<File>], assets: &dyn Assets) -> BTreeMap<PathBuf, usize> {
    files.iter().map(|file| assets.identity(&file.text.path)).zip(0..).collect()
}

/// The paths of the files that came in by `include`, and that nothing includes any more.
pub(super) fn orphans(files: &[Rc<File>], assets: &dyn Assets) -> BTreeSet<PathBuf> {
    let (included, mut to_visit): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| file.declarations.is_included);
    let mut unwanted: BTreeMap<_, _> =
        included.into_iter().map(|file| (assets.identity(&file.text.path), file)).collect();
    while let Some(file) = to_visit.pop() {
        to_visit
            .extend(includes_of(file).filter_map(|path| unwanted.remove(&assets.identity(path))));
    }
    unwanted.into_values().map(|file| file.text.path.clone()).collect()
}
