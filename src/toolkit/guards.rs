//! Guards that cancel or pause another script.

use std::ops::Deref;
use std::sync::Arc;

use crate::director::api::script::Script;
#[cfg(feature = "save")]
use crate::director::journal::{
    data::{Encoded, decode, encode},
    handles::{self, Shared},
};
use crate::director::journal::{recorded, unrecorded};
use crate::director::parts::TaskChange;

/// Adds guards to [`Script`]. Like its other methods, they work from the host and from any thread,
/// at the next tick's start.
pub trait ScriptGuardExt: sealed::IsScript {
    /// Cancels the script when the guard is dropped, so that a helper ends with the state that
    /// started it.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let script = async {
    ///     let glow = spawn(wait(f32::INFINITY));
    ///     {
    ///         let _glow = glow.cancel_on_drop();
    ///         wait(2.0).await;
    ///     }
    ///     glow.is_running()
    /// };
    /// assert_eq!(Director::new().run(&mut World::new(), script), Ok(false));
    /// ```
    #[track_caller]
    fn cancel_on_drop(&self) -> CancelGuard {
        CancelGuard(Self::handle_of(self))
    }

    /// Pauses the script and its branches until the guard is dropped.
    ///
    /// Guards count, so two stuns may overlap. [`pause`](Script::pause) and
    /// [`resume`](Script::resume) are a separate switch, and `resume` does not undo a guard.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let script = async {
    ///     let patrol = spawn(wait(1.0));
    ///     let stun = async |secs: f32| {
    ///         let _stunned = patrol.pause_guard();
    ///         wait(secs).await;
    ///     };
    ///     join((stun(2.0), stun(3.0))).await;
    ///     patrol.await.unwrap();
    ///     now().as_secs()
    /// };
    /// assert_eq!(Director::new().run(&mut World::new(), script), Ok(4));
    /// ```
    #[track_caller]
    fn pause_guard(&self) -> PauseGuard {
        let script = Self::handle_of(self);
        recorded("pause_guard", || {
            script.change(TaskChange::AddHold);
            PauseGuard(Arc::new(Pause(Some(script))))
        })
    }
}

impl<T> ScriptGuardExt for Script<T> {}

mod sealed {
    use super::Script;

    pub trait IsScript {
        #[track_caller]
        fn handle_of(script: &Self) -> Script;
    }

    impl<T> IsScript for Script<T> {
        fn handle_of(script: &Self) -> Script {
            script.handle()
        }
    }
}

/// The guard from [`cancel_on_drop`](ScriptGuardExt::cancel_on_drop). It is also a handle to the
/// script.
#[derive(Debug)]
#[must_use = "dropping this cancels the script at once; bind it to a name such as `_helper`"]
pub struct CancelGuard(Script);

impl Deref for CancelGuard {
    type Target = Script;

    fn deref(&self) -> &Script {
        &self.0
    }
}

impl Drop for CancelGuard {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// The guard from [`pause_guard`](ScriptGuardExt::pause_guard).
#[derive(Debug)]
#[must_use = "dropping this resumes the script at once; bind it to a name such as `_stunned`"]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(transparent))]
pub struct PauseGuard(
    #[cfg_attr(feature = "save", serde(with = "handles"))]
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "it is only dropped"))]
    Arc<Pause>,
);

/// `None` in a replay, if it was dropped before the save.
#[derive(Debug)]
struct Pause(Option<Script>);

impl Drop for Pause {
    fn drop(&mut self) {
        // A replay keeps every pause until its end, so this must leave no trace in a journal.
        if let Some(script) = &self.0 {
            unrecorded(|| script.change(TaskChange::RemoveHold));
        }
    }
}

#[cfg(feature = "save")]
impl Shared for Pause {
    fn encode(&self) -> Encoded {
        // A load gives no hold on a script that has ended, and the next save must look the same.
        encode(&self.0.as_ref().filter(|script| script.is_running()))
    }

    fn decode(text: Option<&str>) -> Result<Self, String> {
        let script: Option<Script> = text.map_or(Ok(None), decode)?;
        Ok(Self(script.filter(Script::restore_hold)))
    }
}
