//! The formats that files may be in.
//!
//! A front end finds a file's scripts and declarations. Its scripts compile to the same code as any
//! other's, and call verbs through `Binder::call_by_name`. To add a format, add it to
//! [`FRONT_ENDS`].

use std::rc::Rc;

use super::compile::file::File;
use super::text::clean::Text;
use super::text::diagnostic::Problems;
use super::world::element_types::ElementTypes;
use super::world::loader::Reading;
use super::{screenplay, world};

trait FrontEnd {
    /// Whether a file is in this format, by its name or its start.
    fn reads(&self, text: &Text) -> bool;

    /// `None` if so little can be read that the file's names are unknown.
    fn outline(
        &self,
        text: &Rc<Text>,
        reading: &Reading<'_>,
        types: &ElementTypes,
        problems: &mut Problems,
    ) -> Option<File>;
}

/// The first that reads a file has it.
const FRONT_ENDS: [&dyn FrontEnd; 2] = [&Worlds, &Screenplays];

pub(super) fn outline(
    text: &Rc<Text>,
    reading: &Reading<'_>,
    types: &ElementTypes,
    problems: &mut Problems,
) -> Option<File> {
    let front_end = FRONT_ENDS.iter().find(|front_end| front_end.reads(text))?;
    let file = front_end.outline(text, reading, types, problems)?;
    file.declarations.files.warn_of_letter_case(text, problems);
    Some(file)
}

/// XML worlds and Tiled maps.
struct Worlds;

impl FrontEnd for Worlds {
    fn reads(&self, text: &Text) -> bool {
        world::is_world(text)
    }

    fn outline(
        &self,
        text: &Rc<Text>,
        reading: &Reading<'_>,
        types: &ElementTypes,
        problems: &mut Problems,
    ) -> Option<File> {
        let mut declarations = world::outline(text, reading, types, problems)?;
        declarations.introduce_mentioned();
        Some(File { text: Rc::clone(text), scripts: Vec::new(), declarations })
    }
}

struct Screenplays;

impl FrontEnd for Screenplays {
    fn reads(&self, _: &Text) -> bool {
        true
    }

    fn outline(
        &self,
        text: &Rc<Text>,
        reading: &Reading<'_>,
        _: &ElementTypes,
        problems: &mut Problems,
    ) -> Option<File> {
        let mut file = screenplay::outline(text, reading.verbs, reading.media, problems);
        world::props::add_builders(&mut file.declarations);
        Some(file)
    }
}
