//! WAV files: the sound of a tape.

use std::borrow::Cow;
use std::io::Cursor;

use audioadapter_buffers::direct::InterleavedSlice;
use waveadapter::{SampleFormat, WavError, WavReader, WavSpec, WavWriter};

use super::contents::Contents;
use super::envelope::{Envelope, RATES};
use super::error::{Cause, Error};
use super::{side, signal};
use crate::CLOCK_HZ;

const RATE: u64 = 44_100;
/// The ZX81 wants a loud signal; this leaves just enough room for a resampler's overshoot.
const LOUD: i16 = 26_000;
const SECONDS_BEFORE: u64 = 3;
const SECONDS_AFTER: u64 = 1;

/// In bytes. Some recorders pad the header to a disk block.
const LONGEST_HEADER: usize = 0x1_0000;
const MOST_CHANNELS: usize = 8;
/// Frames are decoded this many at a time, since a whole side as floats could take gigabytes.
const FRAMES: usize = 4096;

pub(super) fn write(recorded: &[u8]) -> Vec<u8> {
    let mut samples = vec![0; (SECONDS_BEFORE * RATE) as usize];
    let mut clock = SECONDS_BEFORE * CLOCK_HZ;
    for (length, level) in signal::pulses(recorded).zip([LOUD, -LOUD].into_iter().cycle()) {
        clock += u64::from(length);
        samples.resize((clock * RATE / CLOCK_HZ) as usize, level);
    }
    samples.resize(samples.len() + (SECONDS_AFTER * RATE) as usize, 0);
    encode(&samples).expect("writing to memory cannot fail")
}

fn encode(samples: &[i16]) -> Result<Vec<u8>, WavError> {
    let spec = WavSpec::new(1, RATE as usize, SampleFormat::I16);
    let bytes: Vec<u8> = samples.iter().flat_map(|it| it.to_le_bytes()).collect();
    let mut writer = WavWriter::new(Cursor::new(Vec::new()), spec)?;
    writer.write_raw_interleaved(&bytes)?;
    Ok(writer.finalize()?.into_inner())
}

pub(super) fn read(file: &[u8]) -> Contents {
    listen(&with_length(file)).unwrap_or_else(Contents::from)
}

/// A recorder fills in the length last, so after a crash the header says 0: read on to the end.
fn with_length(file: &[u8]) -> Cow<'_, [u8]> {
    let header = &file[..file.len().min(LONGEST_HEADER)];
    // RF64 keeps the length in a chunk of its own.
    let places = [(b"data", 4, 4), (b"ds64", 16, 8)].map(|(name, offset, width)| {
        let mut chunks = header.windows(offset + width);
        let is_empty = |chunk: &[u8]| chunk.starts_with(name) && chunk.ends_with(&[0; 8][..width]);
        chunks.position(is_empty).map(|at| at + offset)
    });
    let mut file = Cow::from(file);
    for at in places.into_iter().flatten() {
        file.to_mut()[at..at + 4].fill(0xFF);
    }
    file
}

fn listen(file: &[u8]) -> Result<Contents, Error> {
    let mut reader = WavReader::new(Cursor::new(file))
        .map_err(|cause| Error::at(file.len(), Cause::Wav(cause.to_string())))?;
    let start = reader.params().data_offset as usize;
    let unreadable = |cause| Error::at(start, Cause::Wav(cause));
    let (rate, frame_bytes) = (reader.sample_rate(), reader.params().frame_bytes());
    if !RATES.contains(&rate) {
        return Err(Error::at(start, Cause::SampleRate(rate)));
    }
    if reader.channels() > MOST_CHANNELS {
        return Err(unreadable(format!("it has over {MOST_CHANNELS} channels")));
    }
    if reader.sample_format().is_none() {
        return Err(unreadable("convert its samples to PCM".into()));
    }
    // The header of a streamed or interrupted recording promises more than follows.
    let frames = reader.frames().min((file.len() - start) / frame_bytes);
    let channels = envelopes(&mut reader, frames).map_err(|it| unreadable(it.to_string()))?;
    let offset = |seconds| start + frames.min((seconds * rate as f64) as usize) * frame_bytes;
    let mut contents = Contents::default();
    side::listen(&channels, offset, &mut contents);
    Ok(contents.or(Error::at(file.len(), Cause::NoSignal)))
}

fn envelopes(
    reader: &mut WavReader<Cursor<&[u8]>>,
    frames: usize,
) -> Result<Vec<Envelope>, WavError> {
    let mut channels = vec![Envelope::new(reader.sample_rate() as u32); reader.channels()];
    let mut samples = vec![0.0; FRAMES * channels.len()];
    for first in (0..frames).step_by(FRAMES) {
        let mut block =
            InterleavedSlice::new_mut(&mut samples, channels.len(), FRAMES.min(frames - first))
                .expect("the buffer was made for this many");
        let read = reader.read_into_float(&mut block)?;
        for frame in samples.chunks(channels.len()).take(read) {
            channels
                .iter_mut()
                .zip(frame)
                .for_each(|(channel, &sample)| channel.hear(sample));
        }
    }
    Ok(channels)
}
