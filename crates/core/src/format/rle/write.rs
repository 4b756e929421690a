//! Writes RLE as Golly does.

use std::io::Write;

use super::head::aligned;
use crate::engine::CellRun;
use crate::format::description::LinePrefixes;
use crate::format::sink::LimitedWriter;
use crate::format::{Pattern, WriteError, embedded};
use crate::geometry::{Point, Rect};
use crate::notes::script::ScriptOrigin;
use crate::rule::CellStates;

const LINE_LENGTH: usize = 70;

pub(in crate::format) fn write(pattern: &Pattern, sink: &mut LimitedWriter<'_>) -> Result<(), WriteError> {
    let live_bounds = pattern.cells.bounds();
    // The first cell is read as an even one, so an empty column or row may have to come first.
    let with_margin = |bounds: Rect| Rect::between(aligned(&pattern.rule, bounds.corner()), bounds.end());
    let bounds = live_bounds.map_or(Rect::centred(0, 0), with_margin);
    // Golly only heeds this line at the very top.
    write!(sink, "#CXRLE Pos={},{}", bounds.x, bounds.y)?;
    if pattern.generation > 0 {
        write!(sink, " Gen={}", pattern.generation)?;
    }
    let origin =
        || ScriptOrigin::new(bounds.corner(), live_bounds.or(Some(bounds)), pattern.generation).with_stated_position();
    write!(sink, "\n{}", pattern.description.to_lines(LinePrefixes::LETTERED, origin))?;
    write_area(pattern, bounds, sink)
}

/// The header and the cells, all of which are inside `bounds`.
pub(in crate::format) fn write_area(
    pattern: &Pattern,
    bounds: Rect,
    sink: &mut LimitedWriter<'_>,
) -> Result<(), WriteError> {
    writeln!(sink, "x = {}, y = {}, rule = {}", bounds.width, bounds.height, pattern.rule)?;

    let symbol = |state: u8| match (pattern.rule.states(), state) {
        (CellStates::Two, _) => (None, b"bo"[usize::from(state)]),
        (_, 0) => (None, b'.'),
        _ => ((state > 24).then(|| b'o' + (state - 1) / 24), b'A' + (state - 1) % 24),
    };
    let mut body = BodyWriter { sink, column: 0 };
    let mut next = bounds.corner();
    pattern.cells.try_for_each_run(|CellRun { start, length, state }| {
        if start.y > next.y {
            body.push(start.y - next.y, (None, b'$'))?;
            next.x = bounds.x;
        }
        body.push(start.x - next.x, symbol(0))?;
        next = start + Point::new(length, 0);
        body.push(length, symbol(state))
    })?;
    body.push(1, (None, b'!'))?;
    write!(sink, "\n{}", embedded::after_rle(&pattern.rule))
}

struct BodyWriter<'a, 'b> {
    sink: &'a mut LimitedWriter<'b>,
    column: usize,
}

impl BodyWriter<'_, '_> {
    fn push(&mut self, count: i128, (prefix, symbol): (Option<u8>, u8)) -> Result<(), WriteError> {
        let text = &mut self.sink.buffer;
        let run_start = text.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..=9 => text.push(b'0' + count as u8),
            _ => write!(text, "{count}")?,
        }
        text.extend(prefix);
        text.push(symbol);
        let length = text.len() - run_start;
        self.column += length;
        if self.column > LINE_LENGTH {
            text.insert(run_start, b'\n');
            self.column = length;
        }
        self.sink.drain_if_full()
    }
}
