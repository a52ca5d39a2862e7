//! Tiled maps.

mod limits;
mod objects;
mod pictures;
mod tiles;

use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::Path;

use tiled::{Layer, LayerType, Map, Orientation, PropertyValue};

use self::limits::{Demands, MAX_TILE};
use self::pictures::Pictures;
use super::loader::Loader;
use super::property::truth;
use crate::data::assets::Assets;
use crate::data::declarations::files::NamedFiles;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Problems;
use crate::data::text::source::{Source, read_limited};
use crate::data::text::xml::{self, Node};
use crate::stage::Color;
use crate::util::catch_panic;

/// A layer that is no group, with what its groups pass down.
struct Leaf<'m> {
    layer: Layer<'m>,
    offset: [f32; 2],
    alpha: f32,
    is_solid: bool,
}

/// A property in any letter case, as text.
fn property(properties: &tiled::Properties, name: &str) -> Option<String> {
    let (_, value) = properties
        .iter()
        .filter(|(key, _)| key.trim().eq_ignore_ascii_case(name))
        .min_by_key(|(key, _)| *key)?;
    match value {
        PropertyValue::StringValue(text) => Some(text.clone()),
        PropertyValue::BoolValue(value) => Some(value.to_string()),
        _ => None,
    }
}

fn is_set(properties: &tiled::Properties, name: &str) -> bool {
    property(properties, name).and_then(|value| truth(value.trim())) == Some(true)
}

fn is_solid(properties: &tiled::Properties) -> bool {
    is_set(properties, "solid") || is_set(properties, "collides")
}

fn flatten<'m>(
    layers: impl Iterator<Item = Layer<'m>>,
    (offset, alpha, solid): ([f32; 2], f32, bool),
    leaves: &mut Vec<Leaf<'m>>,
) {
    for layer in layers {
        let offset = [offset[0] + layer.offset_x, offset[1] + layer.offset_y];
        let alpha = alpha * layer.opacity * f32::from(layer.visible);
        let is_solid = solid || is_solid(&layer.properties);
        match layer.layer_type() {
            LayerType::Group(group) => flatten(group.layers(), (offset, alpha, is_solid), leaves),
            _ => leaves.push(Leaf { layer, offset, alpha, is_solid }),
        }
    }
}

/// A file's text for the `tiled` crate, which takes only UTF-8.
fn checked(text: &Text, demands: &mut Demands, problems: &mut Problems) -> Option<Vec<u8>> {
    demands
        .add(&xml::parse(text, problems)?, text)
        .map_err(|parse_error| problems.parse_error(text, parse_error))
        .ok()?;
    let start = text.text.trim_start();
    Some(
        start
            .strip_prefix("<?xml")
            .and_then(|rest| rest.split_once("?>"))
            .map_or(start, |(_, rest)| rest)
            .into(),
    )
}

/// Gives the `tiled` crate its files, each read as any other of ours.
struct Files<'a, 'l> {
    loader: &'a mut Loader<'l>,
    count: u32,
    demands: Demands,
    has_failed: bool,
}

impl tiled::ResourceReader for Files<'_, '_> {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let Loader { text, reading, problems, declarations } = &mut *self.loader;
        self.count += 1;
        let bytes = if self.count == 1 {
            checked(text, &mut self.demands, problems)
        } else {
            let assets = &*reading.media.assets;
            let path = declarations.files.add(assets, Path::new(""), &path.to_string_lossy());
            let reads = declarations.files.paths().iter().filter(|known| **known == path).count();
            if reads > 3 || self.count > 4096 {
                return Err(io::Error::other("templates refer to each other in a circle"));
            }
            match assets.open(&path).and_then(read_limited) {
                Ok(bytes) => Source::new(path, bytes)
                    .decode(problems)
                    .and_then(|text| checked(&text, &mut self.demands, problems)),
                Err(cause) => {
                    problems.about_file(&path, cause);
                    None
                }
            }
        };
        self.has_failed |= bytes.is_none();
        bytes.map(Cursor::new).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }
}

fn load(root: &Node<'_>, loader: &mut Loader<'_>) -> Option<Map> {
    let text = loader.text;
    let mut reader = tiled::Loader::with_reader(Files {
        loader,
        count: 0,
        demands: Demands::default(),
        has_failed: false,
    });
    let map = reader.load_tmx_map(&text.path);
    let (_, Files { loader, has_failed, .. }) = reader.into_inner();
    let problem = match map {
        Ok(map)
            if [map.tile_width, map.tile_height]
                .iter()
                .all(|side| (1..=MAX_TILE).contains(side)) =>
        {
            return Some(map);
        }
        Ok(_) => format!("a tile's sides must be from 1 to {MAX_TILE}"),
        Err(_) if has_failed => return None,
        Err(cause) => cause.to_string(),
    };
    loader.problems.error(text, root.span.clone(), format_args!("cannot read this map: {problem}"));
    None
}

/// The `tiled` crate panics on some damage, as it loads a map or when it is asked about one.
pub(super) fn read(root: &Node<'_>, loader: &mut Loader<'_>) -> Option<()> {
    catch_panic(|| read_map(root, loader)).unwrap_or_else(|_| {
        loader.problems.error(
            loader.text,
            root.span.clone(),
            "cannot read this map: its data is damaged",
        );
        None
    })
}

fn read_map(root: &Node<'_>, loader: &mut Loader<'_>) -> Option<()> {
    let map = load(root, loader)?;
    let mut leaves = Vec::new();
    if map.orientation != Orientation::Orthogonal {
        loader.problems.warning(
            loader.text,
            root.span.clone(),
            "this map is not orthogonal, and is drawn as if it were",
        );
    }
    flatten(map.layers(), ([0.0; 2], 1.0, false), &mut leaves);
    let sky = map
        .background_color
        .map_or(0x202830, |color| u32::from_be_bytes([0, color.red, color.green, color.blue]));
    loader.declarations.scenery.set_sky(Color::hex(sky));
    for name in ["Gravity", "PlayerSpeed", "JumpSpeed"] {
        let number = map
            .properties
            .iter()
            .filter(|(key, _)| key.eq_ignore_ascii_case(name))
            .min_by_key(|(key, _)| *key)
            .and_then(|(_, value)| match value {
                PropertyValue::FloatValue(number) => Some((*number).into()),
                PropertyValue::IntValue(number) => Some((*number).into()),
                _ => None,
            });
        loader.declarations.constants.extend(number.map(|number| (name.into(), number)));
    }

    let mut pictures = Pictures::new(loader.reading.media.clone(), &loader.text.name);
    if let Err(problem) = tiles::read(&map, &leaves, &mut pictures, loader.declarations) {
        loader.problems.error(loader.text, root.span.clone(), problem);
    }
    objects::read(&leaves, root, &mut pictures, loader);
    pictures.report(root, loader);
    list_unused_images(&map, &*loader.reading.media.assets, &mut loader.declarations.files);
    Some(())
}

/// An image that no cell or object shows is not read, but it is still one of the map's files.
fn list_unused_images(map: &Map, assets: &dyn Assets, files: &mut NamedFiles) {
    let mut images = BTreeSet::new();
    for set in map.tilesets() {
        images.extend(set.image.iter().map(|image| image.source.clone()));
        images
            .extend(set.tiles().filter_map(|(_, tile)| Some(tile.image.as_ref()?.source.clone())));
    }
    let listed: BTreeSet<_> = files.paths().iter().cloned().collect();
    for image in images.difference(&listed) {
        let written = image.to_string_lossy();
        if !listed.contains(&assets.find(Path::new(""), &written)) {
            files.add(assets, Path::new(""), &written);
        }
    }
}
