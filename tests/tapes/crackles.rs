//! A recording with a crackle, a click or a drop-out in it is read exactly, or is refused.

use std::ops::Range;

use fastrand::Rng;
use zx81::tape::{Error, Format, Tape};

use super::sound::CLEAN;
use super::{case, three};

/// The samples of a recording, and where among them each bit begins.
#[derive(Clone)]
struct Sound {
    samples: Vec<f64>,
    starts: Vec<usize>,
}

fn samples_in(microseconds: u32) -> usize {
    (u64::from(microseconds) * u64::from(CLEAN.rate) / 1_000_000) as usize
}

fn bits(bytes: &[u8]) -> Vec<bool> {
    let bits = |byte: u8| (0..8).map(move |at| byte << at & 0x80 != 0);
    bytes.iter().copied().flat_map(bits).collect()
}

/// Normally distributed, near enough.
fn noise(rng: &mut Rng) -> f64 {
    (rng.f64() + rng.f64() + rng.f64() - 1.5) * 2.0
}

impl Sound {
    /// With `has_syncs`, the picture comes back after the last bit, as it does after a SAVE.
    fn of(bits: &[bool], has_syncs: bool) -> Self {
        let (mut levels, mut starts) = (vec![(300_000, 0.0)], Vec::new());
        for &is_one in bits {
            starts.push(levels.len());
            levels.extend([(150, 1.0), (150, -1.0)].repeat(if is_one { 9 } else { 4 }));
            levels.push((1300, 0.0));
        }
        let frames = if has_syncs { 5 } else { 0 };
        levels.extend([(300, 1.0), (380, -1.0), (19_320, 0.0)].repeat(frames));
        levels.push((100_000, 0.0));
        let (mut samples, mut ends, mut clock) = (Vec::new(), Vec::new(), 0);
        for (microseconds, level) in levels {
            clock += microseconds;
            samples.resize(samples_in(clock), level);
            ends.push(samples.len());
        }
        let starts = starts.into_iter().map(|level| ends[level - 1]).collect();
        Self { samples, starts }
    }

    fn change(&mut self, at: Range<usize>, mut change: impl FnMut(f64) -> f64) {
        for sample in &mut self.samples[at] {
            *sample = change(*sample);
        }
    }

    fn read(&self) -> Result<Vec<u8>, Error> {
        let bytes = |sample: &f64| ((sample * 4000.0) as i16).to_le_bytes();
        let file = CLEAN.contain(&Vec::from_iter(self.samples.iter().flat_map(bytes)));
        let tape: Tape = Format::Wav.read(&file).remove(0)?;
        Ok(Format::P81.write(&tape))
    }
}

/// The tape as it was saved, or with a last byte that its author has changed.
fn recorded(last_byte: u8) -> Vec<u8> {
    let mut bytes = Format::P81.write(&three());
    *bytes.last_mut().unwrap() = last_byte;
    bytes
}

#[test]
fn a_crackle_that_joins_two_zeros_is_an_error_with_its_time() {
    let bytes = case("three.p81");
    let bit = 8 * bytes.windows(2).position(|pair| pair == [0, 30]).unwrap() + 2;
    for seed in 0..20 {
        let (mut sound, mut rng) = (Sound::of(&bits(&bytes), true), Rng::with_seed(seed));
        let end = sound.starts[bit + 1];
        sound.change(end - samples_in(1300)..end, |_| 1.5 * noise(&mut rng));
        match sound.read() {
            Ok(read) => assert_eq!(read, bytes),
            Err(error) => {
                let samples_away = (error.offset().unwrap() / 2).abs_diff(end);
                assert!(samples_away < samples_in(30_000), "{error}");
                assert!(error.to_string().contains(" s): noise"), "{error}");
            }
        }
    }
}

#[test]
fn a_recording_that_is_a_bit_short_or_long_is_refused() {
    let whole = bits(&recorded(0x80));
    for at in (200..whole.len() - 8).step_by(150) {
        let short = [&whole[..at], &whole[at + 1..]].concat();
        let long = [&whole[..at], &[true], &whole[at..]].concat();
        for has_syncs in [false, true] {
            assert!(Sound::of(&short, has_syncs).read().is_err(), "{at}");
            assert!(Sound::of(&long, has_syncs).read().is_err(), "{at}");
        }
    }
}

#[test]
fn any_last_byte_reads() {
    for last_byte in [0x00, 0x01, 0x40, 0x76, 0x81, 0xC0, 0xFF] {
        for has_syncs in [false, true] {
            let bytes = recorded(last_byte);
            assert_eq!(Sound::of(&bits(&bytes), has_syncs).read().unwrap(), bytes);
        }
    }
}

/// Damages so many recordings in each way, and prints how many were still read.
fn damage_anywhere(count: u32) {
    let mut rng = Rng::with_seed(81);
    let recordings = [(0x80, false), (0x80, true), (0, false), (0, true)].map(|(last, syncs)| {
        let mut sound = Sound::of(&bits(&recorded(last)), syncs);
        sound.change(0..sound.samples.len(), |level| {
            level + 0.05 * noise(&mut rng)
        });
        (recorded(last), sound)
    });
    for (name, microseconds) in [
        ("crackles", 1000..3000),
        ("clicks", 100..500),
        ("drop-outs", 500..8000),
    ] {
        let mut exact = 0;
        for (bytes, sound) in recordings.iter().cycle().take(count as usize) {
            let mut sound = sound.clone();
            let start = rng.choice(&sound.starts).unwrap() + rng.usize(..samples_in(4000));
            let at = start..start + samples_in(rng.u32(microseconds.clone()));
            let strength = rng.f64();
            sound.change(at.clone(), |level| match name {
                "crackles" => level + (0.5 + 3.0 * strength) * noise(&mut rng),
                "clicks" => level + 7.0 * strength,
                _ => level * 0.5 * strength,
            });
            if let Ok(read) = sound.read() {
                assert_eq!(&read, bytes, "{name} at samples {at:?}");
                exact += 1;
            }
        }
        println!("{name}: {exact} read exactly, {} refused", count - exact);
        assert!(exact > 0, "{name}");
    }
}

#[test]
fn damage_anywhere_is_never_misread() {
    damage_anywhere(100);
}

#[test]
#[ignore = "slow: reads 6,000 recordings"]
fn slow_damage_anywhere_is_never_misread() {
    damage_anywhere(2000);
}
