//! Reading sound files.

use std::io::{self, Cursor, ErrorKind, Read};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::console::quietly;
use crate::stage::Sound;

const MAX_BYTES: u64 = 256 << 20;
/// Ten minutes at 48 kHz.
const MAX_SAMPLES: usize = 48_000 * 600;

/// Reads a WAV or Ogg Vorbis file, whatever it is called. Of more than two channels it keeps the
/// first two, and a file that is cut short gives what there is.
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
    quietly(|| decode(bytes)).map_err(|cause| io::Error::new(ErrorKind::InvalidData, cause))
}

fn decode(bytes: Vec<u8>) -> Result<Sound, String> {
    const UNKNOWN: &str = "it is not a WAV or Ogg Vorbis file";
    const TOO_LONG: &str = "a sound may have at most as many samples as ten minutes at 48 kHz";
    let unknown = |cause: Error| format!("{UNKNOWN} ({cause})");
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader = probe
        .probe(&Default::default(), source, Default::default(), Default::default())
        .map_err(unknown)?;
    let track = reader.default_track(TrackType::Audio).ok_or(UNKNOWN)?;
    let Some(CodecParameters::Audio(format)) = &track.codec_params else {
        return Err(UNKNOWN.to_owned());
    };
    let (id, rate) = (
        track.id,
        format
            .sample_rate
            .filter(|rate| (1..=768_000).contains(rate))
            .ok_or("its sample rate makes no sense")?,
    );
    let codecs = symphonia::default::get_codecs();
    let mut decoder = codecs.make_audio_decoder(format, &Default::default()).map_err(unknown)?;

    let (mut samples, mut packed) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Error::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => break,
            Err(cause) => return Err(cause.to_string()),
        };
        let decoded = decoder.decode(&packet).map_err(|cause| cause.to_string())?;
        decoded.copy_to_vec_interleaved(&mut packed);
        let frames = packed.chunks_exact(decoded.spec().channels().count().max(1));
        samples.extend(frames.map(|frame| [frame[0], frame[1.min(frame.len() - 1)]]));
        if samples.len() > MAX_SAMPLES {
            return Err(TOO_LONG.to_owned());
        }
    }
    Ok(Sound::new(rate, samples))
}
