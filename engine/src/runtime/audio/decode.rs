//! Decodes a sound file into stereo frames, through Symphonia.

use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{Cursor, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use kira::Frame;
use symphonia::core::audio::{Channels, Position};
use symphonia::core::errors::{Error, Result};
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::asset::files::{self, MIB};
use crate::asset::store::Asset;
use crate::asset::{AssetError, Progress};

/// The longest sound, which is 20 minutes at 48 kHz. A sound is decoded whole, at 8 bytes a frame.
const MAX_FRAMES: usize = 57_600_000;
const TOO_LONG: Error = Error::LimitError("it is longer than 20 minutes at 48 kHz");

pub(super) struct Sound {
    pub sample_rate: u32,
    pub frames: Arc<[Frame]>,
}

impl Asset for Sound {
    fn read(path: &Path, _: Option<usize>, _: &Progress) -> std::result::Result<Self, AssetError> {
        let bytes = files::read(path, 256 * MIB)?;
        let bytes = repair_wav(&bytes).unwrap_or(bytes);
        // The decoders are not ours, and a damaged header has been known to make them panic.
        let decoded = std::panic::catch_unwind(|| decode_all(bytes));
        decoded.unwrap_or(Err(Error::DecodeError("its header is damaged"))).map_err(|cause| {
            let cause = format!("it cannot be played as WAV, Ogg Vorbis, MP3 or FLAC: {cause}");
            AssetError::invalid(path, cause)
        })
    }
}

fn decode_all(bytes: Vec<u8>) -> Result<Sound> {
    const EMPTY: Error = Error::DecodeError("it has no sound in it");
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut reader =
        probe.probe(&Default::default(), source, Default::default(), Default::default())?;
    let track = reader.default_track(TrackType::Audio).ok_or(EMPTY)?.clone();
    let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(EMPTY)?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default())?;
    if track.num_frames.is_some_and(|count| count > MAX_FRAMES as u64) {
        return Err(TOO_LONG);
    }

    let (mut frames, mut samples, mut sample_rate) = (Vec::new(), Vec::<f32>::new(), 0);
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            // A recording that was cut off plays as far as it goes.
            Err(Error::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => break,
            Err(cause) => return Err(cause),
        };
        let decoded = match decoder.decode(&packet) {
            // An MP3 that was cut from a longer one starts with packets that cannot stand alone.
            Err(Error::DecodeError(_)) => continue,
            result => result?,
        };
        let gains = stereo_gains(decoded.spec().channels());
        sample_rate = decoded.spec().rate();
        decoded.copy_to_vec_interleaved(&mut samples);
        frames.extend(samples.chunks_exact(gains.len().max(1)).map(|channels| {
            channels
                .iter()
                .zip(&gains)
                .fold(Frame::ZERO, |sum, (sample, gain)| sum + *gain * *sample)
        }));
        if frames.len() > MAX_FRAMES {
            return Err(TOO_LONG);
        }
    }
    if frames.is_empty() || sample_rate == 0 {
        return Err(EMPTY);
    }
    Ok(Sound { sample_rate, frames: frames.into() })
}

/// How much of each channel goes to the left and to the right. Surround sound is mixed down as in
/// ITU-R BS.775, without its bass channel.
fn stereo_gains(channels: &Channels) -> Vec<Frame> {
    let gain = |position: Position| match position {
        Position::FRONT_LEFT => Frame::new(1.0, 0.0),
        Position::FRONT_RIGHT => Frame::new(0.0, 1.0),
        Position::REAR_LEFT | Position::SIDE_LEFT => Frame::new(FRAC_1_SQRT_2, 0.0),
        Position::REAR_RIGHT | Position::SIDE_RIGHT => Frame::new(0.0, FRAC_1_SQRT_2),
        Position::LFE1 => Frame::ZERO,
        _ => Frame::from_mono(FRAC_1_SQRT_2),
    };
    match (channels.count(), channels) {
        (2, _) => vec![Frame::new(1.0, 0.0), Frame::new(0.0, 1.0)],
        (3.., Channels::Positioned(positions)) => positions.iter().map(gain).collect(),
        (count, _) => vec![Frame::from_mono((count as f32).recip()); count],
    }
}

/// Rewrites a WAV file with only its format and its samples, and with correct chunk sizes.
/// Symphonia trusts those sizes, which a program that writes to a pipe cannot know, and it misreads
/// a list of odd length.
fn repair_wav(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut rest = bytes.strip_prefix(b"RIFF")?.get(4..)?.strip_prefix(b"WAVE")?;
    let mut bare = b"RIFF\xff\xff\xff\xffWAVE".to_vec();
    loop {
        let (name, after_name) = rest.split_first_chunk::<4>()?;
        let (size, body) = after_name.split_first_chunk::<4>()?;
        let size = u32::from_le_bytes(*size) as usize;
        let content = body.get(..size).filter(|_| size > 0 || name != b"data").unwrap_or(body);
        if matches!(name, b"fmt " | b"data") {
            bare.extend(name.iter().chain(&(content.len() as u32).to_le_bytes()).chain(content));
        }
        if name == b"data" {
            return Some(bare);
        }
        // A chunk of odd size should be followed by a zero, but not every program writes that.
        rest = &body[content.len()..];
        rest = rest.strip_prefix(&[0]).filter(|_| size % 2 == 1).unwrap_or(rest);
    }
}
