//! Reading the tags in square brackets.
//!
//! Tags are read before values are filled in, so a value is never taken for one.

use std::time::Duration;

use super::locale::PLURAL_FORMS;
use super::shown::Piece;
use crate::stage::values::color::Color;

const MAX_DEPTH: usize = 64;
const LONGEST_PAUSE: f64 = 3600.0;
const TAGS: &str = "the tags are `[b]`, `[i]`, `[color NAME]`, `[speed N]`, `[pause TIME]` and \
                    `[plural N|one:…|other:…]`; write `[[` for a plain bracket";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    Bold,
    Italic,
    Color(Color),
    /// A factor of the typing speed.
    Speed(f32),
}

impl Style {
    pub fn tag(self) -> &'static str {
        match self {
            Self::Bold => "b",
            Self::Italic => "i",
            Self::Color(_) => "color",
            Self::Speed(_) => "speed",
        }
    }
}

#[derive(Debug)]
pub(crate) enum Node {
    Text(String),
    Variable(String),
    Styled(Style, Vec<Node>),
    Pause(Duration),
    /// A variable, and the text for each plural form. There is always one for `other`.
    Plural(String, Vec<(&'static str, Vec<Node>)>),
}

/// Calls `visit` with each node, and with all that are inside it.
pub(crate) fn walk<'n>(nodes: &'n [Node], visit: &mut impl FnMut(&'n Node)) {
    for node in nodes {
        visit(node);
        match node {
            Node::Styled(_, inside) => walk(inside, visit),
            Node::Plural(_, forms) => {
                for (_, inside) in forms {
                    walk(inside, visit);
                }
            }
            Node::Text(_) | Node::Variable(_) | Node::Pause(_) => {}
        }
    }
}

/// The variables that are shown or counted.
pub(crate) fn variables(nodes: &[Node]) -> Vec<&str> {
    let mut names = Vec::new();
    walk(nodes, &mut |node| {
        if let Node::Variable(name) | Node::Plural(name, _) = node {
            names.push(name.as_str());
        }
    });
    names
}

/// Without markup, a bracket is text. An `Err` says what is wrong.
pub(crate) fn parse(pieces: &[Piece], has_markup: bool) -> Result<Vec<Node>, String> {
    if !has_markup {
        let node = |piece: &Piece| match piece {
            Piece::Text(text) => Node::Text(text.clone()),
            Piece::Variable(name) => Node::Variable(name.clone()),
        };
        return Ok(pieces.iter().map(node).collect());
    }
    let mut parser = Parser { text: "", later: pieces, depth: 0 };
    match parser.nodes(false)? {
        (nodes, End::Text) => Ok(nodes),
        (_, end) => Err(end.stray()),
    }
}

/// What ends a run of nodes.
enum End {
    Text,
    /// With the name of the tag that it closes.
    Closing(String),
    /// The `|` in a plural.
    Form,
    /// The `]` of a plural.
    Plural,
}

impl End {
    fn stray(self) -> String {
        match self {
            Self::Closing(name) => format!("this `[/{name}]` closes nothing"),
            _ => "a `[plural` has no closing `]`".to_owned(),
        }
    }
}

struct Parser<'p> {
    /// What is left of the current piece.
    text: &'p str,
    later: &'p [Piece],
    depth: usize,
}

impl<'p> Parser<'p> {
    fn nodes(&mut self, is_in_plural: bool) -> Result<(Vec<Node>, End), String> {
        let signs: &[char] = if is_in_plural { &['[', '|', ']'] } else { &['['] };
        let mut nodes = Vec::new();
        loop {
            let (text, rest) = self.text.split_at(self.text.find(signs).unwrap_or(self.text.len()));
            nodes.push(Node::Text(text.to_owned()));
            self.text = rest.get(1..).unwrap_or_default();
            match rest.chars().next() {
                Some('|') => return Ok((nodes, End::Form)),
                Some(']') => return Ok((nodes, End::Plural)),
                Some(_) if self.eat("[") => nodes.push(Node::Text("[".to_owned())),
                Some(_) if self.eat("/") => {
                    return Ok((nodes, End::Closing(tag_name(self.inside_tag()?))));
                }
                Some(_) => nodes.push(self.nested_tag(is_in_plural)?),
                None => match self.later.split_off_first() {
                    Some(Piece::Text(text)) => self.text = text,
                    Some(Piece::Variable(name)) => nodes.push(Node::Variable(name.clone())),
                    None => return Ok((nodes, End::Text)),
                },
            }
        }
    }

    fn eat(&mut self, sign: &str) -> bool {
        let rest = self.text.strip_prefix(sign);
        self.text = rest.unwrap_or(self.text);
        rest.is_some()
    }

    /// Takes the text up to a sign, and the sign.
    fn up_to(&mut self, sign: char) -> Option<&'p str> {
        let (before, after) = self.text.split_once(sign)?;
        self.text = after;
        Some(before.trim())
    }

    fn inside_tag(&mut self) -> Result<&'p str, String> {
        self.up_to(']').ok_or_else(|| "a `[` has no `]`; write `[[` for a plain bracket".to_owned())
    }

    fn nested_tag(&mut self, is_in_plural: bool) -> Result<Node, String> {
        if self.depth == MAX_DEPTH {
            return Err(format!("markup may nest at most {MAX_DEPTH} deep"));
        }
        self.depth += 1;
        let node = self.tag(is_in_plural);
        self.depth -= 1;
        node
    }

    /// What follows a `[`.
    fn tag(&mut self, is_in_plural: bool) -> Result<Node, String> {
        if self.text.get(..7).is_some_and(|start| start.eq_ignore_ascii_case("plural ")) {
            self.text = &self.text[7..];
            return self.plural();
        }
        let written = self.inside_tag()?;
        let (name, argument) = written.split_once(char::is_whitespace).unwrap_or((written, ""));
        let argument = argument.trim();
        let wrong = |wanted: &str| format!("`[{written}]` needs {wanted}");
        let style = match (&*tag_name(name), argument) {
            ("b", "") => Style::Bold,
            ("i", "") => Style::Italic,
            ("color", _) => Style::Color(
                Color::parse(argument)
                    .ok_or_else(|| wrong("a colour, such as `yellow` or `#ffd860`"))?,
            ),
            ("speed", _) => {
                let factor = argument.parse().ok().filter(|it: &f32| *it > 0.0 && it.is_finite());
                Style::Speed(factor.ok_or_else(|| wrong("a number above 0, such as `0.5`"))?)
            }
            ("pause", _) => {
                let wanted = "a time of up to an hour, such as `1s` or `200ms`";
                return pause(argument).map(Node::Pause).ok_or_else(|| wrong(wanted));
            }
            _ => return Err(format!("there is no tag `[{written}]`; {TAGS}")),
        };
        match self.nodes(is_in_plural)? {
            (inside, End::Closing(name)) if name == style.tag() => Ok(Node::Styled(style, inside)),
            (_, End::Closing(name)) => {
                Err(format!("`[{written}]` must be closed before `[/{name}]`"))
            }
            _ => Err(format!("`[{written}]` has no `[/{}]`", style.tag())),
        }
    }

    fn plural(&mut self) -> Result<Node, String> {
        let usage = || "write a plural as `[plural n|one:coin|other:coins]`".to_owned();
        let is_name = |name: &&str| !name.is_empty() && !name.contains(']');
        let variable = self.up_to('|').filter(is_name).ok_or_else(usage)?;
        let mut forms = Vec::new();
        loop {
            let written = self.up_to(':').ok_or_else(usage)?;
            let Some(form) = PLURAL_FORMS.into_iter().find(|it| it.eq_ignore_ascii_case(written))
            else {
                let all = PLURAL_FORMS.join(", ");
                return Err(format!("there is no plural form `{written}`; they are {all}"));
            };
            if forms.iter().any(|(known, _)| *known == form) {
                return Err(format!("the plural form `{form}` is given twice"));
            }
            let (inside, end) = self.nodes(true)?;
            forms.push((form, inside));
            match end {
                End::Form => {}
                End::Plural => break,
                End::Text | End::Closing(_) => return Err(end.stray()),
            }
        }
        if forms.iter().all(|(form, _)| *form != "other") {
            return Err(
                "a plural needs the form `other`, which stands in for any that it lacks".to_owned()
            );
        }
        Ok(Node::Plural(variable.to_owned(), forms))
    }
}

fn tag_name(written: &str) -> String {
    written.to_lowercase().replace("colour", "color")
}

fn pause(written: &str) -> Option<Duration> {
    let (amount, per_second) = match written.strip_suffix("ms") {
        Some(amount) => (amount, 1000.0),
        None => (written.strip_suffix('s')?, 1.0),
    };
    let secs = amount.parse::<f64>().ok()? / per_second;
    (0.0..=LONGEST_PAUSE).contains(&secs).then(|| Duration::from_secs_f64(secs))
}
