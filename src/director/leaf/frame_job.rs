//! Starting a frame job, and waiting for its end.

use std::any::type_name;
use std::ops::ControlFlow;
use std::rc::Rc;
use std::task::{Context, Poll};

use hecs::{Component, Entity};

use super::budget::mark_progress;
use super::record::WaitRecordGuard;
use super::site::fail;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::{Engine, current, poll_state};
use crate::director::parts::{FrameJob, JobKind, JobOwner};
use crate::director::time::NEVER;

/// A started job. Its script sleeps, and the director calls the closure. Dropping this ends the
/// job.
pub(crate) struct RunningJob<F, T> {
    engine: Rc<Engine>,
    job: Rc<FrameJob<F, T>>,
    record: WaitRecordGuard,
}

/// The running task, as the owner of a job from now on.
fn running_owner() -> JobOwner {
    JobOwner { task: poll_state::running_task(), since: poll_state::with(|poll| poll.input.now()) }
}

impl<F: 'static, T: 'static> RunningJob<F, T> {
    pub fn start<C: Component>(kind: JobKind, entity: Entity, step: F) -> Self
    where
        F: Fn(&mut C, f32) -> ControlFlow<T>,
    {
        let engine = current::engine();
        if engine.with_world(|world| world.contains(entity) && !world.satisfies::<&C>(entity)) {
            let name = type_name::<C>();
            engine.warn_once(None, name, format!("entity {entity:?} has no `{name}` to work on"));
        }
        let job = FrameJob::new(entity, engine.host.epoch().get(), running_owner(), step);
        engine.frame_jobs.borrow_mut().add(kind, &job);
        Self { engine, job, record: WaitRecordGuard::default() }
    }

    /// Gives `None` if the entity or the component has gone.
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<Option<T>> {
        if let Some(result) = self.job.result.take() {
            mark_progress();
            return Poll::Ready(result);
        }
        if self.job.owner.get().task != poll_state::running_task() {
            self.job.owner.set(running_owner());
        }
        if !self.engine.is_current() {
            return fail("a started per-frame action was handed to another director");
        }
        // Cloning a task's own waker would allocate one for it.
        let is_own_waker = poll_state::with(|poll| poll.input.is_own_waker(cx.waker()));
        self.job.foreign_waker.set((!is_own_waker).then(|| cx.waker().clone()));
        self.record.record(WaitKind::Frame, NEVER, cx);
        Poll::Pending
    }
}
