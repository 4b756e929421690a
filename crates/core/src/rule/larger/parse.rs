//! Reads `R5,C0,M1,S34..58,B34..45,NM`, Evans's `5,34,45,34,58`, and HROT's `R3,C2,S0,7-12,B8,20-27,N2`.

use std::sync::Arc;

use super::shape::NeighbourhoodShape;
use super::{LargerThanLife, catagolue, ranges};
use crate::quote::quoted;
use crate::rule::error::{RuleFault, is_number};
use crate::rule::family::RuleFamily;
use crate::rule::{CellStates, SumRanges, SumRule};

pub(in crate::rule) fn parse(body: &str) -> Result<Arc<dyn RuleFamily>, RuleFault> {
    let upper = body.to_ascii_uppercase();
    let rule = match upper.split(',').collect::<Vec<_>>()[..] {
        ref all @ [range, a, b, c, d] if all.iter().all(|field| is_number(field)) => {
            read(&format!("R{range},M1,B{a}..{b},S{c}..{d}"))
        }
        [first, _, ..] if first.strip_prefix('R').is_some_and(is_number) => read(&upper),
        _ => read(&catagolue::usual_spelling(&upper).ok_or(RuleFault::Unknown)?),
    };
    Ok(Arc::new(rule.map_err(RuleFault::Invalid)?))
}

fn read(text: &str) -> Result<LargerThanLife, String> {
    let (text, shape) = text.split_once(",N").unwrap_or((text, "M"));
    let fields = NotationFields::of(text)?;
    let range = fields.number('R', 0);
    let count = fields.number('C', 0);
    if !(1..=500).contains(&range) {
        return Err("needs a range from 1 to 500 after R".to_owned());
    }
    if !(0..=256).contains(&count) {
        return Err("needs a number of states up to 256 after C".to_owned());
    }
    let states = CellStates::generations(count as u16);
    let middle = fields.number('M', 0);
    if !(0..=1).contains(&middle) {
        return Err("needs 0 or 1 after M".to_owned());
    }
    let shape = NeighbourhoodShape::parse(shape, range, states.count().into())?;
    if range > shape.longest_range() {
        return Err(format!("has a range past the limit of {} for its neighbourhood", shape.longest_range()));
    }
    let birth = fields.list('B', "birth")?;
    let survival = fields.list('S', "survival")?;
    let has_lists = birth.len() != 1 || survival.len() != 1 || !text.contains("..") && fields.get('M').is_none();
    checked(LargerThanLife { range, states, counts_itself: middle == 1, birth, survival, shape, most: 0, has_lists })
}

fn checked(mut rule: LargerThanLife) -> Result<LargerThanLife, String> {
    let [across, down] = rule.reach();
    let weights =
        || (-down..=down).flat_map(|y| (-across..=across).map(move |x| (x, y))).map(|(x, y)| rule.weight(x, y));
    let unweighed = if rule.shape.weighs_centre() { 0 } else { rule.weight(0, 0) };
    let heaviest = (0..=rule.states.last()).map(|state| rule.state_weight(state)).max().unwrap_or(1);
    let most = (weights().filter(|&weight| weight > 0).sum::<i32>() - unweighed) * heaviest;
    let itself = i32::from(rule.counts_itself);
    for (side, counts, least) in [("birth", &rule.birth, 0), ("survival", &rule.survival, itself)] {
        if counts.iter().any(|range| *range.start() < least || *range.end() > most + itself) {
            return Err(format!(
                "has {side} counts outside {least} to {}, which its neighbourhood gives",
                most + itself
            ));
        }
    }
    if rule.fills_empty_space() {
        let has_state_weights =
            matches!(&rule.shape, NeighbourhoodShape::Listed { state_weights, .. } if !state_weights.is_empty());
        if rule.states != CellStates::Two
            || rule.counts_itself
            || has_state_weights
            || weights().any(|weight| weight < 0)
        {
            return Err(
                "has birth with no neighbours (B0), which needs two states, M0 and no negative or state weights"
                    .to_owned(),
            );
        }
    }
    rule.most = most;
    // HROT has no M, so the cell's own share comes off the counts.
    if rule.has_lists && rule.counts_itself {
        let with_itself = rule.own_share();
        rule.counts_itself = false;
        let within =
            |counts: SumRanges| ranges::merged(counts.iter().map(|range| *range.start()..=most.min(*range.end())));
        rule.survival = within(ranges::shifted(&rule.survival, rule.own_share() - with_itself));
        rule.birth = within(rule.birth);
    }
    Ok(rule)
}

/// Each letter, with the items that follow it.
struct NotationFields<'a>(Vec<(char, Vec<&'a str>)>);

impl<'a> NotationFields<'a> {
    fn of(text: &'a str) -> Result<Self, String> {
        let mut fields = Self(Vec::new());
        for item in text.split(',').filter(|item| !item.is_empty()) {
            let letter = item.chars().next().unwrap_or_default();
            match (letter, fields.get(letter).is_some(), fields.0.last_mut()) {
                ('0'..='9', _, Some(('S' | 'B', items))) => items.push(item),
                ('R' | 'C' | 'M' | 'S' | 'B', false, _) => {
                    fields.0.push((letter, vec![&item[1..]]));
                }
                _ => return Err(format!("has {} out of place; the form is R5,C0,M1,S34..58,B34..45,NM", quoted(item))),
            }
        }
        Ok(fields)
    }

    fn get(&self, letter: char) -> Option<&[&'a str]> {
        self.0.iter().find(|&&(own, _)| own == letter).map(|(_, items)| &items[..])
    }

    /// -1 if it is no number.
    fn number(&self, letter: char, default: i32) -> i32 {
        self.get(letter).map_or(default, |items| number(items[0]).unwrap_or(-1))
    }

    fn list(&self, letter: char, side: &str) -> Result<SumRanges, String> {
        let items = self.get(letter).ok_or(format!("has no {side} counts, which follow {letter}"))?;
        let range = |item: &&str| {
            let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
            let range = number(low).zip(number(high)).map(|(low, high)| low..=high).filter(|range| !range.is_empty());
            range.ok_or(format!("has {} among its {side} counts, which is no number or rising range", quoted(item)))
        };
        Ok(ranges::merged(items.iter().filter(|item| !item.is_empty()).map(range).collect::<Result<Vec<_>, _>>()?))
    }
}

/// Nine digits at the most, so that sums cannot overflow.
fn number(text: &str) -> Option<i32> {
    text.parse().ok().filter(|_| is_number(text) && text.len() <= 9)
}
