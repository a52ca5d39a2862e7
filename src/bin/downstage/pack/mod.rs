//! `downstage pack`: a game that needs nothing installed.
//!
//! A [`folder`] has a copy of this program, which finds itself [`packed`] and plays the game beside
//! it. For the `web` there is one page.

mod folder;
pub mod packed;
#[cfg(feature = "pack-web")]
mod web;

use std::error::Error;

use downstage::player::files::{Bundle, GameFiles};

use crate::arguments::Pack;
use crate::{Faults, print_status};

/// Of all that we put in a game. The crates' part is gathered by the build script.
const LICENCES: &str = concat!(
    "This game is played by Downstage. The story, its art and its sound belong to the game's \
    authors,\nand are not covered here.\n\n======== Downstage, under this or the Apache License \
    2.0\n\n",
    include_str!("../../../../LICENSE-MIT"),
    "\n======== Other software\n\nDownstage is built from some of these Rust crates, unchanged. Each \
    line has a crate's name, its\nterms, and where its source code is. The default font is DejaVu \
    Sans, from the crate dejavu.\nA name that stands alone is for other systems. Of those, a web page has js-sys, web-sys and \
    wasm-bindgen,\nwhose terms are those of wasm-bindgen-shared.\n\n",
    include_str!(concat!(env!("OUT_DIR"), "/licences.txt")),
);

pub fn pack(options: &Pack) -> Faults {
    let extension = options.output.extension().unwrap_or_default().to_ascii_lowercase();
    if options.web != (extension == "html" || extension == "htm") {
        let problem = match options.web {
            true => "the page's name must end in `.html`\n",
            false => "that is a page's name, and not a folder's; add `--web` to write a page\n",
        };
        return Err(clap::Error::raw(clap::error::ErrorKind::InvalidValue, problem).into());
    }
    if options.web {
        pack_page(options)?;
    } else {
        folder::write(&bundle(options)?, options)?;
    }
    Ok(0)
}

/// Checks the game, and tells the user of any warnings.
fn bundle(options: &Pack) -> Result<Bundle, Box<dyn Error>> {
    let (bundle, warnings) = GameFiles::on_disk(&options.files, &options.lang).bundle()?;
    for warning in warnings {
        print_status(format_args!("{warning}\n"));
    }
    if let Some(name) = &bundle.borrowed_name {
        print_status(format_args!(
            "note: this game shares its players' saves with any other that is called `{name}`; \
            give it a name of its own with a line such as `game \"my-{name}\"`"
        ));
    }
    if !LICENCES.contains("Bitstream") {
        print_status(
            "warning: this command was built from vendored crates, so it lacks their licences and \
            the font's; add those yourself",
        );
    }
    Ok(bundle)
}

#[cfg(feature = "pack-web")]
fn pack_page(options: &Pack) -> Result<(), Box<dyn Error>> {
    let bundle = (!options.files.is_empty()).then(|| bundle(options)).transpose()?;
    web::write(bundle.as_ref(), options)
}

#[cfg(not(feature = "pack-web"))]
fn pack_page(_: &Pack) -> Result<(), Box<dyn Error>> {
    Err("this build cannot pack for the web; in the source folder, run `cargo install --path . \
        --features pack-web`"
        .into())
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
