//! The lists of the 5S project, which has a spaceship or an oscillator on each line, each under a rule of its own:
//! `5, B3/S23, 1, 1, 4, bo$2bo$3o!` is its population, rule, shift, period and cells. A comment may follow.

use serde::{Deserialize, Serialize};

use super::context::ReadContext;
use super::pages::TextChunk;
use super::text;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShipList {
    pub ships: Vec<ListedShip>,
    /// The numbers of the lines after the first ship that are neither ships nor comments.
    pub unread_lines: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedShip {
    /// Its speed, such as `2c/5`, `c/4 diagonal` or `(2,1)c/6`, or its period, such as `p15`.
    pub name: String,
    pub rule: String,
    pub comment: String,
    body: String,
    line: usize,
}

impl ListedShip {
    /// A rule may hold separators too, so the fields after it are counted back from the cells.
    fn parse(line: &str, number: usize) -> Option<Self> {
        if !line.trim_start_matches('"').starts_with(|sign: char| sign.is_ascii_digit()) {
            return None;
        }
        let (fields, comment) = line.split_once('!')?;
        let (population, fields) = fields.split_once(SEPARATORS)?;
        let mut from_the_end = fields.rsplitn(5, SEPARATORS).map(bare);
        let body = from_the_end.next()?;
        let period: u64 = from_the_end.next()?.parse().ok()?;
        let down: i64 = from_the_end.next()?.parse().ok()?;
        let across: i64 = from_the_end.next()?.parse().ok()?;
        let rule = from_the_end.next()?;
        bare(population).parse::<u64>().ok()?;
        Some(Self {
            name: speed(across.unsigned_abs(), down.unsigned_abs(), period),
            rule: rule.to_owned(),
            comment: bare(comment).to_owned(),
            body: body.to_owned(),
            line: number,
        })
    }

    pub fn to_rle(&self) -> String {
        let Self { name, rule, comment, body, .. } = self;
        let comment = if comment.is_empty() { String::new() } else { format!("#C {comment}\n") };
        format!("#N {name}\n{comment}x = 0, y = 0, rule = {rule}\n{body}!\n")
    }

    pub(super) fn line(&self) -> usize {
        self.line
    }
}

/// A spreadsheet adds quotation marks and empty fields.
fn bare(field: &str) -> &str {
    field.trim_matches(|sign: char| sign.is_whitespace() || sign == '"' || SEPARATORS.contains(&sign))
}

fn speed(across: u64, down: u64, period: u64) -> String {
    let cells = |count: u64| if count == 1 { String::new() } else { count.to_string() };
    match (across.max(down), across.min(down)) {
        (0, _) => format!("p{period}"),
        (further, 0) => format!("{}c/{period}", cells(further)),
        (further, nearer) if further == nearer => format!("{}c/{period} diagonal", cells(further)),
        (further, nearer) => format!("({further},{nearer})c/{period}"),
    }
}

impl ShipList {
    /// By its name, or by its place in the list, counted from 1.
    pub(super) fn find(&self, wanted: &str) -> Option<&ListedShip> {
        let by_place = || self.ships.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        self.ships.iter().find(|ship| ship.name.eq_ignore_ascii_case(wanted)).or_else(by_place)
    }

    pub(super) fn names(&self) -> Vec<String> {
        self.ships.iter().map(|ship| ship.name.clone()).collect()
    }

    /// A warning, if any line was not read.
    pub fn doubt(&self) -> Option<String> {
        let first = self.unread_lines.first()?;
        let lines = crate::count::counted(self.unread_lines.len(), "line");
        Some(format!("skipped {lines} with no population, rule, dx, dy, period and cells, first line {first}"))
    }
}

pub(super) fn is_ship(line: &[u8]) -> bool {
    ListedShip::parse(text::as_str(line), 0).is_some()
}

pub(super) async fn read(page: TextChunk<'_>, context: &mut ReadContext) -> ShipList {
    let mut list = ShipList::default();
    for line in page.lines.filter(|line| !line.is_comment()) {
        let written = text::to_string(line.text);
        match ListedShip::parse(&written, line.number) {
            Some(ship) => list.ships.push(ship),
            None if bare(&written).is_empty() => {}
            None => list.unread_lines.push(line.number),
        }
        context.keep_pace_after(line).await;
    }
    list
}
