//! Programs and commands that make cells, and are not run. The reader says so.

use super::text;
use crate::count::grouped;
use crate::notes::{MOST_ANNOTATIONS, MOST_PLACES, Notes};
use crate::quote::quoted;

/// What Lua and Python scripts for Golly and lifelib start with.
const SCRIPT_MARKS: [&str; 7] =
    ["golly()", "import golly", "from golly import", "import glife", "from glife", "import lifelib", "gplus"];

/// LifeViewer's commands that change the cells, and ours, each with what comes of leaving it out.
const VIEWER_COMMANDS: [(&str, &str); 5] = [
    ("PASTE", "adds are missing"),
    ("TIMEDPASTE", "adds are missing"),
    ("RANDOMIZE", "adds are missing"),
    ("KILLGLIDERS", "removes stay"),
    ("MAXGRIDSIZE", "removes at the edge stay"),
];

pub(super) fn is_script(line: &[u8]) -> bool {
    let line = text::as_str(text::sample(line));
    SCRIPT_MARKS.iter().any(|mark| line.contains(mark))
}

/// Whether a line is LifeViewer's commands in their double brackets, and not an array.
pub(super) fn is_for_viewer(line: &[u8]) -> bool {
    line.strip_prefix(b"[[ ").is_some_and(|commands| commands.iter().take(2).all(u8::is_ascii_uppercase))
        && line.ends_with(b"]]")
}

/// If commands would change the cells in LifeViewer, and if there are too many notes.
pub(super) fn viewer_warnings(notes: &Notes) -> impl Iterator<Item = String> {
    let about_cells = VIEWER_COMMANDS.into_iter().filter_map(|(name, outcome)| {
        let mut left_out = notes.commands_not_understood().filter(|command| command.split(' ').next() == Some(name));
        let first = quoted(left_out.next()?);
        let others = match left_out.count() {
            0 => String::new(),
            more => format!(" (nor are {} more like it)", grouped(more)),
        };
        Some(format!("the viewer script's command {first} is not run{others}, so the cells that it {outcome}"))
    });
    let about_limits = (!notes.surplus_commands.is_empty()).then(|| {
        format!(
            "it passes the limit of {} labels, arrows and outlines or that of {MOST_PLACES} places; the rest are kept, \
             but not shown",
            grouped(MOST_ANNOTATIONS)
        )
    });
    about_cells.chain(about_limits)
}
