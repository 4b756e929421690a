//! The editors for the families that come from MCell.

use std::collections::BTreeSet;

use bevy_egui::egui::{Ui, Vec2, vec2};
use lifescope_core::rule::life_like::LifeLike;
use lifescope_core::rule::{
    Cyclic, GeneralBinary, Neighbourhood, NeumannBinary, OneDimensional, RowTransition, Rule, RulesTable, Weighted,
};

use super::controls::{self, flag, number};
use crate::widgets;

const STATES: &str = "Number of states";

/// Which part of a long table is shown.
#[derive(Default)]
pub(super) struct TablePart {
    state: u8,
    shows_survival: bool,
    /// The cell, and then north, east, south and west.
    around: [u8; 5],
}

pub(super) fn cyclic(ui: &mut Ui, rule: &mut Cyclic) {
    widgets::note(ui, "A cell takes the next colour of the cycle when enough of its neighbours have that colour.");
    number(ui, STATES, &mut rule.state_count, 2..=Cyclic::MOST_STATES);
    let most = rule.neighbour_count().max(rule.threshold);
    number(ui, "Neighbours needed", &mut rule.threshold, 1..=most);
    number(ui, "Range", &mut rule.range, 1..=Cyclic::LONGEST_RANGE);
    controls::square_or_diamond(ui, &mut rule.neighbourhood);
    flag(ui, "Only resting cells wait for neighbours", &mut rule.is_excitable);
}

pub(super) fn weighted(ui: &mut Ui, rule: &mut Weighted) -> Result<(), String> {
    const PLACES: [&str; 9] =
        ["north-west", "north", "north-east", "west", "itself", "east", "south-west", "south", "south-east"];
    widgets::section(ui, "What a live cell adds in each place");
    let counts_itself = rule.state_weights.is_none();
    for (weights, places) in rule.place_weights.chunks_mut(3).zip(PLACES.chunks(3)) {
        ui.horizontal(|ui| {
            for (weight, &place) in weights.iter_mut().zip(places) {
                let field =
                    |ui: &mut Ui| widgets::number_field(ui, &format!("Weight: {place}"), weight, Weighted::WEIGHTS);
                ui.add_enabled_ui(counts_itself || place != "itself", field);
            }
        });
    }
    widgets::section(ui, "Sums");
    let birth = controls::number_set(ui, "Born with", &mut rule.birth);
    let survival = controls::number_set(ui, "Survives with", &mut rule.survival);
    number(ui, STATES, &mut rule.state_count, 2..=256);
    let mut of_states = Ok(());
    if let Some(weights) = &mut rule.state_weights {
        of_states = controls::number_list(ui, "Weights of states", weights);
        weights.resize(rule.state_count.into(), 0);
    }
    birth.and(survival).and(of_states)
}

pub(super) fn rules_table(ui: &mut Ui, rule: &mut RulesTable, part: &mut TablePart) {
    controls::square_or_diamond(ui, &mut rule.neighbourhood);
    flag(ui, "A cell counts itself", &mut rule.counts_itself);
    flag(ui, "Every odd state counts, not just 1", &mut rule.odd_states_fire);
    let mut state_count = rule.rows.len();
    number(ui, STATES, &mut state_count, 2..=256);
    let last = (state_count - 1) as u8;
    rule.rows.resize(state_count, [0; 10]);
    for next in rule.rows.as_flattened_mut().iter_mut().filter(|next| **next > last) {
        *next = 0;
    }
    widgets::section(ui, "Next states");
    part.state = part.state.min(last);
    number(ui, "Of a cell in state", &mut part.state, 0..=last);
    let neighbours = if rule.neighbourhood == Neighbourhood::VonNeumann { 4 } else { 8 };
    let counts = rule.rows[usize::from(part.state)].iter_mut().take(neighbours + 1 + usize::from(rule.counts_itself));
    for (count, next) in counts.enumerate() {
        ui.add_enabled_ui((part.state, count) != (0, 0), |ui| {
            number(ui, &format!("With a count of {count}"), next, 0..=last)
        });
    }
}

pub(super) fn general_binary(ui: &mut Ui, rule: &mut GeneralBinary, part: &mut TablePart) {
    let before = rule.neighbourhood;
    controls::square_or_diamond(ui, &mut rule.neighbourhood);
    if rule.neighbourhood != before {
        rule.birth = vec![false; 1 << rule.places().len()];
        rule.survival = rule.birth.clone();
    }
    number(ui, STATES, &mut rule.state_count, 2..=256);
    widgets::section(ui, "Arrangements of live neighbours");
    let sides = [(false, "For birth"), (true, "For survival")];
    part.shows_survival = widgets::choice(ui, part.shows_survival, &sides).unwrap_or(part.shows_survival);
    let places = Vec::from_iter(rule.places().iter().map(|&at| vec2((at % 3) as f32 - 1.0, (at / 3) as f32 - 1.0)));
    let (name, list) = if part.shows_survival { ("Survival", &mut rule.survival) } else { ("Birth", &mut rule.birth) };
    controls::arrangements(ui, name, &places, list);
}

pub(super) fn neumann_binary(ui: &mut Ui, rule: &mut NeumannBinary, part: &mut TablePart) {
    widgets::note(ui, "The rule lists a next state for every cell with every four neighbours. Choose one to change.");
    let last = rule.state_count - 1;
    let mut index = 0;
    for (state, label) in part.around.iter_mut().zip(["The cell", "North", "East", "South", "West"]) {
        *state = widgets::stepper(ui, label, Some(last.min(*state)), 0..=last).unwrap_or(last.min(*state));
        index = index * usize::from(rule.state_count) + usize::from(*state);
    }
    let next = &mut rule.next_states[index];
    ui.separator();
    *next = widgets::stepper(ui, "Its next state", Some(*next), 0..=last).unwrap_or(*next);
}

/// Wolfram's even numbers are kept as Life-like rules, which are quicker.
pub(super) fn as_one_dimensional(rule: &Rule) -> Option<OneDimensional> {
    let Some(number) = rule.as_family().and_then(LifeLike::wolfram_number) else { return rule.as_family().cloned() };
    let table = (0..8).map(|bit| number >> bit & 1 == 1).collect();
    Some(OneDimensional { range: 1, transition: RowTransition::Binary(table) })
}

pub(super) fn one_dimensional(ui: &mut Ui, rule: &mut OneDimensional) {
    widgets::note(ui, "Each generation adds a row, which follows from the one above.");
    let is_binary = matches!(rule.transition, RowTransition::Binary(_));
    match widgets::choice(ui, is_binary, &[(true, "By arrangement"), (false, "By count")]) {
        Some(true) => {
            *rule = OneDimensional { range: 1, transition: RowTransition::Binary([false, true].repeat(4)) };
        }
        Some(false) => {
            let birth = BTreeSet::from([1]);
            let survival = BTreeSet::new();
            rule.transition = RowTransition::Totalistic { state_count: 2, counts_middle: true, survival, birth };
        }
        None => {}
    }
    match &mut rule.transition {
        RowTransition::Binary(table) => {
            let before = rule.range;
            number(ui, "Range", &mut rule.range, 1..=OneDimensional::LONGEST_BINARY_RANGE);
            *table = with_range(table, before, rule.range);
            widgets::section(ui, "A cell is born below");
            let places: Vec<Vec2> = (-rule.range..=rule.range).rev().map(|x| vec2(x as f32, 0.0)).collect();
            controls::arrangements(ui, "Birth below", &places, table);
        }
        RowTransition::Totalistic { state_count, counts_middle, survival, birth } => {
            number(ui, "Range", &mut rule.range, 1..=OneDimensional::LONGEST_TOTALISTIC_RANGE);
            number(ui, STATES, state_count, 2..=256);
            flag(ui, "The cell just above counts", counts_middle);
            let most = (2 * rule.range) as u8 + u8::from(*counts_middle);
            for (title, name, counts) in [
                ("Below a dead cell, alive with", "Birth", birth),
                ("Below a live cell, alive with", "Survival", survival),
            ] {
                widgets::section(ui, title);
                let emphasis = |count: u8| controls::lit_if(counts.contains(&count.into()));
                if let Some(count) = controls::count_buttons(ui, name, 0..=most, &emphasis).map(i32::from)
                    && !counts.remove(&count)
                {
                    counts.insert(count);
                }
            }
        }
    }
}

/// Cells that come into range make no difference yet, and those that go out of it are taken to be dead.
fn with_range(table: &[bool], old: i32, new: i32) -> Vec<bool> {
    let old_index = |index: usize| (index << (old - new).max(0) >> (new - old).max(0)) % table.len();
    (0..1 << (2 * new + 1)).map(|index| table[old_index(index)]).collect()
}
