//! A level, with what is selected in it and what the loader last made of it.

use std::path::PathBuf;
use std::rc::Rc;

use super::{Area, Checked, Element, Key, Level, Problem, Shape, bounds};

pub struct Workbench {
    pub level: Level,
    pub checked: Checked,
    /// How often it has been checked, and the level's revision then.
    pub checks: u64,
    revision: u64,
    others: Vec<PathBuf>,
    pub selection: Vec<Key>,
    pub is_newly_selected: bool,
}

impl Workbench {
    /// `others` are loaded with the level.
    pub fn new(level: Level, others: Vec<PathBuf>) -> Self {
        let (checked, revision) = (level.check(&others), level.revision);
        Self {
            level,
            checked,
            checks: 0,
            revision,
            others,
            selection: Vec::new(),
            is_newly_selected: false,
        }
    }

    pub fn replace(&mut self, level: Level) {
        self.level = level;
        self.selection.clear();
        self.check();
    }

    pub fn check(&mut self) {
        self.checked = self.level.check(&self.others);
        (self.checks, self.revision) = (self.checks + 1, self.level.revision);
        self.selection.retain(|key| self.level.element(*key).is_some());
    }

    /// Checks the level if it has changed, and says whether it had.
    pub fn refresh(&mut self) -> bool {
        let is_stale = self.revision != self.level.revision;
        is_stale.then(|| self.check());
        is_stale
    }

    pub fn select(&mut self, keys: Vec<Key>) {
        (self.selection, self.is_newly_selected) = (keys, true);
    }

    pub fn toggle(&mut self, key: Key) {
        if self.selection.extract_if(.., |selected| *selected == key).count() == 0 {
            self.selection.push(key);
        }
    }

    /// The selected element, if there is just one.
    pub fn only(&self) -> Option<Rc<Element>> {
        self.level.element(*self.selection.first().filter(|_| self.selection.len() == 1)?).cloned()
    }

    pub fn shift(&mut self, by: [f64; 2]) {
        self.selection.iter().for_each(|key| self.level.shift(*key, by));
    }

    /// Where the first player is, or else the first element.
    pub fn start(&self) -> [f64; 2] {
        let players = self.level.elements().filter(|element| element.is("Player"));
        let first = players
            .chain(self.level.elements())
            .find_map(|element| self.checked.area_of(element.key));
        first.map_or([0.0; 2], |[x, y, ..]| [x, y])
    }

    /// The rectangle round the whole level.
    pub fn extent(&self) -> Option<Area> {
        let areas = self.checked.shapes.values().flatten().map(Shape::area);
        bounds(areas.flat_map(|[x, y, w, h]| [[x, y], [x + w, y + h]]))
    }

    pub fn problems_of(&self, key: Key) -> impl Iterator<Item = &Problem> {
        self.checked.problems.iter().filter(move |problem| problem.key == Some(key))
    }
}
