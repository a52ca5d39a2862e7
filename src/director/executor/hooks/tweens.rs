//! Where the executor meets the running tweens.

use hecs::World;

use crate::director::diagnostics::ReportKind;
use crate::director::executor::engine::Engine;
use crate::director::ids::TaskId;
use crate::director::tweens::{
    Home, InResources, RESOURCES, TaskClock, TweenId, Tweens, WriteContext,
};

impl Engine {
    /// Lends the tweens, and what they need in order to write the world.
    #[inline]
    pub fn with_tweens<O>(&self, work: impl FnOnce(&mut Tweens, &mut WriteContext<'_>) -> O) -> O {
        self.with_world(|world| self.with_tweens_in(world, work))
    }

    /// The same, for a caller that has the world already.
    #[inline]
    pub fn with_tweens_in<O>(
        &self,
        world: &mut World,
        work: impl FnOnce(&mut Tweens, &mut WriteContext<'_>) -> O,
    ) -> O {
        let mut tweens = self.tweens.borrow_mut();
        let clocks = self.clocks.borrow();
        let is_stale = self.deferred.borrow().ops_are_stale();
        let resources = &self.host.resources;
        let output =
            work(&mut tweens, &mut WriteContext { world, resources, clocks: &clocks, is_stale });
        if tweens.has_panics() {
            self.report_tween_panics(&mut tweens);
        }
        output
    }

    #[cold]
    fn report_tween_panics(&self, tweens: &mut Tweens) {
        while let Some((task, message)) = tweens.take_panic() {
            self.fault(task, ReportKind::Panic, message);
        }
    }

    /// Writes the tweens of one resource as of now. Returns whether any resource may have tweens.
    #[inline]
    pub fn write_resource_tweens<R: 'static>(&self) -> bool {
        // The tweens are borrowed if it is a lens that asks for the resource.
        let is_tweened = self.tweens.try_borrow_mut().is_ok_and(|tweens| tweens.any_on_resources());
        if is_tweened {
            self.with_tweens_in(&mut self.host.no_world.borrow_mut(), |tweens, cx| {
                tweens.write_entity(RESOURCES, Some(InResources::<R>::key()), cx);
            });
        }
        is_tweened
    }

    pub fn write_all_tweens(&self) {
        if !self.tweens.borrow().is_empty() {
            self.with_tweens(Tweens::write_all);
        }
    }

    #[inline(never)]
    pub fn drop_tween(&self, tween: TweenId) {
        self.with_tweens(|tweens, cx| tweens.remove(tween, cx));
    }

    /// Writes a task's tweens as of now, and holds them there.
    #[inline]
    pub fn suspend_tweens(&self, id: TaskId) {
        if self.tweens.borrow().any_of(id) {
            self.with_tweens(|tweens, cx| tweens.suspend_all(id, cx));
        }
    }

    pub fn resume_tweens(&self, tasks: &[TaskId]) {
        let with_tweens = tasks.iter().filter(|id| self.tweens.borrow().any_of(**id));
        let task_clocks: Vec<_> = with_tweens.map(|id| self.task_clock(*id)).collect();
        let restarted = self.with_tweens(|tweens, cx| tweens.resume_all(&task_clocks, cx));
        // A tween that starts again has a new end. Its future must be polled to ask for that.
        for id in restarted {
            self.wake_with_all_waits(id);
        }
    }

    pub fn task_clock(&self, id: TaskId) -> TaskClock {
        let task = &self.tasks.borrow()[id];
        let task_time = task.local_time().read(self.clocks.borrow().read(task.clock()));
        TaskClock { task: id, clock: task.clock(), task_time }
    }
}
