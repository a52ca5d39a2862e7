//! Playing a story in ink: its lines as dialogue, its choices as menus and its `>>>` lines as
//! statements. The [`engine`] runs ink itself.

pub(crate) mod engine;
#[cfg(feature = "save")]
pub(crate) mod saving;

use std::future::{poll_fn, ready};
use std::rc::Rc;
use std::sync::Arc;

use self::engine::{Beat, Failure, Flow};
use super::interpreter::{Interpreter, count_step};
use super::reports::{FileLine, warn};
use crate::data::compile::binder::Binder;
use crate::data::compile::notes::Notes;
use crate::data::compile::scope::Scope;
use crate::data::program::code::{Code, Op};
use crate::data::program::story::{Knot, STATEMENT, Story, WRITTEN};
use crate::data::screenplay::lone_statement;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::{Problems, quoted};
use crate::internal::{Loop, compacted};
use crate::stage::text::shown::ShownText;
use crate::stage::{Ask, Say};
use crate::{ActionExt, Stopped};

/// A line of ink costs far more than a screenplay's, so an endless loop must be stopped sooner.
const STEPS_PER_LINE: usize = 5;

struct Performance<'a> {
    interpreter: &'a Rc<Interpreter>,
    /// That of the script which was started.
    code: &'a Code,
    story: &'a Story,
    /// The line of ink that ran last.
    place: FileLine,
    /// The index of the last line that ink has passed.
    reached: Option<usize>,
}

pub(super) async fn play(
    interpreter: &Rc<Interpreter>,
    code: &Code,
    knot: &Knot,
) -> Result<(), Stopped> {
    let place = interpreter.file_line();
    let mut performance =
        Performance { interpreter, code, story: &knot.story, place, reached: None };
    let locals = 0..interpreter.cursor.borrow().locals.len();
    let arguments: Vec<_> = locals.map(|at| interpreter.local(at).value(interpreter)).collect();
    let flow = performance.or_fail(|| Flow::start(knot, &arguments)).await;
    let play = async |beats: &Loop| loop {
        let mut reached = performance.reached;
        poll_fn(|cx| beats.poll_next(&mut reached, |_| flow.fit(), cx)).await;
        performance.go_to(reached.as_ref());
        if let Some(beat) = performance.or_fail(|| flow.next()).await {
            performance.perform(beat).await?;
            for _ in 0..STEPS_PER_LINE {
                count_step().await;
            }
            continue;
        }
        let (texts, tags): (Vec<_>, Vec<_>) =
            performance.or_fail(|| flow.choices()).await.into_iter().unzip();
        if texts.is_empty() {
            return Ok(());
        }
        let options = texts.iter().map(|text| ShownText::plain(text)).collect();
        let menu = Ask::of(None, ShownText::default(), options).tagged(tags.clone());
        let picked = performance.show("choice", menu).await;
        performance.announce_tags(tags.get(picked).map(Vec::as_slice).unwrap_or_default());
        performance.or_fail(|| flow.choose(picked)).await;
    };
    compacted("ink", 0, play).await
}

/// The statement that a line of output is, if any. What ink has put inside its quotes is escaped.
fn statement_in(line: &str) -> Option<String> {
    let [open, close] = WRITTEN;
    let rest = line.strip_prefix(open)?.trim_start().strip_prefix(STATEMENT)?;
    let (mut is_written, mut is_quoted) = (true, false);
    let mut statement = String::new();
    for c in rest.chars() {
        let is_quote = matches!(c, '"' | '“' | '”');
        if c == open || c == close {
            is_written = c == open;
            continue;
        } else if is_quoted && !is_written && (is_quote || c == '\\' || c == '{') {
            statement.push('\\');
        } else if is_quote && is_written && !statement.ends_with('\\') {
            is_quoted = !is_quoted;
        }
        statement.push(c);
    }
    Some(statement.trim().to_owned())
}

impl Performance<'_> {
    /// Does something that may warn or fail, at the current line.
    async fn or_fail<T>(&self, work: impl FnOnce() -> Result<T, String>) -> T {
        self.place.clone().run(async { work() }.or_fail()).await
    }

    fn go_to(&mut self, index: Option<&usize>) {
        if let Some(line) = index.and_then(|index| self.story.lines.get(*index)) {
            self.reached = index.copied();
            self.place = FileLine::new(&line.file, line.number);
        }
    }

    /// One instruction at the current line, which bookmarks then name.
    fn code_for(&self, op: Op) -> Rc<Code> {
        let FileLine { file, line } = &self.place;
        Rc::new(Code { file: Arc::clone(file), ops: vec![(op, *line)], ..self.code.without_ops() })
    }

    async fn perform(&mut self, beat: Beat) -> Result<(), Stopped> {
        let Beat { mut trail, text, tags, warnings, failure } = beat;
        let lines = &self.story.lines;
        // A save may be older than the story.
        trail.retain(|index| *index < lines.len());
        // A story with no trail is all one line.
        trail.extend((lines.len() == 1).then_some(0));
        if let Some(notes) = &self.interpreter.notes {
            for line in trail.iter().map(|index| &lines[*index]) {
                (notes.tap.on_line)(&line.file, line.number);
            }
        }
        let printer = trail.iter().rfind(|index| lines[**index].is_text);
        self.go_to(printer.or(trail.last()));
        self.place.clone().run(async { warnings.iter().for_each(warn) }).await;
        self.announce_tags(&tags);
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            match statement_in(line).as_deref() {
                Some("") => {}
                Some(statement) => {
                    // A statement on the line of a choice or a gather leaves no trail.
                    let has_trail = printer.is_some_and(|index| lines[*index].verb.is_some());
                    if let Some((file, line)) =
                        self.story.statements.get(statement).filter(|_| !has_trail)
                    {
                        self.place = FileLine::new(file, *line);
                    }
                    self.carry_out(statement).await?;
                }
                None => self.speak(&line.replace(WRITTEN, ""), &tags).await,
            }
        }
        self.go_to(trail.last());
        match failure {
            None => Ok(()),
            Some(Failure::Error(message)) => self.or_fail(|| Err(message)).await,
            // The executor ends this, and reports it as it does any other loop that takes no time.
            Some(Failure::Runaway) => loop {
                self.place.clone().run(count_step()).await;
            },
        }
    }

    fn announce_tags(&self, tags: &[String]) {
        for tag in tags {
            self.interpreter.library.announce(&self.code.name, "tag", || vec![tag.as_str().into()]);
        }
    }

    async fn speak(&self, line: &str, tags: &[String]) {
        let library = &self.interpreter.library;
        let spoken = line.split_once([':', '：']).and_then(|(name, text)| {
            Some((name.trim(), library.find_actor(name.trim())?, text.trim()))
        });
        let (verb, name, speaker, text) = match spoken {
            Some((name, speaker, text)) => ("talk", Some(name), Some(speaker), text),
            None => ("narrate", None, None, line),
        };
        library.announce(&self.code.name, verb, || {
            name.into_iter().chain([text]).map(Into::into).collect()
        });
        let mut text = ShownText::plain(text);
        if let Some(id) = tags.iter().find_map(|tag| tag.strip_prefix("id:")) {
            text.set_id(id.trim());
        }
        self.show(verb, Say::new(speaker, text).tagged(tags.to_vec())).await;
    }

    async fn show<T>(&self, verb: &str, dialogue: impl Future<Output = T>) -> T {
        let interpreter = self.interpreter;
        interpreter.cursor.borrow_mut().code = self.code_for(Op::Stop);
        interpreter.begin_scene();
        interpreter.lineage.note_test();
        interpreter.lineage.note_action();
        let output = dialogue.at_line(&self.place.file, self.place.line, &verb.into()).await;
        interpreter.name_cache.forget();
        output
    }

    /// The statement runs in this script, so that what it holds lasts until the script ends.
    async fn carry_out(&self, statement: &str) -> Result<(), Stopped> {
        let compiled = self.compile(statement);
        let op = self.place.clone().run(ready(compiled).or_fail()).await;
        self.interpreter.run_in_place(self.code_for(op)).await
    }

    fn compile(&self, statement: &str) -> Result<Op, String> {
        let survey = self.interpreter.library.survey();
        let (verbs, catalogue) = &survey.names;
        let text = Rc::new(Text::new((*self.place.file).into(), statement));
        let credits = survey.credits.get(&self.code.name);
        let scope = Scope { has_self: true, credits, ..Scope::new(verbs, catalogue) };
        let (mut problems, mut notes) = (Problems::default(), Notes::default());
        let mut binder =
            Binder::new(scope, self.code.name.clone(), &text, &mut problems, &mut notes);
        let call = lone_statement(&mut binder, &text.text, 0);
        let errors = problems.finish().err().into_iter().flat_map(|error| error.diagnostics);
        match errors.into_iter().find(|problem| problem.is_error) {
            Some(error) => Err(format!("{}, in {}", error.message, quoted(statement.trim()))),
            None => Ok(call.map_or(Op::Stop, Op::Call)),
        }
    }
}
