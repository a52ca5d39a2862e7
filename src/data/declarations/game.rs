//! What a file says about the game as a whole: its name, its title and the size of its view.

use std::ops::RangeInclusive;

use crate::data::text::diagnostic::Span;
use crate::data::text::word::Word;
use crate::stage::base::names::folded;

/// The lines of one file. The linker checks that those of all files agree.
#[derive(Default)]
pub(crate) struct GameLines {
    pub names: Vec<(GameName, Span)>,
    pub titles: Vec<(Title, Span)>,
    pub views: Vec<(ViewSize, Span)>,
}

/// A `game` declaration.
#[derive(PartialEq)]
pub(crate) struct GameName {
    pub name: String,
    pub version: u32,
}

/// A `title` declaration.
pub(crate) struct Title {
    /// As it is written.
    pub text: String,
    pub art: Option<Word>,
    pub music: Option<Word>,
}

/// The names of art and sounds ignore letter case.
impl PartialEq for Title {
    fn eq(&self, other: &Self) -> bool {
        let names = |title: &Self| {
            [&title.art, &title.music]
                .map(|name| name.as_ref().map(|name| folded(name).into_owned()))
        };
        self.text == other.text && names(self) == names(other)
    }
}

/// A `view` declaration: a width and a height in pixels of the world, within the limits below.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ViewSize([u32; 2]);

impl ViewSize {
    pub const DEFAULT: Self = Self([320, 192]);
    pub const SIDES: RangeInclusive<u32> = 64..=2048;
    /// A thinner view has no room for the dialogue box, or zooms to a frame that no screen has.
    pub const MAX_RATIO: u32 = 4;
    /// Text is hard to read in a frame that is narrower or lower than this.
    const LEAST_FRAME: [u32; 2] = [320, 360];

    /// `None` if it is outside the limits.
    pub fn new(size: [u32; 2]) -> Option<Self> {
        let (short, long) = (size[0].min(size[1]), size[0].max(size[1]));
        let is_allowed = Self::SIDES.contains(&short)
            && Self::SIDES.contains(&long)
            && long <= short * Self::MAX_RATIO;
        is_allowed.then_some(Self(size))
    }

    pub fn size(self) -> [u32; 2] {
        self.0
    }

    /// The least zoom at which text is easy to read.
    pub fn zoom(self) -> u8 {
        let [across, down] = [0, 1].map(|i| Self::LEAST_FRAME[i].div_ceil(self.0[i]));
        across.max(down) as u8
    }
}
