//! Run-length encoding: `#` comments, a header such as `x = 3, y = 3, rule = B3/S23`, and a body such as `bo$2bo$3o!`.

mod body;
mod head;
mod recognise;
mod write;

pub(super) use recognise::{is_header, is_headerless_body, is_nearly_body, starts_with_rule};
pub(super) use write::{write, write_area};

use self::body::RleBody;
use self::head::RleHeader;
use self::recognise::starts_rule_file;
use super::context::{ReadContext, ScriptAnchor};
use super::error::{ReadCause, in_file};
use super::lines::TextLine;
use super::pages::{TextChunk, TextChunks};
use super::{Pattern, PatternDescription, ReadError, embedded, largest_file, script, text};
use crate::rule::{CellStates, Rule};

/// The state that a capital `O` stands for.
const STATE_O: u8 = 15;

pub(super) async fn read(pages: &mut TextChunks<'_>, context: &mut ReadContext) -> Result<Pattern, ReadError> {
    let most_held = largest_file(context.memory);
    let mut page = pages.current();
    let (mut head, first) = RleHeader::read(&mut page, context).await?;
    // A name may stand for a rule file at the far end of this file, so it is looked up after the cells are read.
    let is_named = embedded::may_be_needed(head.rule.as_ref());
    let spelled_rule = if is_named { None } else { Some(context.rule(head.rule.as_ref())?) };
    let assumed = spelled_rule.clone().unwrap_or_default();
    let corner = head.first_cell(&assumed);
    let mut body = RleBody::new(context.drawing(assumed.states(), corner), first.number);
    body.is_in_capitals = body::has_only_b_and_o(first, page.lines.clone()) && !has_state_o(&head, &page, context);

    let mut end = read_cells(Some(first), &mut page, &mut body, &mut head.description, context).await?;
    while end.is_none() && pages.turn().await? {
        end = read_cells(None, &mut pages.current(), &mut body, &mut head.description, context).await?;
    }
    let mut end = end.unwrap_or(pages.text().len());
    if is_named {
        embedded::take_from_rle(pages, end, context).await?;
    }
    let is_whole = pages.is_last();
    let mut remarks = RleTrailer { follow_end_mark: body.has_end_mark, have_ended: false, has_rule_file: false };
    loop {
        remarks.read(pages.current(), end, &mut head.description, context).await;
        end = 0;
        if !pages.turn().await? {
            break;
        }
    }
    if is_named && remarks.has_rule_file && !is_whole {
        return Err(
            ReadCause::TooLargeToHold("the text below the cells, with the rule's file,", most_held / 2).in_file()
        );
    }

    let rule = spelled_rule.map_or_else(|| context.rule(head.rule.as_ref()), Ok)?;
    if head.rule.is_none() && context.replacement.is_none() {
        body.check_two_states()?;
    }
    let cells = body.finish(&rule, head.size, context).await?;
    let cells = cells.moved(head.first_cell(&rule) - corner).map_err(in_file)?;
    let anchor = if head.position.is_some() { ScriptAnchor::StatedPosition } else { ScriptAnchor::FirstCell };
    context.script_anchor = anchor(head.first_cell(&rule));
    let RleHeader { generation, position, description, .. } = head;
    Ok(Pattern { cells, rule, generation, has_position: position.is_some(), description, ..Pattern::default() })
}

/// Whether the rule may have so many states. One that is not found yet, or that the file defines, may have any number.
fn has_state_o(head: &RleHeader, page: &TextChunk<'_>, context: &ReadContext) -> bool {
    let states = context.rule(head.rule.as_ref()).as_ref().map(Rule::states).ok();
    states.map(CellStates::last).is_none_or(|last| last >= STATE_O)
        || page.lines.clone().any(|line| starts_rule_file(line.text))
}

/// Reads `first`, and then the page's lines. If the body ends in the page, it gives the place where it does.
async fn read_cells<'a>(
    mut first: Option<TextLine<'a>>,
    page: &mut TextChunk<'a>,
    body: &mut RleBody,
    description: &mut PatternDescription,
    context: &mut ReadContext,
) -> Result<Option<usize>, ReadError> {
    while let Some(line) = first.take().or_else(|| page.lines.next()) {
        if line.text.starts_with(b"#") || script::is_for_viewer(line.text) {
            read_comment(line, page, description);
            context.keep_pace_after(line).await;
        } else if starts_rule_file(line.text) {
            return Ok(Some(text::offset_in(page.text, line.text)));
        } else {
            let rest = body.read_line(line, page, context).await?;
            if body.has_ended {
                return Ok(Some(text::offset_in(page.text, rest)));
            }
            context.keep_pace(0).await;
        }
    }
    Ok(None)
}

/// Files put comments and viewer scripts among the cells and after them too. A setting comes too late there.
fn read_comment(line: TextLine<'_>, page: &mut TextChunk<'_>, description: &mut PatternDescription) {
    if line.is_setting() || text::strip_prefix_any_case(line.text, "#CXRLE").is_some() {
        return;
    }
    match line.text.strip_prefix(b"#") {
        Some(comment) => description.read_lettered(comment),
        None => description.add_comment(line.text),
    }
    page.account_for(line.text);
}

/// What comes after the body.
struct RleTrailer {
    follow_end_mark: bool,
    /// Whether another pattern has begun.
    have_ended: bool,
    has_rule_file: bool,
}

impl RleTrailer {
    /// Reads the page from `start` on.
    async fn read(
        &mut self,
        mut page: TextChunk<'_>,
        start: usize,
        description: &mut PatternDescription,
        context: &mut ReadContext,
    ) {
        while let Some(line) = page.lines.next() {
            context.keep_pace_after(line).await;
            let already_read = start.saturating_sub(text::offset_in(page.text, line.text));
            let Some(rest) = line.text.get(already_read..) else { continue };
            let line = TextLine { text: text::trim_start(rest), ..line };
            self.have_ended |= is_header(line.text);
            self.has_rule_file |= starts_rule_file(line.text);
            if self.have_ended {
                continue;
            }
            if line.text.starts_with(b"#") || script::is_for_viewer(line.text) {
                read_comment(line, &mut page, description);
            } else if self.follow_end_mark && recognise::is_remark(line.text) && !self.has_rule_file {
                description.add_comment(line.text);
                page.account_for(line.text);
            }
        }
    }
}
