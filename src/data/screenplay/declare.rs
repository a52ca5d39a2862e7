//! The declarations of actors, art, sounds and maps.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::data::binder::Scope;
use crate::data::diagnostic::{Problems, Span, quoted};
use crate::data::literal::{self, Misfit};
use crate::data::operand::Operand;
use crate::data::placeholder;
use crate::data::props::{Media, Props, Role};
use crate::data::source::Text;
use crate::data::token::{Flaw, Shape, Token};
use crate::data::verbs::{Kind, Verbs};
use crate::data::word::{Catalogue, Index, Thing, Word};
use crate::stage::{Sheet, Tile, TileMap};

const MAX_MAP_SIDE: usize = 2048;
const MAX_FRAME: f64 = 65_535.0;
const ACTOR_OPTIONS: [&str; 8] =
    ["art", "portrait", "at", "facing", "speed", "layer", "solid", "hidden"];

/// The rest of a declaration's line.
struct Rest<'a, 't> {
    tokens: &'a [Token<'t>],
    last: &'a Token<'t>,
    usage: &'static str,
}

impl<'a, 't> Rest<'a, 't> {
    fn next<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&Token<'t>) -> Option<T>,
    ) -> Result<T, Flaw> {
        let Some(token) = self.tokens.split_off_first() else {
            return Err(Flaw::new(self.last.span.clone(), format!("expected {what} after this"))
                .help(self.usage));
        };
        self.last = token;
        read(token).ok_or_else(|| {
            Flaw::new(token.span.clone(), format!("expected {what}, found {}", quoted(token.raw)))
                .help(self.usage)
        })
    }

    fn name(&mut self) -> Result<Word, Flaw> {
        self.next("a name", |token| literal::name(token).ok())
    }

    /// Text with no escapes, so that it can hold a Windows path or a row of any letters.
    fn raw(&mut self, what: &str) -> Result<&'t str, Flaw> {
        self.next(what, |token| (token.shape == Shape::Text).then_some(token.raw))
    }

    fn number(&mut self) -> Result<f32, Flaw> {
        self.next("a number", |token| {
            if let Shape::Number(number) = token.shape { Some(number as f32) } else { None }
        })
    }

    fn whole(&mut self, least: f64, most: f64) -> Result<f64, Flaw> {
        self.next(&format!("a whole number from {least} to {most}"), |token| match token.shape {
            Shape::Number(number) if number.fract() == 0.0 && (least..=most).contains(&number) => {
                Some(number)
            }
            _ => None,
        })
    }

    fn fixed(&mut self, kind: Kind) -> Result<Operand, Flaw> {
        let scope = Scope {
            verbs: &Verbs::empty(),
            catalogue: &Catalogue::default(),
            is_pilot: false,
            has_self: false,
            is_code: false,
            depth: 0,
        };
        let constant = |operand: Result<Operand, Misfit>| {
            operand
                .ok()
                .filter(|operand| !matches!(operand, Operand::Variable(_) | Operand::Timed(..)))
        };
        self.next(kind.description(), |token| constant(scope.read(kind, token)))
    }

    fn finish(&self, all: &[Token<'_>]) -> Result<(), Flaw> {
        self.tokens.first().map_or(Ok(()), |extra| {
            Err(Flaw::comma(all).unwrap_or_else(|| {
                Flaw::new(extra.span.clone(), format!("{} does not belong here", quoted(extra.raw)))
                    .help(self.usage)
            }))
        })
    }
}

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
    text: &'a Rc<Text>,
    media: Media,
    pub problems: &'a mut Problems,
    pub props: Props,
    places: [Index<Span>; Thing::ALL.len()],
    draft: Option<Draft>,
    maps: Vec<Draft>,
}

type Declare<'a> = fn(&mut Declarer<'a>, &mut Rest<'_, '_>) -> Result<(), Flaw>;

impl<'a> Declarer<'a> {
    pub fn new(text: &'a Rc<Text>, media: Media, problems: &'a mut Problems) -> Self {
        Self {
            text,
            media,
            problems,
            props: Props::default(),
            places: Default::default(),
            draft: None,
            maps: Vec::new(),
        }
    }

    pub fn flaw(&mut self, flaw: Flaw) {
        self.problems.flaw(self.text, flaw);
    }

    /// Returns whether the line was a declaration, and if so takes its flaw.
    pub fn declare(&mut self, tokens: &[Token<'_>], flaw: &mut Option<Flaw>) -> bool {
        let Some((keyword, rest)) = tokens.split_first() else {
            return false;
        };
        let (declare, usage): (Declare<'a>, _) = match (
            &*keyword.raw.to_ascii_lowercase(),
            self.draft.is_some(),
        ) {
            ("row", true) => (Self::row, "write `row \"##..##\"`"),
            ("key", true) => {
                (Self::key, "write `key \"LETTER\" FRAME`, and `solid` after it for a wall")
            }
            ("end", true) => (Self::end_map, "write `end`"),
            ("tile", _) => (Self::tile, "write `tile PIXELS`"),
            ("art", _) => (
                Self::art,
                "write `art NAME \"FILE.png\"`, and a frame's width and height after it for a sheet",
            ),
            ("animation", _) => (Self::animation, "write `animation ART NAME TIME FRAME…`"),
            ("actor", _) => (
                Self::actor,
                "write `actor NAME`, and any of `art ART`, `portrait ART`, `at X Y`, `facing DIRECTION`, `speed N`, `layer N`, `solid` and `hidden`",
            ),
            ("map", false) => (
                Self::map,
                "write `map NAME` or `map NAME ART`, then `key` and `row` lines, then `end`",
            ),
            // With no file it is the verb.
            ("sound" | "music", _) if rest.get(1).is_some_and(|file| file.shape == Shape::Text) => {
                (Self::sound, "write `sound NAME \"FILE\"`")
            }
            _ => return false,
        };
        let mut rest = Rest { tokens: rest, last: keyword, usage };
        let declared = declare(self, &mut rest).and_then(|()| rest.finish(tokens));
        flaw.take().or(declared.err()).into_iter().for_each(|flaw| self.flaw(flaw));
        true
    }

    fn new_name(&mut self, thing: Thing, rest: &mut Rest<'_, '_>) -> Result<Word, Flaw> {
        let (name, span) = (rest.name()?, rest.last.span.clone());
        let first = self.places[thing as usize].entry(&name, || span.clone()).1.clone();
        if first != span {
            let message = format!("the {} {} is declared twice", thing.noun(), quoted(&name));
            self.problems.error(self.text, span, message).also(
                self.text,
                first,
                "the first is here",
            );
        }
        self.props.names.add(thing, &name);
        Ok(name)
    }

    fn art_name(&mut self, rest: &mut Rest<'_, '_>) -> Result<Word, Flaw> {
        let name = rest.name()?;
        self.props.wanted_art.push((name.clone(), rest.last.span.clone()));
        Ok(name)
    }

    /// `None` if the game reads no such files, and `Some(None)` if this one is of no use.
    fn read<T: crate::data::props::Medium>(
        &mut self,
        rest: &mut Rest<'_, '_>,
        read: Option<fn(std::fs::File) -> std::io::Result<T>>,
        instead: &str,
    ) -> Result<Option<Option<T>>, Flaw> {
        let written = rest.raw("a file's name in quotes")?;
        let read = read.map(|read| self.props.read(&self.text.path, written, read));
        Ok(read.map(|result| {
            result
                .map_err(|cause| {
                    self.problems
                        .warning(
                            self.text,
                            rest.last.span.clone(),
                            format_args!("cannot read {}: {cause}", quoted(written)),
                        )
                        .help(instead);
                })
                .ok()
        }))
    }

    fn tile(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        rest.whole(1.0, 512.0).map(|pixels| self.props.tile_size = Some(pixels as u32))
    }

    fn art(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        let name = self.new_name(Thing::Art, rest)?;
        let bitmap =
            self.read(rest, self.media.picture, "a placeholder is drawn in its place")?.flatten();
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
        self.props.sheets.entry(&name, || sheet);
        Ok(())
    }

    fn animation(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        let (art, art_span, name) = (rest.name()?, rest.last.span.clone(), rest.name()?);
        let lower = name.to_lowercase();
        let plain = ["_north", "_south", "_east", "_west"]
            .iter()
            .find_map(|ending| lower.strip_suffix(ending));
        self.props.names.add(Thing::Animation, plain.unwrap_or(&name));
        let each =
            if let Operand::Seconds(secs) = rest.fixed(Kind::Duration)? { secs } else { 0.0 };
        let Some(sheet) = self.props.sheets.get_mut(&art) else {
            self.problems
                .error(
                    self.text,
                    art_span,
                    format_args!("no art {} is declared above", quoted(&art)),
                )
                .suggest(&art, self.props.sheets.names());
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

    fn sound(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        let name = self.new_name(Thing::Sound, rest)?;
        if let Some(sound) = self.read(rest, self.media.sound, "it is silent")? {
            self.props.sounds.push((name, sound.unwrap_or_else(placeholder::silence)));
        }
        Ok(())
    }

    fn actor(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        let (name, mut role) =
            (self.new_name(Thing::Actor, rest)?, Role { is_declared: true, ..Role::default() });
        self.props.roles.entry(&name, Role::default);
        while !rest.tokens.is_empty() {
            match rest.next("an option", |token| {
                ACTOR_OPTIONS.into_iter().find(|option| token.is(option))
            })? {
                "art" => role.art = Some(self.art_name(rest)?),
                "portrait" => role.portrait = Some(self.art_name(rest)?),
                "at" => role.at = Some([rest.number()?, rest.number()?]),
                "facing" => {
                    if let Operand::Facing(facing) = rest.fixed(Kind::Direction)? {
                        role.facing = facing
                    }
                }
                "speed" => {
                    if let Operand::Value(speed) = rest.fixed(Kind::Speed)? {
                        role.speed = Some(speed.number() as f32)
                    }
                }
                "layer" => role.layer = rest.whole(-1000.0, 1000.0)? as i32,
                "solid" => role.is_solid = true,
                _ => role.is_hidden = true,
            }
        }
        self.props.roles.entry(&name, Role::default).1 = role;
        Ok(())
    }

    fn map(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        let span = rest.last.span.clone();
        self.draft = Some(Draft { span: span.clone(), ..Draft::default() });
        let name = Some(self.new_name(Thing::Map, rest)?);
        let art = (!rest.tokens.is_empty()).then(|| self.art_name(rest)).transpose()?;
        self.draft = Some(Draft { name, art, span, ..Draft::default() });
        Ok(())
    }

    fn key(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        let letter = rest.next("one letter in quotes", |token| token.raw.parse().ok())?;
        let mut tile = Tile::open(rest.whole(0.0, MAX_FRAME)? as u32);
        tile.solid = !rest.tokens.is_empty()
            && rest.next("`solid`", |token| token.is("solid").then_some(true))?;
        self.draft.get_or_insert_default().keys.insert(letter, tile);
        Ok(())
    }

    fn row(&mut self, rest: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        let (letters, rows) =
            (rest.raw("a row of letters in quotes")?, &mut self.draft.get_or_insert_default().rows);
        if rows.len() == MAX_MAP_SIDE || letters.chars().count() > MAX_MAP_SIDE {
            return Err(Flaw::new(
                rest.last.span.clone(),
                format!("a map may have at most {MAX_MAP_SIDE} rows and columns"),
            ));
        }
        rows.push((letters.chars().collect(), rest.last.span.clone()));
        Ok(())
    }

    fn end_map(&mut self, _: &mut Rest<'_, '_>) -> Result<(), Flaw> {
        self.maps.extend(self.draft.take());
        Ok(())
    }

    pub fn finish(mut self) -> Props {
        if let Some(Draft { span, .. }) = self.draft.take() {
            self.flaw(Flaw::new(span, "this `map` has no `end`"));
        }
        for Draft { name, art, mut keys, rows, .. } in std::mem::take(&mut self.maps) {
            let Some(name) = name else {
                continue;
            };
            for (letter, tile) in [('.', Tile::open(0)), ('#', Tile::solid(1)), (' ', Tile::EMPTY)]
            {
                keys.entry(letter).or_insert(tile);
            }
            let width = rows.first().map_or(0, |(row, _)| row.len());
            let art = art.unwrap_or_else(|| Word::from(&*format!("{name} tiles")));
            if rows.iter().all(|(row, span)| self.check_row(row, span, width, &keys)) {
                let mut map = TileMap::new(
                    &art,
                    self.props.tile_size.unwrap_or(16),
                    [width as u32, rows.len() as u32],
                );
                for (y, (row, _)) in (0..).zip(&rows) {
                    (0..).zip(row).for_each(|(x, letter)| map.set(x, y, keys[letter]));
                }
                self.props.maps.push((name, map, keys.into_values().collect()));
            }
        }
        self.props
    }

    fn check_row(
        &mut self,
        row: &[char],
        span: &Span,
        width: usize,
        keys: &BTreeMap<char, Tile>,
    ) -> bool {
        let message = match row.iter().find(|letter| !keys.contains_key(letter)) {
            Some(letter) => format!("this map has no `key` for `{letter}`"),
            None if row.len() != width => {
                format!("this row has {} tiles, and the first has {width}", row.len())
            }
            None => return true,
        };
        self.flaw(Flaw::new(span.clone(), message));
        false
    }
}
