//! Finds presets by what people type.

use super::{MotionPerPeriod, Preset, PresetBehaviour, presets};

/// The presets that match every word, in the library's order.
pub fn search(query: &str) -> Vec<&'static Preset> {
    let query = simplified(query);
    let terms = terms(&query);
    presets().iter().filter(|preset| terms.iter().all(|term| term.matches(preset))).collect()
}

enum SearchTerm<'a> {
    /// `p15` or `period 15`.
    Period(u32),
    /// A period, or a whole word such as a year.
    Number(u32),
    /// Compared whole, so that `c/5` does not find `2c/5`.
    Speed(&'a str),
    Text(&'a str),
}

fn terms(query: &str) -> Vec<SearchTerm<'_>> {
    let mut words = query.split_whitespace().map(|word| word.trim_matches(',')).peekable();
    let mut terms = Vec::new();
    while let Some(word) = words.next() {
        let number = |word: &str| word.replace(',', "").parse::<u32>().ok();
        let spelt_out = if word == "period" { words.next_if(|next| number(next).is_some()) } else { None };
        let period = spelt_out.or(word.strip_prefix("period-")).or(word.strip_prefix('p')).and_then(number);
        terms.push(match (period, number(word)) {
            (Some(period), _) => SearchTerm::Period(period),
            (_, Some(number)) => SearchTerm::Number(number),
            _ if word.split_once("c/").is_some_and(|(_, period)| number(period).is_some()) => SearchTerm::Speed(word),
            _ => SearchTerm::Text(word),
        });
    }
    terms
}

impl SearchTerm<'_> {
    fn matches(&self, preset: &Preset) -> bool {
        match *self {
            Self::Period(period) => preset.period == Some(period),
            Self::Number(number) => {
                preset.period == Some(number) || text_of(preset).split(' ').any(|word| word.parse() == Ok(number))
            }
            Self::Speed(speed) => {
                preset.behaviour.motion(preset.pattern.rule.lattice()).map(MotionPerPeriod::speed).as_deref()
                    == Some(speed)
            }
            Self::Text(text) => text_of(preset).contains(text),
        }
    }
}

fn text_of(preset: &Preset) -> String {
    let finder = preset.pattern.description.author.as_deref().unwrap_or_default();
    let facts = preset.facts();
    let rule = preset.pattern.rule.to_string();
    let role = if matches!(preset.behaviour, PresetBehaviour::Reflects(_)) { "reflector" } else { "" };
    let parts =
        [role, preset.slug, preset.name(), preset.category.title(), preset.category.key(), finder, &facts, &rule];
    simplified(&parts.into_iter().chain(preset.nicknames().map(|name| -> &str { name })).collect::<Vec<_>>().join(" "))
}

fn simplified(text: &str) -> String {
    text.to_lowercase().replace(['\'', '’'], "")
}
