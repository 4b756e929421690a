//! The goals that are about how a board ends, which analysis proves.

use std::collections::BTreeMap;

use lifescope_analysis::{Census, CensusRow, Kind, census, identify};
use lifescope_core::count::grouped;
use lifescope_core::format::Pattern;
use lifescope_core::library;
use lifescope_core::rule::{Edges, Rule};

use super::repeating::counted_doing;
use super::run::{MEMORY, Run};
use super::verdict::Failure;
use crate::cell_map::CellMap;
use crate::goal::{WantedObjects, listed, some};

/// So many kinds of object are named in a reason.
const MOST_NAMED: usize = 3;

/// Gives a generation at which it is dead.
pub(super) async fn die(mut run: Run, by: Option<u32>) -> Result<u32, Failure> {
    if let Some(generation) = by {
        run.go_to(generation).await?;
        if run.population() == 0 {
            return Ok(generation);
        }
        let left = counted_doing(run.population(), "cell", "is left", "are left");
        let reason = format!("{left} at generation {}", grouped(generation));
        return Err(Failure::at(generation, reason).marking(run.cells().into_keys()));
    }
    let ash = settle(&mut run).await?;
    if ash.rows.is_empty() {
        Ok(run.generation())
    } else {
        Err(left_over(run.generation(), &Vec::from_iter(&ash.rows)))
    }
}

pub(super) async fn live(run: Run, generations: u32) -> Result<(), Failure> {
    let (verb, end) = match identify(run.pattern(), MEMORY).await?.kind {
        Kind::Unknown { looked_to, .. } if looked_to >= 2 * u128::from(generations) => return Ok(()),
        unknown @ Kind::Unknown { .. } => return Err(unproved(unknown)),
        Kind::Gun { .. } | Kind::Puffer { .. } | Kind::Rake { .. } => return Ok(()),
        Kind::Dies { generation } => ("dies out", generation as u32),
        Kind::Settles { generation } => ("settles", generation as u32),
        _ => return Err(Failure::at(0, "it has settled from the start")),
    };
    if end >= generations { Ok(()) } else { Err(Failure::at(end, format!("it {verb} at generation {}", grouped(end)))) }
}

/// Gives its period.
pub(super) async fn gun(run: Run, wanted: Option<u32>) -> Result<u32, Failure> {
    let identity = identify(run.pattern(), MEMORY).await?;
    match identity.kind {
        Kind::Gun { period } if wanted.is_none_or(|wanted| wanted == period) => Ok(period),
        Kind::Gun { period } => Err(Failure::at(period, format!("it is a gun of period {}", grouped(period)))),
        Kind::Dies { generation } | Kind::Settles { generation } => {
            Err(Failure::at(generation as u32, format!("it {}, and is no gun", identity.describe().to_lowercase())))
        }
        Kind::Unknown { .. } => Err(unproved(identity.kind)),
        kind => {
            let what = some(1, &kind.key().replace('-', " "));
            Err(Failure::at(kind.period().unwrap_or(0), format!("it is {what}, and no gun")))
        }
    }
}

/// Gives the generation at which it settles.
pub(super) async fn leave(mut run: Run, wanted: &[WantedObjects]) -> Result<u32, Failure> {
    let mut counts = BTreeMap::<String, u32>::new();
    for objects in wanted {
        *counts.entry(apgcode_of(&objects.object, run.universe().rule()).await?).or_default() += objects.count;
    }
    let ash = settle(&mut run).await?;
    let wanted_of = |row: &CensusRow| row.identity.apgcode.as_ref().and_then(|code| counts.get(code)).copied();
    let is_right = |row: &&CensusRow| wanted_of(row) == Some(row.places.len() as u32);
    if ash.rows.len() == counts.len() && ash.rows.iter().all(|row| is_right(&row)) {
        return Ok(run.generation());
    }
    let generation = run.generation();
    let when = grouped(generation);
    if ash.rows.is_empty() {
        return Err(Failure::at(generation, format!("it dies out at generation {when}")));
    }
    let is_too_many = |row: &&CensusRow| wanted_of(row).unwrap_or(0) < row.places.len() as u32;
    let wrong = ash.rows.iter().filter(is_too_many).flat_map(|row| row.places.iter().copied());
    let reason = format!("it ends as {}", in_words(&Vec::from_iter(&ash.rows)));
    Err(Failure::at(generation, reason).outlining(wrong))
}

/// As the goal of leaving just them would spell them.
pub(crate) async fn objects_at_end(start: &CellMap, rule: &Rule) -> Result<Vec<WantedObjects>, Failure> {
    let ash = settle(&mut Run::new(start, rule)?).await?;
    let wanted = |row: &CensusRow| {
        let slug = row.identity.name.and_then(library::find).map(|preset| preset.slug.to_owned());
        let object = slug.or(row.identity.apgcode.clone()).ok_or(Failure::new("it leaves an object with no name"))?;
        Ok(WantedObjects { count: row.places.len() as u32, object })
    };
    ash.rows.iter().map(wanted).collect()
}

/// Runs to the generation at which the board has settled, and counts its objects.
async fn settle(run: &mut Run) -> Result<Census, Failure> {
    match kind_of(run).await? {
        Kind::Dies { generation } | Kind::Settles { generation } => run.go_to(generation as u32).await?,
        kind @ (Kind::Gun { .. } | Kind::Puffer { .. } | Kind::Rake { .. }) => {
            return Err(Failure::new(format!("it never settles, since it has {}", some(1, kind.key()))));
        }
        _ => {}
    }
    let ash = census(run.pattern(), MEMORY).await?;
    if ash.unidentified.is_empty() {
        return Ok(ash);
    }
    Err(Failure::at(run.generation(), "it leaves something that cannot be named").outlining(ash.unidentified))
}

async fn kind_of(run: &Run) -> Result<Kind, Failure> {
    match identify(run.pattern(), MEMORY).await?.kind {
        unknown @ Kind::Unknown { .. } => Err(unproved(unknown)),
        kind => Ok(kind),
    }
}

fn unproved(kind: Kind) -> Failure {
    let Kind::Unknown { looked_to, stop } = kind else { return Failure::unproved("its end is unknown") };
    Failure::unproved(format!("it had not settled by generation {}, {}", grouped(looked_to), stop.reason()))
}

/// Under the puzzle's rule, and in its shortest spelling.
async fn apgcode_of(object: &str, rule: &Rule) -> Result<String, Failure> {
    let no_object = || Failure::new(format!("the puzzle asks for {object}, which is no object under its rule"));
    let pattern = match library::find(object) {
        Some(preset) => preset.pattern.clone(),
        None => Pattern::read_usual(object).map_err(|_| no_object())?,
    };
    identify(pattern.under(&rule.with_edges(Edges::NONE))?, MEMORY).await?.apgcode.ok_or_else(no_object)
}

/// Spaceships are named first, since a player can lose sight of them.
fn left_over(generation: u32, rows: &[&CensusRow]) -> Failure {
    let ships = Vec::from_iter(rows.iter().copied().filter(|row| row.identity.kind.shift().is_some()));
    let (rows, verbs) =
        if ships.is_empty() { (rows, ["is left", "are left"]) } else { (&ships[..], ["escapes", "escape"]) };
    let places = Vec::from_iter(rows.iter().flat_map(|row| row.places.iter().copied()));
    let verb = if places.len() == 1 { verbs[0] } else { verbs[1] };
    // What has settled from the start may only have missed its mark.
    let when = if generation == 0 { "untouched".to_owned() } else { format!("at generation {}", grouped(generation)) };
    Failure::at(generation, format!("{} {verb} {when}", in_words(rows))).outlining(places)
}

fn in_words(rows: &[&CensusRow]) -> String {
    let name = |row: &CensusRow| row.identity.name.map_or(row.identity.kind.key().replace('-', " "), str::to_lowercase);
    let mut names = Vec::from_iter(rows.iter().take(MOST_NAMED).map(|row| some(row.places.len() as u32, &name(row))));
    if rows.len() > MOST_NAMED {
        names.push("more".to_owned());
    }
    listed(&names)
}
