//! Stands in for the sound device in a build that has none.

pub(super) enum Speaker {}

impl Speaker {
    pub fn open(_rate: u32, _fill: impl FnMut(&mut [f32])) -> Result<Self, String> {
        Err("this build lacks the feature `sound`".to_owned())
    }
}
