//! Linux's sound server, which is PulseAudio or PipeWire. kira's own backend goes through ALSA, whose
//! headers a newcomer would have to install first.

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client};

use super::output::{Mixer, Play};

const SAMPLE_RATE: u32 = 48_000;
const BYTES_IN_A_FRAME: usize = 8;
/// 40 ms of sound are on their way at any time.
const LATENCY_IN_BYTES: u32 = SAMPLE_RATE / 25 * BYTES_IN_A_FRAME as u32;

pub(super) fn open_device() -> Result<Play, String> {
    let failed = |cause| format!("neither PulseAudio nor PipeWire answers ({cause})");
    let client = Client::from_env(c"Filbert").map_err(failed)?;
    let mixer = Mixer::new(SAMPLE_RATE);
    let mut play = mixer.start().ok_or("the mixer did not start")?;

    let mut frames = Vec::new();
    let fill = move |bytes: &mut [u8]| {
        frames.resize(bytes.len() / BYTES_IN_A_FRAME, [0.0; 2]);
        mixer.mix(&mut frames);
        for (bytes, sample) in bytes.as_chunks_mut().0.iter_mut().zip(frames.as_flattened()) {
            *bytes = sample.to_le_bytes();
        }
        frames.len() * BYTES_IN_A_FRAME
    };
    let parameters = PlaybackStreamParams {
        sample_spec: SampleSpec {
            format: SampleFormat::Float32Le,
            channels: 2,
            sample_rate: SAMPLE_RATE,
        },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr { target_length: LATENCY_IN_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        ..PlaybackStreamParams::default()
    };
    let stream =
        pollster::block_on(client.create_playback_stream(parameters, fill.as_playback_source()));
    let connection = (stream.map_err(failed)?, client);
    Ok(Box::new(move |sound| {
        // The stream plays for as long as this holds it.
        let _ = &connection;
        play(sound)
    }))
}
