//! Reading sound files.

use std::io::{self, Cursor, ErrorKind, Read};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::downmix::Downmix;
use crate::stage::Sound;
use crate::util::catch_panic;

const MAX_BYTES: u64 = 256 << 20;
/// Ten minutes at 48 kHz.
const MAX_SAMPLES: usize = 48_000 * 600;

const UNKNOWN: &str = "it is not a WAV or Ogg Vorbis file";
const TOO_LONG: &str = "a sound may have at most as many samples as ten minutes at 48 kHz";

/// Reads a WAV or Ogg Vorbis file, whatever it is called. A file that is cut short gives what there
/// is, and the streams of a chained Ogg file follow one another.
///
/// Surround sound is mixed down to stereo, without its low-frequency channel. A WAV file that has
/// four channels and does not name their speakers gives the first two.
///
/// ```
/// let bell = downstage::player::read_sound(std::fs::File::open("examples/screenplays/bell.wav")?)?;
/// assert!(bell.samples().len() > 1000);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// If it is neither, or is over 256 MiB, or has more samples than ten minutes at 48 kHz.
pub fn read_sound(file: impl Read) -> io::Result<Sound> {
    let mut bytes = Vec::new();
    if file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            "a sound file may have at most 256 MiB",
        ));
    }
    // Symphonia panics on some damaged files.
    catch_panic(|| decode(bytes))
        .flatten()
        .map_err(|cause| io::Error::new(ErrorKind::InvalidData, cause))
}

fn unknown(cause: Error) -> String {
    format!("{UNKNOWN} ({cause})")
}

fn decode(bytes: Vec<u8>) -> Result<Sound, String> {
    let is_ambiguous = is_wav_of_four_unnamed_channels(&bytes);
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(unknown)?;
    let mut streams = Vec::new();
    let mut room = MAX_SAMPLES;
    loop {
        let mut stream = Stream::open(&*reader)?;
        if is_ambiguous {
            stream.downmix = Downmix::first_two(4);
        }
        let has_next = stream.read(&mut *reader, room)?;
        stream.downmix.prevent_clipping(&mut stream.samples);
        room = room.saturating_sub(stream.samples.len());
        streams.push((stream.rate, stream.samples));
        if !has_next {
            return join(streams);
        }
    }
}

/// The third of four channels may be the centre or the rear left, and Symphonia does not tell a
/// guess from what the file says.
fn is_wav_of_four_unnamed_channels(bytes: &[u8]) -> bool {
    const EXTENSIBLE: [u8; 2] = [0xfe, 0xff];
    let format = || bytes.windows(12).find(|chunk| chunk.starts_with(b"fmt "));
    bytes.starts_with(b"RIFF")
        && format().is_some_and(|chunk| chunk[8..10] != EXTENSIBLE && chunk[10..] == [4, 0])
}

/// A stretch of a file that has one format. Only a chained Ogg file has more than one.
struct Stream {
    track: u32,
    rate: u32,
    decoder: Box<dyn AudioDecoder>,
    downmix: Downmix,
    samples: Vec<[f32; 2]>,
}

impl Stream {
    fn open(reader: &dyn FormatReader) -> Result<Self, String> {
        let track = reader.default_track(TrackType::Audio).ok_or(UNKNOWN)?;
        let Some(CodecParameters::Audio(format)) = &track.codec_params else {
            return Err(UNKNOWN.to_owned());
        };
        let rate = format.sample_rate.filter(|rate| (1..=768_000).contains(rate));
        let codecs = symphonia::default::get_codecs();
        Ok(Self {
            track: track.id,
            rate: rate.ok_or("its sample rate makes no sense")?,
            decoder: codecs.make_audio_decoder(format, &Default::default()).map_err(unknown)?,
            downmix: Downmix::new(format.channels.as_ref().ok_or("it has no channels")?),
            samples: Vec::new(),
        })
    }

    /// Decodes at most `room` samples, and returns whether another stream follows.
    fn read(&mut self, reader: &mut dyn FormatReader, room: usize) -> Result<bool, String> {
        loop {
            let packet = match next_packet(reader) {
                Ok(Some(packet)) if packet.track_id == self.track => packet,
                Ok(Some(_)) => continue,
                Ok(None) => return Ok(false),
                Err(Error::ResetRequired) => return Ok(true),
                Err(cause) => return Err(cause.to_string()),
            };
            if let Err(cause) = self.add(&packet) {
                if !matches!(next_packet(reader), Ok(None)) {
                    return Err(cause.to_string());
                }
                self.add_whole_blocks(packet);
                return Ok(false);
            }
            if self.samples.len() > room {
                return Err(TOO_LONG.to_owned());
            }
        }
    }

    fn add(&mut self, packet: &Packet) -> Result<(), Error> {
        let mut interleaved = Vec::new();
        self.decoder.decode(packet)?.copy_to_vec_interleaved(&mut interleaved);
        self.samples.extend(self.downmix.apply(&interleaved));
        Ok(())
    }

    /// The last packet of an ADPCM file that is cut short claims more blocks than it has.
    fn add_whole_blocks(&mut self, mut packet: Packet) {
        let Some(block) = self.decoder.codec_params().frames_per_block.filter(|size| *size > 0)
        else {
            return;
        };
        for blocks in (1..packet.dur.get() / block).rev() {
            packet.dur = (blocks * block).into();
            if self.add(&packet).is_ok() {
                return;
            }
        }
    }
}

/// Treats the place where a file is cut short as its end.
fn next_packet(reader: &mut dyn FormatReader) -> Result<Option<Packet>, Error> {
    match reader.next_packet() {
        Err(Error::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => Ok(None),
        other => other,
    }
}

/// Puts streams end to end, at the highest of their sample rates.
fn join(streams: Vec<(u32, Vec<[f32; 2]>)>) -> Result<Sound, String> {
    let rate = streams.iter().map(|(rate, _)| *rate).max().ok_or(UNKNOWN)?;
    let mut joined = Vec::new();
    for (own_rate, samples) in streams {
        let step = f64::from(own_rate) / f64::from(rate);
        let length = (samples.len() as f64 / step).round() as usize;
        if length > MAX_SAMPLES - joined.len() {
            return Err(TOO_LONG.to_owned());
        }
        if own_rate == rate {
            joined.extend(samples);
        } else {
            joined.extend((0..length).map(|index| interpolate(&samples, index as f64 * step)));
        }
    }
    Ok(Sound::new(rate, joined))
}

/// The value between two samples, of which there must be at least one.
fn interpolate(samples: &[[f32; 2]], at: f64) -> [f32; 2] {
    let [from, to] =
        [at as usize, at as usize + 1].map(|index| samples[index.min(samples.len() - 1)]);
    [0, 1].map(|side| from[side] + (to[side] - from[side]) * at.fract() as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_of_different_rates_keep_their_pitch() {
        let joined = join(vec![(4000, vec![[0.0; 2], [1.0; 2]]), (8000, vec![[0.25; 2]])]);
        assert_eq!(
            joined,
            Ok(Sound::new(8000, [0.0, 0.5, 1.0, 1.0, 0.25].map(|value| [value; 2])))
        );
    }
}
