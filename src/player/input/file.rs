//! What an input file says.

use std::sync::Arc;

use super::time::{Units, to_units};
use crate::Seconds;
use crate::stage::Button;

/// Each button's name, which is the one that `waitbutton` gives it.
pub(super) const BUTTONS: [(&str, Button); 10] = [
    ("up", Button::Up),
    ("down", Button::Down),
    ("left", Button::Left),
    ("right", Button::Right),
    ("confirm", Button::Confirm),
    ("back", Button::Back),
    ("secondup", Button::SecondUp),
    ("seconddown", Button::SecondDown),
    ("secondleft", Button::SecondLeft),
    ("secondright", Button::SecondRight),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Press(Button),
    Release(Button),
    /// With its line, if it was read from a file.
    Skip(Option<u32>),
    /// Text for the open field, with its line in the same way.
    Type(Arc<str>, Option<u32>),
    /// The last line is over.
    End,
}

/// The buttons of a whole game, as `downstage run --input` reads them and `play --record` writes
/// them. It displays as the text of such a file.
///
/// | Line | Does |
/// |---|---|
/// | `confirm` | taps a button for 1/60 s |
/// | `up+left 1s` | holds buttons; one that is on two timed lines in a row stays down |
/// | `wait 500ms` | holds nothing |
/// | `skip` | presses the skip key, and takes none of the file's time |
/// | `type "Ada"` | types into the open field, in no time; buttons stay as they are |
///
/// ```
/// use downstage::data::Source;
/// use downstage::player::InputFile;
///
/// let input = InputFile::load(Source::new("walk.input", "Right 500ms \n right 1s \n confirm"))?;
/// assert_eq!(input.to_string(), "right 1.5s\nconfirm\n");
/// # Ok::<(), downstage::data::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputFile {
    /// For reports.
    name: Arc<str>,
    /// In order of time, with one `End`. Time that a skip covers is not counted.
    actions: Vec<(Units, Action)>,
}

impl InputFile {
    /// Also presses the skip key at this moment of the file, whatever is held then. The file does
    /// not get longer.
    ///
    /// ```
    /// use downstage::data::Source;
    /// use downstage::player::InputFile;
    ///
    /// let input = InputFile::load(Source::new("idle.input", "wait 3s"))?.skip_at(1.0);
    /// assert_eq!(input.to_string(), "wait 1s\nskip\nwait 2s\n");
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    #[must_use]
    #[doc(hidden)]
    pub fn skip_at(mut self, secs: impl Seconds) -> Self {
        let secs = secs.to_secs();
        if secs.is_finite() {
            let time = to_units(secs);
            let index = self.actions.partition_point(|(at, _)| *at < time);
            self.actions.insert(index, (time, Action::Skip(None)));
        }
        self
    }

    pub(crate) fn name(&self) -> &Arc<str> {
        &self.name
    }

    pub(crate) fn actions(&self) -> &[(Units, Action)] {
        &self.actions
    }
}

/// Makes an [`InputFile`] from its start to its end.
#[derive(Default)]
pub(crate) struct Builder {
    actions: Vec<(Units, Action)>,
    time: Units,
    held: Vec<Button>,
}

impl Builder {
    pub fn time(&self) -> Units {
        self.time
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held.contains(&button)
    }

    pub fn pass(&mut self, time: Units) {
        self.time = self.time.saturating_add(time);
    }

    pub fn press(&mut self, button: Button) {
        // With two keys for one button, the second is pressed while the first still holds it.
        self.release(button);
        self.held.push(button);
        self.actions.push((self.time, Action::Press(button)));
    }

    pub fn release(&mut self, button: Button) {
        if self.is_held(button) {
            self.held.retain(|held| *held != button);
            self.actions.push((self.time, Action::Release(button)));
        }
    }

    pub fn release_all_but(&mut self, kept: &[Button]) {
        for button in self.held.clone() {
            if !kept.contains(&button) {
                self.release(button);
            }
        }
    }

    pub fn skip(&mut self, line: Option<u32>) {
        self.actions.push((self.time, Action::Skip(line)));
    }

    pub fn type_text(&mut self, text: Arc<str>, line: Option<u32>) {
        self.actions.push((self.time, Action::Type(text, line)));
    }

    pub fn finish(mut self, name: Arc<str>) -> InputFile {
        self.release_all_but(&[]);
        self.actions.push((self.time, Action::End));
        InputFile { name, actions: self.actions }
    }
}
