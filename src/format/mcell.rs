//! MCell: `#GAME`, `#RULE` and `#BOARD` lines, and run-length coded cells on `#L` lines.

use super::error::{Cause, in_file, on_line};
use super::lines::Line;
use super::pages::Page;
use super::plaintext::more_digits;
use super::reading::Reading;
use super::{Description, Pattern, ReadError, text};
use crate::engine::{Canvas, Pen};
use crate::geometry::{Point, Rect};
use crate::quote::quoted;
use crate::rule::{Edges, MAX_SIDE, Resolver, Rule, Surface};

#[derive(Default)]
struct MCellHead {
    description: Description,
    game: Option<String>,
    /// As written, with its line.
    rule: Option<(usize, String)>,
    /// Whether the rule is a name from a `#GOLLY` line, which stands whatever the game.
    is_named: bool,
    board: Option<(u32, u32)>,
    wraps: bool,
}

/// The word after the `#`, in capitals, and the rest.
fn keyword(line: Line<'_>) -> Option<(Vec<u8>, &[u8])> {
    let line = line.text.strip_prefix(b"#")?;
    let (word, rest) = line.split_at(line.iter().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count());
    Some((word.to_ascii_uppercase(), &rest[text::leading_blank(rest).unwrap_or(0)..]))
}

impl MCellHead {
    fn read_line(&mut self, line: Line<'_>) -> Result<(), Cause> {
        let Some((word, rest)) = keyword(line) else { return Ok(()) };
        let value = || text::to_string(text::trim(rest));
        match &word[..] {
            b"GAME" => self.game = Some(value()),
            b"GOLLY" => (self.rule, self.is_named) = (Some((line.number, value())), true),
            b"RULE" if self.rule.is_none() => self.rule = Some((line.number, value())),
            b"WRAP" => self.wraps = text::trim(rest) == b"1",
            b"BOARD" => {
                let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
                let sides = value().split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
                self.board = Some(sides.ok_or_else(|| Cause::BadField(quoted(&value()), "board size"))?);
            }
            b"D" => self.description.read_labelled(rest),
            _ => {}
        }
        Ok(())
    }

    fn rule(&self, resolver: &Resolver) -> Result<Rule, ReadError> {
        let is_known =
            |game: &&String| ["life", "generations", "larger than life"].contains(&game.to_lowercase().as_str());
        let (line, written) = self.rule.clone().unwrap_or((1, "Life".to_owned()));
        if let Some(game) = self.game.as_ref().filter(|game| !is_known(game) && !self.is_named) {
            return Err(Cause::UnsupportedGame(quoted(&written), quoted(game)).on_line(line));
        }
        let rule = resolver.resolve(&written).map_err(on_line(line))?;
        let surface = if self.wraps { Surface::Torus } else { Surface::Plane };
        Ok(rule.with_edges(self.board.map_or(rule.edges(), |(width, height)| Edges::new(surface, width, height))))
    }
}

pub(super) async fn read(mut page: Page<'_>, reading: &mut Reading) -> Result<Pattern, ReadError> {
    reading.hold(page.text.len());
    let mut head = MCellHead::default();
    for line in page.lines.clone() {
        head.read_line(line).map_err(on_line(line.number))?;
        reading.keep_pace(20).await;
    }
    let rule = reading.rule_or_replacement(head.rule(&reading.resolver))?;
    let pen = Pen::new(Canvas::new(rule.states().planes(), reading.memory), Point::default());
    let mut body = MCellBody { pen, last_state: rule.states().last(), count: None, high_part: 0 };
    let mut last_line = 1;
    while let Some(line) = page.lines.next() {
        if let Some((_, cells)) = keyword(line).filter(|(word, _)| word == b"L") {
            last_line = line.number;
            body.read_line(cells).map_err(on_line(line.number))?;
        }
        if line.is_comment() {
            page.account_for(line.text);
        }
        reading.passed(line).await;
    }
    if body.count.is_some() {
        return Err(Cause::DanglingCount.on_line(last_line));
    }
    let mut cells = body.pen.finish().await.map_err(in_file)?;
    if let Some(((width, height), bounds)) = head.board.zip(cells.bounds()) {
        let board = Rect::centred(width.into(), height.into());
        let margin = Point::new((board.width + 1 - bounds.width) / 2, (board.height + 1 - bounds.height) / 2);
        cells = cells.moved(board.corner() + margin).map_err(in_file)?;
    }
    Ok(Pattern { cells, rule, description: head.description, ..Pattern::default() })
}

struct MCellBody {
    pen: Pen,
    last_state: u8,
    count: Option<i128>,
    /// From a prefix letter.
    high_part: u32,
}

impl MCellBody {
    fn read_line(&mut self, mut rest: &[u8]) -> Result<(), Cause> {
        while let Some(&symbol) = text::trim_start(rest).first() {
            rest = text::trim_start(rest);
            match symbol {
                b'0'..=b'9' => self.count = Some(more_digits(self.count, symbol)?),
                b'a'..=b'j' => self.high_part = 24 * u32::from(symbol - b'a' + 1),
                b'$' => self.pen.next_row(self.count.take().unwrap_or(1))?,
                b'.' => self.pen.write(self.count.take().unwrap_or(1), 0)?,
                b'A'..=b'X' => {
                    let state = std::mem::take(&mut self.high_part) + u32::from(symbol - b'A' + 1);
                    // MCell keeps ages as states, so one that is too high is simply alive.
                    let state = if state > self.last_state.into() { 1 } else { state as u8 };
                    self.pen.write(self.count.take().unwrap_or(1), state)?;
                }
                _ => return Err(Cause::NotACell(text::quote_first(rest), "an MCell")),
            }
            rest = &rest[1..];
        }
        Ok(())
    }
}
