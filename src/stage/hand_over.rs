//! Letting the host take its turn, for a battle or a shop.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;

use super::input::wait_for_player;
use super::state::{Stage, with_stage};
use super::vars::Value;
use crate::{ActionExt, Signal};

pub(super) struct HandOver {
    what: String,
    /// `None` once it has been answered.
    answer: Option<Signal<Value>>,
}

impl Stage {
    /// What a script has [handed over](hand_over) to the host, the oldest if there are several. It
    /// is withdrawn if that script is cancelled.
    pub fn handed_over(&self) -> Option<&str> {
        let mut all = self.hand_overs.older_than(None);
        all.find(|request| request.answer.is_some()).map(|request| &*request.what)
    }

    /// Resumes the script of [`handed_over`](Self::handed_over) with a result.
    pub fn hand_back(&mut self, result: impl Into<Value>) {
        if let Some(answer) = self.hand_overs.iter_mut().find_map(|request| request.answer.take()) {
            answer.emit(result.into());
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
        let answer = Signal::new();
        let result = answer.next();
        let _claim =
            with_stage(|stage| stage.hand_overs.add(HandOver { what, answer: Some(answer) }));
        wait_for_player(result).await
    };
    request.located(Location::caller())
}
