//! A game made of maps, and pieces to write maps from.

use std::path::{Path, PathBuf};

use downstage::data::{Diagnostic, LoadError, Playbook, Source, Verbs};
use downstage::render::{Renderer, read_png};
use downstage::stage::prelude::*;
use downstage::stage::{Bitmap, Sound};

// The colours of the first tiles in `t.png` and `big.png`, whose top-left corners are black.
pub const RED: u32 = 0xdc2828;
pub const GREEN: u32 = 0x28c828;
pub const BLUE: u32 = 0x3250e6;
pub const YELLOW: u32 = 0xf0dc28;
pub const SKY: u32 = 0x202830;

pub const SOLID: &str = "<properties><property name='solid' value='true'/></properties>";

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tiled/maps").join(name)
}

/// A file of the `maps` folder.
pub fn file(name: &str) -> Source {
    Source::file(path(name))
}

/// A file in memory, which finds its art in the `maps` folder.
pub fn written(name: &str, text: &str) -> Source {
    Source::new(path(name), text)
}

/// A map that fills the screen, with the eight tiles of `t.png`. `inside` starts on line 2.
pub fn map_text(inside: &str) -> String {
    format!(
        "<map width='20' height='12' tilewidth='16' tileheight='16'>\
         <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='t.png'/></tileset>\n\
         {inside}</map>"
    )
}

pub fn map(inside: &str) -> Source {
    written("m.tmx", &map_text(inside))
}

/// A layer for such a map, with the number of each cell's tile.
pub fn layer(attributes: &str, tile: impl Fn(u32, u32) -> u32) -> String {
    let cells: Vec<_> = (0..240).map(|cell| tile(cell % 20, cell / 20).to_string()).collect();
    let data = format!("<data encoding='csv'>{}</data>", cells.join(","));
    format!("<layer width='20' height='12' {attributes}>{data}</layer>")
}

pub fn solid(layer: &str) -> String {
    layer.replace("<data", &format!("{SOLID}<data"))
}

pub fn objects(inside: &str) -> String {
    format!("<objectgroup>{inside}</objectgroup>")
}

pub fn screenplay(lines: &str) -> Source {
    written("a.scene", &lines.replace(" | ", "\n"))
}

pub fn book() -> Playbook {
    let book = Playbook::new(Verbs::new());
    book.read_media(read_png, |_| Ok(Sound::new(1, [])));
    book
}

fn brief(found: Diagnostic) -> String {
    let name = found.file.file_name().unwrap().display();
    let help = found.help.filter(|help| help.starts_with("did you"));
    let help = help.map(|help| format!(" ({help})")).unwrap_or_default();
    format!("{name}:{} {}{help}", found.line, found.message)
}

/// The errors of a file that does not load, each as `file:line message`.
#[track_caller]
pub fn errors(source: Source) -> Vec<String> {
    book().load([source]).unwrap_err().diagnostics.into_iter().map(brief).collect()
}

pub struct Game {
    pub director: Director,
    pub world: World,
    pub warnings: Vec<String>,
}

impl Game {
    #[track_caller]
    pub fn new(sources: impl IntoIterator<Item = Source>) -> Self {
        Self::load(sources).unwrap()
    }

    /// Sets the files up, and starts their first script if they have one.
    pub fn load(sources: impl IntoIterator<Item = Source>) -> Result<Self, LoadError> {
        let book = book();
        let warnings = book.load(sources)?.into_iter().map(brief).collect();
        let mut game = Self { director: Director::new(), world: World::new(), warnings };
        match book.scripts().first() {
            Some(script) => _ = game.director.spawn(book.script(script)),
            None => _ = game.director.spawn(async move { book.set_up() }),
        }
        game.director.tick(&mut game.world, 0.0);
        Ok(game)
    }

    /// Plays at 50 frames a second.
    pub fn play(&mut self, secs: f64) -> &mut Self {
        for _ in 0..(secs * 50.0).round() as u32 {
            self.director.tick(&mut self.world, 0.02);
        }
        self
    }

    pub fn stage(&mut self) -> &mut Stage {
        Stage::of(&mut self.director)
    }

    pub fn view(&self) -> View<'_> {
        View::new(&self.director, &self.world)
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> [f32; 2] {
        let mut named = self.world.query::<(&Name, &Position)>();
        let (_, position) = named.iter().find(|(own, _)| own.as_str() == name).expect(name);
        (*position).into()
    }

    pub fn picture(&self) -> Bitmap {
        Renderer::new([320, 192]).draw(&self.view()).clone()
    }

    /// The colours at some points of the screen.
    pub fn colors<const N: usize>(&self, points: [[u32; 2]; N]) -> [u32; N] {
        let picture = self.picture();
        points.map(|[x, y]| u32::from_be_bytes(picture.pixel(x, y)) >> 8)
    }
}
