//! The cells of an RLE file.

use crate::engine::{Cells, Pen};
use crate::format::ReadError;
use crate::format::error::Cause;
use crate::format::text::{self, Lines};
use crate::geometry::{COORDINATE_LIMIT, Point};

/// Whether a line is unmistakably the start of a body, with no header to vouch for it.
pub(in crate::format) fn is_headerless_body(line: &[u8]) -> bool {
    let body = line.split_inclusive(|&byte| byte == b'!').next().unwrap_or_default();
    body.iter().all(|byte| b"0123456789bo$! ".contains(&byte.to_ascii_lowercase()))
        && body.iter().any(|byte| b"oO".contains(byte))
        && body.iter().any(|byte| b"0123456789$!".contains(byte))
}

pub(super) fn read(lines: &mut Lines<'_>, first_cell: Point) -> Result<Cells, ReadError> {
    let mut reader = Reader { pen: Pen::new(first_cell), count: None, is_in_capitals: is_in_capitals(lines.clone()) };
    let mut last_line = 1;
    for line in lines.filter(|line| !line.text.is_empty() && !line.text.starts_with(b"#")) {
        last_line = line.number;
        if reader.read_line(line.text).map_err(|cause| cause.on_line(line.number))? == Reached::End {
            break;
        }
    }
    if reader.count.is_some() {
        return Err(Cause::DanglingCount.on_line(last_line));
    }
    reader.pen.finish().map_err(|limit| Cause::from(limit).on_line(last_line))
}

/// `B` and `O` are states 2 and 15, unless they are the only letters: then somebody has changed the case.
fn is_in_capitals(lines: Lines<'_>) -> bool {
    let bytes = lines.filter(|line| !line.text.starts_with(b"#")).flat_map(|line| line.text);
    let mut cells = bytes.take_while(|&&byte| byte != b'!').filter(|&&byte| byte.is_ascii_alphabetic() || byte == b'.');
    cells.clone().all(|byte| b"BO".contains(byte)) && cells.any(|&byte| byte == b'O')
}

#[derive(PartialEq)]
enum Reached {
    NextLine,
    End,
}

struct Reader {
    pen: Pen,
    /// Carries over a line break: mail programs wrap lines anywhere.
    count: Option<i128>,
    is_in_capitals: bool,
}

impl Reader {
    fn read_line(&mut self, mut rest: &[u8]) -> Result<Reached, Cause> {
        loop {
            if self.count.is_none() {
                rest = self.read_short_runs(rest)?;
            }
            let Some((&symbol, after)) = rest.split_first() else { return Ok(Reached::NextLine) };
            match symbol {
                b'0'..=b'9' => {
                    let count = 10 * self.count.unwrap_or(0) + i128::from(symbol - b'0');
                    self.count =
                        Some(Some(count).filter(|&count| count <= COORDINATE_LIMIT).ok_or(Cause::CountTooLarge)?);
                }
                b'!' => return Ok(Reached::End),
                b'$' => {
                    let rows = self.take_count()?;
                    self.pen.next_row(rows)?;
                }
                b'b' | b'.' => self.write(false)?,
                b'o' | b'A' => self.write(true)?,
                b'B' | b'O' if self.is_in_capitals => self.write(symbol == b'O')?,
                b'p'..=b'y' if !matches!(after, [b'A'..=b'X', ..]) => self.write(true)?,
                b'p'..=b'y' => return Err(Cause::NoSuchState(crate::quote::quoted(&text::to_string(&rest[..2])))),
                b'B'..=b'X' => return Err(Cause::NoSuchState(text::quote_first(rest))),
                _ => {
                    let blank =
                        text::leading_blank(rest).ok_or_else(|| Cause::NotACell(text::quote_first(rest), "an RLE"))?;
                    rest = &rest[blank..];
                    continue;
                }
            }
            rest = after;
        }
    }

    /// Nearly all of a large file is `b` and `o` with at most one digit. This reads those with no branch that
    /// depends on which they are, and returns the rest.
    fn read_short_runs<'a>(&mut self, line: &'a [u8]) -> Result<&'a [u8], Cause> {
        let mut at = 0;
        while let Some(&[first, second]) = line.get(at..at + 2) {
            let has_count = (b'1'..=b'9').contains(&first);
            let (length, symbol) =
                std::hint::select_unpredictable(has_count, (first.wrapping_sub(b'0'), second), (1, first));
            // `b` and `o` differ in their lowest bit.
            let alive = symbol & 1;
            if symbol != b'b' + alive * (b'o' - b'b') {
                break;
            }
            self.pen.write(length.into(), alive == 1)?;
            at += 1 + usize::from(has_count);
        }
        Ok(&line[at..])
    }

    fn take_count(&mut self) -> Result<i128, Cause> {
        Some(self.count.take().unwrap_or(1)).filter(|&count| count > 0).ok_or(Cause::ZeroCount)
    }

    fn write(&mut self, alive: bool) -> Result<(), Cause> {
        let length = self.take_count()?;
        Ok(self.pen.write_long(length, alive)?)
    }
}
