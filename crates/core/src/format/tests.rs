//! What is written reopens under a memory limit that the world fits in, however large the file.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Format, Pattern, PatternReader, largest_file};
use crate::engine::memory;
use crate::engine::{Cells, LeafCanvas, RowWriter};
use crate::geometry::Point;
use crate::task;

const MEMORY: usize = *memory::LIMITS.start();

fn reopened(text: &str) -> Result<Pattern, String> {
    task::finish(PatternReader::new(None, MEMORY).read(text.as_bytes())).map_err(|error| error.to_string())
}

#[test]
fn a_soup_reopens_from_a_macrocell_file_that_is_larger_than_the_memory() {
    let (mut random, side) = (Xoshiro256PlusPlus::seed_from_u64(3), 5440);
    let mut pen = RowWriter::new(LeafCanvas::new(1, usize::MAX), Point::default());
    for _ in 0..side {
        for _ in 0..side / 32 {
            pen.write_bits(random.random(), 32).unwrap();
        }
        pen.next_row(1).unwrap();
    }
    let soup = Pattern { cells: task::finish(pen.finish()).unwrap(), has_position: true, ..Pattern::default() };
    let text = soup.write(Format::Macrocell).unwrap();
    assert!(text.len() > largest_file(MEMORY));
    assert_eq!(reopened(&text).unwrap(), soup);
}

#[test]
fn a_world_that_repeats_reopens_from_every_format() {
    // A cell in each of far more leaves than a canvas has room for.
    let dots = (0..50_000).map(|at| Point::new(at % 3 * 32, at / 3 * 32));
    let pattern = Pattern { cells: Cells::from_points(dots).unwrap(), ..Pattern::default() };
    for format in Format::ALL {
        assert_eq!(reopened(&pattern.write(format).unwrap()).unwrap().cells, pattern.cells, "{format:?}");
    }
}

#[test]
fn what_must_be_held_at_once_has_a_limit() {
    let line = format!("x = 0, y = 0\n{}", "b".repeat(largest_file(MEMORY) + 1));
    assert!(reopened(&line).unwrap_err().contains("a line is larger than the limit of 24 MB"));
    assert!(reopened(&"0,1,0\n".repeat(100_000)).unwrap_err().contains("memory limit"));
}

#[test]
fn a_file_keeps_its_own_rule_however_far_down_it_is() {
    // It has the name of a built-in rule, which must not stand in for it.
    let rule = "@RULE WireWorld\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none\n0,8,0,0,0,1\n";
    let small = reopened(&format!("x = 2, y = 2, rule = WireWorld:T20,20\nA$AH!\n{rule}")).unwrap();
    assert_eq!(small.rule.states().last(), 8);

    let filler = format!("{}\n", " ".repeat(1023)).repeat(largest_file(MEMORY) / 1024);
    let rle = format!("x = 2, y = 2, rule = WireWorld:T20,20\nA$\n{filler}AH!\n{rule}");
    assert_eq!(reopened(&rle).unwrap(), small);
    let beyond_reach = format!("x = 2, y = 2, rule = WireWorld\nA$AB!\n{filler}{rule}");
    assert!(reopened(&beyond_reach).unwrap_err().contains("the rule's file"));

    let macrocell = small.write(Format::Macrocell).unwrap().replacen("#@", &format!("{}#@", &filler[..2 << 20]), 1);
    assert_eq!(reopened(&macrocell).unwrap().rule, small.rule);
}

#[test]
fn a_zips_directory_counts_against_the_memory() {
    let zip = |files: usize| {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for number in 0..files {
            zip.add_directory(format!("{number:01000}"), stored).unwrap();
        }
        zip.start_file("glider.rle", stored).unwrap();
        std::io::Write::write_all(&mut zip, b"bo$2bo$3o!").unwrap();
        zip.finish().unwrap().into_inner()
    };
    let read = |bytes: &[u8], memory| task::finish(PatternReader::new(None, memory).read(bytes));
    assert_eq!(read(&zip(100), MEMORY).unwrap().live_cells().count(), 5);
    let long = zip(3000);
    assert!(read(&long, MEMORY).unwrap_err().to_string().contains("the zip's list of files is larger than"));
    assert_eq!(read(&long, 8 * MEMORY).unwrap().live_cells().count(), 5);
}

#[test]
fn the_usual_reader_keeps_a_character_that_lies_across_two_pieces() {
    for padding in 0..4 {
        let text = format!("#N {}{}\nx = 1, y = 1\no!", "a".repeat(padding), "🚀".repeat(20_000));
        assert_eq!(Pattern::read_usual(&text), Pattern::read(text.as_bytes()));
    }
}
