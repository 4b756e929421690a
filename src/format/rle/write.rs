//! Writes RLE as Golly does.

use std::fmt::Write;

use crate::engine::Run;
use crate::format::{Description, Pattern};
use crate::geometry::{Point, Rect};

const LINE_LENGTH: usize = 70;

// Writing to a `String` cannot fail, so the results of `write!` are dropped.
pub(in crate::format) fn write(pattern: &Pattern) -> String {
    let bounds = pattern.cells.bounds().unwrap_or(Rect::centred(0, 0));
    let mut text = String::new();
    // Golly only heeds this line at the very top.
    let _ = write!(text, "#CXRLE Pos={},{}", bounds.x, bounds.y);
    if pattern.generation > 0 {
        let _ = write!(text, " Gen={}", pattern.generation);
    }
    let Description { name, author, comments } = &pattern.description;
    let name_and_author = name.iter().map(|name| ('N', name)).chain(author.iter().map(|author| ('O', author)));
    for (kind, value) in name_and_author.chain(comments.iter().map(|comment| ('C', comment))) {
        let _ = write!(text, "\n#{kind}{}{value}", if value.is_empty() { "" } else { " " });
    }
    let _ = writeln!(text, "\nx = {}, y = {}, rule = {}", bounds.width, bounds.height, pattern.rule);

    let mut body = Body { line_start: text.len(), text };
    let mut next = bounds.corner();
    for Run { start, length } in pattern.cells.runs() {
        if start.y > next.y {
            body.push(start.y - next.y, '$');
            next.x = bounds.x;
        }
        body.push(start.x - next.x, 'b');
        body.push(length, 'o');
        next = start + Point::new(length, 0);
    }
    body.push(1, '!');
    body.text + "\n"
}

struct Body {
    text: String,
    line_start: usize,
}

impl Body {
    fn push(&mut self, count: i128, symbol: char) {
        let run_start = self.text.len();
        match count {
            0 => return,
            1 => {}
            2..=9 => self.text.push(char::from(b'0' + count as u8)),
            _ => drop(write!(self.text, "{count}")),
        }
        self.text.push(symbol);
        if self.text.len() - self.line_start > LINE_LENGTH {
            self.text.insert(run_start, '\n');
            self.line_start = run_start + 1;
        }
    }
}
