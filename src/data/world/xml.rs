//! Reading XML into a tree that knows its places. No entity is ever fetched or expanded but the
//! five that XML has built in, and numbered letters.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::data::calls::Mapped;
use crate::data::diagnostic::{Problems, Span, quoted};
use crate::data::source::Text;
use crate::data::token::Flaw;

const MAX_DEPTH: usize = 64;
const MAX_NODES: usize = 2_000_000;

/// An element, or an attribute.
#[derive(Debug, Default)]
pub(in crate::data) struct Node<'a> {
    pub name: &'a str,
    /// The place of its name.
    pub span: Span,
    /// Its attributes, and then its elements.
    pub children: Vec<Node<'a>>,
    pub is_attribute: bool,
    /// The pieces of its text, each with whether it is CDATA.
    pieces: Vec<(Span, bool)>,
}

impl<'a> Node<'a> {
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn attribute(&self, name: &str) -> Option<&Node<'a>> {
        self.children.iter().take_while(|child| child.is_attribute).find(|child| child.is(name))
    }

    /// Its text without padding, and with entities worked out.
    pub fn content(&self, text: &Text) -> Result<Mapped, Flaw> {
        let (mut content, mut end) = (Mapped::default(), self.span.end);
        for (span, is_cdata) in &self.pieces {
            let mut rest = &text.text[span.clone()];
            while let Some(first) = rest.chars().next() {
                let at = span.end - rest.len();
                let (letter, length) = if first == '&' && !is_cdata {
                    entity(rest, at)?
                } else {
                    (first, first.len_utf8())
                };
                rest = &rest[length..];
                if !content.text.is_empty() || !crate::data::token::is_blank(letter) {
                    content.push(letter, at);
                    end = at + length;
                }
            }
        }
        content.places.push(end);
        content.text.truncate(content.text.trim_end_matches(crate::data::token::is_blank).len());
        content.places.truncate(content.text.len() + 1);
        Ok(content)
    }
}

fn entity(rest: &str, at: usize) -> Result<(char, usize), Flaw> {
    let written = rest[..rest.floor_char_boundary(40)].find(';').map(|end| &rest[..=end]);
    let letter =
        written.and_then(|written| quick_xml::escape::unescape(written).ok()?.parse().ok());
    letter.zip(written.map(str::len)).ok_or_else(|| match written.filter(|written| !written.contains(' ')) {
        Some(written) => Flaw::new(at..at + written.len(), format!("there is no entity {}", quoted(written))).help("only `&amp;`, `&lt;`, `&gt;`, `&quot;`, `&apos;` and numbers work; declared entities are never read"),
        None => Flaw::new(at..at + 1, "a plain `&` is not allowed in XML").help("write `&amp;`"),
    })
}

/// The place of a part of the file that the parser has lent out.
fn place(text: &str, part: &[u8]) -> Span {
    let start = part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len());
    start..(start + part.len()).min(text.len())
}

fn open<'a>(text: &'a str, tag: &BytesStart<'_>, at: usize) -> Result<Node<'a>, Flaw> {
    let node = |span: Span| Node {
        name: text.get(span.clone()).unwrap_or_default(),
        span,
        ..Node::default()
    };
    let mut element = node(at + 1..at + 1 + tag.name().as_ref().len());
    if !element.name.starts_with(|first: char| first.is_alphabetic() || first == '_') {
        return Err(
            Flaw::new(at..at + 1, "this `<` starts no element").help("in text, write `&lt;`")
        );
    }
    for attribute in tag.attributes().with_checks(false).take(MAX_NODES) {
        let attribute = attribute.map_err(|_| {
            Flaw::new(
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
pub(in crate::data) fn parse<'a>(file: &'a Text, problems: &mut Problems) -> Option<Node<'a>> {
    let (text, mut stack, mut count) = (&*file.text, vec![Node::default()], 0);
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends, config.allow_dangling_amp) =
        (false, true, true);
    let flaw = loop {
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
                        break Flaw::new(
                            node.span,
                            format!("elements may nest at most {MAX_DEPTH} deep"),
                        );
                    }
                    Ok(node) if count + node.children.len() >= MAX_NODES => {
                        break Flaw::new(
                            node.span,
                            format!("a file may have at most {MAX_NODES} elements and attributes"),
                        );
                    }
                    Ok(node) => (count, _) = (count + 1 + node.children.len(), stack.push(node)),
                    Err(flaw) => break flaw,
                }
                matches!(event, Ok(Event::Empty(_)))
            }
            Ok(Event::End(_)) => {
                let name = text.get(span.start + 2..span.end - 1).unwrap_or_default().trim();
                let [_, outer @ .., inner] = &stack[..] else {
                    break Flaw::new(span, format!("this closes no open {}", quoted(name)));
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
                true
            }
            Ok(Event::Text(_) | Event::GeneralRef(_)) => piece(span, false).is_none(),
            Ok(Event::CData(_)) => piece(span.start + 9..span.end - 3, true).is_none(),
            Ok(Event::Eof) => match &stack[..] {
                [_, .., inner] => {
                    break Flaw::new(
                        inner.span.clone(),
                        format!("{} has no closing tag", quoted(&format!("<{}>", inner.name))),
                    );
                }
                _ => return stack.pop(),
            },
            Ok(_) => false,
            Err(cause) => {
                break Flaw::new(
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
    problems.flaw(file, flaw);
    None
}
