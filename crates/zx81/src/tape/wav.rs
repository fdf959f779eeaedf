//! WAV files: the sound of a tape.

use std::io::Cursor;

use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

use super::demodulate::{self, Recording, THRESHOLDS};
use super::envelope::Envelope;
use super::error::{Cause, Error};
use super::{Tape, signal};
use crate::CLOCK_HZ;

const RATE: u64 = 44_100;
/// The ZX81 wants a loud signal; this leaves just enough room for a resampler's overshoot.
const LOUD: i16 = 26_000;
const SECONDS_BEFORE: u64 = 3;
const SECONDS_AFTER: u64 = 1;

const MOST_CHANNELS: u16 = 8;
pub(super) const RATES: std::ops::RangeInclusive<u32> = 11_025..=384_000;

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

fn encode(samples: &[i16]) -> hound::Result<Vec<u8>> {
    let spec = WavSpec {
        channels: 1,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    samples
        .iter()
        .try_for_each(|&sample| writer.write_sample(sample))?;
    writer.finalize()?;
    Ok(file.into_inner())
}

pub(super) fn read(file: &[u8]) -> Vec<Result<Tape, Error>> {
    listen(file).unwrap_or_else(|error| vec![Err(error)])
}

fn listen(file: &[u8]) -> Result<Vec<Result<Tape, Error>>, Error> {
    let mut cursor = Cursor::new(file);
    let header = WavReader::new(&mut cursor).map(|reader| reader.spec());
    let start = cursor.position() as usize;
    let unreadable = |cause: hound::Error| Error::at(start, Cause::Wav(cause.to_string()));
    let spec = header.map_err(unreadable)?;
    if !RATES.contains(&spec.sample_rate) {
        return Err(Error::at(start, Cause::SampleRate(spec.sample_rate)));
    }
    if spec.channels > MOST_CHANNELS {
        return Err(unreadable(hound::Error::Unsupported));
    }
    let reader = WavReader::new(file).map_err(unreadable)?;
    let channels = envelopes(reader).map_err(unreadable)?;

    let bytes_a_second = f64::from(spec.sample_rate)
        * f64::from(spec.channels)
        * f64::from(spec.bits_per_sample.div_ceil(8));
    let offset = |seconds| (start + (seconds * bytes_a_second) as usize).min(file.len());
    // Channels are not mixed: one may be dead, or the other's opposite.
    let attempts = THRESHOLDS.iter().flat_map(|&threshold| {
        channels
            .iter()
            .map(move |channel| demodulate::recordings(channel, threshold))
    });
    let mut best = Vec::new();
    for recordings in attempts {
        let mut tapes = Vec::new();
        for tape in recordings.iter().map(|it| tape(it, offset)) {
            // The far side of a long drop-out is not another program.
            if tapes.is_empty() || !tape.as_ref().is_err_and(|it| it.salvage().is_empty()) {
                tapes.push(tape);
            }
        }
        if merit(&tapes) > merit(&best) {
            best = tapes;
        }
    }
    if best.is_empty() {
        return Err(Error::at(file.len(), Cause::NoSignal));
    }
    Ok(best)
}

/// Whole programs count first, then salvaged lines, then having heard anything.
fn merit(tapes: &[Result<Tape, Error>]) -> impl Ord + use<> {
    let damaged = tapes.iter().filter_map(|it| it.as_ref().err());
    let salvaged: usize = damaged.map(|error| error.salvage().len()).sum();
    (tapes.iter().flatten().count(), salvaged, !tapes.is_empty())
}

fn envelopes(mut reader: WavReader<&[u8]>) -> hound::Result<Vec<Envelope>> {
    let spec = reader.spec();
    let mut channels = vec![Envelope::new(spec.sample_rate); spec.channels.into()];
    let mut next = (0..channels.len()).cycle();
    let mut hear = |sample| channels[next.next().unwrap_or(0)].hear(sample);
    let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
    let outcome = match spec.sample_format {
        SampleFormat::Float => reader.samples().try_for_each(|it| it.map(&mut hear)),
        SampleFormat::Int => reader
            .samples::<i32>()
            .try_for_each(|it| it.map(|sample| hear(sample as f32 / full_scale))),
    };
    match outcome {
        // The header of an interrupted recording promises more than follows.
        Ok(()) | Err(hound::Error::IoError(_)) => Ok(channels),
        Err(other) => Err(other),
    }
}

fn tape(recording: &Recording, offset: impl Fn(f64) -> usize) -> Result<Tape, Error> {
    let heard_at = |error: Error, byte| {
        let seconds = recording.time_of(byte);
        error.heard_at(offset(seconds), seconds)
    };
    match Tape::from_recorded(&recording.bytes) {
        // A tape has no checksum, but a bit too many shifts the image's last byte, which is fixed.
        Ok(tape) if recording.has_spare_bits && !tape.image().is_well_ended() => {
            let error = Error::from(Cause::StrayBits).salvaging(tape.image().program());
            Err(heard_at(error, recording.bytes.len()))
        }
        Ok(tape) => Ok(tape),
        Err(error) => {
            let byte = error.offset().unwrap_or(0);
            Err(heard_at(error, byte))
        }
    }
}
