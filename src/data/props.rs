//! What a file declares, and putting that on the stage.

use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use hecs::Entity;

use super::diagnostic::Span;
use super::placeholder;
use super::word::{Catalogue, Index, Thing, Word};
use super::world::{EventPlan, Placed, Snippet};
use crate::stage::names::folded;
use crate::stage::{
    ActorExt, Bitmap, Color, Facing, Name, PilotExt, Position, Sheet, Sound, Sprite, Stage, Tile,
    TileMap, Tracked, Value, with_stage,
};
use crate::{EntityExt, with_world_stale};

/// What the art and sound of one file may take up, once it is read.
const MAX_MEDIA_BYTES: usize = 512 << 20;
/// Past this, a file's placeholders are as plain as can be.
const MAX_PLACEHOLDER_BYTES: usize = 64 << 20;

pub(super) trait Medium {
    fn bytes(&self) -> usize;
}

impl Medium for Bitmap {
    fn bytes(&self) -> usize {
        size_of_val(self.pixels())
    }
}

impl Medium for Sound {
    fn bytes(&self) -> usize {
        size_of_val(self.samples())
    }
}

/// How the game reads files of art and sound, if it does.
#[derive(Clone, Copy, Default)]
pub(super) struct Media {
    pub picture: Option<fn(File) -> io::Result<Bitmap>>,
    pub sound: Option<fn(File) -> io::Result<Sound>>,
}

/// How an actor starts out.
#[derive(Clone, Default)]
pub(super) struct Role {
    /// It is there from the start, though it shows only once it has a position.
    pub is_declared: bool,
    pub art: Option<Word>,
    pub portrait: Option<Word>,
    /// In tiles.
    pub at: Option<[f32; 2]>,
    pub facing: Facing,
    pub speed: Option<f32>,
    pub layer: i32,
    pub is_solid: bool,
    pub is_hidden: bool,
}

#[derive(Default)]
pub(super) struct Props {
    pub names: Catalogue,
    pub tile_size: Option<u32>,
    /// One that could not be read has an empty picture.
    pub sheets: Index<Sheet>,
    pub sounds: Vec<(Word, Sound)>,
    /// Each with the kinds of tile that it has.
    pub maps: Vec<(Word, TileMap, Vec<Tile>)>,
    pub roles: Index<Role>,
    /// The art that declarations use, which another file may have.
    pub wanted_art: Vec<(Word, Span)>,
    /// The textures that have been looked for, each with its place if it has no file.
    pub textures: Index<Option<Span>>,
    pub constants: Vec<(Word, Value)>,
    pub elements: Vec<Placed>,
    /// Each with the place of its id.
    pub ids: Vec<(Word, Span)>,
    pub events: Vec<EventPlan>,
    /// Its code strings, and other text that is checked once all names are known.
    pub snippets: Vec<Snippet>,
    /// The actors that its code brings on.
    pub newcomers: Index,
    /// A colour for behind a Tiled map.
    pub sky: Option<Color>,
    /// The files of art and sound, found or not.
    pub paths: Vec<PathBuf>,
    pub media_bytes: usize,
}

/// Finds a path as Windows and macOS would, whatever its letter case.
pub(super) fn find(folder: &Path, written: &str) -> PathBuf {
    Path::new(&written.replace('\\', "/")).components().fold(folder.to_owned(), |folder, part| {
        let exact = folder.join(part);
        let is_alike = |path: &PathBuf| {
            path.file_name().is_some_and(|name| {
                folded(&name.to_string_lossy()) == folded(&part.as_os_str().to_string_lossy())
            })
        };
        let alike = || {
            fs::read_dir(folder.join("."))
                .ok()?
                .filter_map(|entry| Some(entry.ok()?.path()))
                .filter(is_alike)
                .min()
        };
        if exact.exists() || !matches!(part, Component::Normal(_)) {
            exact
        } else {
            alike().unwrap_or(exact)
        }
    })
}

/// A pipe or a device might never open, or never end.
pub(super) fn check_is_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_file() { Ok(()) } else { Err(io::Error::other("it is not a file")) }
}

impl Props {
    /// Reads a file that is named relative to another.
    pub fn read<T: Medium>(
        &mut self,
        beside: &Path,
        written: &str,
        read: fn(File) -> io::Result<T>,
    ) -> io::Result<T> {
        let path = find(beside.parent().unwrap_or(beside), written);
        self.paths.push(path.clone());
        check_is_file(&path)?;
        if self.media_bytes >= MAX_MEDIA_BYTES {
            return Err(io::Error::other(
                "this file's art and sound take up the limit of 512 MiB already",
            ));
        }
        read(File::open(path)?).inspect(|medium| self.media_bytes += medium.bytes())
    }

    pub fn introduce(&mut self, actor: &str) {
        self.names.add(Thing::Actor, actor);
        self.roles.entry(actor, Role::default);
    }

    pub fn dress(&self, stage: &mut Stage) {
        self.constants.iter().for_each(|(name, value)| stage.set_var(name, value.clone()));
        if let Some(color) = self.sky {
            stage.add_sheet(
                "plain sky",
                Sheet::new(placeholder::paint([64; 2], |_, _| Some(color))),
            );
            stage.set_background("plain sky");
        }
        self.tile_size.inspect(|pixels| stage.set_tile_size(*pixels));
        self.sounds.iter().for_each(|(name, sound)| stage.add_sound(name, sound.clone()));
        let is_empty = |sheet: &Sheet| sheet.bitmap().pixels().is_empty();
        let mut spent = 0;
        for (name, map, tiles) in &self.maps {
            stage.add_map(name, map.clone());
            if spent < MAX_PLACEHOLDER_BYTES
                && stage.sheet(map.sheet()).is_none()
                && self.sheets.get(map.sheet()).is_none_or(is_empty)
            {
                let sheet = placeholder::tiles(map.tile_size(), tiles);
                spent += sheet.bitmap().bytes();
                stage.add_sheet(map.sheet(), sheet);
            }
        }
        for (name, sheet) in self.sheets.iter() {
            if !is_empty(sheet) {
                stage.add_sheet(name, sheet.clone());
            } else if stage.sheet(name).is_none() {
                let sheet = placeholder::instead_of(
                    name,
                    sheet,
                    if spent < MAX_PLACEHOLDER_BYTES { 64 } else { 1 },
                );
                spent += sheet.bitmap().bytes();
                stage.add_sheet(name, sheet);
            }
        }
    }
}

impl Role {
    /// An actor with no art of its own name, from the file or the game, gets a placeholder.
    pub fn spawn(&self, name: &str) -> Entity {
        let (mut sprite, tile) = with_stage(|stage| (self.sprite(name, stage), stage.tile_size()));
        (sprite.layer, sprite.visible) = (self.layer, !self.is_hidden);
        let actor = with_world_stale(|world| {
            world.spawn((Name::new(name), sprite, Tracked { is_anyone: true, unbroken: false }))
        });
        self.at.inspect(|[x, y]| actor.set(Position::new(x * tile, y * tile)));
        self.speed.inspect(|speed| actor.set_speed(*speed));
        actor.face(self.facing);
        actor.set_solid(self.is_solid);
        actor
    }

    /// It stands in the middle of its tile's bottom edge.
    fn sprite(&self, name: &str, stage: &mut Stage) -> Sprite {
        let (mut sprite, tile) =
            (Sprite::new(self.art.as_deref().unwrap_or(name)), stage.tile_size());
        if stage.sheet(&sprite.sheet).is_none() {
            sprite = placeholder::actor(name, stage).scale(tile / 16.0);
        }
        let size = stage
            .sheet(&sprite.sheet)
            .map_or([0; 2], Sheet::frame_size)
            .map(|side| side as f32 * sprite.scale);
        sprite.portrait = self.portrait.as_deref().map(Into::into).or(sprite.portrait);
        sprite.offset([((tile - size[0]) / 2.0).round(), tile - size[1]])
    }
}
