//! The running tweens. A tween's future only waits for its end. The values are written from here:
//! all of them at each frame end, and one entity's when a script touches it.
//!
//! A [`lens`] finds a value in a component or a resource, which is its [`home`]. [`timing`] says
//! how far along a tween is, and [`ease`] bends that. Together they make a [`row`], which has a
//! [`course`] too if it loops or does not go straight. The rows of one type lie side by side in a
//! [`table`]. A [`chunk`] keeps a table's rows in order. The [`store`] decides which tweens write,
//! and when.

mod chunk;
mod course;
mod ease;
mod home;
mod lens;
mod outcome;
mod row;
#[cfg(feature = "save")]
mod saved_row;
mod store;
mod table;
mod timing;

pub(crate) use course::{Course, Playback, Repeats, Route};
pub use ease::Ease;
pub(crate) use home::{Home, InResources, InWorld, RESOURCES, WriteContext};
pub use lens::Lens;
pub(crate) use lens::{FieldLens, FieldsLens};
pub use outcome::Outcome;
pub(crate) use row::{DistanceFn, Row, TweenId};
pub(crate) use store::{TaskClock, Tweens};
pub(crate) use timing::{Timing, travel_time};
#[cfg(feature = "save")]
pub(crate) use {
    saved_row::SavedRow,
    store::{SavedTween, Standing},
};
