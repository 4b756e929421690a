//! Life 1.05, which is blocks of picture at stated places, and Life 1.06, which is a list of coordinates.

use super::error::{Cause, in_file, on_line};
use super::lines::Lines;
use super::sink::Sink;
use super::{Description, Pattern, ReadError, Reader, WriteError, plaintext, text};
use crate::engine::{LimitError, Pen, Run};
use crate::geometry::Point;
use crate::rule::{Rule, States};

pub(super) fn is_signature(line: &[u8]) -> bool {
    text::strip_prefix_any_case(line, "#Life").is_some_and(|version| text::trim_start(version).starts_with(b"1.0"))
}

pub(super) fn is_block_start(line: &[u8]) -> bool {
    text::strip_prefix_any_case(line, "#P").is_some_and(|place| place.is_empty() || is_pair(place))
}

pub(super) fn is_pair(line: &[u8]) -> bool {
    pair(line).is_some()
}

fn pair(line: &[u8]) -> Option<Point> {
    let mut words = text::words(line);
    let point = Point::new(text::number(words.next()?)?, text::number(words.next()?)?);
    words.next().is_none().then_some(point)
}

fn place(line: &[u8]) -> Result<Point, Cause> {
    let point = pair(line).ok_or_else(|| Cause::BadField(text::quote(line), "pair of coordinates"))?;
    if point.is_within_limit() { Ok(point) } else { Err(LimitError::TooFar.into()) }
}

pub(super) async fn read(mut lines: Lines<'_>, reader: &mut Reader) -> Result<Pattern, ReadError> {
    let (mut description, mut rule) = (Description::default(), None);
    let mut pen = Pen::new(reader.canvas(States::Two), Point::default());
    while let Some(line) = lines.next() {
        let mut read_line = || -> Result<(), Cause> {
            match line.text {
                [] => {}
                _ if is_signature(line.text) => {}
                [b'#', rest @ ..] => match text::split_letter(rest) {
                    (b'P' | b'p', []) => pen.restart_at(Point::default())?,
                    (b'P' | b'p', corner) => pen.restart_at(place(corner)?)?,
                    (b'R' | b'r', written) => rule = Some((line.number, text::to_string(written))),
                    // Alone it means the normal rule.
                    (b'N' | b'n', []) => rule = None,
                    (b'N' | b'n' | b'O' | b'o', _) => description.read_lettered(rest),
                    (_, comment) => description.read_labelled(comment),
                },
                [b'!', comment @ ..] => description.read_labelled(comment),
                [b'-' | b'+' | b'0'..=b'9', ..] => {
                    pen.restart_at(place(line.text)?)?;
                    pen.write_bits(1, 1)?;
                }
                row => plaintext::read_row(row, false, &mut pen)?,
            }
            Ok(())
        };
        let is_of_pattern = |line: &[u8]| is_pair(line) || plaintext::is_picture_row(line);
        if line.text.first().is_some_and(u8::is_ascii_alphabetic) && lines.is_afterword(line, is_of_pattern) {
            break;
        }
        read_line().map_err(on_line(line.number))?;
        reader.passed(line, &lines).await;
    }
    let rule: Rule = reader.rule(rule.as_ref())?;
    let cells = pen.finish().await.map_err(in_file)?.converted(States::Two, rule.states());
    Ok(Pattern { cells, rule, description, has_position: true, generation: 0 })
}

/// As Life 1.06. The rule's line belongs to 1.05, but Golly reads it in both.
pub(super) fn write(pattern: &Pattern, sink: &mut Sink<'_>) -> Result<(), WriteError> {
    write!(sink, "#Life 1.06\n{}", pattern.description.to_lines(["#D Name: ", "#D Author: ", "#D "]))?;
    if pattern.rule != Rule::CONWAY {
        writeln!(sink, "#R {}", pattern.rule)?;
    }
    let cells = pattern.two_state_cells();
    sink.expect(4.0 * cells.population().to_f64())?;
    cells.try_for_each_run(|Run { start, length, .. }| {
        (start.x..start.x + length).try_for_each(|x| writeln!(sink, "{x} {}", start.y))
    })
}
