//! Gathers what the `downstage` command carries for `pack`: the licences of the crates that it is
//! built from, and the sources that it builds the browser's player from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The browser's player needs none of these.
const NOT_CARRIED: [&str; 3] = ["bin", "editor", "lsp"];
/// This crate keeps its fonts' licence beside them, and not with its own.
const FONT_CRATE: &str = "dejavu";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let Some(out) = env::var_os("OUT_DIR").map(PathBuf::from) else {
        return Err(io::Error::other("this is a build script, for Cargo to run"));
    };
    if env::var_os("CARGO_FEATURE_WINDOW").is_some() {
        println!("cargo::rerun-if-changed=Cargo.lock");
        fs::write(out.join("licences.txt"), licences()?)?;
    }
    if env::var_os("CARGO_FEATURE_PACK_WEB").is_some() {
        fs::write(out.join("sources.rs"), sources()?)?;
    }
    Ok(())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let found = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = found.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    entries(path).iter().flat_map(|inner| files_under(inner)).collect()
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A Rust expression with each file's path and bytes.
fn sources() -> io::Result<String> {
    let mut roots = ["Cargo.toml", "Cargo.lock", "build.rs"].map(PathBuf::from).to_vec();
    let modules = entries(Path::new("src")).into_iter();
    roots.extend(modules.filter(|path| !NOT_CARRIED.contains(&&*name_of(path))));
    let mut list = String::from("&[\n");
    for root in roots.iter().filter(|root| root.exists()) {
        println!("cargo::rerun-if-changed={}", root.display());
        let is_source = |file: &PathBuf| file == root || file.extension() == Some("rs".as_ref());
        for file in files_under(root).into_iter().filter(is_source) {
            let name = file.to_string_lossy().replace('\\', "/");
            list += &format!("({name:?}, include_bytes!({:?})),\n", std::path::absolute(file)?);
        }
    }
    Ok(list + "]")
}

/// The value of a line such as `name = "slab"`.
fn field<'a>(toml: &'a str, key: &str) -> Option<&'a str> {
    toml.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = \"")?.strip_suffix('"'))
}

/// The crates that Cargo has unpacked, with the folder of each version.
fn unpacked_crates() -> BTreeMap<String, Vec<PathBuf>> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".cargo"))).unwrap_or_default();
    let mut crates = BTreeMap::<_, Vec<_>>::new();
    for folder in entries(&home.join("registry/src")).iter().flat_map(|index| entries(index)) {
        // The version starts at the last hyphen before its first dot.
        let whole = name_of(&folder);
        if let Some((name, _)) = whole.split('.').next().and_then(|start| start.rsplit_once('-')) {
            crates.entry(name.to_owned()).or_default().push(folder);
        }
    }
    crates
}

fn licence_files(name: &str, folder: &Path) -> Vec<PathBuf> {
    let candidates = if name == FONT_CRATE { files_under(folder) } else { entries(folder) };
    let is_licence = |path: &PathBuf| {
        let name = name_of(path).to_uppercase();
        ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
    };
    candidates.into_iter().filter(is_licence).flat_map(|path| files_under(&path)).collect()
}

/// Each crate of the lock file with its terms, and then each licence's text once.
fn licences() -> io::Result<String> {
    // A vendored copy of this crate may have no lock file.
    let lock = fs::read_to_string("Cargo.lock").unwrap_or_default().replace('\r', "");
    let unpacked = unpacked_crates();
    let mut list = String::new();
    let mut texts = BTreeMap::<String, (String, Vec<&str>)>::new();
    for package in lock.split("[[package]]").filter(|package| field(package, "source").is_some()) {
        let [name, version] =
            ["name", "version"].map(|key| field(package, key).unwrap_or_default());
        let versions = unpacked.get(name).map_or(&[][..], Vec::as_slice);
        // Without `--locked`, Cargo may have taken a later version.
        let locked = versions.iter().find(|folder| name_of(folder) == format!("{name}-{version}"));
        let Some(folder) = locked.or(versions.last()) else {
            list += &format!("{name}\n");
            continue;
        };
        let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
        let [terms, source] =
            ["license", "repository"].map(|key| field(&manifest, key).unwrap_or("-"));
        list += &format!("{name}, {terms}, {source}\n");
        for file in licence_files(name, folder) {
            let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
            let words = text.split_whitespace().collect();
            texts.entry(words).or_insert((text, Vec::new())).1.push(name);
        }
    }
    for (text, mut names) in texts.into_values() {
        names.dedup();
        list += &format!("\n======== {}\n\n{}\n", names.join(", "), text.trim_end());
    }
    Ok(list)
}
