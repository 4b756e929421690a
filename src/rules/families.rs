//! The families of rules, each with its editor.

use std::fmt::Display;

use bevy_egui::egui::Ui;
use lifescope_core::rule::life_like::LifeLike;
use lifescope_core::rule::{
    Alternating, Cyclic, GeneralBinary, LargerThanLife, Margolus, NeumannBinary, Partitioned, Rule, RuleResolver,
    RulesTable, Triangular, VonNeumann, Weighted,
};

use super::{blocks, controls, edges, larger, life_like, mcell, table, triangular, von_neumann};
use crate::model::UiModel;
use crate::notice::sentence;
use crate::storage::Storage;
use crate::widgets;

/// What the editors remember from frame to frame.
#[derive(Default)]
pub(super) struct FamilyDrafts {
    life_like: life_like::LifeLikeEditor,
    pub size: edges::GridSizeDraft,
    larger: larger::LargerThanLifeDraft,
    table: table::RuleFileEditor,
    blocks: blocks::BlockEditor,
    part: mcell::TablePart,
}

#[derive(Clone, Copy, PartialEq)]
enum FamilyKind {
    LifeLike,
    LargerThanLife,
    Triangular,
    Margolus,
    Partitioned,
    Cyclic,
    Alternating,
    OneDimensional,
    Weighted,
    RulesTable,
    GeneralBinary,
    NeumannBinary,
    RuleFile,
    VonNeumann,
}

struct FamilyMenuEntry {
    kind: FamilyKind,
    label: &'static str,
    summary: &'static str,
    /// The rule that choosing the family switches to.
    first_rule: &'static str,
}

const fn entry(
    kind: FamilyKind,
    label: &'static str,
    first_rule: &'static str,
    summary: &'static str,
) -> FamilyMenuEntry {
    FamilyMenuEntry { kind, label, summary, first_rule }
}

const FLEAS: &str = "NW5,NN1,NE5,WW1,ME0,EE1,SW5,SS1,SE5,HI0,RS2,RS3,RS6,RS7,RS10,RS11,RS15,RS20,RB2,RB11";

static FAMILIES: &[FamilyMenuEntry] = &[
    entry(FamilyKind::LifeLike, "Life-like", "Life", "Birth and survival by the nearest neighbours."),
    entry(
        FamilyKind::LargerThanLife,
        "Larger than Life",
        "Bosco's Rule",
        "Birth and survival by all the cells within a wide range.",
    ),
    entry(FamilyKind::Triangular, "Triangular", "Life 4644", "Birth and survival on a grid of triangles."),
    entry(FamilyKind::Margolus, "Margolus blocks", "Critters", "Each 2 x 2 block turns into another."),
    entry(FamilyKind::Partitioned, "Particles (PCA)", "PCA 4", "Particles pass from cell to cell, and collide."),
    entry(FamilyKind::Cyclic, "Cyclic", "Cyclic Spirals", "Each colour eats the one before it."),
    entry(FamilyKind::Alternating, "Alternating", "Phoenix", "Two rules take turns."),
    entry(FamilyKind::OneDimensional, "One-dimensional", "Rule 30", "Each row follows from the one above."),
    entry(FamilyKind::Weighted, "Weighted", FLEAS, "Each neighbour counts as much as its place is worth."),
    entry(
        FamilyKind::RulesTable,
        "Table of counts",
        "RanBrain",
        "A next state for each state and count: MCell's rules table.",
    ),
    entry(
        FamilyKind::GeneralBinary,
        "General binary",
        "Fractal Beads",
        "Birth and survival by each arrangement of neighbours.",
    ),
    entry(
        FamilyKind::NeumannBinary,
        "Neumann binary",
        "Typhoon",
        "A next state for each arrangement of four neighbours.",
    ),
    entry(FamilyKind::RuleFile, "Rule table", table::STARTER, "Up to 256 states, with transitions that you write."),
    entry(FamilyKind::VonNeumann, "Von Neumann's", "JvN29", "Wires and arms that build machines."),
];

fn kind_of(rule: &Rule) -> Option<FamilyKind> {
    let kinds = [
        (FamilyKind::OneDimensional, mcell::as_one_dimensional(rule).is_some()),
        (FamilyKind::LifeLike, rule.as_family::<LifeLike>().is_some()),
        (FamilyKind::LargerThanLife, rule.as_family::<LargerThanLife>().is_some()),
        (FamilyKind::Triangular, rule.as_family::<Triangular>().is_some()),
        (FamilyKind::Margolus, rule.as_family::<Margolus>().is_some()),
        (FamilyKind::Partitioned, rule.as_family::<Partitioned>().is_some()),
        (FamilyKind::Cyclic, rule.as_family::<Cyclic>().is_some()),
        (FamilyKind::Alternating, rule.as_family::<Alternating>().is_some()),
        (FamilyKind::Weighted, rule.as_family::<Weighted>().is_some()),
        (FamilyKind::RulesTable, rule.as_family::<RulesTable>().is_some()),
        (FamilyKind::GeneralBinary, rule.as_family::<GeneralBinary>().is_some()),
        (FamilyKind::NeumannBinary, rule.as_family::<NeumannBinary>().is_some()),
        (FamilyKind::RuleFile, rule.file().is_some()),
        (FamilyKind::VonNeumann, rule.as_family::<VonNeumann>().is_some()),
    ];
    kinds.into_iter().find(|&(_, is_of_it)| is_of_it).map(|(kind, _)| kind)
}

/// The choice of family, its editor, and the edges. Returns the rule if it was changed, or why it cannot be.
pub(super) fn show(
    ui: &mut Ui,
    model: &UiModel,
    storage: &Storage,
    drafts: &mut FamilyDrafts,
) -> Option<Result<Rule, String>> {
    // A family that is not listed has no editor, and is changed by its string.
    let kind = kind_of(model.rule());
    let label = FAMILIES.iter().find(|family| Some(family.kind) == kind).map_or("Other", |family| family.label);
    let choices = FAMILIES.iter().map(|family| (family, family.label, family.summary));
    let chosen = widgets::row(ui, "Family", |ui| widgets::drop_down(ui, "Family of rules", label, choices));
    let edited = kind.and_then(|kind| editor(ui, kind, model, storage, drafts));
    // The Life-like editor has the edges in its midst.
    if kind != Some(FamilyKind::LifeLike) {
        edges::show(ui, model, &mut drafts.size);
    }
    match chosen.filter(|chosen| Some(chosen.kind) != kind) {
        Some(family) if family.kind == FamilyKind::RuleFile => {
            Some(RuleResolver::read_text(family.first_rule).map_err(|cause| sentence(&cause)))
        }
        Some(family) => Some(parsed(family.first_rule)),
        None => edited,
    }
}

fn editor(
    ui: &mut Ui,
    kind: FamilyKind,
    model: &UiModel,
    storage: &Storage,
    drafts: &mut FamilyDrafts,
) -> Option<Result<Rule, String>> {
    let rule = model.rule();
    let FamilyDrafts { blocks, part, .. } = drafts;
    match kind {
        FamilyKind::LifeLike => {
            let mut show_edges = |ui: &mut Ui| edges::show(ui, model, &mut drafts.size);
            life_like::show(ui, rule.states(), rule.as_family()?, &mut drafts.life_like, &mut show_edges).map(Ok)
        }
        FamilyKind::LargerThanLife => larger::show(ui, rule.as_family()?, &mut drafts.larger).map(Ok),
        FamilyKind::Triangular => edit(rule.as_family()?, |own| triangular::show(ui, own)),
        FamilyKind::Margolus => edit(rule.as_family()?, |own| blocks.margolus(ui, rule, own)),
        FamilyKind::Partitioned => edit(rule.as_family()?, |own| blocks.partitioned(ui, rule, own)),
        FamilyKind::Cyclic => edit(rule.as_family()?, |own| mcell::cyclic(ui, own)),
        FamilyKind::Alternating => alternating(ui, rule.as_family()?),
        FamilyKind::OneDimensional => edit(&mcell::as_one_dimensional(rule)?, |own| mcell::one_dimensional(ui, own)),
        FamilyKind::Weighted => {
            let mut typing = Ok(());
            let edited = edit(rule.as_family()?, |own| typing = mcell::weighted(ui, own));
            typing.err().map(|cause| Err(sentence(&cause))).or(edited)
        }
        FamilyKind::RulesTable => edit(rule.as_family()?, |own| mcell::rules_table(ui, own, part)),
        FamilyKind::GeneralBinary => edit(rule.as_family()?, |own| mcell::general_binary(ui, own, part)),
        FamilyKind::NeumannBinary => edit(rule.as_family()?, |own| mcell::neumann_binary(ui, own, part)),
        FamilyKind::RuleFile => table::show(ui, model, storage, &mut drafts.table).map(Ok),
        FamilyKind::VonNeumann => von_neumann::show(ui, rule).map(Ok),
    }
}

/// Lets `show` change a copy of a rule's definition. The parser then says whether that is a rule.
fn edit<Definition: Clone + PartialEq + Display>(
    present: &Definition,
    show: impl FnOnce(&mut Definition),
) -> Option<Result<Rule, String>> {
    let mut edited = present.clone();
    show(&mut edited);
    (edited != *present).then(|| parsed(&edited.to_string()))
}

fn parsed(spelling: &str) -> Result<Rule, String> {
    spelling.parse().map_err(|error| sentence(&error))
}

fn alternating(ui: &mut Ui, rule: &Alternating) -> Option<Result<Rule, String>> {
    let [first, second] = [false, true].map(|is_odd| rule.turn(is_odd).to_string());
    let new_first = controls::text(ui, "From even ones", first.clone());
    let new_second = controls::text(ui, "From odd ones", second.clone());
    widgets::note(ui, "Two rules of one kind step the generations in turn.");
    let is_changed = new_first.is_some() || new_second.is_some();
    is_changed.then(|| parsed(&format!("{}|{}", new_first.unwrap_or(first), new_second.unwrap_or(second))))
}
