//! What an action calls in order to wait. `action/wait.rs` is the shortest example.
//!
//! Every poll of an action begins with [`enter`], in [`site`]. An action that starts is counted in
//! [`budget`]. It then waits on a [`sleep`], a [`next_frame`], a [`frame_job`] or a [`tween`], or
//! on a waker. While it is pending it describes itself with a [`record`].

mod budget;
mod frame_job;
mod next_frame;
mod pause_listener;
mod record;
mod site;
mod sleep;
mod tween;
mod tween_plan;

pub use budget::GroupBudget;
pub(crate) use budget::{charge_instant, charge_wait, mark_progress, require_steps};
pub(crate) use frame_job::RunningJob;
pub(crate) use next_frame::NextFrame;
pub(crate) use pause_listener::PauseListener;
pub(crate) use record::WaitRecordGuard;
pub(crate) use site::{at_site, check_halted, enter, fail, mark_line};
pub(crate) use sleep::{ClockSleep, Sleep};
pub(crate) use tween::RunningTween;
pub(crate) use tween_plan::{Length, Plan, RoutePlan, Target};
