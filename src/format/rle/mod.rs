//! Run-length encoding: `#` comments, a header such as `x = 3, y = 3, rule = B3/S23`, and a body such as `bo$2bo$3o!`.

mod body;
mod head;
mod write;

pub(super) use body::is_headerless_body;
pub(super) use head::{gives_rule, is_header};
pub(super) use write::write;

use self::head::Head;
use super::lines::Lines;
use super::{Pattern, ReadError, Reader};
use crate::engine::Pen;

pub(super) async fn read(mut lines: Lines<'_>, reader: &mut Reader) -> Result<Pattern, ReadError> {
    let (mut head, first_of_body) = Head::read(&mut lines, reader).await?;
    let rule = reader.rule(head.rule.as_ref())?;
    let pen = Pen::new(reader.canvas(rule.states()), head.first_cell(rule.edges()));
    let cells = body::read(first_of_body, &mut lines, pen, &rule, reader).await?;
    // Files put comments and viewer scripts here too.
    while let Some(line) = lines.next().filter(|line| !is_header(line.text)) {
        if let [b'#', b'C' | b'c', ..] = line.text {
            head.description.read_lettered(&line.text[1..]);
        }
        reader.passed(line, &lines).await;
    }
    let has_position = head.position.is_some();
    Ok(Pattern { cells, rule, generation: head.generation, has_position, description: head.description })
}
