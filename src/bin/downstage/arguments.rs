//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser};
use downstage::data::Source;
use downstage::stage::Value;

use crate::presets::{self, Answers};
use crate::print_status;

/// The most seconds that a run may be asked for: a day.
pub const LONGEST: f64 = 86_400.0;

/// Plays, checks, runs, renders and packs Downstage screenplays and worlds.
#[derive(Parser)]
#[command(
    name = "downstage",
    version,
    after_help = "\
Examples:
  downstage play forge.scene
  downstage play level.xml intro.scene
  downstage check act1.scene act2.scene
  downstage run forge.scene --json
  downstage run forge.scene --input walk.input
  downstage render forge.scene -o forge.gif
  downstage pack --web forge.scene -o forge.html

Exit status: 0 fine, 1 a load error, a fault or a refused save, 2 a wrong call."
)]
pub enum Command {
    /// Play in a window, and reload in place on save
    #[command(
        after_help = "Examples:\n  downstage play forge.scene\n  downstage play forge.scene \
            --script ending\n  downstage play forge.scene --record walk.input\n  downstage play \
            forge.scene --load forge.save\n\nIn the window, F5 saves and F9 loads."
    )]
    Play {
        #[command(flatten)]
        scene: Scene,
        #[command(flatten)]
        start: Start,
        /// Write the buttons that you press, for `--input`
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
        /// Play it as a finished game, with a title screen and a menu, and with no tools
        #[arg(long, conflicts_with = "record")]
        release: bool,
    },
    /// Make a folder or a web page that plays the game with nothing installed
    #[command(after_help = "Examples:\n  downstage pack forge.scene -o forge\n  downstage pack \
            forge.scene --lang de.po --lang fr.po -o forge\n  downstage pack --web forge.scene -o \
            forge.html\n  downstage pack --web --player my_game.wasm -o my_game.html")]
    Pack(Pack),
    /// Show every error and warning, with its file, line and column
    #[command(after_help = "Example:\n  downstage check act1.scene act2.scene")]
    Check {
        #[command(flatten)]
        files: Files,
        #[command(flatten)]
        language: Language,
        /// Exit with status 1 if there is any warning
        #[arg(long)]
        deny_warnings: bool,
    },
    /// Run on auto-play with no window and in no time, and print the timeline and the end state
    #[command(
        after_help = "Examples:\n  downstage run throne.scene --choose 2,1\n  downstage run \
            pen.scene --for 10 --json\n  downstage run level.xml --input walk.input\n  downstage run \
            pen.scene --for 10 --save pen.save\n  downstage run pen.scene --load pen.save"
    )]
    Run(Run),
    /// Play every path through the choices, and show the way to each fault and endless wait
    #[command(after_help = "Examples:\n  downstage explore shop.scene\n  downstage explore \
            village.scene --script haggle --time-limit 300\n\nExit status: 0 no path is broken, \
            1 a load error, a fault or an endless wait, 2 a wrong call, 3 nothing was found but \
            it did not finish.")]
    Explore {
        #[command(flatten)]
        scene: Scene,
        #[command(flatten)]
        limits: Limits,
    },
    /// Write a GIF on auto-play, or a PNG of one moment
    #[command(after_help = "Examples:\n  downstage render forge.scene -o forge.gif\n  downstage \
            render forge.scene -o still.png --at 2.5")]
    Render(Render),
    /// List every text that a player can see, as a gettext template for translators
    #[command(after_help = "Example:\n  downstage lines story.scene town.tmx -o game.pot")]
    Lines {
        #[command(flatten)]
        files: Files,
        /// The file to write, in place of the standard output
        #[arg(short, long, value_name = "OUT.pot")]
        output: Option<PathBuf>,
        /// Add the texts of a game's own code: a .pot, or a file with one on each line
        #[arg(long, value_name = "FILE")]
        merge: Vec<PathBuf>,
    },
    /// Open a level in the editor, or start one
    #[command(
        after_help = "Examples:\n  downstage edit level.xml\n  downstage edit level.xml intro.scene"
    )]
    Edit {
        /// The XML world to edit
        #[arg(value_name = "FILE")]
        level: PathBuf,
        /// Screenplays and constants that it is checked and played with
        #[arg(value_name = "BESIDE")]
        others: Vec<PathBuf>,
    },
    /// Print a world's events and links for Graphviz
    #[command(after_help = "Example:\n  downstage graph level.xml | dot -Tpng -o events.png")]
    Graph(Files),
    /// List the verbs that a screenplay may use
    Verbs,
    /// Run the language server for a text editor, on the standard input and output
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
}

#[derive(Args, Clone)]
pub struct Files {
    /// Screenplays, ink stories, a world (XML or Tiled) and constants, which share their names
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct Language {
    /// Show the text in this translation
    #[arg(long, value_name = "FILE.po", value_parser = po_file)]
    pub lang: Option<PathBuf>,
}

impl Files {
    pub fn sources(&self, Language { lang }: &Language) -> Vec<Source> {
        self.files.iter().chain(lang).map(Source::file).collect()
    }
}

#[derive(Args, Clone)]
pub struct Scene {
    #[command(flatten)]
    pub files: Files,
    #[command(flatten)]
    pub language: Language,
    /// The script to run, in place of the first
    #[arg(long, value_name = "NAME")]
    pub script: Option<String>,
    /// The seed of random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Set a variable before the script starts; it may be given many times
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = presets::variable)]
    pub variables: Vec<(String, Value)>,
}

#[derive(Args)]
pub struct Pack {
    /// The files that the game is played with; what they name is packed too
    #[arg(required_unless_present = "player", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The folder to write, or with `--web` the page
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Offer this translation in the settings; it may be given many times
    #[arg(long, value_name = "FILE.po", value_parser = po_file, requires = "files")]
    pub lang: Vec<PathBuf>,
    /// Write one HTML file, for a browser
    #[arg(long)]
    pub web: bool,
    /// Use this WebAssembly module, such as a Rust game's, and build none
    #[arg(long, value_name = "FILE", requires = "web")]
    pub player: Option<PathBuf>,
}

/// Where a game starts.
#[derive(Args)]
pub struct Start {
    /// Go on from this save; times such as `--for` count from there
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl Start {
    /// Tells the user of flags that a save makes pointless.
    pub fn warn_of_unused(&self, scene: &Scene) {
        let has_any = scene.script.is_some() || scene.seed != 0 || !scene.variables.is_empty();
        if self.load.is_some() && has_any {
            print_status(
                "warning: `--script`, `--seed` and `--set` are for a new game, and do nothing with \
                `--load`",
            );
        }
    }
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub scene: Scene,
    #[command(flatten)]
    pub unattended: Unattended,
    #[command(flatten)]
    pub start: Start,
    /// Save the game where the run stops
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Also play it with a save and a load after every frame, and name the first difference
    #[arg(long)]
    pub check_saves: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Write every script and action as Chrome trace JSON, for Perfetto
    #[arg(long, value_name = "OUT.json")]
    pub trace: Option<PathBuf>,
}

#[derive(Args, Clone)]
pub struct Unattended {
    /// Ticks a second
    #[arg(long, value_name = "N", default_value_t = 60.0, value_parser = frame_rate)]
    pub fps: f64,
    /// The options to pick, counting from 1 or by their text; a choice with none left stops the run
    #[arg(long, value_name = "2,1", value_parser = presets::answers)]
    pub choose: Vec<Answers>,
    /// Run exactly this long, and not until the script ends or for ten minutes
    #[arg(long = "for", value_name = "SECS", value_parser = seconds)]
    pub length: Option<f64>,
    /// Skip the scene that is playing at this moment
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    pub skip_at: Option<f64>,
    /// Press the buttons in this file, with auto-play off; its lines are such as `confirm`,
    /// `up+left 1s`, `wait 500ms` and `skip`
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
}

/// How far `explore` goes.
#[derive(Args, Clone)]
pub struct Limits {
    /// Stop unfinished after playing this many paths
    #[arg(long, value_name = "PATHS", default_value = "100000")]
    pub budget: NonZeroUsize,
    /// Stop unfinished after this much real time
    #[arg(long, value_name = "SECS", default_value_t = 60.0, value_parser = seconds)]
    pub time_limit: f64,
    /// End a path after this much story time with no new line, or a tenth of it once the script
    /// has ended
    #[arg(long, value_name = "SECS", default_value_t = 600.0, value_parser = seconds)]
    pub patience: f64,
}

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    pub scene: Scene,
    #[command(flatten)]
    unattended: Unattended,
    #[command(flatten)]
    pub start: Start,
    /// A .gif or a .png
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// The moment that a PNG shows
    #[arg(long, value_name = "SECS", value_parser = seconds, conflicts_with = "length")]
    at: Option<f64>,
}

impl Render {
    /// How to run, which for a PNG is up to its moment.
    pub fn unattended(&self) -> Result<Unattended, clap::Error> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        let problem = match (extension.to_str(), self.at) {
            (Some("gif"), None) => return Ok(self.unattended.clone()),
            (Some("png"), length @ Some(_)) => {
                return Ok(Unattended { length, ..self.unattended.clone() });
            }
            (Some("gif"), _) => "`--at` is for a PNG; `--for SECS` sets the length of a GIF",
            (Some("png"), _) => "a PNG needs `--at SECS`, the moment to show",
            _ => "the output's name must end in `.gif` or `.png`",
        };
        Err(Command::command().error(ErrorKind::InvalidValue, problem))
    }
}

fn within(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let hint = if text.contains(',') { ", with a point and not a comma" } else { "" };
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected a number from {least} to {most}{hint}"))
}

fn po_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_po = extension == "po" || extension == "pot";
    if is_po { Ok(path) } else { Err("expected a translation's file, such as `de.po`") }
}

fn frame_rate(text: &str) -> Result<f64, String> {
    within(text, 0.01, 10_000.0)
}

fn seconds(text: &str) -> Result<f64, String> {
    within(text.strip_suffix('s').unwrap_or(text), 0.0, LONGEST)
}
