//! Writing an input file, such that reading it gives the same presses at the same times.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use super::file::{Action, BUTTONS, InputFile};
use super::time::{TAP, Units, to_text};
use crate::stage::Button;

/// The buttons that are down for a stretch of time, the latest last.
struct Line {
    buttons: Vec<Button>,
    /// `None` for a skip.
    time: Option<Units>,
}

impl Line {
    fn shares_a_button(&self, other: &Self) -> bool {
        self.buttons.iter().any(|button| other.buttons.contains(button))
    }
}

/// A `type` line, and how many other lines come before it. It is kept apart from those, since it
/// changes nothing about which buttons are down.
type Typed = (usize, Arc<str>);

fn to_lines(actions: &[(Units, Action)]) -> (Vec<Line>, Vec<Typed>) {
    let mut lines: Vec<Line> = Vec::new();
    let mut typed = Vec::new();
    let mut held = Vec::new();
    // The presses that no line shows yet.
    let mut unwritten = Vec::new();
    let mut now = 0;
    for (at, action) in actions.iter().cloned() {
        // A line that takes no time keeps a press and a release of one instant apart.
        let needs_break = match action {
            Action::Press(button) => {
                lines.last().is_some_and(|last| last.buttons.contains(&button))
            }
            Action::Release(button) => unwritten.contains(&button),
            Action::Type(..) => !unwritten.is_empty(),
            Action::Skip(_) | Action::End => false,
        };
        if at > now || needs_break {
            lines.push(Line { buttons: held.clone(), time: Some(at - now) });
            unwritten.clear();
            now = at;
        }
        match action {
            Action::Press(button) => {
                held.push(button);
                unwritten.push(button);
            }
            Action::Release(button) => held.retain(|held| *held != button),
            Action::Skip(_) => {
                lines.push(Line { buttons: held.clone(), time: None });
                unwritten.clear();
            }
            Action::Type(text, _) => typed.push((lines.len(), text)),
            Action::End => {}
        }
    }
    (lines, typed)
}

/// Whether the line at this index means the same with its time left out.
fn is_tap(lines: &[Line], index: usize) -> bool {
    let line = &lines[index];
    let neighbours = [index.checked_sub(1), Some(index + 1)];
    let mut neighbours = neighbours.into_iter().filter_map(|index| lines.get(index?));
    line.time == Some(TAP)
        && !line.buttons.is_empty()
        && !neighbours.any(|other| line.shares_a_button(other))
}

fn name_of(button: &Button) -> Option<&'static str> {
    BUTTONS.iter().find(|(_, known)| known == button).map(|(name, _)| *name)
}

fn write_typed(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    // A field takes no control characters, and a line break would end this line.
    let text = text.replace(char::is_control, "").replace('\\', r"\\").replace('"', r#"\""#);
    writeln!(f, "type \"{text}\"")
}

impl Display for InputFile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (lines, typed) = to_lines(self.actions());
        let mut typed = typed.into_iter().peekable();
        for (index, line) in lines.iter().enumerate() {
            while let Some((_, text)) = typed.next_if(|(before, _)| *before == index) {
                write_typed(f, &text)?;
            }
            let names: Vec<_> = line.buttons.iter().filter_map(name_of).collect();
            let names = names.join("+");
            match line.time {
                None if names.is_empty() => writeln!(f, "skip")?,
                None => writeln!(f, "{names}+skip")?,
                Some(_) if is_tap(&lines, index) => writeln!(f, "{names}")?,
                Some(time) if names.is_empty() => writeln!(f, "wait {}", to_text(time))?,
                Some(time) => writeln!(f, "{names} {}", to_text(time))?,
            }
        }
        typed.try_for_each(|(_, text)| write_typed(f, &text))
    }
}
