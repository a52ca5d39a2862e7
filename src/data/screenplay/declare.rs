//! The declarations of actors, art, sounds and maps.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::game::TITLE_USAGE;
use super::play::{AREA_USAGE, PROP_USAGE};
use super::rest_of_line::RestOfLine;
use crate::data::assets::{Decoder, Media};
use crate::data::compile::literal;
use crate::data::declarations::cast::Role;
use crate::data::declarations::files::Medium;
use crate::data::declarations::snippet::SnippetKind;
use crate::data::declarations::{Declarations, placeholder};
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{ParseError, Problems, Span, quoted};
use crate::data::text::shown::{Holder, Shown};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::{Thing, Word, WordMap};
use crate::stage::text::shown::ShownText;
use crate::stage::{Sheet, ShownName, Tile, TileMap};

const MAX_MAP_SIDE: usize = 2048;
const MAX_FRAME: f64 = 65_535.0;
const YIELDING: [&str; 11] = [
    "game", "title", "view", "area", "door", "item", "include", "markup", "language", "font",
    "voices",
];
const ACTOR_OPTIONS: [&str; 11] = [
    "player", "name", "on", "art", "portrait", "at", "facing", "speed", "layer", "solid", "hidden",
];

/// A map whose `end` is still to come.
#[derive(Default)]
struct Draft {
    name: Option<Word>,
    art: Option<Word>,
    span: Span,
    keys: BTreeMap<char, Tile>,
    rows: Vec<(Vec<char>, Span)>,
}

pub(super) struct Declarer<'a> {
    pub text: &'a Rc<Text>,
    verbs: &'a VerbTable,
    pub media: &'a Media,
    pub problems: &'a mut Problems,
    pub declarations: Declarations,
    places: [WordMap<Span>; Thing::ALL.len()],
    draft: Option<Draft>,
    maps: Vec<Draft>,
}

type Declare<'a> = fn(&mut Declarer<'a>, &mut RestOfLine<'_, '_>) -> Result<(), ParseError>;

impl<'a> Declarer<'a> {
    pub fn new(
        text: &'a Rc<Text>,
        verbs: &'a VerbTable,
        media: &'a Media,
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            text,
            verbs,
            media,
            problems,
            declarations: Declarations::default(),
            places: Default::default(),
            draft: None,
            maps: Vec::new(),
        }
    }

    pub fn parse_error(&mut self, parse_error: ParseError) {
        self.problems.parse_error(self.text, parse_error);
    }

    /// Returns whether the line was a declaration, and if so takes its flaw.
    pub fn declare(&mut self, tokens: &[Token<'_>], parse_error: &mut Option<ParseError>) -> bool {
        let Some((keyword, rest)) = tokens.split_first() else {
            return false;
        };
        let (declare, usage): (Declare<'a>, _) =
            match (&*keyword.raw.to_ascii_lowercase(), self.draft.is_some()) {
                ("row", true) => (Self::row, "write `row \"##..##\"`"),
                ("key", true) => {
                    (Self::key, "write `key \"LETTER\" FRAME`, and `solid` after it for a wall")
                }
                ("end", true) => (Self::end_map, "write `end`"),
                ("tile", _) => (Self::tile, "write `tile PIXELS`"),
                ("art", _) => (
                    Self::art,
                    "write `art NAME \"FILE.png\"`, and a frame's width and height after it for a \
                 sheet",
                ),
                ("animation", _) => (Self::animation, "write `animation ART NAME TIME FRAME…`"),
                ("actor", _) => (
                    Self::actor,
                    "write `actor NAME`, and any of `player`, `name TEXT`, `art ART`, \
                 `portrait ART`, `on MAP`, `at X Y`, `facing DIRECTION`, `speed N`, `layer N`, \
                 `solid` and `hidden`",
                ),
                // A game's own verb wins over these.
                (word, _) if YIELDING.contains(&word) && self.verbs.overloads(word).is_some() => {
                    return false;
                }
                ("game", _) => (Self::game, "write `game \"NAME\"`, and a version after it"),
                ("title", _) => (Self::title, TITLE_USAGE),
                ("view", _) => (Self::view, "write `view WIDTH HEIGHT`, in pixels of the world"),
                ("include", _) => (Self::include, "write `include \"FILE\"`"),
                ("markup", _) => (Self::markup, "write `markup on`"),
                ("language", _) => (Self::language, "write `language CODE`"),
                ("font", _) => (Self::font, "write `font \"FILE\"`"),
                ("voices", _) => (Self::voices, "write `voices \"FOLDER\"`"),
                ("area", _) => (Self::area, AREA_USAGE),
                ("door", _) => (Self::door, PROP_USAGE),
                ("item", _) => (Self::item, PROP_USAGE),
                ("map", false) => (
                    Self::map,
                    "write `map NAME` or `map NAME ART`, then `key` and `row` lines, then `end`",
                ),
                // With no file it is the verb.
                ("sound" | "music", _)
                    if rest.get(1).is_some_and(|file| file.shape == Shape::Text) =>
                {
                    (Self::sound, "write `sound NAME \"FILE\"`")
                }
                _ => return false,
            };
        let mut rest = RestOfLine { tokens: rest, last: keyword, usage };
        let declared = declare(self, &mut rest).and_then(|()| rest.finish(tokens));
        if let Some(error) = parse_error.take().or(declared.err()) {
            self.parse_error(error);
        }
        true
    }

    pub fn new_name(
        &mut self,
        thing: Thing,
        rest: &mut RestOfLine<'_, '_>,
    ) -> Result<Word, ParseError> {
        let name = rest.name()?;
        let span = rest.last.span.clone();
        let first = self.places[thing as usize].entry(&name, || span.clone()).1.clone();
        if first != span {
            let message = format!("the {} {} is declared twice", thing.noun(), quoted(&name));
            self.problems.error(self.text, span, message).also(
                self.text,
                first,
                "the first is here",
            );
        }
        self.declarations.names.add(thing, &name);
        Ok(name)
    }

    pub fn art_name(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<Word, ParseError> {
        let name = rest.name()?;
        self.declarations.unchecked.wanted_art.push((name.clone(), rest.last.span.clone()));
        Ok(name)
    }

    /// `None` if the game reads no such files, and `Some(None)` if this one is of no use.
    fn read<T: Medium>(
        &mut self,
        rest: &mut RestOfLine<'_, '_>,
        decode: Option<&Decoder<T>>,
        instead: &str,
    ) -> Result<Option<Option<T>>, ParseError> {
        let written = rest.raw("a file's name in quotes")?;
        let Some(decode) = decode else {
            return Ok(None);
        };
        let result =
            self.declarations.files.read(&*self.media.assets, &self.text.path, written, decode);
        if let Err(cause) = &result {
            let message = format!("cannot read {}: {cause}", quoted(written));
            self.problems.missing_file(self.text, rest.last.span.clone(), message).help(instead);
        }
        Ok(Some(result.ok()))
    }

    /// Finds a path that is written relative to this file, and lists it.
    pub fn find(&mut self, written: &str) -> PathBuf {
        let folder = self.text.path.parent().unwrap_or(&self.text.path);
        self.declarations.files.add(&*self.media.assets, folder, written)
    }

    fn include(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let written = rest.raw("a file's name in quotes")?;
        let path = self.find(written);
        self.declarations.includes.push((path, rest.last.span.clone()));
        Ok(())
    }

    fn tile(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        self.declarations.scenery.set_tile_size(rest.whole(1.0, 512.0)? as u32);
        Ok(())
    }

    fn art(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let name = self.new_name(Thing::Art, rest)?;
        let bitmap = self
            .read(rest, self.media.picture.as_ref(), "a placeholder is drawn in its place")?
            .flatten();
        let is_there = bitmap.is_some();
        let mut sheet = Sheet::new(bitmap.unwrap_or_default());
        if !rest.tokens.is_empty() {
            let size = [rest.whole(1.0, MAX_FRAME)? as u32, rest.whole(1.0, MAX_FRAME)? as u32];
            let [width, height] = sheet.bitmap().size();
            if is_there && (size[0] > width || size[1] > height) {
                self.problems.warning(
                    self.text,
                    rest.last.span.clone(),
                    format_args!("a frame is larger than the picture, which is {width} × {height}"),
                );
            }
            sheet = sheet.frames(size);
        }
        self.declarations.scenery.add_sheet(&name, sheet);
        Ok(())
    }

    fn animation(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let art = rest.name()?;
        let art_span = rest.last.span.clone();
        let name = rest.name()?;
        let lower = name.to_lowercase();
        let plain = ["_north", "_south", "_east", "_west"]
            .iter()
            .find_map(|suffix| lower.strip_suffix(suffix));
        self.declarations.names.add(Thing::Animation, plain.unwrap_or(&name));
        let each =
            if let Operand::Seconds(secs) = rest.fixed(Kind::Duration)? { secs } else { 0.0 };
        let Some(sheet) = self.declarations.scenery.sheet_mut(&art) else {
            self.problems
                .error(
                    self.text,
                    art_span,
                    format_args!("no art {} is declared above", quoted(&art)),
                )
                .suggest(&art, self.declarations.scenery.sheet_names());
            rest.tokens = &[];
            return Ok(());
        };
        let count: u32 = [0, 1]
            .map(|i| sheet.bitmap().size()[i].div_ceil(sheet.frame_size()[i].max(1)))
            .iter()
            .product();
        let last = count.checked_sub(1).map_or(MAX_FRAME, f64::from);
        let mut frames = vec![rest.whole(0.0, last)? as u32];
        while !rest.tokens.is_empty() {
            frames.push(rest.whole(0.0, last)? as u32);
        }
        *sheet =
            std::mem::replace(sheet, Sheet::new(Default::default())).animation(&name, frames, each);
        Ok(())
    }

    fn sound(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let name = self.new_name(Thing::Sound, rest)?;
        if let Some(sound) = self.read(rest, self.media.sound.as_ref(), "it is silent")? {
            self.declarations.scenery.add_sound(name, sound.unwrap_or_else(placeholder::silence));
        }
        Ok(())
    }

    fn actor(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let name = self.new_name(Thing::Actor, rest)?;
        let mut role = Role { is_declared: true, ..Role::default() };
        self.declarations.cast.set_role(&name, Role::default());
        while !rest.tokens.is_empty() {
            match rest.next("an option", |token| {
                ACTOR_OPTIONS.into_iter().find(|option| token.is(option))
            })? {
                "name" => role.shown_name = Some(self.shown_name(rest)?),
                "art" => role.art = Some(self.art_name(rest)?),
                "portrait" => role.portrait = Some(self.art_name(rest)?),
                "at" => role.at = Some([rest.number()?, rest.number()?]),
                "facing" => {
                    if let Operand::Facing(facing) = rest.fixed(Kind::Direction)? {
                        role.facing = Some(facing)
                    }
                }
                "speed" => {
                    if let Operand::Value(speed) = rest.fixed(Kind::Speed)? {
                        role.speed = Some(speed.number() as f32)
                    }
                }
                "layer" => role.layer = Some(rest.whole(-1000.0, 1000.0)? as i32),
                "player" => role.is_player = true,
                "on" => role.map = Some(self.known_name(SnippetKind::Name(Thing::Map), rest)?),
                "solid" => role.is_solid = true,
                _ => role.is_hidden = true,
            }
        }
        self.declarations.cast.set_role(&name, role);
        Ok(())
    }

    fn shown_name(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<ShownName, ParseError> {
        let wanted = "a name with no variable in it (`rename` takes those)";
        let name = rest.next(wanted, |token| literal::name(token).ok())?;
        let mut shown = Shown::phrase(Holder::ShownName, &name, self.text, rest.last.span.clone());
        if rest.tokens.first().is_some_and(|next| next.is("id")) {
            rest.name()?;
            Arc::make_mut(&mut shown.template).id = Some(rest.name()?.to_string());
        }
        let source = ShownText::new(Arc::clone(&shown.template), Default::default());
        self.declarations.unchecked.shown.push(shown);
        Ok(ShownName::of(name.to_string(), source))
    }

    fn map(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let span = rest.last.span.clone();
        self.draft = Some(Draft { span: span.clone(), ..Draft::default() });
        let name = Some(self.new_name(Thing::Map, rest)?);
        let art = (!rest.tokens.is_empty()).then(|| self.art_name(rest)).transpose()?;
        self.draft = Some(Draft { name, art, span, ..Draft::default() });
        Ok(())
    }

    fn key(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let c = rest.next("one letter in quotes", |token| token.raw.parse().ok())?;
        let mut tile = Tile::open(rest.whole(0.0, MAX_FRAME)? as u32);
        tile.solid = !rest.tokens.is_empty()
            && rest.next("`solid`", |token| token.is("solid").then_some(true))?;
        self.draft.get_or_insert_default().keys.insert(c, tile);
        Ok(())
    }

    fn row(&mut self, rest: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        let chars = rest.raw("a row of letters in quotes")?;
        let rows = &mut self.draft.get_or_insert_default().rows;
        if rows.len() == MAX_MAP_SIDE || chars.chars().count() > MAX_MAP_SIDE {
            return Err(ParseError::new(
                rest.last.span.clone(),
                format!("a map may have at most {MAX_MAP_SIDE} rows and columns"),
            ));
        }
        rows.push((chars.chars().collect(), rest.last.span.clone()));
        Ok(())
    }

    fn end_map(&mut self, _: &mut RestOfLine<'_, '_>) -> Result<(), ParseError> {
        self.maps.extend(self.draft.take());
        Ok(())
    }

    pub fn finish(mut self) -> Declarations {
        if let Some(Draft { span, .. }) = self.draft.take() {
            self.parse_error(ParseError::new(span, "this `map` has no `end`"));
        }
        for Draft { name, art, mut keys, rows, .. } in std::mem::take(&mut self.maps) {
            let Some(name) = name else {
                continue;
            };
            for (c, tile) in [('.', Tile::open(0)), ('#', Tile::solid(1)), (' ', Tile::EMPTY)] {
                keys.entry(c).or_insert(tile);
            }
            let width = rows.first().map_or(0, |(row, _)| row.len());
            let art = art.unwrap_or_else(|| Word::from(&*format!("{name} tiles")));
            if rows.iter().all(|(row, span)| self.check_row(row, span, width, &keys)) {
                let mut map = TileMap::new(
                    &art,
                    self.declarations.scenery.tile_size().unwrap_or(16),
                    [width as u32, rows.len() as u32],
                );
                for (y, (row, _)) in (0..).zip(&rows) {
                    for (x, c) in (0..).zip(row) {
                        map.set(x, y, keys[c]);
                    }
                }
                self.declarations.scenery.add_map(name, map, keys.into_values().collect());
            }
        }
        self.declarations
    }

    fn check_row(
        &mut self,
        row: &[char],
        span: &Span,
        width: usize,
        keys: &BTreeMap<char, Tile>,
    ) -> bool {
        let message = match row.iter().find(|c| !keys.contains_key(c)) {
            Some(c) => format!("this map has no `key` for `{c}`"),
            None if row.len() != width => {
                format!("this row has {} tiles, and the first has {width}", row.len())
            }
            None => return true,
        };
        self.parse_error(ParseError::new(span.clone(), message));
        false
    }
}
