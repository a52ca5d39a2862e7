//! The browser's player: building it once from the sources that this program carries, and making
//! the JavaScript that starts it.

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use wasm_bindgen_cli_support::Bindgen;

use crate::print_status;

const TARGET: &str = "wasm32-unknown-unknown";
/// The library's files, as the build script lists them.
const SOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

/// The player is tuned for size, which counts for more than speed in a page.
const MANIFEST: &str = r#"[package]
name = "player"
version = "0.0.0"
edition = "2024"

[dependencies]
downstage = { path = "../downstage", default-features = false, features = ["web", "ink", "save"] }

[profile.release]
opt-level = "z"
lto = true
codegen-units = 1
strip = "debuginfo"

[workspace]
"#;
const MAIN: &str = "fn main() { downstage::player::files::Bundle::play_from_page(); }";
/// The default of 1 MiB is too little for deeply nested files.
const STACK_FLAG: &str = "-Clink-arg=-zstack-size=33554432";

pub struct Module {
    pub wasm: Vec<u8>,
    pub glue: String,
}

impl Module {
    /// Whether it is our own player, which looks for its game in the page.
    pub fn plays_files(&self) -> bool {
        const GLOBAL: &[u8] = b"downstageGame";
        self.wasm.windows(GLOBAL.len()).any(|bytes| bytes == GLOBAL)
    }

    /// Reads a module as Cargo has built it.
    pub fn read(path: &Path) -> Result<Self, String> {
        let bytes =
            fs::read(path).map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        let refuse = |cause: &dyn std::fmt::Display| {
            format!(
                "{} is not a player: {cause:#}\nA player is a program that Cargo has built for \
                {TARGET}, with Downstage's feature `web`.\nIt needs a command from the same sources, \
                installed with `cargo install --locked`.",
                path.display()
            )
        };
        // The generator takes anything else for WebAssembly's text format.
        if !bytes.starts_with(b"\0asm") {
            return Err(refuse(&"it is not WebAssembly"));
        }
        let mut bindgen = Bindgen::new();
        bindgen
            .input_bytes("player", bytes)
            .remove_name_section(true)
            .remove_producers_section(true);
        let generated = bindgen.no_modules(true).and_then(Bindgen::generate_output);
        let mut output = generated.map_err(|cause| refuse(&cause))?;
        let glue = output.js().to_owned();
        if !glue.contains("requestAnimationFrame") {
            return Err(refuse(&"it does not call `Player::main`"));
        }
        Ok(Self { wasm: output.wasm_mut().emit_wasm(), glue })
    }
}

/// The path of the module in the user's cache.
pub fn cached_or_built() -> Result<PathBuf, Box<dyn Error>> {
    let cache =
        dirs::cache_dir().ok_or("there is no home folder to keep the browser's player in")?;
    let cache = cache.join("downstage");
    let mut hasher = DefaultHasher::new();
    (SOURCES, MANIFEST, MAIN, STACK_FLAG).hash(&mut hasher);
    let module = cache.join(format!("player-{:016x}.wasm", hasher.finish()));
    if module.is_file() {
        return Ok(module);
    }
    let cannot =
        |cause| format!("cannot build the browser's player in {}: {cause}", cache.display());
    fs::create_dir_all(&cache).map_err(cannot)?;
    check_tools(&cache)?;
    build(&cache, &module).map_err(cannot)?;
    Ok(module)
}

/// rustup picks a toolchain by the folder, so this asks in the one where Cargo will run.
fn check_tools(cache: &Path) -> Result<(), String> {
    let asked = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .current_dir(cache)
        .output();
    let answer = asked.map_err(|cause| {
        format!(
            "the browser's player is built with Rust, and `rustc` does not run ({cause}); install \
            Rust, or give a player that is already built with `--player FILE`"
        )
    })?;
    if Path::new(String::from_utf8_lossy(&answer.stdout).trim()).is_dir() {
        return Ok(());
    }
    Err(format!(
        "Rust has no WebAssembly target here. To install it, run:\n\n    rustup target add {TARGET}"
    ))
}

fn build(cache: &Path, module: &Path) -> io::Result<()> {
    // Another `pack` may be building it just now.
    let lock = fs::File::create(cache.join("build.lock"))?;
    lock.lock()?;
    if module.is_file() {
        return Ok(());
    }
    print_status("building the browser's player; this takes some minutes, and is done only once");
    let folder = cache.join("build");
    // A build that was cut short has left its dependencies, which this one can use.
    if folder.join("downstage").exists() {
        fs::remove_dir_all(folder.join("downstage"))?;
    }
    let package = write_sources(&folder)?;
    // Panic messages name source files, and a game's players need not see its author's home folder.
    let home = dirs::home_dir().unwrap_or_else(|| folder.clone());
    let [hide_home, hide_folder] = [(&home, "~"), (&folder, ".")]
        .map(|(path, shown)| format!("--remap-path-prefix={}={shown}", path.display()));
    let status = Command::new("cargo")
        .args(["build", "--release", "--target", TARGET, "--target-dir", "../target"])
        .env("CARGO_ENCODED_RUSTFLAGS", [STACK_FLAG, &hide_home, &hide_folder].join("\x1f"))
        .current_dir(package)
        .stdin(Stdio::null())
        .stdout(io::stderr())
        .status()?;
    if !status.success() {
        return Err(io::Error::other("Cargo failed, and has said why above"));
    }
    fs::rename(folder.join("target").join(TARGET).join("release/player.wasm"), module)?;
    fs::remove_dir_all(folder)
}

/// Returns the folder of the package to build.
fn write_sources(folder: &Path) -> io::Result<PathBuf> {
    let write = |name: &str, bytes: &[u8]| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)
    };
    for (name, bytes) in SOURCES {
        let path = format!("downstage/{name}");
        match *name {
            "Cargo.toml" => write(&path, library_only(&String::from_utf8_lossy(bytes)).as_bytes())?,
            // Cargo keeps these versions, and only adds the player to them.
            "Cargo.lock" => write("player/Cargo.lock", bytes)?,
            _ => write(&path, bytes)?,
        }
    }
    write("player/Cargo.toml", MANIFEST.as_bytes())?;
    write("player/src/main.rs", MAIN.as_bytes())?;
    Ok(folder.join("player"))
}

/// Leaves out a manifest's programs, examples, tests and benchmarks, whose files are not carried.
fn library_only(manifest: &str) -> String {
    let mut kept = String::new();
    let mut is_in_target = false;
    for line in manifest.split_inclusive('\n') {
        if line.starts_with('[') {
            is_in_target = line.starts_with("[[");
        }
        if !is_in_target {
            kept += line;
        }
    }
    kept
}
