//! Sound through Web Audio.
//!
//! A page from a file may have no threads, so the mix is queued a block at a time, a little ahead.

use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

use crate::player::audio::mixer::Mixer;

const BLOCK: usize = 1024;
/// A frame that takes longer than this many seconds leaves a gap.
const AHEAD: f64 = 0.1;
/// The time that the browser needs to start a block.
const LEAD: f64 = 0.02;

pub(super) struct Speaker {
    context: AudioContext,
    /// The sample, on the context's clock, at which the queued blocks end.
    queued_until: u64,
}

impl Speaker {
    /// Browsers allow this only after a press.
    pub fn open() -> Result<Self, JsValue> {
        let options = AudioContextOptions::new();
        options.set_sample_rate(Mixer::RATE as f32);
        let context = AudioContext::new_with_context_options(&options)?;
        let speaker = Self { context, queued_until: 0 };
        // Safari makes it suspended.
        speaker.set_running(true)?;
        Ok(speaker)
    }

    pub fn set_running(&self, is_on: bool) -> Result<(), JsValue> {
        if is_on { self.context.resume().map(drop) } else { self.context.suspend().map(drop) }
    }

    pub fn feed(&mut self, mixer: &mut Mixer) -> Result<(), JsValue> {
        if self.context.state() != AudioContextState::Running {
            return Ok(());
        }
        let rate = f64::from(Mixer::RATE);
        let now = self.context.current_time();
        if self.queued_until as f64 <= now * rate {
            self.queued_until = ((now + LEAD) * rate) as u64;
        }
        while (self.queued_until as f64) < (now + AHEAD) * rate {
            let mut samples = [[0.0; 2]; BLOCK];
            mixer.mix(&mut samples);
            let buffer = self.context.create_buffer(2, BLOCK as u32, rate as f32)?;
            for side in 0..2 {
                buffer.copy_to_channel(&samples.map(|pair| pair[side]), side as i32)?;
            }
            let source = self.context.create_buffer_source()?;
            source.set_buffer(Some(&buffer));
            source.connect_with_audio_node(&self.context.destination())?;
            // Counting in samples makes each block start exactly where the last one ends.
            source.start_with_when(self.queued_until as f64 / rate)?;
            self.queued_until += BLOCK as u64;
        }
        Ok(())
    }
}
