//! A level and its edits, with no window.

mod checks;
mod completion;
mod edits;
mod element;
mod file;
mod names;
mod property;
mod shapes;
mod workbench;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use self::checks::{Checked, Problem};
pub use self::completion::Completion;
use self::element::Part;
pub use self::element::{Element, Key};
use self::file::Wrapping;
pub use self::property::Step;
pub use self::shapes::{Area, Figure, Grip, Shape, bounds, is_place, parts_of};
pub use self::workbench::Workbench;
use crate::data::authoring::{self, Vocabulary};
use crate::player::write_file;

const NEW: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<Level>
  <Constants>
    <Gravity>600</Gravity>
  </Constants>
  <Player>
    <Position><x>32</x><y>144</y></Position>
  </Player>
  <Platform>
    <Position><x>0</x><y>160</y></Position>
    <Size><x>400</x><y>128</y></Size>
  </Platform>
</Level>
"#;

/// Why a level was not saved.
#[derive(Debug, PartialEq)]
pub enum Unsaved {
    /// The file is not as it was opened or last saved, or is another's. It may be overwritten on
    /// request.
    Differs,
    Failed(String),
}

pub struct Level {
    pub words: Rc<Vocabulary>,
    /// The whole file. Versions share what they have in common.
    top: Rc<Element>,

    last_key: Key,
    line_end: &'static str,
    wrapping: Wrapping,

    undone: Vec<Rc<Element>>,
    done: Vec<Rc<Element>>,
    /// Further edits join the last step of `done`.
    is_in_step: bool,
    /// Goes up with every change.
    pub revision: u64,

    pub path: Option<PathBuf>,
    /// The version that was opened or last saved, and the file's bytes then.
    saved: Rc<Element>,
    on_disk: Option<Vec<u8>>,
}

impl Level {
    pub fn new(words: Rc<Vocabulary>, path: Option<&Path>) -> Self {
        let level =
            Self::read(words, Path::new(""), NEW.into()).expect("a new level is well-formed");
        Self { path: path.map(Path::to_owned), on_disk: None, ..level }
    }

    pub fn open(words: Rc<Vocabulary>, path: &Path) -> Result<Self, String> {
        let level = authoring::read(path).and_then(|bytes| Self::read(words, path, bytes));
        level.map_err(|reason| format!("cannot edit {}\n{reason}", path.display()))
    }

    pub fn read(words: Rc<Vocabulary>, path: &Path, bytes: Vec<u8>) -> Result<Self, String> {
        let text = authoring::well_formed(path, &bytes)?;
        let mut last_key = 0;
        let (wrapping, text) = Wrapping::of(&bytes, &text);
        let top = Element::parse(text, &mut last_key)
            .filter(|top| wrapping.wrap(&top.to_string()) == bytes);
        let top = Rc::new(top.ok_or("it could not be written back as it is")?);
        match top.children().collect::<Vec<_>>()[..] {
            [map] if map.is("map") && map.get(&[("tilewidth", 0)]).is_some() => {
                return Err("it is a Tiled map; edit it in Tiled".to_owned());
            }
            [] if !top.text().is_empty() => return Err("it is not XML".to_owned()),
            _ => {}
        }
        Ok(Self {
            words,
            saved: Rc::clone(&top),
            top,
            last_key,
            line_end: ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|end| text.contains(end))
                .unwrap_or("\n"),
            wrapping,
            undone: Vec::new(),
            done: Vec::new(),
            is_in_step: false,
            revision: 0,
            path: Some(path.to_owned()),
            on_disk: Some(bytes),
        })
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.wrapping.wrap(&self.top.to_string())
    }

    pub fn name(&self) -> String {
        self.path
            .as_deref()
            .and_then(Path::file_name)
            .map_or("untitled.xml".into(), |name| name.to_string_lossy().into())
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path.as_ref().is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok())
    }

    pub fn is_changed(&self) -> bool {
        !Rc::ptr_eq(&self.top, &self.saved)
    }

    /// Whatever is at `path` stays, unless the result is `Ok`.
    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<(), Unsaved> {
        let fail =
            |reason: String| Unsaved::Failed(format!("{} was not saved: {reason}", path.display()));
        if path.exists() {
            let found = authoring::read(path).map_err(fail)?;
            if !self.is_at(path) || self.on_disk.as_ref() != Some(&found) {
                Self::read(Rc::clone(&self.words), path, found).map_err(|reason| {
                    fail(format!(
                        "the file that is there does not parse as a level, so it is \
                        kept. Save under another name.\n\n{reason}"
                    ))
                })?;
                overwrite.then_some(()).ok_or(Unsaved::Differs)?;
            }
        }
        let bytes = self.bytes();
        authoring::well_formed(path, &bytes).map_err(fail)?;
        write_file(path, |out| out.write_all(&bytes)).map_err(|cause| fail(cause.to_string()))?;
        self.path = Some(path.to_owned());
        self.saved = Rc::clone(&self.top);
        self.on_disk = Some(bytes);
        self.end_step();
        Ok(())
    }

    /// Saves any changes to a new file beside the level's, and says how that went.
    pub fn rescue(&mut self) -> Option<String> {
        let own = self.path.clone().unwrap_or_else(|| self.name().into());
        let path = (1..)
            .map(|nth| own.with_extension(format!("rescued-{nth}.xml")))
            .find(|path| !path.exists())?;
        self.is_changed().then(|| match self.save(&path, false) {
            Ok(()) => format!("your changes are in {}", path.display()),
            Err(Unsaved::Failed(reason)) => reason,
            Err(Unsaved::Differs) => {
                format!("your changes were not saved: {} is taken", path.display())
            }
        })
    }

    /// The schema of the type that the loader takes an element for.
    fn schema(&self, element: &Element) -> Option<&crate::data::authoring::Schema> {
        let stated = element.schema_type().and_then(|stated| self.words.schema(stated));
        stated.or_else(|| self.words.schema(&element.name))
    }

    /// The element that holds the level's, unless they stand bare.
    fn holder(&self) -> Option<&Element> {
        let only = self.top.children().next().filter(|_| self.top.children().nth(1).is_none())?;
        (!only.is("Constants") && self.schema(only).is_none()).then_some(only)
    }

    fn root(&self) -> &Element {
        self.holder().unwrap_or(&self.top)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Rc<Element>> {
        self.root().children()
    }

    pub fn element(&self, key: Key) -> Option<&Rc<Element>> {
        self.elements().find(|element| element.key == key)
    }

    /// Lends the root for an edit, which is part of the current step.
    fn edit_root(&mut self) -> &mut Element {
        if !std::mem::replace(&mut self.is_in_step, true) {
            self.done.push(Rc::clone(&self.top));
            self.undone.clear();
        }
        self.revision += 1;
        let at = self.holder().and_then(|root| place_of(&self.top, root.key));
        let top = Rc::make_mut(&mut self.top);
        match at {
            Some(at) => top.child_at(at).expect("the place is an element's"),
            None => top,
        }
    }

    /// Changes one element. `change` also gets the file's line end.
    pub fn edit(&mut self, key: Key, change: impl FnOnce(&mut Element, &str)) {
        let Some((at, old)) = place_of(self.root(), key).zip(self.element(key)) else {
            return;
        };
        let mut new = Element::clone(old);
        change(&mut new, self.line_end);
        if new.to_string() != old.to_string() {
            self.edit_root().parts[at] = Part::Element(Rc::new(new));
        }
    }

    /// Makes the edits so far one step to undo.
    pub fn end_step(&mut self) {
        self.is_in_step = false;
    }

    /// Takes back the edits of the current step, as if they had not been made.
    pub fn abandon_step(&mut self) {
        if let Some(top) = self.done.pop_if(|_| self.is_in_step) {
            self.go_to(top);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(top) = self.done.pop() {
            let left = self.go_to(top);
            self.undone.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(top) = self.undone.pop() {
            let left = self.go_to(top);
            self.done.push(left);
        }
    }

    fn go_to(&mut self, top: Rc<Element>) -> Rc<Element> {
        self.revision += 1;
        self.is_in_step = false;
        std::mem::replace(&mut self.top, top)
    }
}

fn place_of(parent: &Element, key: Key) -> Option<usize> {
    parent.parts.iter().position(|part| matches!(part, Part::Element(child) if child.key == key))
}
