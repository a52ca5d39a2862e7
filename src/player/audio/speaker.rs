//! The sound device, through miniaudio, which finds the system's sound library as it runs.

use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use crate::util::catch_panic;

/// Every backend that makes a sound. Left to itself, miniaudio falls back to a silent one.
const BACKENDS: [Backend; 11] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::WinMm,
    Backend::CoreAudio,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Aaudio,
    Backend::Opensl,
];

/// It plays until it is dropped.
pub(crate) struct Speaker {
    _device: Device<f32>,
}

impl Speaker {
    /// `fill` is called on another thread, for left and right samples in turn.
    pub fn open(
        rate: u32,
        mut fill: impl FnMut(&mut [f32]) + Send + 'static,
    ) -> Result<Self, String> {
        let opened = catch_panic(|| {
            let context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
            let mut device = DeviceBuilder::playback()
                .f32()
                .context(&context)
                .playback_channels(2)
                .sample_rate(SampleRate::Custom(rate))
                .with_callback(move |_, out| fill(out))?;
            device.device_start().map(|()| Self { _device: device })
        });
        let opened = opened.and_then(|result| result.map_err(|cause| cause.to_string()));
        opened.map_err(|cause| {
            log::debug!("cannot open the sound device: {cause}");
            "no sound device works".to_owned()
        })
    }
}
