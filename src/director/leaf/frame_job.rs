//! Starting a frame job, and waiting for its end.

use std::any::type_name;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::task::{Context, Poll, ready};

use hecs::{Component, Entity};

use super::budget::mark_progress;
use super::record::WaitRecordGuard;
use super::site::fail;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::{Engine, current, poll_state};
use crate::director::journal::{Journaled, Resumable, cannot_save};
use crate::director::parts::{FrameJob, JobKind, JobOwner};
use crate::director::time::NEVER;
use crate::util::unit;

/// A started job. Its script sleeps, and the director calls the closure. Dropping this ends the
/// job.
pub(crate) struct RunningJob<F, T> {
    job: Rc<FrameJob<F, T>>,
    wait: Journaled<JobWait<F, T>>,
}

struct JobWait<F, T> {
    engine: Rc<Engine>,
    job: Rc<FrameJob<F, T>>,
    record: WaitRecordGuard,
}

const HAS_VALUE: &str = "its `entity.each_frame` ends with a value; keep that in the component";

/// The running task, as the owner of a job from now on.
fn running_owner() -> JobOwner {
    JobOwner { task: poll_state::running_task(), since: poll_state::with(|poll| poll.input.now()) }
}

impl<F: 'static, T: 'static> RunningJob<F, T> {
    pub fn start<C: Component>(kind: JobKind, entity: Entity, step: F) -> Poll<Self>
    where
        F: Fn(&mut C, f32) -> ControlFlow<T>,
    {
        let engine = current::engine();
        let job = FrameJob::new(entity, engine.host.epoch().get(), running_owner(), step);
        let wait =
            |engine| JobWait { engine, job: Rc::clone(&job), record: WaitRecordGuard::default() };
        let start = |engine: Rc<Engine>| {
            if engine.with_world(|world| world.contains(entity) && !world.satisfies::<&C>(entity)) {
                let name = type_name::<C>();
                engine.warn_once(
                    None,
                    name,
                    format!("entity {entity:?} has no `{name}` to work on"),
                );
            }
            engine.frame_jobs.borrow_mut().add(kind, &job);
            Poll::Ready(wait(engine))
        };
        #[cfg(feature = "save")]
        let resume = |engine: Rc<Engine>, (since, epoch, has_value): Progress| {
            job.owner.set(JobOwner { since, ..job.owner.get() });
            job.epoch.set(epoch);
            match has_value {
                Some(has_value) => job.result.set(Some(unit().filter(|_| has_value))),
                None => engine.frame_jobs.borrow_mut().add(kind, &job),
            }
            Ok(wait(engine))
        };
        let wait = Journaled::start(
            "entity.each_frame",
            entity.to_bits().get(),
            engine,
            start,
            #[cfg(feature = "save")]
            resume,
        );
        wait.map(|wait| Self { job, wait })
    }

    /// Gives `None` if the entity or the component has gone.
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<Option<T>> {
        if !ready!(self.wait.poll(cx)) {
            return Poll::Ready(None);
        }
        if unit::<T>().is_none() {
            cannot_save(HAS_VALUE);
        }
        Poll::Ready(self.job.result.take().flatten().or_else(unit))
    }
}

impl<F, T> JobWait<F, T> {
    /// `None` while it runs, and then whether it has a value.
    fn ending(&self) -> Option<bool> {
        let result = self.job.result.take();
        let has_value = result.as_ref().map(Option::is_some);
        self.job.result.set(result);
        has_value
    }

    fn suspend(&mut self, cx: &Context<'_>) {
        // Cloning a task's own waker would allocate one for it.
        let is_own_waker = poll_state::with(|poll| poll.input.is_own_waker(cx.waker()));
        self.job.foreign_waker.set((!is_own_waker).then(|| cx.waker().clone()));
        self.record.record(WaitKind::Frame, NEVER, cx);
    }
}

/// When the job last ran, its world, and its ending.
#[cfg(feature = "save")]
type Progress = (crate::director::time::Time, crate::director::parts::WorldEpoch, Option<bool>);

impl<F: 'static, T: 'static> Resumable for JobWait<F, T> {
    /// Whether the job has left a value.
    type Output = bool;
    #[cfg(feature = "save")]
    type Progress = Progress;
    #[cfg(feature = "save")]
    const IS_PACKED: bool = true;

    fn poll(&mut self, cx: &Context<'_>) -> Poll<bool> {
        if let Some(has_value) = self.ending() {
            mark_progress();
            return Poll::Ready(has_value);
        }
        if self.job.owner.get().task != poll_state::running_task() {
            self.job.owner.set(running_owner());
        }
        if !self.engine.is_current() {
            return fail("a started per-frame action was handed to another director");
        }
        self.suspend(cx);
        Poll::Pending
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<Progress, String> {
        if self.ending() == Some(true) && unit::<T>().is_none() {
            return Err(HAS_VALUE.to_owned());
        }
        Ok((self.job.owner.get().since, self.job.epoch.get(), self.ending()))
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        self.job.owner.set(JobOwner { task: poll_state::running_task(), ..self.job.owner.get() });
        if self.ending().is_some() {
            cx.waker().wake_by_ref();
        }
        self.suspend(cx);
    }
}
