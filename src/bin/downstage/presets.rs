//! What the command line settles before a scene starts: its variables and its answers.

use std::num::NonZeroUsize;

use downstage::stage::{Stage, Value};

/// The option to pick at one choice.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Number(NonZeroUsize),
    Text(String),
}

impl Answer {
    pub fn queue(&self, stage: &mut Stage) {
        match self {
            Self::Number(number) => stage.queue_answers([number.get() - 1]),
            Self::Text(text) => stage.queue_answer_text(text),
        }
    }
}

/// The value of one `--choose`.
#[derive(Clone, Debug)]
pub struct Answers(pub Vec<Answer>);

/// Commas part the answers. In an option's text, one that has a space after it or a backslash
/// before it is part of the text.
pub fn answers(list: &str) -> Result<Answers, &'static str> {
    let mut pieces: Vec<String> = Vec::new();
    for piece in list.split(',') {
        match pieces.last_mut() {
            Some(last) if last.ends_with('\\') => {
                last.pop();
                last.extend([",", piece]);
            }
            Some(last) if piece.starts_with(' ') && !is_number(last) => last.extend([",", piece]),
            _ => pieces.push(piece.to_owned()),
        }
    }
    pieces.iter().map(|piece| answer(piece.trim())).collect::<Result<_, _>>().map(Answers)
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<i128>().is_ok()
}

fn answer(text: &str) -> Result<Answer, &'static str> {
    if text.is_empty() || is_number(text) {
        return text.parse().map(Answer::Number).map_err(|_| "options count from 1");
    }
    Ok(Answer::Text(text.to_owned()))
}

/// Reads `NAME=VALUE`. A value is text unless it is a number, a duration, `true` or `false`, and quotes make
/// even those text.
pub fn variable(setting: &str) -> Result<(String, Value), &'static str> {
    let (name, text) = setting.split_once('=').ok_or("expected NAME=VALUE, as in `gold=10`")?;
    if name.trim().is_empty() {
        return Err("there is no name before the `=`");
    }
    Ok((name.trim().to_owned(), value(text)))
}

fn value(text: &str) -> Value {
    if let Some(inside) = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
        return inside.into();
    }
    let word = text.trim().to_ascii_lowercase();
    for (unit, per_second) in [("ms", 1000.0), ("s", 1.0)] {
        let amount = word.strip_suffix(unit).and_then(|amount| amount.parse::<f64>().ok());
        if let Some(amount) = amount.filter(|amount| amount.is_finite()) {
            return Value::Duration(amount / per_second);
        }
    }
    if let Ok(truth) = word.parse::<bool>() {
        return truth.into();
    }
    number(&word).map_or_else(|| text.into(), Value::from)
}

/// `inf` and `nan` are words.
fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}
