//! Reading XML into a tree that knows its places. No entity is ever fetched or expanded but the
//! five that XML has built in, and numbered letters.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::clean::Text;
use super::diagnostic::{ParseError, Problems, Span, quoted};
use super::mapped::Mapped;

const MAX_DEPTH: usize = 64;
const MAX_NODES: usize = 2_000_000;

/// An element, or an attribute.
#[derive(Debug, Default)]
pub(crate) struct Node<'a> {
    pub name: &'a str,
    /// The place of its name.
    pub span: Span,
    /// Its attributes, and then its elements.
    pub children: Vec<Node<'a>>,
    pub is_attribute: bool,
    /// The pieces of its text, each with whether it is CDATA.
    pub pieces: Vec<(Span, bool)>,
    /// An element's opening tag. With this and the next, the editor can write the file back as it
    /// is.
    #[cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only the editor reads it"))]
    pub opening: Span,
    /// `None` if it was written as an empty element.
    pub closing: Option<Span>,
}

impl<'a> Node<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn attribute(&self, name: &str) -> Option<&Node<'a>> {
        self.children.iter().take_while(|child| child.is_attribute).find(|child| child.is(name))
    }

    /// The text of an XML Schema attribute such as `xsi:type`, whatever the file calls that prefix.
    fn schema_attribute(&self, name: &str, text: &Text) -> Option<Mapped> {
        let is_it = |child: &&Node<'_>| {
            child.name.split_once(':').is_some_and(|(prefix, own)| prefix != "xmlns" && own == name)
        };
        self.children.iter().take_while(|child| child.is_attribute).find(is_it)?.content(text).ok()
    }

    /// Its `xsi:type` without any prefix, and the place of that.
    pub fn schema_type(&self, text: &Text) -> Option<(String, Span)> {
        let Mapped { text: written, places } = self.schema_attribute("type", text)?;
        let name = written.rsplit(':').next()?.to_owned();
        Some((name, places[0]..places[written.len()]))
    }

    /// Whether it has `xsi:nil`, which is how .NET writes a null.
    pub fn is_nil(&self, text: &Text) -> bool {
        self.schema_attribute("nil", text).is_some_and(|nil| matches!(&*nil.text, "true" | "1"))
    }

    /// Whether it is an attribute that is about the XML, and no property.
    pub fn is_markup(&self) -> bool {
        self.is_attribute
            && (self.is("type") || self.name.starts_with("xmlns") || self.name.contains(':'))
    }

    /// Its text with entities worked out. Unlike [`content`](Self::content) it keeps its padding
    /// and no places, so it costs little for long data.
    pub fn plain_text<'t>(&self, text: &'t Text) -> Result<Cow<'t, str>, ParseError> {
        let mut plain = Cow::Borrowed("");
        for (span, is_cdata) in &self.pieces {
            let mut rest = &text.text[span.clone()];
            while let Some(at) = rest.find('&').filter(|_| !is_cdata) {
                plain += &rest[..at];
                let (c, length) = entity(&rest[at..], span.end - rest.len() + at)?;
                plain.to_mut().push(c);
                rest = &rest[at + length..];
            }
            plain += rest;
        }
        Ok(plain)
    }

    /// Its text without padding, and with entities worked out.
    pub fn content(&self, text: &Text) -> Result<Mapped, ParseError> {
        let mut content = Mapped::default();
        let mut end = self.span.end;
        for (span, is_cdata) in &self.pieces {
            let mut rest = &text.text[span.clone()];
            while let Some(first) = rest.chars().next() {
                let at = span.end - rest.len();
                let (c, length) = if first == '&' && !is_cdata {
                    entity(rest, at)?
                } else {
                    (first, first.len_utf8())
                };
                rest = &rest[length..];
                if !content.text.is_empty() || !super::token::is_blank(c) {
                    content.push(c, at);
                    end = at + length;
                }
            }
        }
        content.places.push(end);
        content.text.truncate(content.text.trim_end_matches(super::token::is_blank).len());
        content.places.truncate(content.text.len() + 1);
        Ok(content)
    }
}

fn entity(rest: &str, at: usize) -> Result<(char, usize), ParseError> {
    let written = rest[..rest.floor_char_boundary(40)].find(';').map(|end| &rest[..=end]);
    let c = written.and_then(|written| quick_xml::escape::unescape(written).ok()?.parse().ok());
    if let Some(found) = c.zip(written.map(str::len)) {
        return Ok(found);
    }
    let Some(written) = written.filter(|written| !written.contains(' ')) else {
        let error = ParseError::new(at..at + 1, "a plain `&` is not allowed in XML");
        return Err(error.help("write `&amp;`"));
    };
    let message = format!("there is no entity {}", quoted(written));
    Err(ParseError::new(at..at + written.len(), message).help(
        "only `&amp;`, `&lt;`, `&gt;`, `&quot;`, `&apos;` and numbers work; declared entities are \
         never read",
    ))
}

/// The place of a part of the file that the parser has lent out.
fn place(text: &str, part: &[u8]) -> Span {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len());
    start..(start + part.len()).min(text.len())
}

fn open<'a>(text: &'a str, tag: &BytesStart<'_>, at: usize) -> Result<Node<'a>, ParseError> {
    let node = |span: Span| Node {
        name: text.get(span.clone()).unwrap_or_default(),
        span,
        ..Node::default()
    };
    let mut element = node(at + 1..at + 1 + tag.name().as_ref().len());
    if !element.name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return Err(
            ParseError::new(at..at + 1, "this `<` starts no element").help("in text, write `&lt;`")
        );
    }
    for attribute in tag.attributes().with_checks(false).take(MAX_NODES) {
        let attribute = attribute.map_err(|_| {
            ParseError::new(
                element.span.clone(),
                format!("an attribute of {} is malformed", quoted(element.name)),
            )
            .help("write `name=\"value\"`, with straight quotes")
        })?;
        element.children.push(Node {
            is_attribute: true,
            pieces: vec![(place(text, &attribute.value), false)],
            ..node(place(text, attribute.key.as_ref()))
        });
    }
    Ok(element)
}

/// A nameless node that holds the top-level elements.
pub(crate) fn parse<'a>(file: &'a Text, problems: &mut Problems) -> Option<Node<'a>> {
    let text = &*file.text;
    let mut stack = vec![Node::default()];
    let mut count = 0;
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    config.allow_dangling_amp = true;
    let parse_error = loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let span = start..reader.buffer_position() as usize;
        let mut piece = |span: Span, is_cdata: bool| {
            let pieces = &mut stack.last_mut()?.pieces;
            match pieces
                .last_mut()
                .filter(|(last, was_cdata)| last.end == span.start && !was_cdata && !is_cdata)
            {
                Some((last, _)) => last.end = span.end,
                None => pieces.push((span, is_cdata)),
            }
            Some(())
        };
        let closes = match event {
            Ok(Event::Start(ref tag) | Event::Empty(ref tag)) => {
                match open(text, tag, start) {
                    Ok(node) if stack.len() > MAX_DEPTH => {
                        break ParseError::new(
                            node.span,
                            format!("elements may nest at most {MAX_DEPTH} deep"),
                        );
                    }
                    Ok(node) if count + node.children.len() >= MAX_NODES => {
                        break ParseError::new(
                            node.span,
                            format!("a file may have at most {MAX_NODES} elements and attributes"),
                        );
                    }
                    Ok(node) => {
                        count += 1 + node.children.len();
                        stack.push(Node { opening: span, ..node });
                    }
                    Err(parse_error) => break parse_error,
                }
                matches!(event, Ok(Event::Empty(_)))
            }
            Ok(Event::End(_)) => {
                let name = text.get(span.start + 2..span.end - 1).unwrap_or_default().trim();
                let [_, outer @ .., inner] = &stack[..] else {
                    break ParseError::new(span, format!("this closes no open {}", quoted(name)));
                };
                if !inner.is(name) {
                    let is_missing = outer.iter().any(|outer| outer.is(name));
                    let message =
                        format!("{} has no closing tag", quoted(&format!("<{}>", inner.name)));
                    let label =
                        if is_missing { "it is still open here" } else { "this has another name" };
                    problems.error(file, inner.span.clone(), message).also(file, span, label);
                    return None;
                }
                stack.last_mut()?.closing = Some(span);
                true
            }
            Ok(Event::Text(_) | Event::GeneralRef(_)) => piece(span, false).is_none(),
            Ok(Event::CData(_)) => piece(span.start + 9..span.end - 3, true).is_none(),
            Ok(Event::Eof) => match &stack[..] {
                [_, .., inner] => {
                    break ParseError::new(
                        inner.span.clone(),
                        format!("{} has no closing tag", quoted(&format!("<{}>", inner.name))),
                    );
                }
                _ => return stack.pop(),
            },
            Ok(_) => false,
            Err(cause) => {
                break ParseError::new(
                    reader.error_position() as usize..reader.error_position() as usize + 1,
                    format!("this is not well-formed XML: {cause}"),
                );
            }
        };
        if closes {
            let node = stack.pop()?;
            stack.last_mut()?.children.push(node);
        }
    };
    problems.parse_error(file, parse_error);
    None
}
