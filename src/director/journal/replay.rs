//! Reading journals back, while a game loads.
//!
//! Code that does not fit its journal is never unwound. It is held at its next await, and the
//! director that was being built is thrown away.

use std::collections::BTreeMap;
use std::task::Waker;

use smallvec::SmallVec;

use super::entry::{Entry, Event, NO_SCOPE, Number, Role, Scope};
use super::mode::{Mode, Switch};
use super::recorder::{LARGE, Position, Recorder};
use crate::director::diagnostics::Report;
use crate::util::{CallSite, NumberMap};

/// A place where the code no longer fits the journal.
pub(crate) struct Misfit {
    pub scope: Number,
    pub report: Report,
    /// Starting an iteration again would not help.
    pub is_fatal: bool,
}

#[derive(Default)]
pub(crate) struct Replay {
    /// By scope and key. A group that polls only its woken members must be told which one ends.
    wakers: NumberMap<(Number, Number), SmallVec<[Waker; 1]>>,
    /// By key: the listeners that have something to hear, and are being awaited.
    owed_wakes: BTreeMap<Number, Waker>,
    entries_used: usize,
    pub misfits: Vec<Misfit>,
    /// The running script has a misfit already, and any more would follow from that one.
    pub has_misfit: bool,
    /// What to do when everything has been replayed.
    pub last_jobs: Vec<Box<dyn FnOnce()>>,
}

/// The index of the next entry that the code must ask for.
fn next_required(scope: &Scope) -> Option<usize> {
    let rest = scope.entries.get(scope.tally.replayed..)?;
    Some(scope.tally.replayed + rest.iter().position(|entry| !entry.event.is_optional())?)
}

impl Recorder {
    fn with_replay<O>(&self, access: impl FnOnce(&mut Replay) -> O) -> Option<O> {
        self.replay.borrow_mut().as_mut().map(access)
    }

    /// Uses up the next required entry, if `accept` takes it. That is given the entry's poll.
    pub fn take_if<T>(&self, accept: impl FnOnce(Number, &mut Event) -> Option<T>) -> Option<T> {
        let mut scopes = self.scopes.borrow_mut();
        let scope = scopes.get_mut(self.scope())?;
        let index = next_required(scope)?;
        let entry = &mut scope.entries[index];
        let taken = accept(entry.poll, &mut entry.event)?;
        scope.tally.bytes += entry.event.bytes();
        scope.tally.is_known_large |= scope.tally.bytes > LARGE;
        scope.tally.replayed = index + 1;
        scope.tally.effects = 0;
        self.with_replay(|replay| replay.entries_used += 1);
        // One member of a group may have woken another in this poll, by an effect that is skipped.
        let Position { scope: id, poll: now, .. } = self.position.get();
        if let Some(next) = next_required(scope)
            && let Entry { poll, event: Event::End { key, .. }, .. } = scope.entries[next]
            && poll == now
        {
            drop(scopes);
            self.wake(id, key);
        }
        Some(taken)
    }

    /// How many required entries the replay has used up so far.
    pub fn entries_used(&self) -> usize {
        self.with_replay(|replay| replay.entries_used).unwrap_or(0)
    }

    /// The same, but it is a misfit if the next entry is something else. `what` names the call.
    pub fn expect<T>(
        &self,
        what: &str,
        site: Option<CallSite>,
        accept: impl FnOnce(&mut Event) -> Option<T>,
    ) -> Option<T> {
        let taken = self.take_if(|_, event| accept(event));
        if taken.is_none() {
            let found = self.next_required_in(self.scope()).map_or("nothing more", |(_, it)| it);
            self.misfit(site, format!("its code has changed: `{what}` comes where it had {found}"));
        }
        taken
    }

    /// The poll and the kind of the next entry that the code must ask for.
    pub fn next_required_in(&self, scope: Number) -> Option<(Number, &'static str)> {
        let scopes = self.scopes.borrow();
        let scope = scopes.get(scope)?;
        let entry = &scope.entries[next_required(scope)?];
        Some((entry.poll, entry.event.describe()))
    }

    /// Uses up an optional entry of this poll that comes before the next required one.
    pub fn take_optional(&self, is_wanted: impl Fn(&Event, u32) -> bool) -> bool {
        let Position { scope, poll, .. } = self.position.get();
        let mut scopes = self.scopes.borrow_mut();
        let Some(Scope { entries, tally, .. }) = scopes.get_mut(scope) else {
            return false;
        };
        let mut optional = entries[tally.replayed..]
            .iter()
            .take_while(|entry| entry.event.is_optional() && entry.poll <= poll);
        let is_wanted =
            |entry: &Entry| entry.poll == poll && is_wanted(&entry.event, tally.effects);
        let Some(index) = optional.position(is_wanted) else {
            return false;
        };
        tally.replayed += index + 1;
        tally.effects = 0;
        true
    }

    /// Whether the running script was held at this await, or must be held now.
    pub fn replay_halt(&self) -> bool {
        let is_here =
            |event: &Event, done| matches!(event, Event::Halt { effects } if *effects == done);
        if self.position.get().halted_in.is_none() && self.take_optional(is_here) {
            self.halt();
        }
        self.position.get().halted_in.is_some()
    }

    /// Holds a script that has had a fault. That is a misfit, unless it had ended before the save.
    pub fn replay_fault(&self, message: String) {
        self.halt();
        let scopes = self.scopes.borrow();
        let has_ended = scopes.ancestors(self.scope()).find_map(|(_, scope)| match scope.role {
            Role::Script { ended_at, .. } => Some(ended_at.is_some()),
            _ => None,
        });
        drop(scopes);
        if has_ended != Some(true) {
            self.misfit(None, format!("its code has changed: {message}"));
        }
    }

    pub fn misfit(&self, site: Option<CallSite>, message: String) {
        self.misfit_in(self.scope(), site, message, false);
    }

    pub fn misfit_in(
        &self,
        scope: Number,
        site: Option<CallSite>,
        message: String,
        is_fatal: bool,
    ) {
        self.halt();
        let report = (self.voice.report)(site, message);
        self.with_replay(|replay| {
            if !std::mem::replace(&mut replay.has_misfit, true) {
                replay.misfits.push(Misfit { scope, report, is_fatal });
            }
        });
    }

    /// Decodes a value of the journal. It is a misfit if that fails.
    pub fn decoded<T>(
        &self,
        site: Option<CallSite>,
        decode: impl FnOnce() -> Result<T, String>,
    ) -> Option<T> {
        let value = {
            let _off = Switch::to(Mode::Off);
            decode()
        };
        let changed = |reason| format!("a value that it read has changed its type: {reason}");
        value.map_err(|reason| self.misfit(site, changed(reason))).ok()
    }

    /// Has `waker` woken before the poll in which the wait with this key ends.
    pub fn wake_at_end(&self, scope: Number, key: Number, waker: &Waker) {
        self.with_replay(|replay| {
            let wakers = replay.wakers.entry((scope, key)).or_default();
            if !wakers.iter().any(|known| known.will_wake(waker)) {
                wakers.push(waker.clone());
            }
        });
    }

    pub fn wake(&self, scope: Number, key: Number) {
        let wakers = self.with_replay(|replay| replay.wakers.remove(&(scope, key))).flatten();
        for waker in wakers.into_iter().flatten() {
            waker.wake();
        }
    }

    /// Has `waker` woken at the end of the replay, or with `None` takes that back.
    ///
    /// It must not be woken at once, since the script may yet give up the wait. Its group would
    /// then count the member as woken, and would not pass its next wake on to the task.
    pub fn owe_wake(&self, key: Number, waker: Option<&Waker>) {
        self.with_replay(|replay| match waker {
            Some(waker) => replay.owed_wakes.insert(key, waker.clone()),
            None => replay.owed_wakes.remove(&key),
        });
    }

    pub fn make_owed_wakes(&self) {
        let owed = self.with_replay(|replay| std::mem::take(&mut replay.owed_wakes));
        for waker in owed.unwrap_or_default().into_values() {
            waker.wake();
        }
    }

    /// Runs `job` with its effects skipped, and with no entries to use up or to miss.
    #[cold]
    pub fn outside_journal(&self, job: impl FnOnce()) {
        let _inside = self.enter(Mode::Replay, NO_SCOPE, 0);
        let had_misfit = self.end_turn();
        job();
        self.forgive_misfit();
        self.with_replay(|replay| replay.has_misfit = had_misfit);
    }

    /// Forgets the misfit of the running script, if it has had one.
    pub fn forgive_misfit(&self) {
        if self.end_turn() {
            self.with_replay(|replay| replay.misfits.pop());
        }
    }

    /// Ends the replay of one poll or call. Returns whether it had a misfit.
    pub fn end_turn(&self) -> bool {
        self.with_replay(|replay| std::mem::take(&mut replay.has_misfit)) == Some(true)
    }

    /// The kind of an entry that the code should have asked for by now.
    pub fn is_behind(&self, scope: Number) -> Option<&'static str> {
        let (poll, what) = self.next_required_in(scope)?;
        (poll <= self.position.get().poll).then_some(what)
    }

    /// Where a wait still exists that had been dropped at the save: the script's scope, and its own.
    pub fn stale_waits(&self) -> Vec<(Number, Number)> {
        let scopes = self.scopes.borrow();
        let is_stale = |entry: &Entry| matches!(&entry.event, Event::Begin { progress: None, probe: Some(probe), .. } if probe().is_some());
        let is_owner = |(_, scope): &(Number, &Scope)| {
            matches!(scope.role, Role::Script { .. } | Role::Call { .. })
        };
        let stale = scopes.iter().filter(|(_, scope)| scope.entries.iter().any(is_stale));
        stale.filter_map(|(id, _)| Some((scopes.ancestors(id).find(is_owner)?.0, id))).collect()
    }

    pub fn after_replay(&self, job: impl FnOnce() + 'static) {
        self.with_replay(|replay| replay.last_jobs.push(Box::new(job)));
    }
}
