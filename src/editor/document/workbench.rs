//! A level, with what is selected in it and what the loader last made of it.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Area, Checked, Element, Key, Level, Problem, Shape, Unsaved, bounds};
use crate::player::output::replaced_input;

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
        let checked = level.check(&others);
        let revision = level.revision;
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

    /// Saves the level, but never over another file that it is loaded with.
    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), Unsaved> {
        let mut inputs = self.checked.book.paths();
        inputs.retain(|input| *input != self.level.source_path());
        inputs.extend(self.others.iter().cloned());
        let is_own = replaced_input(path, self.level.path.as_slice()).is_some();
        if !is_own && let Some(input) = replaced_input(path, &inputs) {
            return Err(Unsaved::Failed(format!(
                "{} was not saved: the level is loaded with {}, so that is kept. Save under \
                 another name.",
                path.display(),
                input.display()
            )));
        }
        self.level.save(path, overwrite)
    }

    pub fn check(&mut self) {
        self.checked = self.level.check(&self.others);
        self.checks += 1;
        self.revision = self.level.revision;
        self.selection.retain(|key| self.level.element(*key).is_some());
    }

    /// Checks the level if it has changed, and says whether it had.
    pub fn refresh(&mut self) -> bool {
        let is_stale = self.revision != self.level.revision;
        if is_stale {
            self.check();
        }
        is_stale
    }

    pub fn select(&mut self, keys: Vec<Key>) {
        self.selection = keys;
        self.is_newly_selected = true;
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
        for key in &self.selection {
            self.level.shift(*key, by);
        }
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
