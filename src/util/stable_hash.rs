//! A hash that is the same on every target and in every release, so that a save can hold it.

/// 64-bit FNV-1a. The standard library's hashers may change, and so may how its types feed them.
#[derive(Clone, Copy)]
pub(crate) struct StableHash(u64);

impl StableHash {
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn bytes(self, bytes: &[u8]) -> Self {
        let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        Self(bytes.iter().fold(self.0, step))
    }

    pub fn number(self, number: u64) -> Self {
        self.bytes(&number.to_le_bytes())
    }

    pub fn text(self, text: &str) -> Self {
        // No text has this byte, so it keeps "ab", "c" apart from "a", "bc".
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }

    pub fn finish(self) -> u64 {
        // The low bits of FNV are its weakest, and a label keeps only those.
        self.0 ^ (self.0 >> 32)
    }
}
