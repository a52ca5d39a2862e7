//! Writing a game as one HTML page.
//!
//! The page holds the [`player`] and the game's files as [`pieces`] of text, which its script
//! unpacks. Nothing is fetched, so it works from a file and in any site's frame.

mod pieces;
mod player;

use std::error::Error;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use downstage::player::files::Bundle;

use self::pieces::{gzip, lzma, scripts};
use self::player::Module;
use super::{LICENCES, megabytes};
use crate::arguments::Pack;
use crate::{print_status, production, write_output};

const PAGE: &str = include_str!("page.html");
const UNPACK: &str = include_str!("unpack.js");

/// With no bundle, the module of `--player` is the whole game.
pub fn write(bundle: Option<&Bundle>, options: &Pack) -> Result<(), Box<dyn Error>> {
    let output = &options.output;
    let inputs = options.files.iter().chain(&options.player).cloned().collect();
    production::check_output(output, inputs)?;
    if output.is_file() && !may_replace(output) {
        let problem = "it is not a page that `pack` wrote; move it away, or choose another name";
        return Err(format!("cannot write {}: {problem}", output.display()).into());
    }
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    if let Some(folder) = folder {
        std::fs::create_dir_all(folder)
            .map_err(|cause| format!("cannot write {}: {cause}", output.display()))?;
    }
    let title = match bundle {
        Some(bundle) => bundle.title.clone(),
        None => output.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    let module = match &options.player {
        Some(path) => Module::read(path)?,
        None => Module::read(&player::cached_or_built()?)?,
    };
    if bundle.is_none() && module.plays_files() {
        return Err("this player has no game of its own; name the game's files too".into());
    }
    print_status("compressing the page");
    let game = scripts("game", &gzip(&bundle.map(Bundle::to_bytes).unwrap_or_default())?);
    let game_bytes = game.iter().map(String::len).sum::<usize>() as u64;
    let mut all = scripts("player", &lzma(&module.wasm)?);
    all.extend(scripts("glue", &lzma(module.glue.as_bytes())?));
    all.extend(scripts("licences", &lzma(LICENCES.as_bytes())?));
    all.extend(game);

    let page = filled(PAGE, |name| match name {
        "title" => as_html_text(&title),
        "count" => all.len().to_string(),
        "unpack" => UNPACK.to_owned(),
        _ => all.concat(),
    });
    write_output(output, page.as_bytes())?;
    let size = page.len() as u64;
    print_status(format_args!(
        "wrote {} ({}, of which the player is {})",
        output.display(),
        megabytes(size),
        megabytes(size - game_bytes)
    ));
    Ok(())
}

fn may_replace(path: &Path) -> bool {
    const MARK: &str = r#"<meta name="generator" content="Downstage">"#;
    let mut start = Vec::new();
    let was_read =
        File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start)).is_ok();
    // Writing finds out what else is wrong with the path.
    !was_read || start.is_empty() || String::from_utf8_lossy(&start).contains(MARK)
}

/// Replaces each `@@name@@` in one pass, so that a title with such a mark in it stays as it is.
fn filled(template: &str, value_of: impl Fn(&str) -> String) -> String {
    let parts = template.split("@@").enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { part.to_owned() } else { value_of(part) })
        .collect()
}

fn as_html_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
