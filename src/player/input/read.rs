//! Reading an input file.

use std::sync::Arc;

use super::file::{BUTTONS, Builder, InputFile};
use super::time::{SECOND, TAP, Units, to_units};
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{ParseError, Problems, Span, nearest, quoted};
use crate::data::text::token::{Shape, Token, scan};
use crate::data::{LoadError, Source};
use crate::stage::Button;

/// A file may last for a day.
const LONGEST: Units = 86_400 * SECOND;
/// Keys that people may write in place of what the key does.
const KEYS: [(&str, &str); 5] = [
    ("enter", "confirm"),
    ("return", "confirm"),
    ("space", "confirm"),
    ("backspace", "back"),
    ("tab", "skip"),
];

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Button(Button),
    Wait,
    Skip,
}

/// What a line does once its buttons are down.
enum Verb {
    Tap,
    Hold(Units),
    Skip,
    Type(String),
}

struct Line {
    buttons: Vec<Button>,
    verb: Verb,
}

enum Mistake<'a> {
    UnknownWord(&'a str, Span),
    Other(ParseError),
}

impl From<ParseError> for Mistake<'_> {
    fn from(error: ParseError) -> Self {
        Self::Other(error)
    }
}

impl InputFile {
    /// Reads a file, which may be saved in any way that a screenplay may.
    ///
    /// # Errors
    /// If it cannot be read, has a wrong line, or lasts for more than a day.
    pub fn load(source: Source) -> Result<Self, LoadError> {
        let mut problems = Problems::default();
        let mut builder = Builder::default();
        let mut name = Arc::from("");
        if let Some(text) = source.decode(&mut problems) {
            read_lines(&text, &mut builder, &mut problems);
            name = text.name;
        }
        problems.finish()?;
        Ok(builder.finish(name))
    }
}

fn read_lines(text: &Text, builder: &mut Builder, problems: &mut Problems) {
    let mut start = 0;
    for (number, line) in (1..).zip(text.text.split('\n')) {
        let was_short = builder.time() <= LONGEST;
        match parse(line, start) {
            Ok(None) => {}
            Ok(Some(line)) => add(builder, &line, number),
            Err(Mistake::Other(error)) => problems.parse_error(text, error),
            Err(Mistake::UnknownWord(word, span)) => {
                let message = format!("there is no button {}", quoted(word));
                problems.error(text, span, message).help(advice_for(word));
            }
        }
        if was_short && builder.time() > LONGEST {
            let message = "with this line, the file lasts longer than the limit of a day";
            problems.error(text, start..start + line.len(), message);
        }
        if problems.are_too_many() {
            return;
        }
        start += line.len() + 1;
    }
}

fn add(builder: &mut Builder, line: &Line, number: u32) {
    match line.verb {
        // A tap is always a new press.
        Verb::Tap => builder.release_all_but(&[]),
        Verb::Hold(_) | Verb::Skip => builder.release_all_but(&line.buttons),
        Verb::Type(_) => {}
    }
    for &button in &line.buttons {
        if !builder.is_held(button) {
            builder.press(button);
        }
    }
    match &line.verb {
        Verb::Tap => {
            builder.pass(TAP);
            builder.release_all_but(&[]);
        }
        Verb::Hold(time) => builder.pass(*time),
        Verb::Type(text) => builder.type_text(text.as_str().into(), Some(number)),
        Verb::Skip => builder.skip(Some(number)),
    }
}

/// `None` for a blank line or a comment. `start` is the line's place in its file.
fn parse(line: &str, start: usize) -> Result<Option<Line>, Mistake<'_>> {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    if word.eq_ignore_ascii_case("type") {
        let text = read_text(rest.trim_start(), start..start + line.len())?;
        return Ok(Some(Line { buttons: Vec::new(), verb: Verb::Type(text) }));
    }
    let mut tokens = Vec::new();
    scan(line, start, false, &mut tokens)?;
    let Some(first) = tokens.first() else {
        return Ok(None);
    };
    let name_count = tokens.iter().take_while(|token| token.shape == Shape::Word).count();
    let (names, rest) = tokens.split_at(name_count);
    let Some(last_name) = names.last() else {
        let error = ParseError::new(first.span.clone(), "a line starts with a button or a command");
        return Err(error
            .help("write, for example, `confirm`, `up 1s`, `wait 1s` or `skip`")
            .into());
    };
    let words = read_words(names)?;
    let time = read_time(rest)?;

    let wrong = |message: &str, help| {
        Err(ParseError::new(first.span.start..last_name.span.end, message).help(help).into())
    };
    let verb = match (words.contains(&Word::Wait), words.contains(&Word::Skip), time) {
        (true, ..) if words.len() > 1 => {
            return wrong("`wait` holds nothing, so it stands alone", "leave out `wait`");
        }
        (true, _, None) => return wrong("`wait` needs a time", "write, for example, `wait 1s`"),
        (_, true, Some(_)) => {
            return wrong("`skip` takes no time", "put a `wait` on the next line");
        }
        (_, true, None) => Verb::Skip,
        (.., Some(time)) => Verb::Hold(time),
        (.., None) => Verb::Tap,
    };
    let buttons = words.into_iter().filter_map(|word| match word {
        Word::Button(button) => Some(button),
        Word::Wait | Word::Skip => None,
    });
    Ok(Some(Line { buttons: buttons.collect(), verb }))
}

/// The text after `type`: in quotes, or else bare and up to any comment. `span` is its line.
fn read_text(rest: &str, span: Span) -> Result<String, ParseError> {
    let wrong = |message| {
        let help =
            r#"write, for example, `type "Ada"`, with `\"` for a quote and `\\` for a backslash"#;
        Err(ParseError::new(span.clone(), message).help(help))
    };
    let before_comment = |text: &str| text.split('#').next().unwrap_or_default().trim().to_owned();
    let Some(inside) = rest.strip_prefix('"') else {
        let text = before_comment(rest);
        return if text.is_empty() { wrong("`type` needs some text") } else { Ok(text) };
    };
    let mut text = String::new();
    let mut chars = inside.chars();
    loop {
        match chars.next() {
            Some('"') if before_comment(chars.as_str()).is_empty() => return Ok(text),
            Some('"') => return wrong("a line ends after its text"),
            Some('\\') => match chars.next() {
                Some(c @ ('"' | '\\')) => text.push(c),
                _ => return wrong("a backslash goes before a quote or another backslash"),
            },
            Some(c) => text.push(c),
            None => return wrong("this text has no closing quote"),
        }
    }
}

/// Reads words that are joined by `+`, with or without spaces round it.
fn read_words<'a>(tokens: &[Token<'a>]) -> Result<Vec<Word>, Mistake<'a>> {
    let stray_plus = |at: usize| ParseError::new(at..at + 1, "a `+` goes between two buttons");
    let mut words = Vec::new();
    let mut expects_word = true;
    let mut at = 0;
    for token in tokens {
        at = token.span.start;
        for piece in token.raw.split_inclusive('+') {
            let name = piece.trim_end_matches('+');
            let span = at..at + name.len();
            at += piece.len();
            if !name.is_empty() {
                if !expects_word {
                    return Err(unjoined(name, span).into());
                }
                let word = look_up(name).ok_or(Mistake::UnknownWord(name, span.clone()))?;
                if words.contains(&word) {
                    let message = format!("{} is on this line twice", quoted(name));
                    return Err(ParseError::new(span, message).into());
                }
                words.push(word);
                expects_word = false;
            }
            if piece.ends_with('+') {
                if expects_word {
                    return Err(stray_plus(at - 1).into());
                }
                expects_word = true;
            }
        }
    }
    if expects_word { Err(stray_plus(at - 1).into()) } else { Ok(words) }
}

/// The error for a word that follows another with no `+`.
fn unjoined(name: &str, span: Span) -> ParseError {
    if look_up(name).is_none() {
        return not_a_time(name, span);
    }
    ParseError::new(span, format!("there is no `+` before {}", quoted(name)))
        .help("`up+left` holds two buttons at once; for one after another, give each a line")
}

fn not_a_time(word: &str, span: Span) -> ParseError {
    ParseError::new(span, format!("{} is not a time", quoted(word)))
        .help("a time is a number with `s` or `ms`, as in `1.5s` or `200ms`")
}

fn read_time(tokens: &[Token<'_>]) -> Result<Option<Units>, ParseError> {
    if let Some(error) = ParseError::comma(tokens) {
        return Err(error);
    }
    let Some(token) = tokens.first() else {
        return Ok(None);
    };
    let span = token.span.clone();
    match (token.shape, tokens.get(1)) {
        (Shape::Seconds(secs), _) if secs < 0.0 => {
            Err(ParseError::new(span, "a time cannot be negative"))
        }
        (Shape::Seconds(secs), None) => Ok(Some(to_units(secs))),
        (Shape::Seconds(_), Some(extra)) => {
            Err(ParseError::new(extra.span.clone(), "a line ends after its time")
                .help("give each step a line of its own"))
        }
        (Shape::Number(_), _) => {
            Err(ParseError::new(span, format!("the time {} needs its unit", quoted(token.raw)))
                .help("write `s` or `ms` straight after the number, as in `1.5s` or `200ms`"))
        }
        _ => Err(not_a_time(token.raw, span)),
    }
}

fn all_words() -> impl Iterator<Item = (&'static str, Word)> {
    let buttons = BUTTONS.into_iter().map(|(name, button)| (name, Word::Button(button)));
    buttons.chain([("wait", Word::Wait), ("skip", Word::Skip)])
}

fn look_up(name: &str) -> Option<Word> {
    all_words().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, word)| word)
}

fn advice_for(unknown: &str) -> String {
    let by_key = KEYS.iter().find(|(key, _)| key.eq_ignore_ascii_case(unknown));
    let by_spelling = || nearest(unknown, all_words().map(|(name, _)| name).chain(["type"]));
    match by_key.map(|(_, name)| *name).or_else(by_spelling) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the buttons are {}", BUTTONS.map(|(name, _)| quoted(name)).join(", ")),
    }
}
