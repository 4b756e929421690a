//! apgcodes, such as `xq4_153`: a kind, a number, and the cells in strips five rows high, a character to a column.
//!
//! With more than two states, each state stands for a number. There is a layer of cells for each of its bits, the lowest
//! first, with an underscore between layers. A slash and a rule may follow. All of this is as Catagolue has it.

use rustc_hash::FxHashMap;

use super::context::{ReadContext, WrittenRule};
use super::error::{ReadCause, on_line};
use super::pages::TextChunk;
use super::{Pattern, PatternDescription, ReadError, text};
use crate::engine::{Cells, LeafCanvas};
use crate::geometry::Point;
use crate::rule::{CellStates, Edges, Rule};

const STRIP: i128 = 5;

/// The number that a code has for a state.
fn number_of(state: u8, states: CellStates) -> u16 {
    match states {
        CellStates::Generations { .. } if state > 1 => 4 * (states.count() - u16::from(state)) - 2,
        _ => state.into(),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ApgcodeKind {
    StillLife,
    Oscillator,
    Spaceship,
}

struct ApgcodeParts<'a> {
    kind: ApgcodeKind,
    /// The digits of a still life's population, or else of the period.
    number: &'a [u8],
    body: &'a [u8],
}

fn parts(code: &[u8]) -> Option<ApgcodeParts<'_>> {
    let [b'x' | b'X', letter, rest @ ..] = code else { return None };
    let kind = match letter.to_ascii_lowercase() {
        b's' => ApgcodeKind::StillLife,
        b'p' => ApgcodeKind::Oscillator,
        b'q' => ApgcodeKind::Spaceship,
        _ => return None,
    };
    let (number, rest) = rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let body = rest.strip_prefix(b"_")?;
    (!number.is_empty()).then_some(ApgcodeParts { kind, number, body })
}

/// Such as `yl144_1_16_…` for linear growth, `zz_EXPLOSIVE` and `ov_p15`, which only name what a census has met.
fn is_code_without_cells(line: &[u8]) -> bool {
    let is_one_word = line.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_') && line.contains(&b'_');
    is_one_word && matches!(line, [b'y', b'l', b'0'..=b'9', ..] | [b'z', b'z', b'_', ..] | [b'o', b'v', b'_', ..])
}

/// Gives the code and any rule of `code/rule`, or of an object's address, which ends in `/object/code/rule`.
fn code_and_rule(line: &[u8]) -> (&[u8], Option<&str>) {
    let line = text::as_str(line);
    let object = match line.split_once("/object/") {
        Some((site, object)) if !site.contains(' ') => object.split(['?', '#']).next().unwrap_or(object),
        _ => line,
    };
    let (code, rule) = object.split_once('/').unwrap_or((object, ""));
    (code.as_bytes(), Some(rule.trim_end_matches('/')).filter(|rule| !rule.is_empty()))
}

pub fn is_code(line: &[u8]) -> bool {
    let (line, _) = code_and_rule(line);
    parts(line).is_some_and(|parts| !parts.body.contains(&b' ')) || is_code_without_cells(line)
}

pub(super) async fn read(mut page: TextChunk<'_>, context: &mut ReadContext) -> Result<Pattern, ReadError> {
    let line = page.lines.clone().find(|line| is_code(line.text)).ok_or(ReadCause::NoPattern.in_file())?;
    for taken in page.lines.clone().filter(|other| other.is_comment() || other.number == line.number) {
        page.account_for(taken.text);
        context.keep_pace_after(taken).await;
    }
    let (code, written_rule) = code_and_rule(line.text);
    let ApgcodeParts { kind, number, body } =
        parts(code).ok_or_else(|| ReadCause::CodeWithoutCells(text::quote(code)).on_line(line.number))?;
    let rule = match written_rule {
        Some(written) => context.rule(Some(&WrittenRule { line: line.number, text: written.to_owned() }))?,
        None if body.contains(&b'_') => rule_of_layers(context).map_err(on_line(line.number))?,
        None => Rule::default(),
    };
    let cells = cells_of(body, &rule, context).await.map_err(on_line(line.number))?;
    if kind == ApgcodeKind::StillLife && text::number(number) != cells.population().to_u128() {
        let counts =
            format!("{} cells but holds {}", text::to_string(&number[..number.len().min(20)]), cells.population());
        return Err(ReadCause::Damaged(format!("the apgcode promises {counts}; it may have been cut short"))
            .on_line(line.number));
    }
    let name = (code.len() <= 100).then(|| text::to_string(code).to_lowercase());
    Ok(Pattern {
        cells,
        rule,
        description: PatternDescription { name, ..PatternDescription::default() },
        ..Pattern::default()
    })
}

/// Only a rule can say what the numbers of several layers mean.
fn rule_of_layers(context: &ReadContext) -> Result<Rule, ReadCause> {
    let lacks_rule = "this apgcode has more than two states and names no rule; add that after a slash, paste it into \
        a world of its rule, or give that with --rule";
    let rule = context.replacement.as_ref().or(context.rule_of_world.as_ref());
    let rule = rule.ok_or_else(|| ReadCause::Damaged(lacks_rule.to_owned()))?;
    Ok(rule.with_edges(Edges::NONE))
}

async fn cells_of(body: &[u8], rule: &Rule, context: &mut ReadContext) -> Result<Cells, ReadCause> {
    let states = rule.states();
    let state_of = FxHashMap::from_iter((1..=states.last()).map(|state| (number_of(state, states), state)));
    let no_such_state = || ReadCause::Damaged(format!("the apgcode has a state that the rule {rule} lacks"));
    let texts = || body.split(|&byte| byte == b'_');
    let count = texts().count();
    if count > u16::BITS as usize {
        return Err(no_such_state());
    }
    // The layers share half of the memory, if they are still to be joined.
    let share = if count == 1 { context.memory } else { context.memory / (2 * count) };
    let mut layers = Vec::new();
    for text in texts() {
        let mut canvas = LeafCanvas::new(CellStates::Two.planes(), share);
        draw(text, &mut canvas)?;
        layers.push(canvas.into_cells().await?);
    }
    if let [only] = &layers[..] {
        return Ok(if states == CellStates::Two {
            only.clone()
        } else {
            only.with_states(states.planes(), |state| state)
        });
    }
    let mut canvas = LeafCanvas::new(states.planes(), context.memory / 2);
    for layer in &layers {
        for (cell, _) in layer.states() {
            let number = layers.iter().rev().fold(0, |higher, layer| 2 * higher + u16::from(layer.state(cell)));
            canvas.set(cell, *state_of.get(&number).ok_or_else(no_such_state)?)?;
            context.keep_pace(10 * count).await;
        }
    }
    Ok(canvas.into_cells().await?)
}

fn draw(body: &[u8], canvas: &mut LeafCanvas) -> Result<(), ReadCause> {
    let digit = |at: usize| {
        char::from(body[at])
            .to_digit(36)
            .ok_or_else(|| ReadCause::NotACell(text::quote_first(&body[at..]), "an apgcode"))
    };
    let mut column = Point::default();
    let mut places = 0..body.len();
    let cut_short = || ReadCause::Damaged("the apgcode is cut short".to_owned());
    if body.is_empty() {
        return Err(cut_short());
    }
    while let Some(at) = places.next() {
        // `z` starts a strip, `y` and a digit skip four columns or more, and `w` and `x` skip two and three.
        match digit(at)? {
            35 => column = Point::new(0, column.y + STRIP),
            34 => column.x += 4 + i128::from(digit(places.next().ok_or_else(cut_short)?)?),
            gap @ 32.. => column.x += i128::from(gap) - 30,
            bits => {
                for row in (0..STRIP).filter(|row| bits >> row & 1 == 1) {
                    canvas.set(column + Point::new(0, row), 1)?;
                }
                column.x += 1;
            }
        }
    }
    Ok(())
}

/// What follows the first underscore, for cells as they lie. They lie close, since every gap is spelled out.
pub fn body(cells: impl Iterator<Item = (Point, u8)> + Clone, rule: &Rule) -> String {
    let states = rule.states();
    let cells = cells.map(|(cell, state)| (cell, number_of(state, states)));
    let lowest = |(one, bits): (Point, u16), (other, more): (Point, u16)| {
        (Point::new(one.x.min(other.x), one.y.min(other.y)), bits | more)
    };
    let (corner, bits) = cells.clone().reduce(lowest).unwrap_or((Point::default(), 1));
    // The first cell is read as an even one, so an empty column or row may have to come first.
    let corner = rule.aligned(corner);
    let with_bit =
        |bit: u32| cells.clone().filter(move |(_, number)| number >> bit & 1 == 1).map(|(cell, _)| cell - corner);
    Vec::from_iter((0..=bits.ilog2()).map(|bit| layer(with_bit(bit)))).join("_")
}

/// Sorts in the order that a code lists its cells.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StripCell {
    strip: u32,
    column: u32,
    /// Within the strip.
    row: u32,
}

fn layer(cells: impl Iterator<Item = Point>) -> String {
    let in_strips = |Point { x, y }: Point| StripCell {
        strip: y as u32 / STRIP as u32,
        column: x as u32,
        row: y as u32 % STRIP as u32,
    };
    let mut cells: Vec<_> = cells.map(in_strips).collect();
    cells.sort_unstable();
    let digit = |value: u32| char::from_digit(value, 36).expect("a column is below 32, and a gap's digit below 36");
    let mut text = String::new();
    let mut strip = 0;
    let mut x = 0;
    for column in cells.chunk_by(|one, other| one.strip == other.strip && one.column == other.column) {
        while strip < column[0].strip {
            text.push('z');
            strip += 1;
            x = 0;
        }
        while x < column[0].column {
            let gap = (column[0].column - x).min(39);
            match gap {
                1 => text.push('0'),
                2 | 3 => text.push(digit(30 + gap)),
                _ => text.extend(['y', digit(gap - 4)]),
            }
            x += gap;
        }
        text.push(digit(column.iter().map(|cell| 1 << cell.row).sum()));
        x += 1;
    }
    if text.is_empty() { "0".to_owned() } else { text }
}

/// Of the bodies of an object's phases and orientations, the one that its apgcode has.
pub fn canonical(bodies: impl IntoIterator<Item = String>) -> Option<String> {
    bodies.into_iter().min_by(|one, other| (one.len(), one).cmp(&(other.len(), other)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::memory::DEFAULT_LIMIT;
    use crate::format::PatternReader;
    use crate::task;

    fn read_under(code: &str, rule: Option<&str>) -> Result<Pattern, ReadError> {
        let rule = rule.map(|rule| rule.parse().unwrap());
        task::finish(PatternReader::new(rule, DEFAULT_LIMIT).read(code.as_bytes()))
    }

    #[test]
    fn a_code_that_does_not_suit_the_rule_is_refused_with_the_cause() {
        for (code, rule, cause) in [
            ("xq1_03_3", None, "names no rule"),
            ("xq1_03_3", Some("B3/S23"), "B3/S23 lacks"),
            ("xq1_003_33_03", Some("/2/3"), "/2/3 lacks"),
            ("xq1_33_3", Some("345/2/4"), "345/2/4 lacks"),
            ("xq1_0_0_3", Some("WireWorld"), "WireWorld lacks"),
            ("xq1_03_", Some("/2/3"), "cut short"),
            ("xq1_0_0_0_0_0_0_0_0_0_0_0_0_0_0_0_0_0_1", Some("/2/256"), "/2/256 lacks"),
        ] {
            let message = read_under(code, rule).unwrap_err().to_string();
            assert!(message.contains(cause), "{code}: {message}");
        }
    }

    #[test]
    fn every_state_of_every_kind_of_rule_reads_back() {
        for rule in ["/2/256", "R2,C5,S5-8,B7-8", "WireWorld", "JvN29", "LifeHistory", "LifeInvestigator"] {
            let states = rule.parse::<Rule>().unwrap().states();
            let cells =
                (1..=states.last()).map(|state| (Point::new(i128::from(state - 1), i128::from(state - 1) % 7), state));
            let read = read_under(&format!("xp2_{}", body(cells.clone(), &rule.parse().unwrap())), Some(rule)).unwrap();
            assert_eq!(read.cells, Cells::from_states(states.planes(), cells).unwrap(), "{rule}");
        }
    }
}
