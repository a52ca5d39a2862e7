//! Reading and changing an element's properties, each of which is an attribute or a child. A change
//! touches nothing else, and what is added is laid out like its neighbours.

use std::rc::Rc;

use super::element::{Attribute, Element, Part, escaped, unescaped};

/// A property's name, and which of that name it is.
pub type Step<'a> = (&'a str, usize);

fn is_space(part: &Part) -> bool {
    matches!(part, Part::Text(text) if text.trim().is_empty())
}

impl Element {
    fn attribute(&self, (name, nth): Step<'_>) -> Option<usize> {
        self.attributes
            .iter()
            .position(|attribute| nth == 0 && attribute.name.eq_ignore_ascii_case(name))
    }

    fn place_of(&self, (name, nth): Step<'_>) -> Option<usize> {
        let is_named =
            |at: &usize| matches!(&self.parts[*at], Part::Element(child) if child.is(name));
        (0..self.parts.len()).filter(is_named).nth(nth)
    }

    pub fn child(&self, path: &[Step<'_>]) -> Option<&Self> {
        path.iter().try_fold(self, |parent, (name, nth)| {
            parent.children().filter(|child| child.is(name)).nth(*nth).map(|child| &**child)
        })
    }

    pub fn child_at(&mut self, at: usize) -> Option<&mut Self> {
        match self.parts.get_mut(at)? {
            Part::Element(child) => Some(Rc::make_mut(child)),
            _ => None,
        }
    }

    /// Adds what is missing on the way.
    pub fn reach(&mut self, path: &[Step<'_>]) -> Option<&mut Self> {
        path.iter().try_fold(self, |parent, step| {
            let at = parent.place_of(*step).unwrap_or_else(|| parent.append(Self::new(step.0)));
            parent.child_at(at)
        })
    }

    pub fn count(&self, path: &[Step<'_>], name: &str) -> usize {
        self.child(path)
            .map_or(0, |parent| parent.children().filter(|child| child.is(name)).count())
    }

    pub fn get(&self, path: &[Step<'_>]) -> Option<String> {
        let (last, above) = path.split_last()?;
        let parent = self.child(above)?;
        match parent.attribute(*last) {
            Some(at) => Some(unescaped(&parent.attributes[at].raw).trim().to_owned()),
            None => parent.child(&[*last]).map(Self::text),
        }
    }

    pub fn id(&self) -> Option<String> {
        self.get(&[("Id", 0)]).filter(|id| !id.is_empty())
    }

    pub fn set(&mut self, path: &[Step<'_>], text: &str, line_end: &str) {
        let text = text.trim();
        let Some((last, above)) =
            path.split_last().filter(|_| self.get(path).as_deref() != Some(text))
        else {
            return;
        };
        let Some(parent) = self.reach(above) else {
            return;
        };
        if let Some(at) = parent.attribute(*last) {
            let Attribute { opening, raw, .. } = &mut parent.attributes[at];
            *raw = escaped(text, opening.chars().last(), line_end);
        } else if let Some(child) = parent.reach(&[*last]) {
            child.set_text(&escaped(text, None, line_end));
        }
    }

    /// Keeps its padding, comments and children.
    pub fn set_text(&mut self, raw: &str) {
        let is_text =
            |part: &Part| matches!(part, Part::Text(_) | Part::CData(_)) && !is_space(part);
        let at = self.parts.iter().position(is_text).unwrap_or(self.parts.len());
        let padded = match self.parts.get(at) {
            Some(Part::Text(old)) => {
                [&old[..old.len() - old.trim_start().len()], raw, &old[old.trim_end().len()..]]
                    .concat()
            }
            _ => raw.to_owned(),
        };
        self.parts.retain(|part| !is_text(part));
        self.parts.insert(at, Part::Text(padded));
    }

    pub fn remove(&mut self, path: &[Step<'_>]) {
        let Some((last, above)) = path.split_last().filter(|_| self.get(path).is_some()) else {
            return;
        };
        if let Some(parent) = self.reach(above) {
            match (parent.attribute(*last), parent.place_of(*last)) {
                (Some(at), _) => drop(parent.attributes.remove(at)),
                (_, Some(at)) => parent.remove_part(at),
                _ => {}
            }
        }
    }

    /// Its line goes with it.
    pub fn remove_part(&mut self, at: usize) {
        self.parts.remove(at);
        let indent = self.indent_of(at).len();
        if let Some(Part::Text(space)) = self.parts.get_mut(at.wrapping_sub(1)) {
            space.truncate(space.len() - indent);
        }
    }

    /// The line end and the indentation before a part, if it starts a line.
    pub fn indent_of(&self, at: usize) -> &str {
        match self.parts.get(at.wrapping_sub(1)) {
            Some(part @ Part::Text(space)) if is_space(part) => {
                let end = space
                    .rfind(['\n', '\r'])
                    .map(|end| end - usize::from(space[..=end].ends_with("\r\n")));
                end.map_or("", |end| &space[end..])
            }
            _ => "",
        }
    }

    /// That of its last child.
    pub fn indent(&self) -> Option<&str> {
        Some(self.indent_of(self.parts.iter().rposition(|part| matches!(part, Part::Element(_)))?))
    }

    /// Returns its place among the parts.
    pub fn append(&mut self, child: Self) -> usize {
        let indent = self.indent().unwrap_or_default().to_owned();
        self.append_after(indent, child)
    }

    pub fn append_after(&mut self, indent: String, child: Self) -> usize {
        let at = self.parts.iter().rposition(|part| !is_space(part)).map_or(0, |last| last + 1);

        self.parts.splice(at..at, [Part::Text(indent), Part::Element(Rc::new(child))]);
        at + 1
    }
}
