//! An element of one of Tiled's files, whether that is XML or JSON, with typed attributes.

use std::borrow::Cow;
use std::rc::Rc;

use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{ParseError, Span, quoted};
use crate::data::text::xml::Node;

/// No number in a map is further from zero.
const LARGEST: f64 = u32::MAX as f64;

/// A message about a place in one of a map's files.
pub(crate) struct Remark {
    pub file: Rc<Text>,
    pub problem: ParseError,
}

impl Remark {
    pub fn help(self, help: &'static str) -> Self {
        Self { problem: self.problem.help(help), ..self }
    }
}

/// Why reading stopped.
pub(crate) enum Failure {
    At(Box<Remark>),
    /// The cause is among the problems already.
    Reported,
}

impl From<Remark> for Failure {
    fn from(remark: Remark) -> Self {
        Self::At(Box::new(remark))
    }
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(super) struct Element<'t> {
    pub file: &'t Rc<Text>,
    pub name: &'t str,
    /// The place of its name.
    pub span: Span,
    pub attributes: Vec<(Cow<'t, str>, Value<'t>)>,
    pub children: Vec<Element<'t>>,
    pub content: Value<'t>,
}

#[derive(Clone, Default)]
pub(super) struct Value<'t> {
    pub text: Cow<'t, str>,
    pub span: Span,
    /// In XML, this knows the place of each letter.
    pub node: Option<&'t Node<'t>>,
}

impl<'t> Element<'t> {
    pub fn new(file: &'t Rc<Text>, name: &'t str, span: Span) -> Self {
        let content = Value { span: span.clone(), ..Value::default() };
        Self { file, name, span, attributes: Vec::new(), children: Vec::new(), content }
    }

    pub fn from_xml(file: &'t Rc<Text>, node: &'t Node<'t>) -> Result<Self> {
        let value = |node: &'t Node<'t>| {
            let text = node.plain_text(file);
            let text = text.map_err(|problem| Remark { file: Rc::clone(file), problem })?;
            let span = node.pieces.first().map_or(&node.span, |(span, _)| span).clone();
            Ok::<_, Failure>(Value { text, span, node: Some(node) })
        };
        let mut element =
            Self { content: value(node)?, ..Self::new(file, node.name, node.span.clone()) };
        for child in &node.children {
            if child.is_attribute {
                element.attributes.push((child.name.into(), value(child)?));
            } else {
                element.children.push(Self::from_xml(file, child)?);
            }
        }
        Ok(element)
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.is(name))
    }

    /// A message about its name.
    pub fn remark(&self, message: impl Into<String>) -> Remark {
        self.remark_at(self.span.clone(), message)
    }

    pub fn remark_at(&self, span: Span, message: impl Into<String>) -> Remark {
        Remark { file: Rc::clone(self.file), problem: ParseError::new(span, message) }
    }

    /// A message about an attribute's value.
    pub fn remark_on(&self, name: &str, message: impl Into<String>) -> Remark {
        self.remark_at(self.value(name).map_or(&self.span, |value| &value.span).clone(), message)
    }

    /// An attribute. To Tiled, an empty one is as good as none.
    pub fn value(&self, name: &str) -> Option<&Value<'t>> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value).filter(|value| !value.text.trim().is_empty())
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.value(name).map(|value| value.text.trim())
    }

    /// An attribute as `parse` reads it. If that fails, the error says that it must be `wanted`.
    fn parsed<T>(
        &self,
        name: &str,
        wanted: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(text) = self.text(name) else {
            return Ok(None);
        };
        let wrong =
            || self.remark_on(name, format!("`{name}` must be {wanted}, not {}", quoted(text)));
        Ok(Some(parse(text).ok_or_else(wrong)?))
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>> {
        Ok(self.parsed(name, "a number of up to four billion", number)?.map(|value| value as f32))
    }

    /// Two numbers, each of which is `usual` if it is left out.
    pub fn pair(&self, [x, y]: [&str; 2], usual: f32) -> Result<[f32; 2]> {
        Ok([self.number(x)?.unwrap_or(usual), self.number(y)?.unwrap_or(usual)])
    }

    pub fn count(&self, name: &str) -> Result<Option<u32>> {
        let parse = |text: &str| number(text).filter(|value| *value >= 0.0);
        Ok(self.parsed(name, "a whole number from 0 up", parse)?.map(|value| value as u32))
    }

    /// Two counts, each of which is 0 if it is left out.
    pub fn counts(&self, [x, y]: [&str; 2]) -> Result<[u32; 2]> {
        Ok([self.count(x)?.unwrap_or(0), self.count(y)?.unwrap_or(0)])
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.parsed(name, "0 or 1", flag)
    }

    /// Tiled 1.9 writes `class`, where other versions write `type`.
    pub fn class(&self) -> Option<&str> {
        self.text("class").or(self.text("type"))
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.abs() <= LARGEST)
}

/// `true` or `false`, or a number, of which all but 0 are true.
pub(super) fn flag(text: &str) -> Option<bool> {
    text.to_ascii_lowercase().parse().ok().or_else(|| Some(number(text)? != 0.0))
}

/// Red, green, blue and alpha, from `#RGB`, `#RRGGBB` or `#AARRGGBB`. The `#` may be left out.
pub(super) fn color(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok()?;
    let [alpha, red, green, blue] = value.to_be_bytes();
    match digits.len() {
        3 => Some([green * 17, (blue >> 4) * 17, (blue & 15) * 17, 255]),
        6 => Some([red, green, blue, 255]),
        8 => Some([red, green, blue, alpha]),
        _ => None,
    }
}
