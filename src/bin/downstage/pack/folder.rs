//! Writing a game's folder, in place of an earlier one and of nothing else.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use downstage::player::files::Bundle;
use serde_json::{Value as Json, json};

use super::packed::{FILES, MANIFEST};
use super::{LICENCES, megabytes};
use crate::arguments::Pack;
use crate::print_status;

const LICENCES_FILE: &str = "LICENSES.txt";
/// The new pack is written here first, so that a full disk leaves the old one whole.
const DRAFT: &str = ".downstage-draft";

pub fn write(bundle: &Bundle, options: &Pack) -> Result<(), Box<dyn Error>> {
    let cannot = |cause| format!("cannot write {}: {cause}", options.output.display());
    let is_new = !options.output.exists();
    fs::create_dir_all(&options.output).map_err(cannot)?;
    let folder = fs::canonicalize(&options.output).map_err(cannot)?;
    let written = replace(&folder, bundle, options);
    if written.is_err() && is_new {
        // It is empty, and the error that matters is the first.
        let _ = fs::remove_dir(&folder);
    }
    let (program, bytes) = written.map_err(cannot)?;
    print_status(format_args!(
        "wrote {} ({}); its program is `{}`",
        options.output.display(),
        megabytes(bytes),
        program
    ));
    Ok(())
}

/// Returns the program's name, and the size of the whole.
fn replace(folder: &Path, bundle: &Bundle, options: &Pack) -> io::Result<(String, u64)> {
    let program = program_name(folder)?;
    let is_inside = |path: &&PathBuf| fs::canonicalize(path).is_ok_and(|it| it.starts_with(folder));
    if let Some(input) = options.files.iter().chain(&options.lang).find(is_inside) {
        let problem = format!("it holds the game's own {}; choose another folder", input.display());
        return Err(io::Error::other(problem));
    }
    let mut earlier = earlier_pack(folder)?;
    // Windows cannot remove a program that is running, so that is tried before all else.
    earlier.sort_by_key(|entry| entry.ends_with(FILES) || entry.ends_with(LICENCES_FILE));

    let draft = folder.join(DRAFT);
    remove(&draft)?;
    let bytes = fill(&draft, bundle, &program).or_else(|cause| remove(&draft).and(Err(cause)))?;
    for entry in earlier.iter().filter(|entry| !entry.ends_with(MANIFEST)) {
        remove(entry)?;
    }
    // With the manifest first, a pack that is cut short here is still known for one.
    for name in [MANIFEST, FILES, LICENCES_FILE, &program] {
        fs::rename(draft.join(name), folder.join(name))?;
    }
    fs::remove_dir(draft)?;
    Ok((program, bytes))
}

fn program_name(folder: &Path) -> io::Result<String> {
    let stem = folder.file_name().and_then(|name| name.to_str());
    let is_taken = |stem: &&str| {
        [MANIFEST, FILES, LICENCES_FILE, DRAFT].iter().any(|own| own.eq_ignore_ascii_case(stem))
    };
    match stem.filter(|stem| !is_taken(stem)) {
        Some(stem) => Ok(format!("{stem}{}", env::consts::EXE_SUFFIX)),
        None => Err(io::Error::other("no program can have this folder's name; choose another")),
    }
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(entry) if entry.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// Returns the size of the whole.
fn fill(draft: &Path, bundle: &Bundle, program: &str) -> io::Result<u64> {
    let mut contents = vec![program.to_owned(), LICENCES_FILE.to_owned()];
    let mut bytes = LICENCES.len() as u64;
    for (name, file) in &bundle.contents {
        let name = format!("{FILES}/{name}");
        let path = draft.join(&name);
        fs::create_dir_all(path.parent().unwrap_or(draft))?;
        fs::write(path, file)?;
        contents.push(name);
        bytes += file.len() as u64;
    }
    fs::write(draft.join(LICENCES_FILE), LICENCES)?;
    let mut manifest = bundle.index();
    manifest["contents"] = json!(contents);
    fs::write(draft.join(MANIFEST), format!("{manifest:#}\n"))?;
    Ok(bytes + fs::copy(env::current_exe()?, draft.join(program))?)
}

/// What is at the top of the folder, if all of it is from an earlier pack.
fn earlier_pack(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let manifest = fs::read(folder.join(MANIFEST)).unwrap_or_default();
    let manifest: Json = serde_json::from_slice(&manifest).unwrap_or_default();
    let mut files = BTreeSet::new();
    if let Some(contents) = manifest["contents"].as_array() {
        files.extend(contents.iter().filter_map(Json::as_str).map(|name| folder.join(name)));
        files.insert(folder.join(MANIFEST));
    }
    let folders: BTreeSet<_> = files.iter().flat_map(|file| file.ancestors().skip(1)).collect();

    let mut top = entries(folder)?;
    top.retain(|entry| !entry.ends_with(DRAFT));
    let mut to_visit = top.clone();
    while let Some(path) = to_visit.pop() {
        let kind = fs::symlink_metadata(&path)?.file_type();
        if kind.is_dir() && folders.contains(&*path) {
            to_visit.extend(entries(&path)?);
        } else if !(kind.is_file() && files.contains(&path)) {
            let stray = path.strip_prefix(folder).unwrap_or(&path).display();
            return Err(io::Error::other(format!(
                "it holds {stray}, which is no part of an earlier pack; move that away, or choose \
                another folder"
            )));
        }
    }
    Ok(top)
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}
