//! The names that stand for rules.

use super::community_names::community_names;
use super::error::RuleFault;

/// The rules that the window lists: a name, its notation, a soup's density in percent, and a summary.
pub(super) const LISTED_RULES: [(&str, &str, u8, &str); 66] = [
    ("Conway's Life", "B3/S23", 35, "The original: chaos that settles into blocks, blinkers and gliders."),
    ("HighLife", "B36/S23", 35, "Much like Life, with a small pattern that copies itself."),
    ("Day & Night", "B3678/S34678", 50, "Live and dead areas behave alike, and form blobs."),
    ("Seeds", "B2/S", 3, "Every cell dies at once, yet almost everything explodes."),
    ("Life without Death", "B3/S012345678", 4, "Nothing dies; ink blots send out ladders."),
    ("Maze", "B3/S12345", 10, "Grows outward and freezes into corridors."),
    ("Coral", "B3/S45678", 30, "Creeps slowly outward with a rough, porous texture."),
    ("Diamoeba", "B35678/S5678", 50, "Solid diamonds with restless borders."),
    ("Anneal", "B4678/S35678", 50, "Half-full noise melts into smooth patches."),
    ("Morley", "B368/S245", 40, "Calms quickly, and has slow spaceships."),
    ("2x2", "B36/S125", 35, "Patterns made of 2 x 2 blocks stay made of them."),
    ("3-4 Life", "B34/S34", 20, "Many small oscillators; large patterns boil for ever."),
    ("LongLife", "B345/S5", 15, "Small patterns oscillate with very long periods."),
    ("Plow World", "B378/S012345678", 4, "Nothing dies, and growth runs along the sides of ladders."),
    ("Replicator", "B1357/S1357", 1, "Every pattern turns into copies of itself."),
    ("Fredkin", "B1357/S02468", 1, "Copies every pattern, and keeps the original too."),
    ("Persian Rug", "B234/S", 2, "A small symmetric seed weaves a carpet."),
    ("AntiLife", "B0123478/S01234678", 35, "Life in negative: what you see are the holes in a live background."),
    ("Hexagonal Life", "B2/S34H", 35, "Six neighbours. Soups shrink to small spinning oscillators."),
    ("Parity", "B13/S13V", 1, "Four neighbours. An odd number of them makes a cell live."),
    ("Just Friends", "B2-a/S12", 25, "Two neighbours give birth, unless they sit side by side."),
    ("tlife", "B3/S2-i34q", 35, "Life with two shapes changed, in which the T-tetromino flies."),
    ("Rule 30", "W30", 50, "Each row follows from the one above, in a chaotic triangle."),
    ("Rule 110", "W110", 50, "A row-by-row rule that can compute anything."),
    ("Brian's Brain", "/2/3", 20, "Cells fire once and rest; nearly everything flies."),
    ("Star Wars", "345/2/4", 30, "Rigid frames that shoot streams of small ships."),
    ("Frogs", "12/34/3", 35, "Busy swarms that hop about."),
    ("Sticks", "3456/2/6", 20, "Growing frames with sparks running along them."),
    ("Lava", "12345/45678/8", 45, "Flows outward and leaves a crust."),
    ("Fireworks", "2/13/21", 2, "Rings that burst and fade slowly."),
    ("Belousov-Zhabotinsky", "23/23/8", 15, "Waves and spirals, like the chemical reaction."),
    ("LifeHistory", "B3/S23History", 35, "Life that remembers every place where a cell has lived."),
    ("LifeSuper", "LifeSuper", 35, "LifeHistory with more colours, for marking and labelling."),
    ("LifeInvestigator", "LifeInvestigator", 35, "Life among fixed cells that kill, seed and catalyse."),
    ("Callahan's Hexagons", "B2o/S2m34H", 35, "Six neighbours, whose arrangement matters. It has spaceships."),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM", 50, "Counts 121 cells. Hollow blobs called bugs glide about."),
    ("Majority", "R4,C0,M1,S41..81,B41..81,NM", 50, "Each cell sides with most of 81, and noise melts into patches."),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM", 40, "Spreads as a lace of stripes and holes."),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM", 40, "Swells into a round world of shifting continents."),
    ("Gnarl", "R1,C0,M1,S1..1,B1..1,NM", 1, "A lone cell grows into a knotted fractal."),
    ("Modern Art", "R10,C255,M1,S2..3,B3..3,NM", 1, "A few cells paint slowly fading rectangles."),
    ("Life 4644", "B4/S456L", 30, "Carter Bays's Life on triangles, with twelve neighbours and slow gliders."),
    ("Life 4546", "B456/S45L", 25, "Triangles with twelve neighbours. It has a glider, and many oscillators."),
    ("Phoenix", "B24/S|B35/S", 30, "Two rules take turns, and no cell lives through a step."),
    ("Critters", "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0", 40, "Gliders crawl out of the chaos. It can run backwards."),
    (
        "Billiard-Ball Machine",
        "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
        12,
        "Balls fly, collide and bounce. It can compute, and run backwards.",
    ),
    (
        "Single Rotation",
        "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15",
        20,
        "A lone cell turns in its block. Groups of them travel.",
    ),
    (
        "HPP Gas",
        "M0,8,4,12,2,10,9,14,1,6,5,13,3,11,7,15",
        60,
        "Particles spread as a gas does, and gather again when run backwards.",
    ),
    (
        "Tron",
        "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0",
        50,
        "Full and empty blocks swap, which draws ripples of squares.",
    ),
    ("String Thing", "M0,1,2,12,4,10,9,7,8,6,5,11,3,13,14,15", 50, "Chains of cells shake like strings."),
    (
        "Falling Sand",
        "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15/3",
        30,
        "Grains fall and pile up. Draw walls in state 2.",
    ),
    (
        "PCA 4",
        "2PCA4,0,2,4,12,8,5,9,7,1,6,10,11,3,13,14,15",
        12,
        "Particles turn and collide, and form spaceships. It can run backwards.",
    ),
    ("Cyclic Spirals", "R3/T5/C8/NM", 88, "Eight colours chase each other, and noise winds itself into spirals."),
    ("Turbulent Phase", "R2/T5/C8/NM", 88, "Eight colours chase each other in waves that never settle."),
    ("Stripes", "R3/T4/C5/NN", 80, "Five colours chase each other in broad, tight spirals."),
    ("Greenberg-Hastings", "R3/T5/C8/NM/GH", 88, "Cells fire and must rest, as in a heart. Waves curl into spirals."),
    ("RanBrain", RAN_BRAIN, 20, "Sixteen states, like Brian's Brain with many kinds of spark."),
    ("Fractal Beads", "C4,NN,S16a,Baabab11a", 2, "Four neighbours, whose places matter. A few cells thread a fractal."),
    ("Typhoon", TYPHOON, 35, "Three states and four neighbours. Whirls grow and swallow the rest."),
    ("Bermuda Triangle", "R2,WBC82271C", 50, "Each row follows from five cells above, with gliders and guns."),
    ("Sierpinski Sieve", "1D,R1,C0,M1,B1", 3, "Each row follows from a count of the cells above."),
    ("WireWorld", "WireWorld", 35, "Electrons run along wires. Draw a circuit, or build a computer."),
    ("Langton's Ant", "Langtons-Ant", 1, "An ant flips cells and turns, and in the end builds a highway."),
    ("Von Neumann's Constructor", "JvN29", 35, "Wires and arms that can build anything, even themselves."),
    ("Nobili's Constructor", "Nobili32", 35, "Von Neumann's rule, with wires that cross and cells that remember."),
    ("Hutton's Constructor", "Hutton32", 35, "Von Neumann's rule, with an arm that builds the same in any direction."),
];

const RAN_BRAIN: &str = "Table,1,0,1,0,0,5,10,0,0,5,10,0,0,0,0,5,10,0,0,0,0,15,0,0,0,0,0,0,15,15,0,0,0,0,0,14,0,0,0,0,0,0,0,0,0,\
    4,0,0,0,0,0,0,0,2,6,2,6,2,6,2,6,2,0,2,6,2,6,2,6,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,12,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,\
    0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,12,0,0,0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,14,7";
const TYPHOON: &str = "30101120201121122200202200001121122201121102002202000000202200002202000000000000000020022220020002002222002\
    00002000200000000002200002020222200200200002020200020002020222020222222222020222020222222222222222222222222222020222\
    020222222222020222020";

/// More names that files use. Like the listed ones, and unlike the community's, they can take a suffix such as History.
const ALIASES: [(&str, &str); 8] = [
    ("Life", "B3/S23"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Conway", "B3/S23"),
    ("Conway Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("History", "B3/S23History"),
    ("DryLife", "B37/S23"),
    ("LeapLife", "B2n3/S23-q"),
];

/// Names that also stand for a Life-like rule, each with that rule. The meaning above is the one that runs.
const OTHER_MEANINGS: [(&str, &str); 3] = [("Bugs", "B3567/S15678"), ("Gnarl", "B1/S1"), ("Majority", "B45678/S5678")];

/// Finds a name whatever its case, its spacing and the punctuation between its words.
pub(super) fn notation_of(name: &str) -> Option<&'static str> {
    let wanted = bare(name);
    let mut names = LISTED_RULES.into_iter().map(|(name, notation, ..)| (name, notation)).chain(ALIASES);
    names.find(|(name, _)| bare(name) == wanted).map(|(_, notation)| notation)
}

/// The exact spelling comes first. Otherwise case and punctuation are ignored, unless they tell two rules apart.
pub(super) fn community_notation_of(name: &str) -> Option<Result<&'static str, RuleFault>> {
    if let Some(exact) = community_names().find(|known| known.name == name.trim()) {
        return Some(Ok(exact.notation));
    }
    let wanted = bare(name);
    let mut alike = community_names().filter(|known| bare(known.name) == wanted);
    let first = alike.next()?;
    Some(match alike.find(|other| other.notation != first.notation) {
        Some(other) => {
            Err(RuleFault::Invalid(format!("may be {} or {}, which are different rules", first.name, other.name)))
        }
        None => Ok(first.notation),
    })
}

/// Leaves out a name that is read as another rule.
pub(super) fn community_name_of(spelling: &str) -> Option<&'static str> {
    let mut names = community_names().filter(|known| known.notation == spelling).map(|known| known.name);
    names.find(|name| OTHER_MEANINGS.iter().all(|(shared, _)| shared != name))
}

/// The name that this one is most like, if it is within a slip or two.
pub(super) fn nearest(name: &str) -> Option<&'static str> {
    let wanted = bare(name);
    let most_slips = (wanted.len() / 4).min(2);
    let names = LISTED_RULES.into_iter().map(|(name, ..)| name).chain(ALIASES.map(|(name, _)| name));
    let names = names.chain(community_names().map(|known| known.name));
    let slips = |name: &str| strsim::osa_distance(&bare(name), &wanted);
    names.min_by_key(|name| slips(name)).filter(|name| slips(name) <= most_slips)
}

/// A warning, if the name stands for two rules.
pub(super) fn ambiguity_of(name: &str) -> Option<String> {
    let wanted = bare(name);
    let (name, other) = OTHER_MEANINGS.into_iter().find(|(name, _)| bare(name) == wanted)?;
    Some(format!(
        "the name {name} has two meanings; it is read as {}, so write {other} for the other",
        notation_of(name)?
    ))
}

/// Any other sign is part of the name: `Conway++` and `Conway--` are rules of their own.
fn bare(name: &str) -> String {
    const BETWEEN_WORDS: &str = "-_./,'’‘`´";
    const AROUND_A_NAME: &str = "\"'“”‘’`()[]<>.,;!";
    let compact = name.replace(char::is_whitespace, "").replace('&', "and").to_ascii_lowercase();
    let signs = Vec::from_iter(compact.trim_matches(|sign| AROUND_A_NAME.contains(sign)).chars());
    let joins_words = |at: usize| {
        let follows_word = signs[..at].last().is_some_and(|before| before.is_alphanumeric());
        let precedes_word = signs.get(at + 1).is_some_and(|after| after.is_alphanumeric());
        BETWEEN_WORDS.contains(signs[at]) && follows_word && precedes_word
    };
    (0..signs.len()).filter(|&at| !joins_words(at)).map(|at| signs[at]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;

    /// Notations are tried first, so a new one could take a name over.
    #[test]
    fn every_name_gives_its_own_rule() {
        for (name, notation) in LISTED_RULES.map(|(name, notation, ..)| (name, notation)).into_iter().chain(ALIASES) {
            assert_eq!(name.parse::<Rule>().unwrap(), notation.parse::<Rule>().unwrap(), "{name}");
        }
    }

    #[test]
    fn every_name_of_the_community_gives_its_rule_in_the_canonical_spelling() {
        for known in community_names().filter(|known| ambiguity_of(known.name).is_none()) {
            assert_eq!(known.notation.parse::<Rule>().unwrap().to_string(), known.notation);
            let named = format!("{}:T1000,1000", known.name).parse::<Rule>().unwrap();
            assert_eq!(named.to_string(), format!("{}:T1000,1000", known.notation), "{}", known.name);
            assert!(named.name().is_some(), "{}", known.name);
        }
    }
}
