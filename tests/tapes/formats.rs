//! Tape images, whole and damaged.

use zx81::tape::{Format, Image, Tape};

use super::{case, fixture, hex, only_recording, program, saved_draughts};

const NAME: [u8; 2] = [38, 39];

fn draughts() -> Tape {
    Tape::new(&NAME, Image::parse(&saved_draughts()).unwrap())
}

#[test]
fn the_saved_game_holds_the_listing_and_starts_itself() {
    let image = Image::parse(&saved_draughts()).unwrap();
    assert_eq!(image.program(), program(&fixture("listings/draughts.bas")));
    assert_eq!(image.autostart(), Some(9420));
    assert!(image.variables().is_empty());
}

#[test]
fn our_image_is_laid_out_as_the_roms() {
    let saved = saved_draughts();
    let ours = Image::from_program(draughts().image().program(), Some(9420)).unwrap();
    // D_FILE to VARS, E_LINE, STKBOT to STKEND, MEM, NXTLIN, and all from the program on.
    for range in [3..9, 11..13, 17..21, 22..24, 32..34, 116..saved.len()] {
        assert_eq!(ours.bytes()[range.clone()], saved[range]);
    }
    assert_eq!(ours.bytes().len(), saved.len());
}

#[test]
fn padding_and_a_collapsed_display_file_load() {
    let mut file = Image::from_program(&program("0 CLS"), None)
        .unwrap()
        .bytes()[..122]
        .to_vec();
    file.extend([0x76; 25]);
    file.push(0x80);
    file[7..9].copy_from_slice(&(0x4009 + 147u16).to_le_bytes());
    file[11..13].copy_from_slice(&(0x4009 + 148u16).to_le_bytes());
    let image = Image::parse(&[&file[..], &[0x1A; 100]].concat()).unwrap();
    assert_eq!((image.bytes(), image.autostart()), (&file[..], None));
}

#[test]
fn a_tzx_has_the_usual_block() {
    let file = Format::Tzx.write(&draughts());
    let pulse = "12020802";
    let zero = format!("03{}12025112{}", pulse.repeat(3), "0000".repeat(10));
    let one = format!("03{}12025112", pulse.repeat(8));
    let header = "5a5854617065211a0114 20b80b 19a01b0000 b80b 000000000000 40da0000 1202";
    assert!(hex(&file).starts_with(&format!("{}{zero}{one}26a7", header.replace(' ', ""))));
    assert!(file.ends_with(&saved_draughts()));
}

#[test]
fn other_blocks_of_a_tzx_are_passed_over() {
    let file = Format::Tzx.write(&draughts());
    let (header, blocks) = file.split_at(10);
    let others = b"\x30\x02hi\x32\x04\x00\x01\x00\x01T\x21\x01G\x10\x00\x00\x01\x00\xFF\x33\x01abc\x22\x77\x01\0\0\0?";
    let tapes = Format::Tzx.read(&[header, others, blocks, others, blocks, &[0x1A; 9]].concat());
    let tapes: Vec<Tape> = tapes.into_iter().map(Result::unwrap).collect();
    assert_eq!(tapes, [draughts(), draughts()]);

    let error = only_recording(Format::Tzx, &[header, others].concat()).unwrap_err();
    assert!(error.to_string().contains("no ZX81 program"));
}

#[test]
fn a_file_cut_anywhere_gives_an_offset_and_the_lines_before_it() {
    let tape = draughts();
    for format in [Format::P, Format::P81, Format::T81, Format::Tzx] {
        let file = format.write(&tape);
        assert_eq!(only_recording(format, &file).unwrap().image(), tape.image());
        let program_at = file.len() - saved_draughts().len() + Image::PROGRAM;
        for length in (0..300).chain((300..file.len()).step_by(97)) {
            let error = only_recording(format, &file[..length]).unwrap_err();
            assert!(
                error.offset().unwrap() <= length,
                "{format:?} cut to {length}: {error}"
            );
            assert!(tape.image().program().starts_with(error.salvage()));
            let readable = length
                .saturating_sub(program_at)
                .min(tape.image().program().len());
            assert!(error.salvage().len() + 250 > readable);
        }
    }
}

#[test]
fn a_draft_tzx_and_a_t81_read() {
    for name in ["draft-block.tzx", "container.t81"] {
        let file = case(name);
        let format = Format::of_content(&file).unwrap();
        assert_eq!(Format::of_path(name.as_ref()), Some(format));
        let tape = only_recording(format, &file).unwrap();
        assert_eq!(tape.name(), [38]);
        assert_eq!(tape.image().program(), program("10 PRINT \"TWO\""));
        for length in 0..file.len() {
            let error = only_recording(format, &file[..length]).unwrap_err();
            assert!(error.offset().unwrap() <= length, "{name}: {error}");
        }
    }
}

fn t81_block(name: &str, length: usize, data: &[u8]) -> Vec<u8> {
    [format!("{name:\0<32}{length:\0<16}").as_bytes(), data].concat()
}

#[test]
fn a_t81_holds_programs_silences_and_blocks_of_its_own() {
    let image = saved_draughts();
    let file = [
        b"EO81".to_vec(),
        t81_block("<Silence>", 5000, &[]),
        t81_block("<Picture>", 3, b"abc"),
        t81_block("Part-2", image.len(), &image),
        t81_block("Cut", 200, &image[..200]),
        Format::T81.write(&draughts())[4..].to_vec(),
    ];
    let contents = Format::T81.open(&file.concat());
    let names: Vec<_> = contents
        .recordings
        .iter()
        .map(|it| it.as_ref().ok().map(Tape::name))
        .collect();
    assert_eq!(
        names,
        [Some(&[53, 38, 55, 57, 22, 30][..]), None, Some(&NAME)]
    );
    assert!(
        contents.leftovers[0]
            .to_string()
            .ends_with("(3 bytes at offset 100)")
    );
}

#[test]
fn a_cut_program_at_the_end_of_a_p81_is_not_padding() {
    let whole = Format::P81.write(&draughts());
    let contents = Format::P81.open(&[&whole[..], &whole[..500]].concat());
    let error = contents.recordings[1].as_ref().unwrap_err();
    assert_eq!(error.offset(), Some(whole.len() + 500));
    for padding in [0, 0x1A, 0xE5] {
        let contents = Format::P81.open(&[&whole[..], &[padding; 200]].concat());
        assert_eq!(
            (contents.recordings.len(), contents.leftovers.len()),
            (1, 1)
        );
    }
}
