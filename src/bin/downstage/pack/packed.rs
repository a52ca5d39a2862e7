//! What this program does when it is the copy in a game's folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use clap::{CommandFactory, FromArgMatches, Parser};
use downstage::player::files::{GameFiles, Launch};

use crate::arguments::Command;
use crate::production::Production;
use crate::{Faults, show};

/// It says which files to load, and lists all that was packed.
pub(super) const MANIFEST: &str = "downstage-pack.json";
/// The folder that has the game's files.
pub(super) const FILES: &str = "game-files";

/// Plays the game. The arrows or WASD walk, Enter or Space confirms, Tab skips a scene, and Esc
/// opens the menu.
#[derive(Parser)]
struct Arguments {
    /// Film the first script as a GIF instead; needs no display
    #[arg(long, value_name = "OUT.gif", value_parser = gif_file)]
    render: Option<PathBuf>,
}

fn gif_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_gif = text.to_ascii_lowercase().ends_with(".gif");
    if is_gif { Ok(text.into()) } else { Err("the file's name must end in `.gif`") }
}

/// The folder that this program is in, if it is a game's.
pub fn find() -> Option<PathBuf> {
    let program = fs::canonicalize(env::current_exe().ok()?).ok()?;
    let folder = program.parent()?;
    // A game's program that has been taken out of its folder should say so, and not list commands.
    let is_renamed = !program.file_name()?.to_string_lossy().to_lowercase().contains("downstage");
    let is_astray = is_renamed && env::args_os().len() == 1;
    (folder.join(MANIFEST).is_file() || is_astray).then(|| folder.to_owned())
}

pub fn play(folder: &Path) -> Faults {
    let command = Arguments::command().name("game");
    let arguments = Arguments::from_arg_matches(&command.try_get_matches()?)?;
    let path = folder.join(MANIFEST);
    let manifest = fs::read(&path).map_err(|cause| {
        format!(
            "cannot read {}: {cause}; this program must stay in its game's folder",
            path.display()
        )
    })?;
    let game = serde_json::from_slice(&manifest)
        .ok()
        .and_then(|manifest| GameFiles::in_folder(&folder.join(FILES), &manifest))
        .ok_or_else(|| format!("{} is damaged", path.display()))?;
    match arguments.render {
        Some(output) => film(&game, output),
        None => Ok(game.release(Launch::default())?.play()?),
    }
}

/// Goes through the arguments of `render`, so that it has the same defaults.
fn film(game: &GameFiles, output: PathBuf) -> Faults {
    let mut to_output = OsString::from("--output=");
    to_output.push(output);
    let start = ["downstage".into(), "render".into(), to_output, "--".into()];
    let words = start.into_iter().chain(game.paths().iter().map(OsString::from));
    let Command::Render(render) = Command::try_parse_from(words)? else {
        return Err("cannot film this game".into());
    };
    let unattended = render.unattended()?;
    let production = Production::of(game.load()?.0, &render.scene)?.unattended(&unattended)?;
    show::render(&production, &unattended, &render.output)
}
