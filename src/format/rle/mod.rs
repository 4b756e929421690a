//! Run-length encoding: `#` comments, a header such as `x = 3, y = 3, rule = B3/S23`, and a body such as `bo$2bo$3o!`.

mod body;
mod head;
mod look;
mod write;

pub(super) use look::{is_header, is_headerless_body, is_nearly_body, starts_with_rule};
pub(super) use write::write;

use self::body::Body;
use self::head::Head;
use super::pages::{Page, Pages};
use super::reading::Reading;
use super::{Description, Pattern, ReadError, embedded, script, text};

pub(super) async fn read(pages: &mut Pages<'_>, reading: &mut Reading) -> Result<Pattern, ReadError> {
    let mut page = pages.current();
    let (head, first) = Head::read(&mut page, &mut Reading::new(None, reading.memory)).await?;
    if embedded::may_be_needed(head.rule.as_ref()) {
        let body = text::offset_in(page.text, first.text);
        embedded::take_from_rle(pages, body, reading).await?;
    }
    let mut page = pages.current();
    let (mut head, first) = Head::read(&mut page, reading).await?;
    let rule = reading.rule(head.rule.as_ref())?;
    let drawing = reading.drawing(rule.states(), head.first_cell(rule.edges()));
    let lacks_rule = head.rule.is_none() && reading.replacement.is_none();
    let mut body = Body::new(drawing, &rule, lacks_rule, first, &page.lines);
    let rest = body.read_line(first, &mut page, reading).await?;
    read_remark(rest, body.has_end_mark, &mut page, &mut head.description);
    'pages: loop {
        while let Some(line) = page.lines.next() {
            let is_cells = !body.has_ended && !line.text.starts_with(b"#") && !script::is_for_viewer(line.text);
            let rest = if is_cells { body.read_line(line, &mut page, reading).await? } else { line.text };
            if is_header(rest) {
                break 'pages;
            }
            read_remark(rest, body.has_end_mark, &mut page, &mut head.description);
            reading.keep_pace(rest.len()).await;
        }
        if !pages.turn().await? {
            break;
        }
        page = pages.current();
    }
    let cells = body.finish(head.size.1, reading).await?;
    let (generation, has_position) = (head.generation, head.position.is_some());
    Ok(Pattern { cells, rule, generation, has_position, description: head.description, ..Pattern::default() })
}

/// Files put comments and viewer scripts among the cells and after them too.
#[inline]
fn read_remark(remark: &[u8], is_after_end: bool, page: &mut Page<'_>, description: &mut Description) {
    match text::trim_start(remark) {
        [] => {}
        [b'#', comment @ ..] if matches!(comment, [b'C' | b'c', ..]) => description.read_lettered(comment),
        [b'#', ..] => {}
        commands if script::is_for_viewer(commands) => description.add_comment(commands),
        words if is_after_end && look::is_remark(words) => description.add_comment(words),
        _ => return,
    }
    page.account_for(remark);
}
