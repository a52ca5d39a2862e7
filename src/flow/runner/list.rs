//! Actions side by side, added while they run.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::panic::Location;
use std::rc::{Rc, Weak};

use super::shared::{Handle, RunnerState, SharedRunner, end_of_instant, runner_handle};
use crate::director::api::functions::branch_at;
use crate::director::api::script::Script;
use crate::flow::ext::ActionExt;
use crate::util::CallSite;

/// Actions that run side by side, each as a branch of the script that awaits the list. Scripts and
/// the host can add more through any clone while it runs.
///
/// It ends with the first member that is [listened to](Self::listen), once the others have had
/// their turn in that instant. With none it goes on and drops members as they finish, as a scene's
/// effects do. Ending or dropping it drops its members; a fault ends one member alone.
///
/// ```
/// use downstage::prelude::*;
///
/// let list = List::new();
/// list.add(wait(1.0));
/// list.listen(wait(2.0)).disable();
/// list.listen(wait(3.0));
/// let script = async { list.await; now() };
/// assert_eq!(Director::new().run(&mut World::new(), script).unwrap().as_secs(), 3);
/// ```
#[must_use = "a list does nothing unless it or a clone is awaited"]
pub struct List(Handle<ListState>);

runner_handle!(List);

#[derive(Default)]
struct ListState {
    runner_state: RunnerState,
    entries: RefCell<BTreeMap<u64, ListEntry>>,
    last_key: Cell<u64>,
    /// The entries up to this key have been started.
    started: Cell<u64>,
    finished: Cell<bool>,
}

struct ListEntry {
    start: Option<Box<dyn FnOnce() -> Script>>,
    script: Option<Script>,
    enabled: bool,
    listened: bool,
}

impl ListState {
    fn take(&self, key: u64) -> Option<ListEntry> {
        self.entries.borrow_mut().remove(&key)
    }

    fn next_to_start(&self) -> Option<(u64, Box<dyn FnOnce() -> Script>)> {
        let mut entries = self.entries.borrow_mut();
        let (key, entry) = entries.range_mut(self.started.get() + 1..).next()?;
        self.started.set(*key);
        Some((*key, entry.start.take()?))
    }

    fn apply(&self, key: u64, change: impl FnOnce(&mut ListEntry)) {
        let state = self.entries.borrow_mut().get_mut(&key).and_then(|entry| {
            change(entry);
            Some((entry.script.clone()?, entry.enabled))
        });
        match state {
            Some((script, true)) => script.resume(),
            Some((script, false)) => script.pause(),
            None => {}
        }
    }
}

impl SharedRunner for ListState {
    fn runner_state(&self) -> &RunnerState {
        &self.runner_state
    }

    async fn work(self: &Rc<Self>, site: CallSite) {
        while !self.finished.get() {
            let changed = self.runner_state.changed.next();
            while let Some((key, start)) = self.next_to_start() {
                let script = start();
                self.apply(key, |entry| entry.script = Some(script));
            }
            changed.located(site).await;
        }
        end_of_instant().located(site).await;
    }

    fn abandon(&self) {
        self.finished.set(false);
        for entry in self.entries.take().into_values() {
            if let Some(script) = entry.script {
                script.cancel();
            }
        }
    }

    fn is_idle(&self) -> bool {
        self.entries.borrow().is_empty()
    }
}

impl List {
    /// An empty list.
    #[track_caller]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an action, a queue or another list whose end does not matter.
    #[track_caller]
    pub fn add(&self, action: impl IntoFuture + 'static) -> Member {
        self.insert(action, false)
    }

    /// Adds an action, a queue or another list whose end, or fault, ends this list.
    #[track_caller]
    pub fn listen(&self, action: impl IntoFuture + 'static) -> Member {
        self.insert(action, true)
    }

    #[track_caller]
    fn insert(&self, action: impl IntoFuture + 'static, listened: bool) -> Member {
        let members = &self.0.runner;
        members.runner_state.check_is_at_home();
        let site = Location::caller();
        members.last_key.set(members.last_key.get() + 1);
        let member = Member { list: Rc::downgrade(members), key: members.last_key.get() };
        let own = member.clone();
        let start = Box::new(move || {
            // A replay discards a guard unrun, which still drops what it has captured.
            let end = NoteEnd(own);
            branch_at(site, action.finally(move || drop(end))).handle()
        });
        let entry = ListEntry { start: Some(start), script: None, enabled: true, listened };
        members.entries.borrow_mut().insert(member.key, entry);
        members.runner_state.changed.emit(());
        member
    }

    /// How many members have yet to end.
    pub fn len(&self) -> usize {
        self.0.runner.entries.borrow().len()
    }

    /// Whether it has no member.
    pub fn is_empty(&self) -> bool {
        self.0.runner.is_idle()
    }
}

/// A handle to a member of a [`List`]. Dropping it does nothing, and so does using it once the
/// member has ended.
#[derive(Clone)]
pub struct Member {
    list: Weak<ListState>,
    key: u64,
}

impl Member {
    fn set_enabled(&self, enabled: bool) {
        if let Some(list) = self.list.upgrade() {
            list.runner_state.check_is_at_home();
            list.apply(self.key, |entry| entry.enabled = enabled);
        }
    }

    /// Pauses it. It keeps its remaining time.
    pub fn disable(&self) {
        self.set_enabled(false);
    }

    /// Lets it go on.
    pub fn enable(&self) {
        self.set_enabled(true);
    }

    /// Drops it. That does not end the list, even if it was listened to.
    pub fn remove(&self) {
        let entry = self.list.upgrade().and_then(|list| {
            list.runner_state.check_is_at_home();
            list.take(self.key)
        });
        if let Some(script) = entry.and_then(|entry| entry.script) {
            script.cancel();
        }
    }

    fn note_end(&self) {
        if let Some(list) = self.list.upgrade()
            && list.take(self.key).is_some_and(|entry| entry.listened)
        {
            list.finished.set(true);
            list.runner_state.changed.emit(());
        }
    }
}

impl fmt::Debug for Member {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Member({})", self.key)
    }
}

struct NoteEnd(Member);

impl Drop for NoteEnd {
    fn drop(&mut self) {
        self.0.note_end();
    }
}
