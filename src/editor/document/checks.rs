//! What the loader makes of a level as it stands.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use hecs::{Entity, World};

use super::{Area, Key, Level, Shape};
use crate::data::authoring::{Origin, normalised};
use crate::data::{Diagnostic, Playbook, Source};
use crate::stage::{Sprite, Stage};
use crate::{Director, ReportKind};

/// The size of an element that states none and draws nothing.
const MARKER: [f64; 2] = [16.0; 2];

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub is_error: bool,
    pub text: String,
    /// The element and its property, if it is in one.
    pub key: Option<Key>,
    pub field: String,
}

pub struct Checked {
    /// All that could be read, errors or not.
    pub book: Playbook,
    pub problems: Vec<Problem>,
    /// The level as it starts.
    pub director: Director,
    pub world: World,
    /// The elements that are somewhere, each with its main shape first.
    pub shapes: BTreeMap<Key, Vec<Shape>>,
    /// The ids, and the types of the elements that have no id and nothing to see.
    pub names: HashMap<Key, String>,
    pub links: Vec<(Key, Key)>,
}

impl Checked {
    pub fn shapes_of(&self, key: Key) -> &[Shape] {
        self.shapes.get(&key).map_or(&[], Vec::as_slice)
    }

    /// That of its main shape.
    pub fn area_of(&self, key: Key) -> Option<Area> {
        self.shapes_of(key).first().map(Shape::area)
    }
}

impl Level {
    /// The line and column where each element and each of its properties starts.
    fn marks(&self) -> Vec<((u32, u32), Key, String)> {
        let mut marks = Vec::new();
        let mut at = (1, 1);
        let mut element = 0;
        let level = 1 + usize::from(self.holder().is_some());
        let mut behind = String::new();
        self.top.write(0, &mut |text, start| {
            if let Some((depth, key, name)) =
                start.filter(|(depth, ..)| (level..=level + 1).contains(depth))
            {
                for c in normalised(&std::mem::take(&mut behind)).chars() {
                    at = if c == '\n' { (at.0 + 1, 1) } else { (at.0, at.1 + 1) };
                }
                element = if depth == level { key } else { element };
                marks.push((
                    at,
                    element,
                    if depth == level { String::new() } else { name.to_owned() },
                ));
            }
            behind += text;
        });
        marks
    }

    /// The name under which the loader gets the level. It goes by the file extension, and finds art
    /// by the folder.
    pub(super) fn source_path(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| "level".into()).with_extension("xml")
    }

    /// `others` are loaded with it.
    pub fn check(&self, others: &[PathBuf]) -> Checked {
        let path = self.source_path();
        let sources =
            [Source::new(&path, self.bytes())].into_iter().chain(others.iter().map(Source::file));
        let (book, diagnostics) = self.words.load(sources.collect());
        let marks = if diagnostics.is_empty() { Vec::new() } else { self.marks() };
        let problem = |found: Diagnostic| {
            let before = marks.partition_point(|(at, ..)| *at <= (found.line, found.column));
            let mark = marks[..before].last().filter(|_| found.file == path);
            let place = if found.file == path {
                String::new()
            } else {
                format!("{}:{}: ", found.file.display(), found.line)
            };
            let help = found.help.map(|help| format!("; {help}")).unwrap_or_default();
            Problem {
                is_error: found.is_error,
                text: format!("{place}{}{help}", found.message),
                key: mark.map(|(_, key, _)| *key),
                field: mark.map(|(.., field)| field.clone()).unwrap_or_default(),
            }
        };
        let mut problems: Vec<_> = diagnostics.into_iter().map(problem).collect();

        let mut director = Director::new();
        let mut world = World::new();
        let staged = book.clone();
        director.spawn(async move { staged.set_up() });
        director.tick(&mut world, 0.0);
        // An element that fails as it is built would just be missing. Warnings show in play.
        for report in director.reports() {
            if report.kind != ReportKind::Warning {
                problems.push(Problem {
                    is_error: false,
                    text: report.to_string(),
                    key: None,
                    field: String::new(),
                });
            }
        }
        let stage = Stage::of(&mut director);
        let mut drawn = HashMap::new();
        let mut sprites: Vec<_> =
            world.query_mut::<(Entity, &Origin, &Sprite)>().into_iter().collect();
        sprites.sort_by_key(|(entity, ..)| *entity);
        for (_, origin, sprite) in sprites.into_iter().filter(|(_, origin, _)| origin.path == path)
        {
            drawn
                .entry(origin.index)
                .or_insert(sprite.size_in(stage.sheet(&sprite.sheet)).map(f64::from));
        }
        let known = self.elements().filter(|element| self.schema(element).is_some());
        let mut names: HashMap<_, _> = self.ids().into_iter().collect();
        let shapes = known.enumerate().map(|(index, element)| {
            if !drawn.contains_key(&index) {
                names.entry(element.key).or_insert_with(|| element.name.clone());
            }
            let size = drawn.get(&index).copied().filter(|size| !size.contains(&0.0));
            (element.key, element.shapes(self.fields(element), size.unwrap_or(MARKER)))
        });
        let shapes = shapes.filter(|(_, shapes)| !shapes.is_empty()).collect();
        Checked { book, problems, director, world, shapes, names, links: self.links() }
    }
}
