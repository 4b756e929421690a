//! Reads the commands that add cells to a run.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::arguments::Arguments;
use super::blocks::Token;
use super::snippet::{self, Snippet};
use super::{OWN_PASTE, PASTE_MODES, ScriptOrigin};
use crate::engine::{PasteTable, TimedPaste};
use crate::geometry::{COORDINATE_LIMIT, Point};
use crate::notes::{MOST_PASTED_CELLS, MOST_PASTES};

/// Each with the images of a step to the right and of a step down.
const TRANSFORMS: [(&str, [i128; 2], [i128; 2]); 8] = [
    ("IDENTITY", [1, 0], [0, 1]),
    ("FLIPX", [-1, 0], [0, 1]),
    ("FLIPY", [1, 0], [0, -1]),
    ("FLIP", [-1, 0], [0, -1]),
    ("RCW", [0, 1], [-1, 0]),
    ("RCCW", [0, -1], [1, 0]),
    ("SWAPXY", [0, 1], [1, 0]),
    ("SWAPXYFLIP", [0, -1], [-1, 0]),
];

/// Commands that hold for the pastes after them.
const SETTINGS: [&str; 3] = ["PASTET", "PASTEMODE", "PASTEDELTA"];

#[derive(Clone, Copy)]
struct Schedule {
    first: u128,
    last: u128,
    period: u128,
}

impl Schedule {
    fn once(generation: u128) -> Self {
        Self { first: generation, last: generation, period: 1 }
    }
}

/// One of the copies that XT and YT add.
#[derive(Clone, Copy, Default)]
struct Echo {
    shift: Point,
    delay: u128,
}

pub(super) struct PasteReader {
    origin: ScriptOrigin,
    /// XOFFSET and YOFFSET move the cells and not the pastes. Here the cells stay, and the pastes move the other way.
    offset_of_cells: Point,
    snippets: BTreeMap<String, Snippet>,
    recipes: BTreeMap<String, Vec<u128>>,
    schedules: Vec<Schedule>,
    table: PasteTable,
    shift: Point,
    /// By the command, or by the name that it defines: the latest of each, as it was written.
    written: BTreeMap<String, String>,
    /// Settings that were not understood. While there is one, no paste is carried out.
    unknown_settings: Vec<&'static str>,
    cells_left: usize,
    pub at_the_start: Vec<TimedPaste>,
    pub later: Vec<TimedPaste>,
}

impl PasteReader {
    pub(super) fn new(origin: ScriptOrigin, script: Arguments<'_>) -> Self {
        let offset = |command: &str| {
            let pair = script.0.windows(2).rfind(|pair| pair[0].0 == command);
            pair.and_then(|pair| distance(&mut Arguments(&pair[1..]))).unwrap_or(0)
        };
        Self {
            origin,
            offset_of_cells: Point::new(offset("XOFFSET"), offset("YOFFSET")),
            snippets: BTreeMap::new(),
            recipes: BTreeMap::new(),
            schedules: vec![Schedule::once(origin.generation)],
            table: PasteTable::OR,
            shift: Point::default(),
            written: BTreeMap::new(),
            unknown_settings: Vec::new(),
            cells_left: MOST_PASTED_CELLS,
            at_the_start: Vec::new(),
            later: Vec::new(),
        }
    }

    /// `None` if the command or its arguments are not understood.
    pub(super) fn obey(&mut self, command: &str, arguments: &mut Arguments<'_>) -> Option<()> {
        let before = *arguments;
        let outcome = match command {
            OWN_PASTE => return self.add_own(arguments),
            _ if self.origin.is_of_timeline => return None,
            "PASTE" => return self.add(arguments),
            "RLE" => self.name_snippet(arguments),
            "RECIPE" => self.name_recipe(arguments),
            "PASTET" => self.schedules(arguments).map(|schedules| self.schedules = schedules),
            "PASTEMODE" => table(arguments).map(|table| self.table = table),
            "PASTEDELTA" => step(arguments).map(|shift| self.shift = shift),
            _ => return None,
        };
        let setting = SETTINGS.into_iter().find(|&setting| setting == command);
        self.unknown_settings.retain(|&unknown| unknown != command);
        if let Some(unknown) = setting.filter(|_| outcome.is_none()) {
            self.unknown_settings.push(unknown);
            self.written.remove(unknown);
        }
        outcome?;
        let words = Vec::from_iter(before.0[..before.0.len() - arguments.0.len()].iter().map(|token| token.0));
        self.written.insert(setting.unwrap_or(words[0]).to_owned(), format!("{command} {}", words.join(" ")));
        Some(())
    }

    /// The commands that a PASTE which is not carried out relies on, and which have not been asked for before.
    pub(super) fn take_what_is_needed_by(&mut self, paste: &str) -> Vec<String> {
        let timing = self.written.get("PASTET").cloned().unwrap_or_default();
        let snippet = paste.split([' ', '[']).nth(1);
        let needed = snippet.into_iter().chain(timing.split(' ').skip(1)).chain(SETTINGS);
        needed.filter_map(|key| self.written.remove(key)).collect()
    }

    fn name_snippet(&mut self, arguments: &mut Arguments<'_>) -> Option<()> {
        let name = arguments.word()?;
        // Cells that cannot be read must not leave the name with an earlier meaning.
        self.snippets.remove(name);
        let cells = snippet::read(arguments, self.cells_left)?;
        self.cells_left -= cells.len();
        self.snippets.insert(name.to_owned(), placed(cells, arguments)?);
        Some(())
    }

    fn name_recipe(&mut self, arguments: &mut Arguments<'_>) -> Option<()> {
        let name = arguments.word()?;
        let gaps = self.gaps(arguments)?;
        self.cells_left = self.cells_left.checked_sub(gaps.len())?;
        self.recipes.insert(name.to_owned(), gaps);
        Some(())
    }

    /// Numbers, and names of recipes.
    fn gaps(&self, arguments: &mut Arguments<'_>) -> Option<Vec<u128>> {
        let mut gaps = Vec::new();
        while gaps.len() <= MOST_PASTES {
            if let Some(recipe) = arguments.peek().and_then(|Token(name)| self.recipes.get(name)) {
                gaps.extend(recipe);
                arguments.word();
            } else if arguments.has_number() {
                gaps.push(arguments.count()?);
            } else {
                let is_at_a_command = arguments.peek().is_none_or(|next| next.is_in_capitals() || next.is_text());
                return is_at_a_command.then_some(gaps);
            }
        }
        None
    }

    fn schedules(&self, arguments: &mut Arguments<'_>) -> Option<Vec<Schedule>> {
        let start = self.origin.generation;
        if arguments.take("EVERY") {
            let period = arguments.count().filter(|&period| period > 0)?;
            let mut generation_or =
                |usual: u128| if arguments.has_number() { start.checked_add(arguments.count()?) } else { Some(usual) };
            return Some(vec![Schedule { first: generation_or(start)?, last: generation_or(u128::MAX)?, period }]);
        }
        let mut generation = start;
        let mut schedules = Vec::new();
        for gap in self.gaps(arguments).filter(|gaps| !gaps.is_empty())? {
            generation = generation.checked_add(gap)?;
            schedules.push(Schedule::once(generation));
        }
        Some(schedules)
    }

    fn add(&mut self, arguments: &mut Arguments<'_>) -> Option<()> {
        let Token(name) = arguments.peek().filter(|_| self.unknown_settings.is_empty())?;
        let cells = match self.snippets.get(name) {
            Some(named) if named.len() <= self.cells_left => arguments.word().map(|_| named.clone())?,
            // A word in capitals is RANDCELLS or an unknown name, unless it ends as cells do.
            None if !Token(name).is_in_capitals() => snippet::read(arguments, self.cells_left)?,
            _ => return None,
        };
        self.cells_left -= cells.len();
        let cells: Arc<[(Point, u8)]> = placed(cells, arguments)?.into();
        let echoes = echoes(arguments)?;
        self.make_room(&cells, self.table, echoes.len().saturating_mul(self.schedules.len()))?;
        let start = self.origin.generation;
        for echo in echoes.iter().filter(|_| !cells.is_empty()) {
            for schedule in &self.schedules {
                let paste = TimedPaste {
                    cells: cells.clone(),
                    origin: self.origin.paste_origin - self.offset_of_cells + echo.shift,
                    table: self.table,
                    first: schedule.first.saturating_add(echo.delay),
                    last: schedule.last.saturating_add(echo.delay),
                    period: schedule.period,
                    shift: if schedule.first == schedule.last { Point::default() } else { self.shift },
                };
                self.at_the_start.extend(paste.until(start));
                self.later.extend(paste.after(start));
            }
        }
        Some(())
    }

    fn add_own(&mut self, arguments: &mut Arguments<'_>) -> Option<()> {
        let cells = snippet::read(arguments, self.cells_left).filter(|cells| !cells.is_empty())?;
        self.cells_left -= cells.len();
        let paste = TimedPaste {
            cells: cells.into(),
            origin: self.origin.paste_origin + step(arguments)?,
            table: table(arguments)?,
            first: arguments.generation(self.origin.generation)?,
            last: if arguments.take("OFF") { u128::MAX } else { arguments.generation(self.origin.generation)? },
            period: arguments.count().filter(|&period| period > 0)?,
            shift: step(arguments)?,
        };
        self.make_room(&paste.cells, paste.table, 1)?;
        self.later.push(paste);
        Some(())
    }

    /// `None` if so many copies would pass a limit. The cells of one have been counted.
    fn make_room(&mut self, cells: &Arc<[(Point, u8)]>, table: PasteTable, copies: usize) -> Option<()> {
        if copies > MOST_PASTES.saturating_sub(self.at_the_start.len() + self.later.len()) {
            return None;
        }
        let area = TimedPaste::area_of(cells);
        let size = if table.covers_the_box() { area.width.checked_mul(area.height)? } else { cells.len() as i128 };
        let needed = usize::try_from(size).ok()?.checked_mul(copies)?;
        self.cells_left = (self.cells_left + cells.len()).checked_sub(needed)?;
        Some(())
    }
}

/// Reads a place and a transform, if there are any. The cells come out in reading order.
fn placed(mut cells: Snippet, arguments: &mut Arguments<'_>) -> Option<Snippet> {
    let offset = if arguments.has_number() { step(arguments)? } else { Point::default() };
    let (_, right, down) = TRANSFORMS.into_iter().find(|(name, ..)| arguments.take(name)).unwrap_or(TRANSFORMS[0]);
    for (cell, _) in &mut cells {
        *cell = offset + Point::new(cell.x * right[0] + cell.y * down[0], cell.x * right[1] + cell.y * down[1]);
    }
    cells.sort_unstable_by_key(|&(cell, _)| (cell.y, cell.x));
    Some(cells)
}

/// The first is the paste itself.
fn echoes(arguments: &mut Arguments<'_>) -> Option<Vec<Echo>> {
    let mut latest = Echo::default();
    let mut echoes = vec![latest];
    let is_across = arguments.take("XT");
    if is_across || arguments.take("YT") {
        while arguments.has_number() {
            let along = i128::from(arguments.word()?.parse::<i64>().ok()?);
            latest.shift = latest.shift + if is_across { Point::new(along, 0) } else { Point::new(0, along) };
            latest.delay = latest.delay.checked_add(arguments.count()?)?;
            echoes.push(latest);
        }
    }
    Some(echoes)
}

fn distance(arguments: &mut Arguments<'_>) -> Option<i128> {
    arguments.word()?.parse().ok().filter(|cells| (-2 * COORDINATE_LIMIT..=2 * COORDINATE_LIMIT).contains(cells))
}

fn step(arguments: &mut Arguments<'_>) -> Option<Point> {
    Some(Point::new(distance(arguments)?, distance(arguments)?))
}

fn table(arguments: &mut Arguments<'_>) -> Option<PasteTable> {
    let word = arguments.word()?;
    let named = PASTE_MODES.into_iter().find(|&(name, _)| name == word).map(|(_, table)| table);
    named.or_else(|| word.parse().ok().filter(|&table| table < 16).map(PasteTable))
}
