//! Reducing a large state to one number.

use std::fmt::{self, Debug, Write as _};
use std::hash::{DefaultHasher, Hasher};

/// A hash of 128 bits, which is wide enough to stand for the values that went into it.
pub(crate) struct Digest([DefaultHasher; 2]);

impl Digest {
    pub fn new() -> Self {
        let mut halves = [DefaultHasher::new(), DefaultHasher::new()];
        halves[1].write_u8(1);
        Self(halves)
    }

    /// Adds a value by its `Debug` form, since floats have no `Hash`.
    pub fn add(&mut self, value: impl Debug) {
        // Writing to a hasher cannot fail.
        let _ = writeln!(self, "{value:?}");
    }

    pub fn value(&self) -> u128 {
        u128::from(self.0[0].finish()) << 64 | u128::from(self.0[1].finish())
    }
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        for half in &mut self.0 {
            half.write(bytes);
        }
    }

    fn finish(&self) -> u64 {
        self.0[0].finish()
    }
}

impl fmt::Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}
