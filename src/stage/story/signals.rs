//! Signals by name, which Rust and data scripts share.

use crate::Signal;
use crate::stage::state::{Stage, with_stage};

impl Stage {
    /// The signal with this name, which is made on first use.
    pub fn signal(&mut self, name: &str) -> Signal {
        let signal = self.signals.get(name).cloned().unwrap_or_default();
        self.signals.insert(name, signal.clone());
        signal
    }
}

/// The signal with this name, which is made on first use.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { join((signal("Bell").next(), async { signal("bell").emit(()) })).await };
/// assert!(Director::new().run(&mut World::new(), script).is_ok());
/// ```
#[track_caller]
pub fn signal(name: &str) -> Signal {
    with_stage(|stage| stage.signal(name))
}
