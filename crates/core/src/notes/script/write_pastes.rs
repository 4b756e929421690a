//! Writes a timed paste as commands.

use super::spelling::{Command, generation};
use super::{OWN_PASTE, PASTE_MODES, ScriptOrigin, snippet};
use crate::engine::TimedPaste;
use crate::geometry::Point;

/// The furthest that LifeViewer's grid reaches.
const FURTHEST: i128 = 8192;

/// `None` if the file has no use for it. `must_be_own` is whether other commands would change what LifeViewer's mean.
pub(super) fn command(paste: &TimedPaste, origin: ScriptOrigin, must_be_own: bool) -> Option<Command> {
    let now = origin.generation;
    let paste = if origin.is_of_timeline { paste.clone() } else { paste.after(now)? };
    let corner = TimedPaste::area_of(&paste.cells).corner();
    let cells = snippet::spelled(&paste.cells, corner);
    let Point { x, y } = paste.origin + corner - origin.paste_origin;
    let named = PASTE_MODES.into_iter().find(|&(_, table)| table == paste.table);
    let mode = named.map_or_else(|| paste.table.0.to_string(), |(name, _)| name.to_owned());
    let first = generation(paste.first, now);
    let last = (paste.last < u128::MAX).then(|| generation(paste.last, now));
    let TimedPaste { period, shift, .. } = paste;

    let is_near = [x, y, shift.x, shift.y].iter().all(|cells| cells.abs() <= FURTHEST);
    let is_soon = first.is_for_viewer
        && generation(period, 0).is_for_viewer
        && last.as_ref().is_none_or(|last| last.is_for_viewer);
    let first = first.text;
    if origin.is_of_timeline || must_be_own || !is_near || !is_soon {
        let last = last.map_or("OFF".to_owned(), |last| last.text);
        let text = format!("{OWN_PASTE} {cells} {x} {y} {mode} {first} {last} {period} {} {}", shift.x, shift.y);
        return Some(Command::new(text).own_unless(false));
    }
    let timing = if paste.next_landing_after(paste.first).is_none() {
        first
    } else {
        let last = last.map(|last| format!(" {}", last.text)).unwrap_or_default();
        format!("EVERY {period} {first}{last} PASTEDELTA {} {}", shift.x, shift.y)
    };
    Some(Command::new(format!("PASTET {timing} PASTEMODE {mode} PASTE {cells} {x} {y}")))
}
