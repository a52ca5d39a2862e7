//! The formats that files may be in.
//!
//! A front end finds a file's scripts and declarations. Its scripts compile to the same code as any
//! other's, and call verbs through `Binder::call_by_name`. To add a format, add it to
//! [`FRONT_ENDS`].

use std::rc::Rc;

use super::compile::file::File;
use super::declarations::Declarations;
use super::text::clean::Text;
use super::text::diagnostic::Problems;
use super::text::po::{Po, is_po};
use super::world::element_types::ElementTypes;
use super::world::loader::Reading;
use super::{screenplay, world};

/// What a book lends to the readers of its files.
pub(super) struct Context<'a> {
    pub reading: &'a Reading<'a>,
    pub types: &'a ElementTypes,
    /// That of the book's translation.
    #[cfg_attr(not(feature = "ink"), expect(dead_code, reason = "only ink is translated by file"))]
    pub language: Option<String>,
}

trait FrontEnd {
    /// Whether a file is in this format, by its name or its start.
    fn reads(&self, text: &Text) -> bool;

    /// `None` if so little can be read that the file's names are unknown.
    fn outline(
        &self,
        text: &Rc<Text>,
        context: &Context<'_>,
        problems: &mut Problems,
    ) -> Option<File>;
}

/// The first that reads a file has it.
const FRONT_ENDS: [&dyn FrontEnd; 4] = [&Translations, &Stories, &Worlds, &Screenplays];

pub(super) fn outline(
    text: &Rc<Text>,
    context: &Context<'_>,
    problems: &mut Problems,
) -> Option<File> {
    let front_end = FRONT_ENDS.iter().find(|front_end| front_end.reads(text))?;
    let mut file = front_end.outline(text, context, problems)?;
    let Declarations { credits, files, unchecked, .. } = &mut file.declarations;
    unchecked.shown.extend(credits.read_all(files, &*context.reading.media.assets, &text.path));
    file.declarations.files.warn_of_letter_case(text, problems);
    Some(file)
}

struct Translations;

impl FrontEnd for Translations {
    fn reads(&self, text: &Text) -> bool {
        is_po(&text.path)
    }

    fn outline(&self, text: &Rc<Text>, _: &Context<'_>, problems: &mut Problems) -> Option<File> {
        let mut declarations = Declarations::default();
        declarations.wording.translation = Some(Po::read(text, problems)?);
        Some(File { text: Rc::clone(text), scripts: Vec::new(), declarations })
    }
}

/// Stories in ink.
struct Stories;

pub(super) fn is_ink(text: &Text) -> bool {
    let name = text.name.to_lowercase();
    name.ends_with(".ink") || name.ends_with(".ink.json")
}

impl FrontEnd for Stories {
    fn reads(&self, text: &Text) -> bool {
        is_ink(text)
    }

    #[cfg(feature = "ink")]
    fn outline(
        &self,
        text: &Rc<Text>,
        context: &Context<'_>,
        problems: &mut Problems,
    ) -> Option<File> {
        super::ink::outline(text, context.reading, context.language.as_deref(), problems)
    }

    #[cfg(not(feature = "ink"))]
    fn outline(&self, text: &Rc<Text>, _: &Context<'_>, problems: &mut Problems) -> Option<File> {
        problems.about_file(&text.path, "this build reads no ink; turn on the feature `ink`");
        None
    }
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
        context: &Context<'_>,
        problems: &mut Problems,
    ) -> Option<File> {
        let mut declarations = world::outline(text, context.reading, context.types, problems)?;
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
        context: &Context<'_>,
        problems: &mut Problems,
    ) -> Option<File> {
        let mut file =
            screenplay::outline(text, context.reading.verbs, context.reading.media, problems);
        world::props::add_builders(&mut file.declarations);
        Some(file)
    }
}
