//! What a search found, for people and for programs.

use lifescope_analysis::{Find, Kind, Search, SoupSymmetry, Unsettled};
use lifescope_core::count::{counted, grouped};
use lifescope_core::format::Format;
use serde::ser::Error;
use serde::{Serialize, Serializer};

/// Of each kind. The rest are in the JSON.
const MOST_ROWS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ReportSection {
    StillLifes,
    Oscillators,
    Spaceships,
}

impl ReportSection {
    const ALL: [Self; 3] = [Self::StillLifes, Self::Oscillators, Self::Spaceships];

    fn of(kind: Kind) -> Option<Self> {
        match kind {
            Kind::StillLife => Some(Self::StillLifes),
            Kind::Oscillator { .. } => Some(Self::Oscillators),
            Kind::Spaceship { .. } => Some(Self::Spaceships),
            _ => None,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::StillLifes => "Still lifes",
            Self::Oscillators => "Oscillators",
            Self::Spaceships => "Spaceships",
        }
    }
}

pub(super) fn plain(search: &Search) -> String {
    let finds = search.finds();
    let tally = &search.tally;
    let objects = finds.iter().map(|find| find.count).sum::<u64>() + tally.unlisted;
    let soups = counted(search.soups_run(), "soup");
    let kinds = counted(finds.len(), "kind");
    let mut lines = vec![format!("{soups} of {}: {} of {kinds}", search.soups.rule, counted(objects, "object"))];
    for section in ReportSection::ALL {
        let finds =
            Vec::from_iter(finds.iter().copied().filter(|find| ReportSection::of(find.identity.kind) == Some(section)));
        if !finds.is_empty() {
            lines.push(format!("\n{}", section.title()));
        }
        lines.extend(table(&finds[..finds.len().min(MOST_ROWS)]));
        if finds.len() > MOST_ROWS {
            lines.push(format!("{:>13}  and {}; --json lists all", "", counted(finds.len() - MOST_ROWS, "rarer kind")));
        }
    }
    lines.push(String::new());
    if tally.unlisted > 0 {
        lines.push(format!("There was no room to list the kinds of {}", counted(tally.unlisted, "object")));
    }
    if let Some(soup) = search.longest_lived().first() {
        lines.push(format!("The longest-lived soup lasts about {} generations", grouped(soup.generations)));
    }
    for (reason, count) in Unsettled::ALL.into_iter().zip(tally.unsettled_counts).filter(|&(_, count)| count > 0) {
        lines.push(format!("Not settled, as it {}: {}", reason.words(), counted(count, "soup")));
    }
    if 2 * tally.unsettled_counts[Unsettled::Explodes as usize] > tally.soups {
        lines.push("This rule explodes. What stood alone in such a soup is counted once.".to_owned());
    }
    lines.join("\n").trim_end().to_owned()
}

fn table(finds: &[&Find]) -> Vec<String> {
    let label = |Find { identity, .. }: &Find| {
        let period =
            identity.kind.period().filter(|_| identity.kind != Kind::StillLife).map(|period| format!("p{period}"));
        Vec::from_iter([identity.name.map(str::to_owned), period, identity.speed()].into_iter().flatten()).join(", ")
    };
    let width = finds.iter().map(|find| label(find).chars().count()).max().unwrap_or(0);
    let row = |find: &&Find| {
        let code = find.identity.apgcode.as_deref().unwrap_or_default();
        format!("{:>13}  {:width$}  {code}", grouped(find.count), label(find))
    };
    finds.iter().map(row).collect()
}

/// Numbers are decimal strings, since they outgrow a double.
#[derive(Serialize)]
pub(super) struct SearchReport<'a> {
    objects: Vec<FindRow<'a>>,
    rule: String,
    seed: String,
    symmetry: String,
    soups: String,
    unlisted: String,
    longest: Vec<LongLivedRow<'a>>,
    unsettled: String,
    unsettled_soups: Vec<UnsettledRow<'a>>,
}

#[derive(Serialize)]
struct FindRow<'a> {
    apgcode: Option<&'a str>,
    name: Option<&'static str>,
    kind: &'static str,
    period: Option<String>,
    speed: Option<String>,
    count: String,
    soup: SoupAsRle<'a>,
}

#[derive(Serialize)]
struct LongLivedRow<'a> {
    generations: String,
    soup: SoupAsRle<'a>,
}

#[derive(Serialize)]
struct UnsettledRow<'a> {
    reason: &'static str,
    soup: SoupAsRle<'a>,
}

/// It becomes RLE only as it is written, since each soup carries the rule's whole file.
struct SoupAsRle<'a> {
    search: &'a Search,
    number: u64,
}

impl Serialize for SoupAsRle<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.search.soup(self.number).write(Format::Rle).map_err(S::Error::custom)?;
        serializer.serialize_str(text.trim_end())
    }
}

impl<'a> SearchReport<'a> {
    pub(super) fn new(search: &'a Search, seed: String, symmetry: SoupSymmetry) -> Self {
        let soup = |number: u64| SoupAsRle { search, number };
        let objects = search.finds().into_iter().map(|Find { identity, count, soup: number, .. }| FindRow {
            apgcode: identity.apgcode.as_deref(),
            name: identity.name,
            kind: identity.kind.key(),
            period: identity.kind.period().map(|period| period.to_string()),
            speed: identity.speed(),
            count: count.to_string(),
            soup: soup(*number),
        });
        let longest = search.longest_lived().iter();
        let longest =
            longest.map(|own| LongLivedRow { generations: own.generations.to_string(), soup: soup(own.soup) });
        let unsettled = search.unsettled().iter();
        let unsettled = unsettled.map(|own| UnsettledRow { reason: own.reason.key(), soup: soup(own.soup) });
        Self {
            objects: objects.collect(),
            rule: search.soups.rule.to_string(),
            seed,
            symmetry: symmetry.to_string(),
            soups: search.soups_run().to_string(),
            unlisted: search.tally.unlisted.to_string(),
            longest: longest.collect(),
            unsettled: search.unsettled_count().to_string(),
            unsettled_soups: unsettled.collect(),
        }
    }
}
