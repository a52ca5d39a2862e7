//! What reading one map and the files that it names keeps track of.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::element::{Element, Failure, Remark, Result, color};
use super::json;
use super::limits::Demands;
use super::object::Object;
use super::tileset::Tileset;
use crate::data::text::diagnostic::quoted;
use crate::data::text::source::{Source, read_limited};
use crate::data::text::xml;
use crate::data::world::loader::Loader;

/// A template may name a tileset, whose collision shapes may be templates again.
const MAX_NESTED_FILES: usize = 8;

pub(super) struct Reader<'a, 'l> {
    pub loader: &'a mut Loader<'l>,
    pub demands: Demands,
    /// Those of the map and of its templates.
    pub tilesets: Vec<Tileset>,
    /// Each with its index in `tilesets`.
    pub tileset_files: BTreeMap<PathBuf, usize>,
    pub templates: BTreeMap<PathBuf, Rc<Object>>,
    /// Where each file was found, by the file that names it and how it is written there.
    found: BTreeMap<(PathBuf, String), PathBuf>,
    /// Each with the name that was likely meant. They are held back until the map has been read, so
    /// that none comes before the error that stops it.
    warnings: Vec<(Remark, Option<&'static str>)>,
    open_files: usize,
}

impl<'a, 'l> Reader<'a, 'l> {
    pub fn new(loader: &'a mut Loader<'l>) -> Self {
        Self {
            loader,
            demands: Demands::default(),
            tilesets: Vec::new(),
            tileset_files: BTreeMap::new(),
            templates: BTreeMap::new(),
            found: BTreeMap::new(),
            warnings: Vec::new(),
            open_files: 0,
        }
    }

    pub fn warn(&mut self, remark: Remark) {
        self.warnings.push((remark, None));
    }

    pub fn suggest(&mut self, remark: Remark, meant: &'static str) {
        self.warnings.push((remark, Some(meant)));
    }

    pub fn report_warnings(&mut self) {
        for (Remark { file, problem }, meant) in self.warnings.drain(..) {
            let warning = self.loader.problems.warning(&file, problem.span, problem.message);
            if let Some(meant) = meant {
                warning.help(format_args!("did you mean `{meant}`?"));
            } else if let Some(help) = problem.help {
                warning.help(help);
            }
        }
    }

    /// An attribute's colour. Tiled opens a map with a wrong one, so that is only a warning.
    pub fn color(&mut self, element: &Element<'_>, name: &str) -> Option<[u8; 4]> {
        let written = element.text(name)?;
        let color = color(written);
        if color.is_none() {
            let message = format!("the colour {} is ignored", quoted(written));
            self.warn(
                element.remark_on(name, message).help("write it as `#RRGGBB` or `#AARRGGBB`"),
            );
        }
        color
    }

    /// Finds a file that an element names, and lists it among the map's. A template that many
    /// objects share is listed once, or the player would watch it once for each.
    pub fn find(&mut self, element: &Element<'_>, written: &str) -> PathBuf {
        let beside = &element.file.path;
        let assets = &*self.loader.reading.media.assets;
        let files = &mut self.loader.declarations.files;
        let add = || files.add(assets, beside.parent().unwrap_or(beside), written);
        self.found.entry((beside.clone(), written.to_owned())).or_insert_with(add).clone()
    }

    /// Reads the file, XML or JSON, that an element's `attribute` names. Its top must be a `kind`.
    pub fn open<T>(
        &mut self,
        (element, attribute): (&Element<'_>, &str),
        path: PathBuf,
        kind: &'static str,
        read: impl FnOnce(&mut Self, &Element<'_>) -> Result<T>,
    ) -> Result<T> {
        let shown = path.display().to_string();
        let refuse = |cause: &dyn std::fmt::Display| {
            Failure::from(element.remark_on(attribute, format!("cannot read {shown}: {cause}")))
        };
        if self.open_files == MAX_NESTED_FILES {
            return Err(refuse(&"templates and tilesets refer to each other in a circle"));
        }
        let bytes = self.loader.reading.media.assets.open(&path).and_then(read_limited);
        let source = Source::new(path, bytes.map_err(|cause| refuse(&cause))?);
        let file = Rc::new(source.decode(self.loader.problems).ok_or(Failure::Reported)?);

        let tree;
        let top = if file.text.trim_start().starts_with('{') {
            json::parse(&file, kind)?
        } else {
            tree = xml::parse(&file, self.loader.problems).ok_or(Failure::Reported)?;
            let top = tree.children.iter().find(|node| node.is(kind));
            Element::from_xml(&file, top.ok_or_else(|| refuse(&format!("it is not a {kind}")))?)?
        };
        self.open_files += 1;
        let result = read(self, &top);
        self.open_files -= 1;
        result
    }
}
