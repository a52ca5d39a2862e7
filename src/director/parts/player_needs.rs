//! The one record of which scripts need the player. A skip and the stage both read it.

use std::cell::RefCell;

use crate::director::ids::TaskId;
use crate::director::time::SharedTaskTime;
use crate::util::WaitList;

#[derive(Default)]
pub(crate) struct PlayerNeeds {
    /// One entry for each `needs_player` action under way.
    needs: RefCell<WaitList<(TaskId, SharedTaskTime)>>,
    on_need: RefCell<Option<Box<dyn Fn()>>>,
}

impl PlayerNeeds {
    /// Gives the key to [`remove`](Self::remove) it by.
    pub fn add(&self, task: TaskId, time: SharedTaskTime) -> u64 {
        self.needs.borrow_mut().push((task, time))
    }

    pub fn remove(&self, key: u64) {
        self.needs.borrow_mut().remove(key);
    }

    pub fn tasks(&self) -> Vec<TaskId> {
        self.needs.borrow_mut().iter_mut().map(|(task, _)| *task).collect()
    }

    #[cfg(feature = "stage")]
    pub fn any_unpaused(&self) -> bool {
        self.needs.borrow_mut().iter_mut().any(|(_, time)| !time.is_paused())
    }

    /// Has `listener` called whenever a script comes to need the player, or resumes while it does.
    #[cfg(feature = "stage")]
    pub fn on_need(&self, listener: impl Fn() + 'static) {
        self.on_need.replace(Some(Box::new(listener)));
    }

    pub fn announce(&self) {
        if let Some(listener) = &*self.on_need.borrow() {
            listener();
        }
    }
}
