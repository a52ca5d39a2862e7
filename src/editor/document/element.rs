//! XML as a tree that prints back exactly what was read.

use std::fmt::{self, Display};
use std::rc::Rc;

use quick_xml::Reader;
use quick_xml::events::Event;

use crate::data::authoring::normalised;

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

    /// `tag` is what stands between the brackets.
    fn opened(tag: &str, key: Key) -> Option<Self> {
        let (name, mut rest) = tag
            .split_at(tag.find(|letter: char| letter.is_ascii_whitespace()).unwrap_or(tag.len()));
        let mut attributes = Vec::new();
        while let Some(quote) = rest.find(['"', '\'']) {
            let (opening, after) = rest.split_at(quote + 1);
            let (raw, after) = after.split_once(&opening[quote..])?;
            let name = opening.split('=').next()?.trim().to_owned();
            attributes.push(Attribute { name, opening: opening.to_owned(), raw: raw.to_owned() });
            rest = after;
        }
        Some(Self { key, attributes, space: rest.to_owned(), ..Self::new(name) })
    }

    /// Reads well-formed XML. Keys count on from `last_key`.
    pub fn parse(text: &str, last_key: &mut Key) -> Option<Self> {
        let (mut reader, mut open) = (Reader::from_str(text), vec![Self::default()]);
        let config = reader.config_mut();
        (config.check_end_names, config.allow_dangling_amp) = (false, true);
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().ok()?;
            let raw = text.get(start..reader.buffer_position() as usize)?;
            *last_key += 1;
            let part = match event {
                Event::Start(_) => {
                    open.push(Self::opened(raw.get(1..raw.len() - 1)?, *last_key)?);
                    continue;
                }
                Event::Empty(_) => {
                    Part::Element(Rc::new(Self::opened(raw.get(1..raw.len() - 2)?, *last_key)?))
                }
                Event::End(_) => {
                    Part::Element(Rc::new(Self { closing: Some(raw.to_owned()), ..open.pop()? }))
                }
                Event::Text(_) | Event::GeneralRef(_) => Part::Text(raw.to_owned()),
                Event::CData(_) => Part::CData(raw.get(9..raw.len() - 3)?.to_owned()),
                Event::Eof => return open.pop().filter(|_| open.is_empty()),
                _ => Part::Other(raw.to_owned()),
            };
            match (&mut open.last_mut()?.parts[..], part) {
                ([.., Part::Text(before)], Part::Text(more)) => before.push_str(&more),
                (_, part) => open.last_mut()?.parts.push(part),
            }
        }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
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
                [raw, &opening[opening.len() - 1..]].into_iter().for_each(|text| out(text, None));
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
                    ["<![CDATA[", text, "]]>"].into_iter().for_each(|text| out(text, None))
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
    let escape = |letter: char| match letter {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' if quote == Some('"') => "&quot;".to_owned(),
        '\'' if quote == Some('\'') => "&apos;".to_owned(),
        '\n' if quote.is_none() => line_end.to_owned(),
        '\0' => String::new(),
        _ if letter.is_control() || "\u{2028}\u{2029}".contains(letter) => {
            format!("&#{};", u32::from(letter))
        }
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}
