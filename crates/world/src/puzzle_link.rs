//! Links to puzzles.
//!
//! The fragment is `puzzle/`, and then a slug, a date, or puzzle files packed as in a [link to a world](crate::link), with
//! a zero between each two. A score to beat may follow after another `/`.

use lifescope_core::format::{Pattern, PatternReader};
use lifescope_core::quote::quoted;
use lifescope_core::task;
use lifescope_puzzle::{PuzzleKey, campaign, daily};
use serde::{Deserialize, Serialize};

use crate::link::{self, LinkError, PUZZLE_PREFIX, TooLargeForLink};

/// No file holds one.
const BETWEEN_FILES: &str = "\0";
const MOST_FILES: usize = 100;
const MEMORY_FOR_A_FILE: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleLink {
    pub puzzles: LinkedPuzzles,
    /// That of whoever made the link.
    pub score_to_beat: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LinkedPuzzles {
    /// A level or a date.
    BuiltIn(PuzzleKey),
    Files(Vec<Pattern>),
}

pub fn is_to_puzzles(fragment: &str) -> bool {
    fragment.starts_with(PUZZLE_PREFIX)
}

/// `site` is as for [`link::write`].
pub fn write(site: &str, link: &PuzzleLink) -> Result<String, TooLargeForLink> {
    let puzzles = match &link.puzzles {
        LinkedPuzzles::BuiltIn(key) => key.to_string(),
        LinkedPuzzles::Files(files) if files.len() > MOST_FILES => return Err(TooLargeForLink),
        LinkedPuzzles::Files(files) => {
            let texts: Option<Vec<String>> = files.iter().map(link::shortest_text).collect();
            link::packed(&texts.ok_or(TooLargeForLink)?.join(BETWEEN_FILES))?
        }
    };
    let score = link.score_to_beat.map(|score| format!("/{score}")).unwrap_or_default();
    link::with_site(site, &format!("{PUZZLE_PREFIX}{puzzles}{score}"))
}

pub fn read(fragment: &str) -> Result<PuzzleLink, LinkError> {
    let text = link::as_written(fragment.strip_prefix(PUZZLE_PREFIX).ok_or(LinkError::Damaged)?);
    let (puzzles, score) = text.split_once('/').unwrap_or((&text, ""));
    let puzzles = match link::unpacked(puzzles)? {
        Some(content) if content.split(BETWEEN_FILES).count() > MOST_FILES => return Err(LinkError::Damaged),
        Some(content) => {
            let files = content
                .split(BETWEEN_FILES)
                .map(|text| task::finish(PatternReader::new(None, MEMORY_FOR_A_FILE).read_usual(text.as_bytes())));
            LinkedPuzzles::Files(files.collect::<Result<_, _>>()?)
        }
        None => LinkedPuzzles::BuiltIn(built_in(puzzles).ok_or_else(|| LinkError::NoSuchPuzzle(quoted(puzzles)))?),
    };
    Ok(PuzzleLink { puzzles, score_to_beat: score.parse().ok() })
}

fn built_in(name: &str) -> Option<PuzzleKey> {
    let level = campaign::find(&name.replace("%20", " ")).map(PuzzleKey::of_level);
    level.or_else(|| daily::parse_date(name).map(PuzzleKey::Daily))
}
