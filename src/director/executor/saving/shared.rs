//! How handles to scripts, clocks and a script's own time are saved.

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::director::executor::current;
use crate::director::ids::ROOT_CLOCK;
use crate::director::journal::data::{Encoded, decode, encode};
use crate::director::journal::handles::{self, Handle, Shared};
use crate::director::parts::{Status, Stopped};
use crate::director::time::{ClockShared, LocalTime, SharedTaskTime, TaskTime};
use crate::util::lock;

const NO_DIRECTOR: &str = "a handle can be read only by a director";

/// The scripts that a save keeps have their handles before this is asked.
impl Shared for Status {
    fn encode(&self) -> Encoded {
        encode(&self.ending())
    }

    fn decode(text: Option<&str>) -> Result<Self, String> {
        let engine = current::try_engine().ok_or(NO_DIRECTOR)?;
        let status = Self::without_task(&engine.remote);
        // One that is still running was left out. It ends after the replay, to wake its waiters.
        if let Some(ending) = text.map_or(Ok(Some(Err(Stopped::Cancelled))), decode)? {
            status.end(ending);
        }
        Ok(status)
    }
}

/// The clocks in the tree have their handles before this is asked. Any other has yet to be added.
impl Shared for ClockShared {
    fn encode(&self) -> Encoded {
        Ok(String::new())
    }

    fn decode(_: Option<&str>) -> Result<Self, String> {
        let engine = current::try_engine().ok_or(NO_DIRECTOR)?;
        let sibling = engine.clocks.borrow().shared(ROOT_CLOCK).sibling();
        Arc::into_inner(sibling).ok_or_else(|| "a new clock is shared".to_owned())
    }
}

impl Shared for Mutex<TaskTime> {
    fn encode(&self) -> Encoded {
        let TaskTime { clock, local, resumes } = &*lock(self);
        encode(&(Handle(Arc::clone(clock)), local, resumes))
    }

    fn decode(text: Option<&str>) -> Result<Self, String> {
        let (Handle(clock), local, resumes) = match text {
            Some(text) => decode(text)?,
            None => (Handle(Arc::new(ClockShared::decode(None)?)), LocalTime::Frozen(0), 0),
        };
        Ok(Self::new(TaskTime { clock, local, resumes }))
    }
}

impl Serialize for SharedTaskTime {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        handles::serialize(&self.0, to)
    }
}

impl<'de> Deserialize<'de> for SharedTaskTime {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        handles::deserialize(from).map(Self)
    }
}
