//! MCell's Weighted Life and Weighted Generations: birth and survival by a sum in which places and states have weights.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{OWN, TallyRule, family};
use crate::rule::error::RuleFault;
use crate::rule::family::{CellSituation, RuleFamily};
use crate::rule::fields::{self, joined};
use crate::rule::{CellStates, Neighbourhood};

const PLACES: [&str; 9] = ["NW", "NN", "NE", "WW", "ME", "EE", "SW", "SS", "SE"];
const GENERATIONS_PREFIX: &str = "WEIGHTEDGEN,";
const SUMS: RangeInclusive<i32> = 0..=1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Weighted {
    /// In reading order.
    pub place_weights: [i32; 9],
    /// From state 0, in Weighted Generations, where the cell's own place has no weight. Without them only state 1 counts.
    pub state_weights: Option<Vec<i32>>,
    pub state_count: u16,
    pub survival: BTreeSet<i32>,
    pub birth: BTreeSet<i32>,
}

impl Weighted {
    pub const WEIGHTS: RangeInclusive<i32> = -256..=256;
}

impl fmt::Display for Weighted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [survival, birth] = [&self.survival, &self.birth].map(|sums| sums.iter().copied());
        if let Some(state_weights) = &self.state_weights {
            let of_states = joined(state_weights.iter().copied(), ";");
            let of_places = joined((0..9).filter(|&place| place != OWN).map(|place| self.place_weights[place]), ";");
            write!(formatter, "WeightedGen,C{},SW{of_states},PW{of_places},", self.state_count)?;
            return write!(formatter, "RS{},RB{}", joined(survival, ";"), joined(birth, ";"));
        }
        for (place, weight) in PLACES.iter().zip(self.place_weights) {
            write!(formatter, "{place}{weight},")?;
        }
        write!(formatter, "HI{}", fields::spelled_state_count(self.states()))?;
        for (key, sum) in survival.map(|sum| ("RS", sum)).chain(birth.map(|sum| ("RB", sum))) {
            write!(formatter, ",{key}{sum}")?;
        }
        Ok(())
    }
}

pub(super) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let rule = match body.strip_prefix(GENERATIONS_PREFIX) {
        Some(rest) => read_generations(rest)?,
        None if body.contains(',') && PLACES.contains(&fields::split_key(body).0) => read_life(body)?,
        None => return Err(RuleFault::Unknown),
    };
    Ok(family(Box::new(rule)))
}

fn read_life(text: &str) -> Result<Weighted, RuleFault> {
    let mut rule = Weighted { state_count: 2, ..Weighted::default() };
    for field in text.split(',').filter(|field| !field.is_empty()) {
        let (key, value) = fields::split_key(field);
        match (key, PLACES.iter().position(|&place| place == key)) {
            (_, Some(place)) => rule.place_weights[place] = fields::number(key, value, Weighted::WEIGHTS)?,
            ("HI", _) => rule.state_count = fields::state_count(key, value)?,
            ("RS", _) => rule.survival.extend(fields::numbers(key, value, SUMS)?),
            ("RB", _) => rule.birth.extend(fields::numbers(key, value, SUMS)?),
            _ => return Err(fields::out_of_place(field, "NW1,NN2,NE1,WW2,ME0,EE2,SW1,SS2,SE1,HI0,RS3,RS4,RB4")),
        }
    }
    // MCell ignores it.
    rule.birth.remove(&0);
    Ok(rule)
}

fn read_generations(text: &str) -> Result<Weighted, RuleFault> {
    let mut rule = Weighted { state_count: 2, place_weights: [1, 1, 1, 1, 0, 1, 1, 1, 1], ..Weighted::default() };
    let mut state_weights = vec![0, 1];
    for field in text.split(',').filter(|field| !field.is_empty()) {
        let (key, value) = fields::split_key(field);
        match key {
            "C" => rule.state_count = fields::state_count(key, value)?,
            "SW" => state_weights = fields::numbers(key, value, Weighted::WEIGHTS)?,
            "PW" => {
                let mut weights = fields::numbers(key, value, Weighted::WEIGHTS)?;
                weights.insert(OWN.min(weights.len()), 0);
                rule.place_weights = weights.try_into().map_err(|_| RuleFault::invalid("needs 8 weights after PW"))?;
            }
            "RS" => rule.survival.extend(fields::numbers(key, value, SUMS)?),
            "RB" => rule.birth.extend(fields::numbers(key, value, SUMS)?),
            _ => return Err(fields::out_of_place(field, "WeightedGen,C4,SW0;2;1;0,PW1;1;1;1;1;1;1;1,RS4;5,RB6")),
        }
    }
    state_weights.resize(rule.state_count.into(), 0);
    Ok(Weighted { state_weights: Some(state_weights), ..rule })
}

impl Weighted {
    /// In Weighted Life a negative one becomes 0.
    fn sum(&self, total: i32) -> i32 {
        if self.state_weights.is_some() { total } else { total.max(0) }
    }
}

impl TallyRule for Weighted {
    fn states(&self) -> CellStates {
        CellStates::generations(self.state_count)
    }

    fn neighbourhood(&self) -> Neighbourhood {
        Neighbourhood::Moore
    }

    fn worth(&self, place: usize, state: u8) -> i32 {
        let of_state = self.state_weights.as_ref().map_or((state == 1).into(), |weights| weights[usize::from(state)]);
        self.place_weights[place] * of_state
    }

    fn next(&self, own: u8, total: i32) -> u8 {
        let sums = if own == 0 { &self.birth } else { &self.survival };
        self.states().after(own, sums.contains(&self.sum(total)))
    }

    fn reason(&self, cell: CellSituation, total: i32) -> String {
        let (side, sums) = if cell.around[OWN] == 0 { ("birth", &self.birth) } else { ("survival", &self.survival) };
        let start = format!("The weights add up to {}: {}", self.sum(total), cell.fate());
        if sums.is_empty() {
            format!("{start}, as the rule has no {side}")
        } else {
            format!("{start}, as {side} takes {:.80}", joined(sums.iter().copied(), ", "))
        }
    }
}
