//! MCell: `#GAME`, `#RULE` and `#BOARD` lines, and run-length coded cells on `#L` lines.

mod games;

use super::context::{ReadContext, WrittenRule};
use super::error::{ReadCause, in_file, on_line};
use super::lines::TextLine;
use super::pages::TextChunk;
use super::plaintext::more_digits;
use super::{Pattern, PatternDescription, ReadError, text};
use crate::engine::{Cells, LeafCanvas, LimitError, RowWriter};
use crate::geometry::{Point, Rect};
use crate::quote::quoted;
use crate::rule::{CellStates, MAX_SIDE, Margolus, Rule, RuleResolver};

#[derive(Default)]
struct MCellHead {
    description: PatternDescription,
    game: Option<String>,
    rule: Option<WrittenRule>,
    /// Whether the rule is a name from a `#GOLLY` line, which stands whatever the game.
    is_named: bool,
    board: Option<(u32, u32)>,
    /// The line that asks for the board's edges to be joined.
    wrap_line: Option<usize>,
    /// The first `#DIV` line that turns on noise, a stream of cells or the like, quoted.
    diversity: Option<(usize, String)>,
    /// Whether `#DIV #SYSTEM` turns all of those off.
    has_diversities_off: bool,
    /// The keywords so far that may come only once, with their values.
    settings: Vec<(MCellKeyword, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MCellKeyword {
    Game,
    Golly,
    Board,
    Wrap,
    Rule,
    Diversity,
    Cells,
    Comment,
    NameOrAuthor,
    /// The signature, or a setting that only changes the display.
    Ignored,
    /// Its line is left for a warning.
    Unknown,
}

impl MCellKeyword {
    fn of(word: &[u8]) -> Self {
        match &word.to_ascii_uppercase()[..] {
            b"GAME" => Self::Game,
            b"GOLLY" => Self::Golly,
            b"BOARD" => Self::Board,
            b"WRAP" => Self::Wrap,
            b"RULE" => Self::Rule,
            b"DIV" => Self::Diversity,
            b"L" => Self::Cells,
            b"D" | b"C" | b"" => Self::Comment,
            b"N" | b"O" => Self::NameOrAuthor,
            b"MCELL" | b"SPEED" | b"CCOLORS" | b"COLORING" | b"PALETTE" => Self::Ignored,
            _ => Self::Unknown,
        }
    }

    fn comes_only_once(self) -> bool {
        matches!(self, Self::Game | Self::Golly | Self::Board | Self::Wrap)
    }
}

/// The word after the `#`, and the rest.
fn split_keyword(line: TextLine<'_>) -> Option<(MCellKeyword, &[u8])> {
    let line = line.text.strip_prefix(b"#")?;
    let (word, rest) = line.split_at(line.iter().take(16).take_while(|byte| byte.is_ascii_alphabetic()).count());
    Some((MCellKeyword::of(word), &rest[text::leading_blank(rest).unwrap_or(0)..]))
}

impl MCellHead {
    fn read_line(&mut self, line: TextLine<'_>, context: &mut ReadContext) -> Result<(), ReadCause> {
        let Some((keyword, rest)) = split_keyword(line) else { return Ok(()) };
        let value = || text::to_string(text::trim(rest));
        if keyword.comes_only_once() {
            self.note_setting(keyword, value(), line, context);
        }
        match keyword {
            MCellKeyword::Game => self.game = Some(value()),
            MCellKeyword::Golly => {
                self.rule = Some(WrittenRule { line: line.number, text: value() });
                self.is_named = true;
            }
            MCellKeyword::Rule if !self.is_named => self.add_to_rule(value(), line.number, context),
            MCellKeyword::Wrap => match text::trim(rest) {
                b"0" => self.wrap_line = None,
                b"1" => self.wrap_line = Some(line.number),
                other => return Err(ReadCause::BadField(text::quote(other), "value of #WRAP: 0 or 1")),
            },
            MCellKeyword::Diversity => self.read_diversity(&value(), line),
            MCellKeyword::Board => {
                let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
                let sides = value().split_once(['x', 'X']).and_then(|(width, height)| side(width).zip(side(height)));
                self.board = Some(sides.ok_or_else(|| ReadCause::BadField(quoted(&value()), "board size"))?);
            }
            MCellKeyword::Comment => self.description.read_labelled(rest),
            MCellKeyword::NameOrAuthor => self.description.read_lettered(&line.text[1..]),
            MCellKeyword::Rule | MCellKeyword::Cells | MCellKeyword::Ignored | MCellKeyword::Unknown => {}
        }
        Ok(())
    }

    fn note_setting(&mut self, keyword: MCellKeyword, value: String, line: TextLine<'_>, context: &mut ReadContext) {
        let Some((_, earlier)) = self.settings.iter_mut().find(|(known, _)| *known == keyword) else {
            self.settings.push((keyword, value));
            return;
        };
        if *earlier != value {
            let doubt = format!("{} replaces the earlier value, {}", text::quote(line.text), quoted(earlier));
            context.warn_sparingly(line.number, doubt);
            *earlier = value;
        }
    }

    /// MCell breaks a long rule over several lines.
    fn add_to_rule(&mut self, part: String, line: usize, context: &mut ReadContext) {
        match &mut self.rule {
            None => self.rule = Some(WrittenRule { line, text: part }),
            Some(rule) if rule.text == part && self.game.as_deref().is_none_or(games::is_known_to_golly) => {}
            Some(rule) => {
                rule.text += &part;
                if self.game.as_deref().is_none_or(games::is_known_to_golly) {
                    let doubt = "this #RULE was joined to the one above, as in MCell; Golly reads only the first";
                    context.warn_sparingly(line, doubt);
                }
            }
        }
    }

    /// Reads fields such as `#NOISE,act=1,cycl=1,cells=3`.
    fn read_diversity(&mut self, fields: &str, line: TextLine<'_>) {
        let fields = fields.replace(char::is_whitespace, "").to_ascii_lowercase();
        let is_off = fields.split(',').any(|field| field == "act=0");
        if fields.starts_with("#system") {
            self.has_diversities_off = is_off;
        } else if !is_off && self.diversity.is_none() {
            self.diversity = Some((line.number, text::quote(line.text)));
        }
    }

    fn warn_of_what_cannot_run(&self, context: &mut ReadContext) {
        if let Some((line, quote)) = self.diversity.as_ref().filter(|_| !self.has_diversities_off) {
            let doubt = "is not run, so the cells that it adds or removes in MCell stay as the rule leaves them";
            context.warn(*line, format!("{quote} {doubt}"));
        }
        if context.replacement.is_some() {
            return;
        }
        if let Some(line) = self.wrap_line.filter(|_| self.board.is_none()) {
            context.warn(line, "#WRAP was skipped, since no #BOARD gives the size to wrap at");
        }
        if let Some(game) = self.game.as_ref().filter(|game| self.rule.is_none() && !game.eq_ignore_ascii_case("life"))
        {
            context.warnings.push(format!("the game {} has no #RULE, so it runs under B3/S23", quoted(game)));
        }
    }

    fn rule(&self, resolver: &RuleResolver) -> Result<Rule, ReadError> {
        let WrittenRule { line, text: written } =
            self.rule.clone().unwrap_or(WrittenRule { line: 1, text: "Life".to_owned() });
        let game = self.game.as_deref().filter(|_| !self.is_named && self.rule.is_some()).unwrap_or("Life");
        let unsupported = || ReadCause::UnsupportedGame(quoted(&written), quoted(game)).on_line(line);
        let rule =
            resolver.resolve(&games::spelling(game, &written).ok_or_else(unsupported)?).map_err(on_line(line))?;
        let edges_of = |(width, height)| games::edges(&rule, width, height, self.wrap_line.is_some());
        Ok(rule.with_edges(self.board.map_or(rule.edges(), edges_of)))
    }

    /// Moves the cells from where they were read to where MCell has them.
    fn placed(&self, mut cells: Cells, rule: &Rule, context: &mut ReadContext) -> Result<Cells, LimitError> {
        let Some(bounds) = cells.bounds() else { return Ok(cells) };
        let is_one_row = !self.is_named && self.game.as_deref().is_some_and(games::is_one_dimensional);
        let mut offset = Point::default();
        if let Some((width, height)) = self.board {
            let board = Rect::centred(width.into(), height.into());
            let margin = Point::new((board.width + 1 - bounds.width) / 2, (board.height + 1 - bounds.height) / 2);
            // Blocks count from the board's top left, even if its sides had to be made even.
            let corner =
                if rule.as_family::<Margolus>().is_some() { rule.edges().area().corner() } else { board.corner() };
            offset = corner + margin;
            if rule.as_family::<Margolus>().is_some() && rule.edges().sides() != (width, height) {
                context.warnings.push("Margolus blocks need a board with even sides, so it was made larger".to_owned());
            }
        }
        if is_one_row {
            offset.y = -bounds.y;
            if cells.crop(Rect { height: 1, ..bounds })? != 0 {
                context.warnings.push("only the top row was read, since MCell writes over those below it".to_owned());
            }
        }
        cells.moved(offset)
    }
}

pub(super) async fn read(mut page: TextChunk<'_>, context: &mut ReadContext) -> Result<Pattern, ReadError> {
    context.hold(page.text.len());
    let mut head = MCellHead::default();
    for line in page.lines.clone() {
        head.read_line(line, context).map_err(on_line(line.number))?;
        context.keep_pace(20).await;
    }
    let own_rule = head.rule(&context.resolver).map(|rule| games::with_walls(rule, || highest_state(&page)));
    // MCell keeps the ages of a two-state rule's cells as states.
    let has_ages =
        own_rule.as_ref().is_ok_and(|rule| rule.states() == CellStates::Two && rule.as_family::<Margolus>().is_none());
    let rule = context.rule_or_replacement(own_rule)?;
    head.warn_of_what_cannot_run(context);
    let pen = RowWriter::new(LeafCanvas::new(rule.states().planes(), context.memory), Point::default());
    let mut body = MCellBody { pen, last_state: rule.states().last(), count: None, high_part: 0, too_high: None };
    let mut last_line = 1;
    while let Some(line) = page.lines.next() {
        if let Some((MCellKeyword::Cells, cells)) = split_keyword(line) {
            last_line = line.number;
            body.read_line(cells).map_err(on_line(line.number))?;
            if let Some(state) = body.too_high.take().filter(|_| !has_ages) {
                context.warn_sparingly(line.number, format!("the rule {rule} has no state {state}; it was read as 1"));
            }
        }
        if line.is_comment() && !matches!(split_keyword(line), Some((MCellKeyword::Unknown, _))) {
            page.account_for(line.text);
        }
        context.keep_pace_after(line).await;
    }
    if body.count.is_some() || body.high_part > 0 {
        return Err(ReadCause::DanglingCount.on_line(last_line));
    }
    let cells = body.pen.finish().await.map_err(in_file)?;
    let cells = head.placed(cells, &rule, context).map_err(in_file)?;
    Ok(Pattern { cells, rule, description: head.description, ..Pattern::default() })
}

/// Of those that need no prefix letter.
fn highest_state(page: &TextChunk<'_>) -> u8 {
    let lines = page.lines.clone().filter_map(split_keyword).filter(|(keyword, _)| *keyword == MCellKeyword::Cells);
    let symbols = lines.flat_map(|(_, cells)| cells).filter(|symbol| matches!(symbol, b'A'..=b'X'));
    symbols.max().map_or(0, |symbol| symbol - b'A' + 1)
}

struct MCellBody {
    pen: RowWriter,
    last_state: u8,
    count: Option<i128>,
    /// From a prefix letter.
    high_part: u32,
    /// A state that the rule lacks, and that was read as 1.
    too_high: Option<u32>,
}

impl MCellBody {
    fn read_line(&mut self, mut rest: &[u8]) -> Result<(), ReadCause> {
        while let Some(&symbol) = text::trim_start(rest).first() {
            rest = text::trim_start(rest);
            match symbol {
                b'0'..=b'9' => self.count = Some(more_digits(self.count, symbol)?),
                b'a'..=b'j' => self.high_part = 24 * u32::from(symbol - b'a' + 1),
                b'$' | b'.' if self.high_part > 0 => {
                    return Err(ReadCause::Damaged(
                        "a small letter has no capital after it to make a state".to_owned(),
                    ));
                }
                b'$' | b'.' | b'A'..=b'X' if self.count == Some(0) => return Err(ReadCause::ZeroCount),
                b'\\' if rest.starts_with(b"\\$") => {}
                b'$' => self.pen.next_row(self.count.take().unwrap_or(1))?,
                b'.' => self.pen.write(self.count.take().unwrap_or(1), 0)?,
                b'A'..=b'X' => {
                    let state = std::mem::take(&mut self.high_part) + u32::from(symbol - b'A' + 1);
                    let is_too_high = state > self.last_state.into();
                    self.too_high = self.too_high.or(is_too_high.then_some(state));
                    let state = if is_too_high { 1 } else { state as u8 };
                    self.pen.write(self.count.take().unwrap_or(1), state)?;
                }
                _ => return Err(ReadCause::NotACell(text::quote_first(rest), "an MCell")),
            }
            rest = &rest[1..];
        }
        Ok(())
    }
}
