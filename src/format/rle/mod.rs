//! Run-length encoding: `#` comments, a header such as `x = 3, y = 3, rule = B3/S23`, and a body such as `bo$2bo$3o!`.

mod body;
mod head;
mod write;

pub(super) use body::is_headerless_body;
pub(super) use head::is_header;
pub(super) use write::write;

use self::head::Head;
use super::error::Cause;
use super::text::Lines;
use super::{Pattern, ReadError};
use crate::rule::Rule;

/// `replacement` stands in for the file's own rule.
pub(super) fn read(text: &[u8], replacement: Option<&Rule>) -> Result<Pattern, ReadError> {
    let mut lines = Lines::new(text);
    let head = Head::read(&mut lines)?;
    let rule = match (replacement, &head.rule) {
        (Some(rule), _) => rule.clone(),
        (None, Some((line, rule))) => rule.parse().map_err(|error| Cause::Rule(error).on_line(*line))?,
        (None, None) => Rule::CONWAY,
    };
    let cells = body::read(&mut lines, head.first_cell(rule.edges()))?;
    Ok(Pattern {
        cells,
        rule,
        generation: head.generation,
        has_position: head.position.is_some(),
        description: head.description,
    })
}
