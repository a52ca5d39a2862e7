//! XML as a tree that prints back exactly what was read.

use std::fmt::{self, Display};
use std::ops::Range;
use std::rc::Rc;

use crate::data::authoring::{Node, normalised, with_xml};

/// Tells an element from all others in its document, through every edit.
pub type Key = u64;

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    /// All from the space before its name up to its opening quote.
    pub opening: String,
    pub raw: String,
}

#[derive(Clone, Debug)]
pub enum Part {
    Element(Rc<Element>),
    /// With its entities as they are written.
    Text(String),
    CData(String),
    /// A comment, a declaration or the like.
    Other(String),
}

/// One with no name holds a whole file.
#[derive(Clone, Debug, Default)]
pub struct Element {
    pub key: Key,
    pub name: String,
    pub attributes: Vec<Attribute>,
    /// The space at the end of its opening tag.
    space: String,
    pub parts: Vec<Part>,
    /// Its closing tag, unless it was written as an empty one.
    closing: Option<String>,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Reads well-formed XML. Keys count on from `last_key`.
    pub fn parse(text: &str, last_key: &mut Key) -> Option<Self> {
        with_xml(text, |top| Self {
            parts: parts_of(top, text, 0..text.len(), last_key),
            ..Self::default()
        })
    }

    /// Copies an element out of the loader's tree, which borrows the text and cannot be edited.
    fn copy_of(node: &Node<'_>, text: &str, last_key: &mut Key) -> Self {
        *last_key += 1;
        let mut element = Self { key: *last_key, ..Self::new(node.name) };
        let mut at = node.span.end;
        for attribute in node.children.iter().filter(|child| child.is_attribute) {
            let (value, _) = &attribute.pieces[0];
            element.attributes.push(Attribute {
                name: attribute.name.to_owned(),
                opening: text[at..value.start].to_owned(),
                raw: text[value.clone()].to_owned(),
            });
            at = value.end + 1;
        }
        let bracket = if node.closing.is_some() { ">" } else { "/>" };
        element.space = text[at..node.opening.end - bracket.len()].to_owned();
        if let Some(closing) = &node.closing {
            element.parts = parts_of(node, text, node.opening.end..closing.start, last_key);
            element.closing = Some(text[closing.clone()].to_owned());
        }
        element
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Its `xsi:type` without any prefix.
    pub fn schema_type(&self) -> Option<&str> {
        let is_it = |attribute: &&Attribute| {
            attribute.name.ends_with(":type") && !attribute.name.starts_with("xmlns:")
        };
        self.attributes.iter().find(is_it)?.raw.trim().rsplit(':').next()
    }

    pub fn children(&self) -> impl Iterator<Item = &Rc<Self>> {
        self.parts.iter().filter_map(|part| match part {
            Part::Element(child) => Some(child),
            _ => None,
        })
    }

    /// Its text as the loader reads it.
    pub fn text(&self) -> String {
        let piece = |part: &Part| match part {
            Part::Text(raw) => unescaped(raw),
            Part::CData(text) => normalised(text),
            _ => String::new(),
        };
        self.parts.iter().map(piece).collect::<String>().trim().to_owned()
    }

    /// Gives its text in order, with each element or attribute that starts there and its depth.
    pub fn write(&self, depth: usize, out: &mut impl FnMut(&str, Option<(usize, Key, &str)>)) {
        let has_tags = !self.name.is_empty();
        if has_tags {
            out("<", Some((depth, self.key, &self.name)));
            out(&self.name, None);
            for Attribute { name, opening, raw } in &self.attributes {
                out(opening, Some((depth + 1, self.key, name)));
                out(raw, None);
                out(&opening[opening.len() - 1..], None);
            }
            out(&self.space, None);
            if self.closing.is_none() && self.parts.is_empty() {
                return out("/>", None);
            }
            out(">", None);
        }
        for part in &self.parts {
            match part {
                Part::Element(child) => child.write(depth + 1, out),
                Part::Text(raw) | Part::Other(raw) => out(raw, None),
                Part::CData(text) => {
                    for piece in [CDATA[0], text, CDATA[1]] {
                        out(piece, None);
                    }
                }
            }
        }
        match &self.closing {
            Some(closing) => out(closing, None),
            None if has_tags => out(&format!("</{}>", self.name), None),
            None => {}
        }
    }

    pub fn rename(&mut self, name: &str) {
        self.name = name.to_owned();
        self.closing = self.closing.take().map(|_| format!("</{name}>"));
    }
}

const CDATA: [&str; 2] = ["<![CDATA[", "]]>"];

/// What stands between a node's tags, in written order.
fn parts_of(node: &Node<'_>, text: &str, inside: Range<usize>, last_key: &mut Key) -> Vec<Part> {
    let mut placed = Vec::new();
    for (span, is_cdata) in &node.pieces {
        let raw = text[span.clone()].to_owned();
        placed.push(match is_cdata {
            true => (span.start - CDATA[0].len()..span.end + CDATA[1].len(), Part::CData(raw)),
            false => (span.clone(), Part::Text(raw)),
        });
    }
    for child in node.children.iter().filter(|child| !child.is_attribute) {
        let end = child.closing.as_ref().unwrap_or(&child.opening).end;
        let element = Element::copy_of(child, text, last_key);
        placed.push((child.opening.start..end, Part::Element(Rc::new(element))));
    }
    placed.sort_by_key(|(span, _)| span.start);

    // The loader leaves out comments and declarations, so they are the gaps.
    let gap = |span: Range<usize>| (!span.is_empty()).then(|| Part::Other(text[span].to_owned()));
    let mut parts = Vec::new();
    let mut at = inside.start;
    for (span, part) in placed {
        parts.extend(gap(at..span.start));
        parts.push(part);
        at = span.end;
    }
    parts.extend(gap(at..inside.end));
    parts
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut result = Ok(());
        self.write(0, &mut |text, _| result = result.and_then(|()| f.write_str(text)));
        result
    }
}

/// Text with an entity that does not exist is left as it is written.
pub fn unescaped(raw: &str) -> String {
    let raw = normalised(raw);
    quick_xml::escape::unescape(&raw).map_or_else(|_| raw.clone(), Into::into)
}

/// `quote` is the one that it stands in, if it is an attribute's.
pub fn escaped(text: &str, quote: Option<char>, line_end: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' if quote == Some('"') => "&quot;".to_owned(),
        '\'' if quote == Some('\'') => "&apos;".to_owned(),
        '\n' if quote.is_none() => line_end.to_owned(),
        '\0' => String::new(),
        _ if c.is_control() || "\u{2028}\u{2029}".contains(c) => {
            format!("&#{};", u32::from(c))
        }
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
