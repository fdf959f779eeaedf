//! WAV files as recorders make them. The signal and the container are made here, not by the product.

use std::f64::consts::TAU;

use zx81::tape::{Format, Image, Ram, Tape};

use super::{case, only_recording, program};

fn tape() -> Tape {
    let lines = program("10 REM [A]\\{255}\\{85}\n20 PRINT \"HELLO\"\n30 GOTO 20");
    Tape::new(&[38], Image::from_program(&lines, Some(10)).unwrap())
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Recorder {
    pub(super) rate: u32,
    bits: u16,
    /// The gain of each channel.
    channels: &'static [f64],
    speed: f64,
    wow: f64,
    hiss: f64,
    hum: f64,
    bias: f64,
    /// When the signal fails, in seconds, and for how long.
    drop_out: (f64, f64),
    /// The share of the signal that is left meanwhile.
    sag: f64,
}

pub(super) const CLEAN: Recorder = Recorder {
    rate: 22_050,
    bits: 16,
    channels: &[0.5],
    speed: 1.0,
    wow: 0.0,
    hiss: 0.0,
    hum: 0.0,
    bias: 0.0,
    drop_out: (0.0, 0.0),
    sag: 0.0,
};

impl Recorder {
    fn record(self, recordings: &[&[u8]]) -> Vec<u8> {
        // One entry for each 50 µs of tape.
        let mut levels = Vec::new();
        for bytes in recordings {
            levels.extend([0.0; 10_000]);
            for bit in bytes
                .iter()
                .flat_map(|byte| (0..8).map(move |at| byte << at & 0x80))
            {
                levels.extend([1.0, 1.0, 1.0, -1.0, -1.0, -1.0].repeat(if bit == 0 {
                    4
                } else {
                    9
                }));
                levels.extend([-1.0; 26]);
            }
        }
        levels.extend([0.0; 2000]);

        let mut rng = fastrand::Rng::with_seed(1);
        let mut data = Vec::new();
        for sample in 0.. {
            let now = f64::from(sample) / f64::from(self.rate);
            let on_tape = now * self.speed + self.wow * (TAU * now).sin() / TAU;
            let Some(&level) = levels.get((on_tape * 20_000.0) as usize) else {
                break;
            };
            let level = if (0.0..self.drop_out.1).contains(&(now - self.drop_out.0)) {
                level * self.sag
            } else {
                level
            };
            for gain in self.channels {
                let noise =
                    self.hiss * (rng.f64() - rng.f64()) + self.hum * (TAU * 50.0 * now).sin();
                let value = ((gain * level + noise + self.bias) * 2f64.powi(31)) as i32;
                let unsigned = if self.bits == 8 { i32::MIN } else { 0 };
                data.extend(&(value ^ unsigned).to_le_bytes()[4 - usize::from(self.bits / 8)..]);
            }
        }
        self.contain(&data)
    }

    pub(super) fn contain(self, data: &[u8]) -> Vec<u8> {
        let channels = self.channels.len() as u16;
        let frame = channels * self.bits / 8;
        let length = data.len() as u32;
        [
            &b"RIFF"[..],
            &(length + 36).to_le_bytes(),
            b"WAVEfmt \x10\0\0\0\x01\0",
            &channels.to_le_bytes(),
            &self.rate.to_le_bytes(),
            &(self.rate * u32::from(frame)).to_le_bytes(),
            &frame.to_le_bytes(),
            &self.bits.to_le_bytes(),
            b"data",
            &length.to_le_bytes(),
            data,
        ]
        .concat()
    }
}

#[test]
fn our_own_sound_reads_back() {
    assert_eq!(
        only_recording(Format::Wav, &Format::Wav.write(&tape())).unwrap(),
        tape()
    );
}

#[test]
fn poor_recordings_read() {
    let bytes = Format::P81.write(&tape());
    #[rustfmt::skip]
    let recorders = [
        Recorder { bits: 8, channels: &[0.03], ..CLEAN },
        Recorder { bits: 24, rate: 96_000, channels: &[0.001], ..CLEAN },
        Recorder { channels: &[-0.2], bias: 0.5, hum: 0.25, ..CLEAN },
        Recorder { channels: &[0.0, 0.5], hiss: 0.05, ..CLEAN },
        Recorder { channels: &[0.5, -0.5], ..CLEAN },
        Recorder { rate: 44_100, hiss: 0.45, ..CLEAN },
        Recorder { drop_out: (2.0, 0.1), sag: 0.3, ..CLEAN },
        Recorder { speed: 0.8, hiss: 0.2, wow: 0.04, ..CLEAN },
        Recorder { speed: 1.2, hiss: 0.2, wow: 0.04, ..CLEAN },
    ];
    for recorder in recorders {
        let heard = only_recording(Format::Wav, &recorder.record(&[&bytes]));
        assert_eq!(
            heard.map_err(|it| it.to_string()),
            Ok(tape()),
            "{recorder:?}"
        );
    }
}

#[test]
fn a_side_may_hold_several_programs() {
    let second = Tape::new(&[39], tape().image().clone());
    let side = CLEAN.record(&[&Format::P81.write(&tape()), &Format::P81.write(&second)]);
    let heard: Vec<Tape> = Format::Wav
        .read(&side)
        .into_iter()
        .map(Result::unwrap)
        .collect();
    assert_eq!(heard, [tape(), second]);
}

#[test]
fn a_damaged_program_keeps_its_number() {
    let named = |name| {
        Tape::new(
            &[name, name],
            tape().image().clone().fitted_to(Ram::OneK).unwrap(),
        )
    };
    let bytes = [38, 39, 40].map(|name| Format::P81.write(&named(name)));
    let first = CLEAN.record(&[&bytes[0]]);
    let second_begins = (first.len() - 44) as f64 / 44_100.0 - 0.1 + 0.5;
    // In its name, its first pointers, its other system variables and its lines; short and long.
    for drop_out in [
        (0.024, 0.01),
        (0.1, 0.01),
        (0.2, 0.6),
        (2.0, 0.01),
        (1.3, 0.6),
        (2.9, 0.01),
    ] {
        let recorder = Recorder {
            drop_out: (second_begins + drop_out.0, drop_out.1),
            ..CLEAN
        };
        let heard = Format::Wav.read(&recorder.record(&[&bytes[0], &bytes[1], &bytes[2]]));
        let heard: Vec<_> = heard.into_iter().map(Result::ok).collect();
        assert_eq!(
            heard,
            [Some(named(38)), None, Some(named(40))],
            "{drop_out:?}"
        );
    }
}

#[test]
fn odd_pointers_and_data_after_the_end_survive_the_sound() {
    let odd = Tape::new(&[38], Image::parse(&case("dfile-set-later.p")).unwrap());
    let bytes = [Format::P81.write(&odd), vec![0x55; 50]].concat();
    let mut contents = Format::Wav.open(&CLEAN.record(&[&bytes]));
    assert_eq!(contents.recordings.pop().unwrap().unwrap(), odd);
    assert!(contents.recordings.is_empty() && contents.leftovers[0].is_signal());
}

#[test]
fn headers_as_other_programs_write_them() {
    let bytes = Format::P81.write(&tape());
    let plain = CLEAN.record(&[&bytes]);
    let with_chunk = |chunk: &[u8]| [&plain[..36], chunk, &plain[36..]].concat();
    let streamed = |length: u32| {
        let length = length.to_le_bytes();
        [
            &b"RIFF"[..],
            &length,
            &plain[8..40],
            &length,
            &plain[44..],
            &[0],
        ]
        .concat()
    };
    let wide = Recorder { bits: 32, ..CLEAN }.record(&[&bytes]);
    for (name, file) in [
        ("odd LIST", with_chunk(b"LIST\x05\0\0\0INFOx\0")),
        ("odd bext", with_chunk(b"bext\x01\0\0\0x\0")),
        ("long fact", with_chunk(b"fact\x08\0\0\0\0\0\0\0\0\0\0\0")),
        ("unsigned stream", streamed(0xFFFF_FFFF)),
        ("signed stream", streamed(0x7FFF_FFFF)),
        (
            "long fmt",
            [&wide[..16], &[18], &wide[17..36], &[0, 0], &wide[36..]].concat(),
        ),
    ] {
        assert_eq!(
            only_recording(Format::Wav, &file).ok(),
            Some(tape()),
            "{name}"
        );
    }
}

#[test]
fn a_drop_out_is_an_error_and_never_a_wrong_program() {
    let bytes = Format::P81.write(&tape());
    for step in 0..8 {
        let drop_out = (5.0 + f64::from(step) * 0.0007, 0.003);
        let file = Recorder { drop_out, ..CLEAN }.record(&[&bytes]);
        let error = only_recording(Format::Wav, &file).unwrap_err();
        assert!(
            error.offset().unwrap().abs_diff(5 * 44_100) < 2000,
            "{error}"
        );
        assert_eq!(error.salvage(), tape().image().program());
    }
}

#[test]
fn a_one_that_has_lost_its_last_pulses_is_not_taken_for_a_zero() {
    // The name's first bit is a one, from 0.5 s to 0.5027 s. Its second one ends at 0.5092 s.
    let bytes = Format::P81.write(&tape());
    let drop_out = (0.5082, 0.002);
    let file = Recorder { drop_out, ..CLEAN }.record(&[&bytes]);
    assert!(only_recording(Format::Wav, &file).is_err());
}

#[test]
fn what_is_not_a_recording_says_so() {
    let bytes = Format::P81.write(&tape());
    let hiss = Recorder {
        channels: &[0.0],
        hiss: 0.5,
        ..CLEAN
    };
    for (file, cause) in [
        (hiss.record(&[&bytes]), "no ZX81 program"),
        (CLEAN.record(&[&bytes])[..300_001].to_vec(), "cut short"),
        (CLEAN.contain(&[])[..30].to_vec(), "offset 30"),
        (
            Recorder {
                rate: 4000,
                ..CLEAN
            }
            .contain(&[0; 100]),
            "4000 Hz",
        ),
    ] {
        let error = only_recording(Format::Wav, &file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
