//! A loaded file, whatever its format.

use std::rc::Rc;

use super::binder::Binder;
use crate::data::declarations::Declarations;
use crate::data::declarations::game::ViewSize;
use crate::data::program::code::Code;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::Span;
use crate::data::text::po::Po;
use crate::data::text::word::Word;

pub(crate) struct File {
    pub text: Rc<Text>,
    pub scripts: Vec<ScriptOutline>,
    pub declarations: Declarations,
}

/// The size of the view, if any of the files declares one.
pub(crate) fn declared_view(files: &[Rc<File>]) -> Option<ViewSize> {
    files.iter().find_map(|file| file.declarations.game.views.first()).map(|(view, _)| *view)
}

/// The translation that is in use, which is the last that was loaded, and its file.
pub(crate) fn translation(files: &[Rc<File>]) -> Option<(&File, &Po)> {
    let mut files = files.iter().rev();
    files.find_map(|file| Some((&**file, file.declarations.wording.translation.as_ref()?)))
}

/// A script that has been found. It is compiled once every file's names are known, and again at
/// each later load.
pub(crate) struct ScriptOutline {
    /// `None` if the file gives it no name.
    pub name: Option<Word>,
    /// The place to blame for its name.
    pub header: Span,
    pub parameters: Vec<Word>,
    /// The scripts that it calls or starts.
    pub calls: Vec<Word>,
    pub precedence: Precedence,
    pub compile: Box<dyn Fn(Binder<'_>) -> Code>,
}

/// How a script stands among those of other files.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "ink"), expect(dead_code, reason = "only knots give way"))]
pub(crate) enum Precedence {
    Usual,
    /// It is left out if another has its name. A knot may be meant only for its own story.
    Yielding,
    /// It yields, and is the default script only if there is no other.
    Last,
}
