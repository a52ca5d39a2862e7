//! What scripts read, set, test and give, and the warnings that follow once all are compiled.

use std::rc::Rc;

use super::shown::Texts;
use crate::data::program::code::Code;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, Span, nearest, quoted};
use crate::data::text::word::{Catalogue, Thing, Word, WordMap};

/// Only this many unknown names are compared with those that are known.
const MAX_COMPARED: usize = 100;
pub(super) const SPACES_HELP: &str =
    "an arithmetic sign needs a space on each side, as in `gold - 1`";

pub(super) struct Place(pub Rc<Text>, pub Span);

/// Where a variable is first read.
pub(super) struct Read {
    pub place: Place,
    /// It stands where text in quotes is likely.
    pub may_be_text: bool,
    /// It is a part of these braces, which may instead name a variable as a whole.
    pub blank: Option<Word>,
}

/// What can be checked only when every script has been compiled.
#[derive(Default)]
pub(crate) struct Notes {
    /// A pilot, a label that it is started from, and where that is written.
    pub(super) entries: Vec<(Word, Word, Place)>,
    pub(super) set: WordMap,
    pub(super) read: WordMap<Read>,
    /// Braces that hold no expression, each with the reason if there is one.
    pub(super) odd_blanks: Vec<(Word, Place, Option<String>)>,
    /// Bare durations that are too short to have been meant as frames.
    pub(super) few_frames: Vec<(f64, Place)>,
    pub(super) flags_set: WordMap,
    pub(super) flags_tested: WordMap<Place>,
    pub(super) given: WordMap,
    pub(super) tested: WordMap<Place>,
    /// Some item is given by a name that is worked out as the script runs.
    pub(super) gives_unknown: bool,
    /// Some item is given by a name that is nowhere in the screenplays.
    pub(super) gives_anything: bool,
    /// The text and names that are stored or passed, any of which may be that name.
    pub(super) passed: WordMap,
    pub(super) texts: Texts,
    /// Some expression asks where an actor is.
    pub(super) reads_places: bool,
    /// Some line asks the host to save, load, end the game or quit.
    pub(super) makes_requests: bool,
}

impl Notes {
    /// Takes in what was noted of the expression in some braces.
    pub(super) fn adopt_blank(&mut self, blank: &str, inner: Self) {
        self.reads_places |= inner.reads_places;
        for (name, read) in inner.read.into_entries() {
            self.read.entry(&name, || Read { blank: Some(blank.into()), ..read });
        }
        for (name, place) in inner.tested.into_entries() {
            self.tested.entry(&name, || place);
        }
    }

    pub(super) fn check(
        mut self,
        scripts: &WordMap<Rc<Code>>,
        catalogue: &Catalogue,
        problems: &mut Problems,
    ) {
        for name in catalogue.of(Thing::Variable).names().chain(["lights"]) {
            self.set.add(name);
        }
        let passed = self.passed.names().filter(|_| self.gives_unknown);
        for name in catalogue.of(Thing::Item).names().chain(passed) {
            self.given.add(name);
        }
        self.check_entries(scripts, problems);
        self.check_variables(catalogue, problems);
        if !problems.has_errors() {
            self.check_blanks(problems);
            self.check_items(problems);
            self.check_flags(problems);
            self.check_frames(problems);
        }
    }

    fn check_entries(&self, scripts: &WordMap<Rc<Code>>, problems: &mut Problems) {
        for (script, label, Place(text, span)) in &self.entries {
            let labels = scripts.get(script).map(|code| &code.entries);
            if labels.is_none_or(|labels| labels.get(label).is_none()) {
                let message =
                    format!("{} has no label {} to start from", quoted(script), quoted(label));
                problems
                    .error(text, span.clone(), message)
                    .suggest(label, labels.into_iter().flat_map(WordMap::names))
                    .help("it must be in no `repeat`, `together` or `first`");
            }
        }
    }

    fn is_set(&self, name: &str) -> bool {
        self.set.get(name).is_some()
    }

    fn check_variables(&self, catalogue: &Catalogue, problems: &mut Problems) {
        let unset = self.read.iter().filter(|(name, read)| {
            !self.is_set(name) && !read.blank.as_ref().is_some_and(|blank| self.is_set(blank))
        });
        for (index, (name, read)) in unset.enumerate() {
            let actors = catalogue
                .of(Thing::Actor)
                .names()
                .filter(|actor| !actor.eq_ignore_ascii_case(name));
            let known = self
                .set
                .names()
                .chain(["true", "false"])
                .chain(actors.filter(|_| read.may_be_text));
            let is_compared = name.len() > 3 && index < MAX_COMPARED;
            let near = if is_compared { nearest(name, known) } else { None };
            let is_sum = name.contains(['+', '-', '*', '/', '%'])
                && name.split(['+', '-', '*', '/', '%']).any(|part| self.is_set(part));
            let help = match near {
                // A line with an error may be the one that sets it.
                None if problems.has_errors() => continue,
                _ if is_sum => SPACES_HELP.to_owned(),
                Some(other) => format!("did you mean `{other}`?"),
                None if read.may_be_text || catalogue.of(Thing::Actor).get(name).is_some() => {
                    "a bare word here is a variable; text goes in double quotes".to_owned()
                }
                None => {
                    "give it a value with `set`; a game whose Rust code sets it can `declare` it"
                        .to_owned()
                }
            };
            let Place(text, span) = &read.place;
            let message = format!("no script sets the variable {}", quoted(name));
            problems.warning(text, span.clone(), message).help(help);
        }
    }

    fn check_blanks(&self, problems: &mut Problems) {
        for (name, Place(text, span), reason) in &self.odd_blanks {
            if self.is_set(name) {
                continue;
            }
            let message =
                format!("{} is no expression and no variable, so it shows as 0", quoted(name));
            let reason = reason.as_ref().map(|reason| format!("{reason}; ")).unwrap_or_default();
            problems
                .warning(text, span.clone(), message)
                .help(format_args!("{reason}write `\\{{` for a plain brace"));
        }
    }

    /// A game cannot declare its flags, so only one that is nearly a script's is a likely mistake.
    fn check_flags(&self, problems: &mut Problems) {
        let unset = self.flags_tested.iter().filter(|(name, _)| self.flags_set.get(name).is_none());
        for (name, Place(text, span)) in unset.take(MAX_COMPARED) {
            if let Some(near) = nearest(name, self.flags_set.names()) {
                problems
                    .warning(
                        text,
                        span.clone(),
                        format_args!("no script sets the flag {}", quoted(name)),
                    )
                    .help(format_args!("did you mean `{near}`?"));
            }
        }
    }

    fn check_frames(&self, problems: &mut Problems) {
        for (frames, Place(text, span)) in &self.few_frames {
            let plural = if *frames == 1.0 { "" } else { "s" };
            let message =
                format!("a bare duration counts frames, so this is {frames} frame{plural}");
            let millis = (frames * 1000.0 / 60.0).round();
            let help = format!("write `{frames}s` for seconds, or `{millis}ms` if it is meant");
            problems.warning(text, span.clone(), message).help(help);
        }
    }

    fn check_items(&self, problems: &mut Problems) {
        for (name, Place(text, span)) in self.tested.iter() {
            if self.given.get(name).is_none() && !self.gives_anything {
                problems
                    .warning(
                        text,
                        span.clone(),
                        format_args!("nothing gives the item {}", quoted(name)),
                    )
                    .suggest(name, self.given.names())
                    .help("`give` it somewhere; a game whose Rust code gives it can `declare` it");
            }
        }
    }
}
