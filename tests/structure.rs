//! Imports run one way, and the folders from `stage` on use only the core's public names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each may use those before it.
const FOLDERS: [&str; 8] =
    ["director", "action", "flow", "stage", "data", "render", "player", "editor"];
const CORE: usize = 3;

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The first name of each path in a `use` tree that starts here.
fn heads(tree: &str) -> Vec<&str> {
    let word = |text| str::split(str::trim_start(text), |letter| !is_in_word(letter)).next();
    let (mut heads, mut depth) = (Vec::from_iter(word(tree)), 0);
    for (at, letter) in tree.char_indices().filter(|_| tree.starts_with('{')) {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (letter, depth) {
            (_, 0) => break,
            ('{' | ',', 1) => heads.extend(word(&tree[at + 1..])),
            _ => {}
        }
    }
    heads.retain(|head| !head.is_empty());
    heads
}

/// The names at the crate's root that a module `depth` below it uses and may not.
fn trespasses(folder: usize, depth: usize, source: &str) -> Vec<String> {
    let root = fs::read_to_string("src/lib.rs").unwrap();
    let mut homes = BTreeMap::new();
    for export in root.split("\npub use ").skip(1).filter_map(|rest| rest.split(';').next()) {
        let home = FOLDERS.iter().position(|name| export.starts_with(name));
        homes.extend(
            heads(export.rsplit("::").next().unwrap()).into_iter().zip(std::iter::repeat(home)),
        );
    }
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let is_barred = |name: &&str| match FOLDERS.iter().position(|other| other == name) {
        Some(other) => other > folder || (folder >= CORE && other < CORE),
        None => homes.get(name).copied().flatten().is_some_and(|home| home > folder),
    };
    code.split("crate::").skip(1).flat_map(heads).filter(is_barred).map(str::to_owned).collect()
}

#[test]
fn each_folder_uses_only_those_before_it() {
    for (index, folder) in FOLDERS.iter().enumerate() {
        for path in sources(&Path::new("src").join(folder)) {
            let depth = path.components().count() - 1 - usize::from(path.ends_with("mod.rs"));
            assert_eq!(
                trespasses(index, depth, &fs::read_to_string(&path).unwrap()),
                [""; 0],
                "{path:?}"
            );
        }
    }
}

#[test]
fn an_import_the_wrong_way_is_found() {
    assert_eq!(
        trespasses(0, 2, "use crate::{Clock, stage::{A, flow},\n join}; super::super::wait()"),
        ["stage", "join", "wait"]
    );
    assert_eq!(trespasses(3, 2, "use crate::director::turn; use crate::wait;"), ["director"]);
}
