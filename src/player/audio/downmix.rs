//! Folding any set of speakers into left and right.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

/// How much of each channel goes to the left and to the right.
pub(crate) struct Downmix(Vec<[f32; 2]>);

impl Downmix {
    pub fn new(channels: &Channels) -> Self {
        match channels {
            Channels::Positioned(speakers) if channels.count() > 2 => {
                Self(speakers.iter().map(gains).collect())
            }
            _ => Self::first_two(channels.count()),
        }
    }

    /// For channels whose speakers are not known.
    pub fn first_two(count: usize) -> Self {
        if count < 2 {
            return Self(vec![[1.0, 1.0]]);
        }
        let mut gains = vec![[1.0, 0.0], [0.0, 1.0]];
        gains.resize(count, [0.0, 0.0]);
        Self(gains)
    }

    pub fn apply(&self, interleaved: &[f32]) -> impl Iterator<Item = [f32; 2]> {
        interleaved.chunks_exact(self.0.len()).map(|frame| {
            let mut mixed = [0.0; 2];
            for (sample, [left, right]) in frame.iter().zip(&self.0) {
                mixed[0] += sample * left;
                mixed[1] += sample * right;
            }
            mixed
        })
    }

    /// Turns a whole sound down if adding its channels up made it too loud, so that it does not
    /// clip.
    pub fn prevent_clipping(&self, samples: &mut [[f32; 2]]) {
        let values = samples.as_flattened_mut();
        let peak = values.iter().fold(0.0, |peak, value| value.abs().max(peak));
        if self.0.len() > 2 && peak > 1.0 {
            for value in values {
                *value /= peak;
            }
        }
    }
}

/// The usual stereo downmix: the centre and the surrounds 3 dB down, and no low-frequency effects.
fn gains(speaker: Position) -> [f32; 2] {
    let left = Position::REAR_LEFT
        | Position::SIDE_LEFT
        | Position::FRONT_LEFT_CENTER
        | Position::FRONT_LEFT_WIDE
        | Position::TOP_FRONT_LEFT
        | Position::TOP_SIDE_LEFT
        | Position::TOP_REAR_LEFT
        | Position::BOTTOM_FRONT_LEFT;
    let right = Position::REAR_RIGHT
        | Position::SIDE_RIGHT
        | Position::FRONT_RIGHT_CENTER
        | Position::FRONT_RIGHT_WIDE
        | Position::TOP_FRONT_RIGHT
        | Position::TOP_SIDE_RIGHT
        | Position::TOP_REAR_RIGHT
        | Position::BOTTOM_FRONT_RIGHT;
    match speaker {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::FRONT_CENTER => [FRAC_1_SQRT_2; 2],
        Position::LFE1 | Position::LFE2 => [0.0; 2],
        _ if left.contains(speaker) => [FRAC_1_SQRT_2, 0.0],
        _ if right.contains(speaker) => [0.0, FRAC_1_SQRT_2],
        _ => [0.5; 2],
    }
}
