//! The cells of an RLE file.

use crate::engine::{Cells, Pen};
use crate::format::error::{Cause, on_line};
use crate::format::lines::{Line, Lines};
use crate::format::plaintext::more_digits;
use crate::format::reader::state_under;
use crate::format::{ReadError, Reader, text};
use crate::rule::Rule;

/// A line can be a whole file, so it is read in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

/// Whether a line is unmistakably the start of a body, with no header to vouch for it.
pub(in crate::format) fn is_headerless_body(line: &[u8]) -> bool {
    let body = line[..line.len().min(PIECE)].split_inclusive(|&byte| byte == b'!').next().unwrap_or_default();
    body.iter().all(|byte| b"0123456789bo$! ".contains(&byte.to_ascii_lowercase()))
        && body.iter().any(|byte| b"oO$".contains(byte))
        && body.iter().any(|byte| b"0123456789$!".contains(byte))
        && body.iter().any(u8::is_ascii_alphabetic)
}

/// Leaves `lines` after the body.
pub(super) async fn read<'a>(
    first: Line<'a>,
    lines: &mut Lines<'a>,
    pen: Pen,
    rule: &Rule,
    reader: &mut Reader,
) -> Result<Cells, ReadError> {
    let is_in_capitals = rule.states().last() < b'O' - b'@' && is_in_capitals(first, lines.clone());
    let mut body = Body { pen, rule, count: None, prefix: None, is_in_capitals };
    let (mut next, mut last_line) = (Some(first), first.number);
    'lines: while let Some(line) = next {
        let mut rest = if line.text.starts_with(b"#") { b"" } else { line.text };
        // With no `!`, words or another pattern show where the body has ended.
        let may_be_words = rest.iter().take(20).any(|&byte| byte == b' ') && line.number > first.number;
        if may_be_words && (super::is_header(rest) || lines.is_afterword(line, is_headerless_body)) {
            break;
        }
        while !rest.is_empty() {
            last_line = line.number;
            let Some(after) = body.read_piece(rest).map_err(on_line(line.number))? else { break 'lines };
            reader.keep_pace(rest.len() - after.len(), lines.bytes_left() + after.len()).await;
            rest = after;
        }
        reader.keep_pace(0, lines.bytes_left()).await;
        next = lines.next();
    }
    body.end_prefix().map_err(on_line(last_line))?;
    if body.count.is_some() {
        return Err(Cause::DanglingCount.on_line(last_line));
    }
    body.pen.finish().await.map_err(on_line(last_line))
}

/// `B` and `O` are states 2 and 15, unless they are the only letters: then somebody has changed the case.
fn is_in_capitals<'a>(first: Line<'a>, lines: Lines<'a>) -> bool {
    let bytes = [first].into_iter().chain(lines).filter(|line| !line.text.starts_with(b"#")).flat_map(|line| line.text);
    let bytes = bytes.take(PIECE).take_while(|&&byte| byte != b'!');
    let mut cells = bytes.filter(|&&byte| byte.is_ascii_alphabetic() || byte == b'.');
    cells.clone().all(|byte| b"BO".contains(byte)) && cells.any(|&byte| byte == b'O')
}

/// The count and the prefix carry over a line break: mail programs wrap lines anywhere.
struct Body<'a> {
    pen: Pen,
    rule: &'a Rule,
    count: Option<i128>,
    /// A letter from `p` to `y`. It raises the state of a capital after it, and is otherwise a live cell.
    prefix: Option<u8>,
    is_in_capitals: bool,
}

impl Body<'_> {
    /// Gives what is left of the line, or `None` at the end of the body.
    fn read_piece<'a>(&mut self, line: &'a [u8]) -> Result<Option<&'a [u8]>, Cause> {
        let (end, mut at) = (line.len().min(PIECE), 0);
        while at < end {
            if self.count.is_none() && self.prefix.is_none() {
                at += self.read_short_runs(&line[at..end])?;
            }
            let Some(&symbol) = line.get(at) else { break };
            if let Some(blank) = text::leading_blank(&line[at..]) {
                at += blank;
                continue;
            }
            if !symbol.is_ascii_uppercase() {
                self.end_prefix()?;
            }
            match symbol {
                b'0'..=b'9' => self.count = Some(more_digits(self.count, symbol)?),
                b'!' => return Ok(None),
                b'$' => {
                    let rows = self.take_count()?;
                    self.pen.next_row(rows)?;
                }
                b'b' | b'.' => self.write(0)?,
                b'o' => self.write(1)?,
                b'B' | b'O' if self.is_in_capitals => self.write((symbol == b'O').into())?,
                b'p'..=b'y' => self.prefix = Some(symbol),
                b'A'..=b'X' => {
                    let high_part = self.prefix.take().map_or(0, |prefix| 24 * u32::from(prefix - b'o'));
                    self.write(state_under(self.rule, high_part + u32::from(symbol - b'@'))?)?;
                }
                _ => return Err(Cause::NotACell(text::quote_first(&line[at..]), "an RLE")),
            }
            at += 1;
        }
        Ok(Some(&line[at..]))
    }

    /// Nearly all of a large file is `b` and `o` with at most one digit. This reads those with no branch that
    /// depends on which they are, and returns the number of bytes.
    fn read_short_runs(&mut self, line: &[u8]) -> Result<usize, Cause> {
        let (mut at, mut bits, mut cells) = (0, 0_u64, 0);
        while let Some(&[first, second]) = line.get(at..at + 2) {
            let has_count = (b'1'..=b'9').contains(&first);
            let (length, symbol) =
                std::hint::select_unpredictable(has_count, (first.wrapping_sub(b'0'), second), (1, first));
            // `b` and `o` differ in their lowest bit.
            let alive = symbol & 1;
            if symbol != b'b' + alive * (b'o' - b'b') {
                break;
            }
            bits |= ((u64::from(alive) << length) - u64::from(alive)) << cells;
            cells += u32::from(length);
            at += 1 + usize::from(has_count);
            if cells >= 32 {
                self.pen.write_bits(bits as u32, 32)?;
                (bits, cells) = (bits >> 32, cells - 32);
            }
        }
        self.pen.write_bits(bits as u32, cells)?;
        Ok(at)
    }

    fn end_prefix(&mut self) -> Result<(), Cause> {
        self.prefix.take().map_or(Ok(()), |_| self.write(1))
    }

    fn take_count(&mut self) -> Result<i128, Cause> {
        Some(self.count.take().unwrap_or(1)).filter(|&count| count > 0).ok_or(Cause::ZeroCount)
    }

    fn write(&mut self, state: u8) -> Result<(), Cause> {
        let length = self.take_count()?;
        Ok(self.pen.write(length, state)?)
    }
}
