//! Letting the host take its turn, for a battle or a shop.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;

use crate::internal::saved_signal;
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::value::Value;
use crate::{ActionExt, needs_player};

impl Stage {
    /// What a script has [handed over](hand_over) to the host, the oldest if there are several. A
    /// paused script's waits behind those of running scripts. It is withdrawn if its script is
    /// cancelled.
    pub fn handed_over(&self) -> Option<&str> {
        self.hand_overs.show()
    }

    /// Gives a result to the script whose request [`handed_over`](Self::handed_over) last gave.
    /// With no request open, it only logs a warning.
    pub fn hand_back(&mut self, result: impl Into<Value>) {
        if !self.hand_overs.answer(result.into()) {
            log::warn!("`hand_back` does nothing, since no script has handed over");
        }
    }
}

/// Asks the host to run something of its own, and waits for the result. A skip stops here.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let scene = director.spawn(async { hand_over("battle").await.is_true() });
/// director.tick(&mut world, 1.0);
/// assert_eq!(Stage::of(&mut director).handed_over(), Some("battle"));
///
/// Stage::of(&mut director).hand_back(true);
/// director.tick(&mut world, 1.0);
/// assert_eq!(scene.take_result(), Some(Ok(true)));
/// ```
#[track_caller]
pub fn hand_over(what: &str) -> impl FusedFuture<Output = Value> + Debug + use<> {
    let what = what.to_owned();
    let request = async move {
        let answer = saved_signal();
        let result = answer.next();
        let _claim = with_stage(|stage| stage.hand_overs.add(what, answer));
        needs_player(result).await
    };
    request.located(Location::caller())
}
