//! The blocks that wait: menus, and arms that run side by side.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use super::{Exit, Interpreter};
use crate::data::program::code::{Address, Choice, Code, Fork, MenuOption};
use crate::data::program::operand::Operand;
use crate::data::runtime::once;
use crate::internal::recorded;
use crate::stage::Ask;
use crate::stage::text::shown::ShownText;
use crate::{ActionExt, join, select};

impl Interpreter {
    fn text(&self, operand: &Operand) -> Result<ShownText, String> {
        Ok(operand.settled(self)?.shown_text(self))
    }

    /// An option's text, if it is open.
    fn offer(&self, option: &MenuOption) -> Result<Option<ShownText>, String> {
        if option.once.as_ref().is_some_and(|key| once::is_remembered(key)) {
            return Ok(None);
        }
        match &option.condition {
            Some(condition) if !condition.holds(self)? => Ok(None),
            _ => self.text(&option.text).map(Some),
        }
    }

    fn question(
        &self,
        choice: &Choice,
        open: &[&MenuOption],
        options: Vec<ShownText>,
    ) -> Result<Ask, String> {
        let prompt = choice.prompt.as_ref().map(|prompt| self.text(prompt)).transpose()?;
        let speaker = choice.speaker.as_ref().map(|who| who.settled(self)).transpose()?;
        if let Some(notes) = &self.notes {
            let lines: Vec<_> = open.iter().map(|option| option.line).collect();
            notes.begin(self.line.get(), (prompt.clone(), lines));
        }
        Ok(Ask::of(speaker.map(|who| who.actor(self)), prompt.unwrap_or_default(), options))
    }

    pub(super) async fn choose(&self, code: &Code, choice: &Choice) -> Address {
        let (mut open, mut texts) = (Vec::new(), Vec::new());
        for option in &choice.options {
            let offer = async { recorded("option", || self.offer(option)) }.or_fail();
            if let Some(text) = offer.at_line(&code.file, option.line, &code.control).await {
                open.push(option);
                texts.push(text);
            }
        }
        if open.is_empty() {
            return choice.end;
        }
        let question = std::future::ready(self.question(choice, &open, texts)).or_fail().await;
        let Some(picked) = open.get(question.await) else {
            return choice.end;
        };
        if let Some(key) = &picked.once {
            once::remember(key);
        }
        picked.start
    }

    /// Polls the arms in written order. Once the block is decided, only those that are not
    /// listened to get their turn in that poll, as with `alongside`.
    pub(super) async fn fork(self: &Rc<Self>, code: &Code, fork: &Fork) -> Option<Exit> {
        let listened = fork.arms.iter().filter(|arm| arm.listened).count();
        let left = &Cell::new(if fork.is_race { 1 } else { listened });
        let exit = &RefCell::new(None);
        let arms = fork.arms.iter().map(|arm| async move {
            let mut thread = pin!(self.thread(code, arm.thread, arm.start, arm.start..=arm.end));
            let is_too_late = || exit.borrow().is_some() || (arm.listened && left.get() == 0);
            let _running = Running(self, arm.thread);
            *exit.borrow_mut() =
                poll_fn(|cx| if is_too_late() { Poll::Pending } else { thread.as_mut().poll(cx) })
                    .await;
            left.set(left.get().saturating_sub(arm.listened.into()));
        });
        let decided = poll_fn(|_| {
            if left.get() == 0 || exit.borrow().is_some() { Poll::Ready(()) } else { Poll::Pending }
        });
        select((join(arms.collect::<Vec<_>>()), decided)).await;
        exit.take()
    }
}

/// Clears a thread's place when it ends or is dropped.
struct Running<'a>(&'a Interpreter, usize);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.cursor.borrow_mut().threads[self.1] = None;
    }
}
