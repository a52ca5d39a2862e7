//! How actions count towards the limits that catch a runaway script.

use std::task::Poll;

use crate::director::diagnostics::WaitLogMark;
use crate::director::executor::{Engine, current, poll_state};
use crate::director::parts::{MAX_STEPS, MAX_WAITS, PollBudget};
use crate::util::CallSite;

/// Counts the start of an action that may take time. If that is one too many, the script is ended
/// and this is pending.
#[inline]
pub(crate) fn charge_wait() -> Poll<()> {
    let waits = poll_state::with(|poll| {
        poll.budget.made_progress.set(true);
        poll.budget.waits.set(poll.budget.waits.get() + 1);
        poll.budget.waits.get()
    });
    if waits > MAX_WAITS { too_many_waits() } else { Poll::Ready(()) }
}

/// Counts an action that takes no time, in the same way.
#[inline]
pub(crate) fn charge_instant() -> Poll<()> {
    let steps = poll_state::with(|poll| {
        poll.budget.made_progress.set(true);
        poll.budget.steps.set(poll.budget.steps.get() + 1);
        poll.budget.steps.get()
    });
    if steps > MAX_STEPS { too_many_steps() } else { Poll::Ready(()) }
}

/// Notes the end of an action, so that the script does not count as spinning.
#[inline]
pub(crate) fn mark_progress() {
    poll_state::with(|poll| poll.budget.made_progress.set(true));
}

#[cold]
fn too_many_waits() -> Poll<()> {
    run_away(|engine| engine.run_away(&format!("more than {MAX_WAITS} waits in one tick"), None))
}

#[cold]
fn too_many_steps() -> Poll<()> {
    run_away(|engine| engine.run_away_by_steps(None))
}

fn run_away(end_script: impl FnOnce(&Engine)) -> Poll<()> {
    // Signals and handles can be awaited on any executor, where our limits do not apply.
    if poll_state::try_running_task().is_none() {
        poll_state::with(|poll| poll.budget.swap(&PollBudget::new()));
        return Poll::Ready(());
    }
    end_script(&current::engine());
    Poll::Pending
}

/// Ends the running script if its chain has fewer than `spare` steps left. This is for a script
/// that should take the blame for a loop, in place of a shared script that serves it.
pub(crate) fn require_steps(spare: u32, site: CallSite) {
    if poll_state::with(|poll| poll.budget.steps.get().saturating_add(spare) > MAX_STEPS) {
        current::engine().run_away_by_steps(Some(site));
    }
}

/// Counts the steps of a group's members as chains side by side, and not as one long chain.
pub struct GroupBudget {
    steps_before: u32,
    waits_before: u32,
    longest_chain: u32,
    records_before: WaitLogMark,
}

impl GroupBudget {
    #[inline]
    pub(crate) fn new() -> Self {
        poll_state::with(|poll| Self {
            steps_before: poll.budget.steps.get(),
            waits_before: poll.budget.waits.get(),
            longest_chain: poll.budget.steps.get(),
            records_before: poll.waits.mark(),
        })
    }

    #[inline]
    pub(crate) fn member<O>(&mut self, poll_member: impl FnOnce() -> O) -> O {
        poll_state::with(|poll| poll.budget.steps.set(self.steps_before));
        let output = poll_member();
        poll_state::with(|poll| {
            // A member that ran away has reset the count for its clean-up.
            if !poll.input.is_halted.get() {
                self.longest_chain = self.longest_chain.max(poll.budget.steps.get());
                poll.budget.steps.set(self.longest_chain);
            }
        });
        output
    }

    /// Ends the group. If its members counted nothing, it counts as an action itself. Otherwise a
    /// loop over a group of foreign futures that are always ready would never be stopped.
    #[inline]
    pub(crate) fn finish(self) -> Poll<()> {
        let counted_nothing = poll_state::with(|poll| {
            // The members that are still waiting are about to be dropped.
            poll.waits.truncate(self.records_before);
            poll.budget.waits.get() == self.waits_before
                && poll.budget.steps.get() == self.steps_before
        });
        if counted_nothing {
            return charge_wait();
        }
        Poll::Ready(())
    }
}
