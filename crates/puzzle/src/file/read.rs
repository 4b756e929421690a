//! Reads a puzzle from a pattern's comments.

use lifescope_analysis::plain_pattern;
use lifescope_core::count::{counted, grouped};
use lifescope_core::format::{Pattern, apgcode};
use lifescope_core::geometry::Point;
use lifescope_core::quote::quoted;
use lifescope_core::rule::Repetition;

use super::words::{FURTHEST, Words, find_preset};
use crate::answer::Answer;
use crate::cell_map::CellMap;
use crate::error::PuzzleError;
use crate::goal::{Case, Direction, Gate, Goal, Input, WantedObjects, WantedShips};
use crate::parts::Part;
use crate::puzzle::{Budget, BudgetUnit, Hint, Par, Puzzle};

/// Of the board, and of all the lines together.
pub(crate) const MOST_CELLS: usize = 100_000;
const MOST_GENERATIONS: u32 = 100_000;
const LONGEST_RANGE: i128 = 10;
/// In bytes. A longer comment is broken in two when it is written.
const LONGEST_LINE: usize = 7900;
const MOST_LINES: usize = 500;
const MOST_GOALS: usize = 8;
const MOST_CASES: usize = 16;
const MOST_PARTS: usize = 12;
const MOST_PHASES: u32 = 256;
const LARGEST_BUDGET: u32 = 10_000;
const LARGEST_BUDGET_OF_PARTS: u32 = 100;

/// The keyword in lower case and what follows it, if the line starts with `@`.
fn split_line(line: &str) -> Option<(String, Words<'_>)> {
    let mut words = Words::of(line.trim_start().strip_prefix('@')?);
    Some((words.next()?.trim_end_matches(':').to_lowercase(), words))
}

pub fn is_puzzle(pattern: &Pattern) -> bool {
    let marks_it = |(keyword, words): (String, Words)| keyword == "puzzle" && words.is_empty();
    pattern.description.comments.lines().filter_map(split_line).any(marks_it)
}

impl Puzzle {
    pub fn read(file: &Pattern) -> Result<Self, PuzzleError> {
        if !is_puzzle(file) {
            return Err(PuzzleError::NotAPuzzle);
        }
        let (lines, prose): (Vec<&str>, Vec<&str>) =
            file.description.comments.lines().partition(|line| split_line(line).is_some());
        if lines.len() > MOST_LINES {
            return Err(PuzzleError::whole(format!("has {}, and the limit is 500", counted(lines.len(), "line"))));
        }
        let mut reader = PuzzleReader::new(file, &prose)?;
        for line in lines {
            reader.read_line(line).map_err(|cause| PuzzleError::Line { line: line.trim().to_owned(), cause })?;
        }
        reader.finish()
    }
}

struct PuzzleReader {
    puzzle: Puzzle,
    corner: Option<Point>,
    solution: Vec<CellMap>,
    handed_back: Option<CellMap>,
    cells_in_lines: usize,
}

impl PuzzleReader {
    fn new(file: &Pattern, prose: &[&str]) -> Result<Self, PuzzleError> {
        if file.rule.strobes() || file.rule.needs_edges() {
            return Err(PuzzleError::whole("has a rule that changes empty space, which the judge cannot follow"));
        }
        if file.rule.alternates() || file.rule.repetition() == Repetition::EverySecondRow {
            return Err(PuzzleError::whole(
                "has a rule that changes with the generation or the row, which the judge cannot follow",
            ));
        }
        if file.rule.range() > LONGEST_RANGE {
            return Err(PuzzleError::whole(format!("has a rule whose range is over {LONGEST_RANGE}")));
        }
        let population = file.cells.population();
        if population.to_f64() > MOST_CELLS as f64 {
            let cause = format!("has {}, and the limit is {}", counted(population, "cell"), grouped(MOST_CELLS));
            return Err(PuzzleError::whole(cause));
        }
        let mut plain = Pattern { generation: 0, warnings: Vec::new(), ..file.clone() };
        plain.description.comments = prose.iter().flat_map(|line| [line, "\n"]).collect();
        let puzzle = Puzzle { plain, state: 1, ..Puzzle::default() };
        Ok(Self { puzzle, corner: None, solution: Vec::new(), handed_back: None, cells_in_lines: 0 })
    }

    /// An error is the cause.
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let Some((keyword, mut words)) = split_line(line) else { return Ok(()) };
        if line.len() > LONGEST_LINE {
            return Err(format!("it has over {} bytes; give its cells in several lines", grouped(LONGEST_LINE)));
        }
        match keyword.as_str() {
            "puzzle" => {}
            "corner" => self.corner = Some(words.point()?),
            "par" => {
                let score = words.count("the par", 1..=LARGEST_BUDGET)?;
                self.puzzle.par = Some(Par { score, is_proved: words.take("proved") });
            }
            "hint" => self.puzzle.hints.push(hint(words.rest())?),
            "solution" => {
                let step = self.cells(&mut words)?;
                self.solution.push(step);
            }
            "answer" => {
                let cells = self.cells(&mut words)?;
                self.handed_back.get_or_insert_default().extend(cells);
            }
            _ => {
                self.read_term(&keyword, &mut words)?;
                self.puzzle.terms.push(line.trim().to_owned());
            }
        }
        words.finish()
    }

    fn read_term(&mut self, keyword: &str, words: &mut Words) -> Result<(), String> {
        match keyword {
            "build" => self.puzzle.build.push(words.area()?),
            "budget" => self.puzzle.budget = budget(words)?,
            "state" => self.puzzle.state = words.count("the state", 1..=self.last_state().into())? as u8,
            "part" => {
                refuse_past(MOST_PARTS, self.puzzle.parts.len(), "part")?;
                let part = self.part(words)?;
                self.puzzle.parts.push(part);
            }
            "snap" => self.puzzle.snaps = true,
            "goal" => {
                refuse_past(MOST_GOALS, self.puzzle.goals.len(), "goal")?;
                self.puzzle.goals.push(goal(words)?);
            }
            "target" => {
                let cells = self.cells(words)?;
                self.puzzle.target.extend(cells);
            }
            "gate" => self.puzzle.gates.push(gate(words)?),
            "input" => {
                let name = words.word("the input's name")?.to_owned();
                let cells = self.cells(words)?;
                self.puzzle.inputs.push(Input { name, cells });
            }
            "case" => {
                refuse_past(MOST_CASES, self.puzzle.cases.len(), "case")?;
                self.puzzle.cases.push(case(words.rest())?);
            }
            _ => return Err("this Lifescope knows no such line".to_owned()),
        }
        Ok(())
    }

    fn last_state(&self) -> u8 {
        self.puzzle.rule().states().last()
    }

    fn cells(&mut self, words: &mut Words) -> Result<CellMap, String> {
        let cells = words.placed_cells()?;
        self.cells_in_lines += cells.len();
        if self.cells_in_lines > MOST_CELLS {
            return Err(format!("the lines have over {} cells in all", grouped(MOST_CELLS)));
        }
        self.in_rule(cells)
    }

    fn in_rule(&self, cells: CellMap) -> Result<CellMap, String> {
        match cells.values().find(|&&state| state > self.last_state()) {
            Some(state) => Err(format!("the rule has no state {state}")),
            None => Ok(cells),
        }
    }

    fn part(&self, words: &mut Words) -> Result<Part, String> {
        let rule = self.puzzle.rule();
        if let Some(name) = words.quotation() {
            let phases = words.count("the number of phases", 1..=MOST_PHASES)?;
            return Part::new(name, &self.in_rule(words.rle()?)?, phases, rule);
        }
        let preset = words.preset()?;
        let phases = preset.period.unwrap_or(1);
        if phases > MOST_PHASES || preset.pattern.cells.population().to_f64() > MOST_CELLS as f64 {
            return Err("that pattern is too large for a part".to_owned());
        }
        Part::new(preset.name(), &self.in_rule(preset.pattern.states().collect())?, phases, rule)
    }

    fn finish(mut self) -> Result<Puzzle, PuzzleError> {
        self.place_board()?;
        let Self { mut puzzle, solution, handed_back, .. } = self;
        puzzle.solution = solution.into_iter().map(|step| as_answer(step, &puzzle)).collect();
        puzzle.handed_back = handed_back.map(|cells| as_answer(cells, &puzzle));
        spell_names_alike(&mut puzzle)?;
        match lack_of(&puzzle) {
            Some(lack) => Err(PuzzleError::whole(lack)),
            None => Ok(puzzle),
        }
    }

    fn place_board(&mut self) -> Result<(), PuzzleError> {
        let plain = &mut self.puzzle.plain;
        let too_far = || PuzzleError::whole("lies over 10^12 cells from 0,0");
        if let Some((corner, bounds)) = self.corner.filter(|_| !plain.has_position).zip(plain.cells.bounds()) {
            let offset = corner - bounds.corner();
            plain.cells = plain.cells.moved(offset).map_err(|_| too_far())?;
            plain.description.shift_notes(offset);
        }
        plain.has_position = true;
        // The marks of a History rule would keep anything from coming back as it was.
        *plain =
            plain_pattern(plain.clone()).map_err(|error| PuzzleError::whole(format!("cannot be judged: {error}")))?;
        self.puzzle.board = plain.states().collect();
        let is_far = |cell: &Point| cell.x.abs().max(cell.y.abs()) > FURTHEST;
        if self.puzzle.board.keys().any(is_far) { Err(too_far()) } else { Ok(()) }
    }
}

fn refuse_past(most: usize, so_far: usize, noun: &str) -> Result<(), String> {
    if so_far < most { Ok(()) } else { Err(format!("a puzzle may have {}", counted(most, noun))) }
}

/// A cell that the board has is removed. Only parts bring their own states.
fn as_answer(cells: CellMap, puzzle: &Puzzle) -> Answer {
    let new_state = |cell: Point, spelled: u8| match puzzle.budget.unit {
        _ if puzzle.board.contains_key(&cell) => 0,
        BudgetUnit::Parts => spelled,
        BudgetUnit::Cells | BudgetUnit::Changes => puzzle.state,
    };
    cells.into_iter().map(|(cell, spelled)| (cell, new_state(cell, spelled))).collect()
}

fn budget(words: &mut Words) -> Result<Budget, String> {
    let most = words.count("the budget", 1..=LARGEST_BUDGET)?;
    let unit = match words.next().unwrap_or("cells").to_lowercase().trim_end_matches('s') {
        "cell" => BudgetUnit::Cells,
        "change" => BudgetUnit::Changes,
        "part" if most <= LARGEST_BUDGET_OF_PARTS => BudgetUnit::Parts,
        "part" => return Err(format!("a budget may be {LARGEST_BUDGET_OF_PARTS} parts")),
        _ => return Err("a budget is in cells, changes or parts".to_owned()),
    };
    Ok(Budget { most, unit })
}

fn hint(line: &str) -> Result<Hint, String> {
    let mut words = Words::of(line);
    // A hint may also just begin with the word "at".
    let area = if words.take("at") { words.area().ok() } else { None };
    let text = if area.is_some() { words.rest() } else { line };
    if text.is_empty() { Err("it has no words".to_owned()) } else { Ok(Hint { text: text.to_owned(), area }) }
}

fn goal(words: &mut Words) -> Result<Goal, String> {
    let kind = words.word("the goal")?.to_lowercase();
    let generation = |words: &mut Words| words.count("the number of generations", 1..=MOST_GENERATIONS);
    let any_generation = |words: &mut Words| if words.is_empty() { Ok(None) } else { generation(words).map(Some) };
    Ok(match kind.as_str() {
        "reach" => Goal::Reach(generation(words)?),
        "still" => Goal::Still,
        "period" => Goal::Period(generation(words)?),
        "travel" if words.is_empty() => Goal::Travel(None),
        "travel" => {
            let name = Vec::from_iter(words.rest().split_whitespace()).join("-").to_lowercase();
            Goal::Travel(Some(Direction::named(&name).ok_or("the direction is not one such as left or down-right")?))
        }
        "gun" => Goal::Gun(any_generation(words)?),
        "die" => Goal::Die(any_generation(words)?),
        "live" => Goal::Live(generation(words)?),
        "leave" => {
            let list = words.rest().trim_end_matches([',', '.']).replace(", and ", ",").replace(" and ", ",");
            Goal::Leave(list.split([',', ';']).map(wanted_objects).collect::<Result<_, _>>()?)
        }
        "contain" => Goal::Contain(words.area()?),
        "keep" => Goal::Keep(words.area()?),
        "send" => Goal::Send { gate: words.word("the gate's name")?.to_owned(), by: generation(words)? },
        "cases" => {
            let from = words.count("the first generation", 0..=MOST_GENERATIONS)?;
            Goal::Cases { from, to: words.count("the last generation", from..=MOST_GENERATIONS)? }
        }
        _ => return Err(format!("this Lifescope knows no goal {}", quoted(&kind))),
    })
}

fn wanted_objects(text: &str) -> Result<WantedObjects, String> {
    let mut words = Words::of(text);
    let has_count = text.trim_start().starts_with(|letter: char| letter.is_ascii_digit());
    let count = if has_count { words.count("the number of objects", 1..=LARGEST_BUDGET)? } else { 1 };
    let _ = words.take("a") || words.take("an");
    let name = words.rest();
    let object = match find_preset(name) {
        Some(preset) => preset.slug.to_owned(),
        None if apgcode::is_code(name.as_bytes()) => name.to_lowercase(),
        None => return Err(format!("{} is neither a built-in pattern nor an apgcode", quoted(name))),
    };
    Ok(WantedObjects { count, object })
}

fn gate(words: &mut Words) -> Result<Gate, String> {
    let name = words.word("the gate's name")?.to_owned();
    let area = words.area()?;
    if words.is_empty() {
        return Ok(Gate { name, area, ships: None });
    }
    let count = words.count("the number of spaceships", 1..=LARGEST_BUDGET)?;
    Ok(Gate { name, area, ships: Some(WantedShips { count, ship: words.preset()? }) })
}

fn case(line: &str) -> Result<Case, String> {
    let (inputs, outputs) = line.split_once("->").ok_or("it needs \"->\" between its inputs and its gates")?;
    let names = |text: &str| text.replace(',', " ").split_whitespace().map(str::to_owned).collect();
    Ok(Case { inputs: names(inputs), outputs: names(outputs) })
}

/// Gives each name the spelling of the first line that defines it.
fn spell_names_alike(puzzle: &mut Puzzle) -> Result<(), PuzzleError> {
    let gates = Vec::from_iter(puzzle.gates.iter().map(|gate| gate.name.clone()));
    let inputs = Vec::from_iter(puzzle.inputs.iter().map(|input| input.name.clone()));
    let respell = |name: &mut String, defined: &[String], noun: &str| {
        let spelling = defined.iter().find(|known| known.to_lowercase() == name.to_lowercase());
        *name = spelling.ok_or_else(|| PuzzleError::whole(format!("has no {noun} {}", quoted(name))))?.clone();
        Ok::<(), PuzzleError>(())
    };
    for (index, gate) in puzzle.gates.iter_mut().enumerate() {
        if respell(&mut gate.name.clone(), &gates[..index], "gate").is_ok() {
            return Err(PuzzleError::whole(format!("has two gates named {}", quoted(&gate.name))));
        }
    }
    for input in &mut puzzle.inputs {
        respell(&mut input.name, &inputs, "input")?;
    }
    for case in &mut puzzle.cases {
        case.inputs.iter_mut().try_for_each(|name| respell(name, &inputs, "input"))?;
        case.outputs.iter_mut().try_for_each(|name| respell(name, &gates, "gate"))?;
    }
    for goal in &mut puzzle.goals {
        if let Goal::Send { gate, .. } = goal {
            respell(gate, &gates, "gate")?;
        }
    }
    Ok(())
}

/// What keeps the lines from making a whole puzzle.
fn lack_of(puzzle: &Puzzle) -> Option<&'static str> {
    let has_goal = |is_meant: fn(&Goal) -> bool| puzzle.goals.iter().any(is_meant);
    let keeps_nothing =
        |goal: &Goal| matches!(goal, Goal::Keep(area) if !puzzle.board.keys().any(|&cell| area.contains(cell)));
    let has_reach = has_goal(|goal| matches!(goal, Goal::Reach(_)));
    let has_cases = has_goal(|goal| matches!(goal, Goal::Cases { .. }));
    let has_outputs = puzzle.cases.iter().any(|case| !case.outputs.is_empty());
    let is_built_on = |gate: &Gate| puzzle.build.iter().any(|area| area.intersection(gate.area).is_some());
    Some(match puzzle.budget.unit {
        _ if puzzle.goals.is_empty() => "has no \"@goal\" line",
        _ if puzzle.build.is_empty() => "has no \"@build\" line",
        _ if puzzle.budget.most == 0 => "has no \"@budget\" line",
        _ if puzzle.par.is_some_and(|par| par.score > puzzle.budget.most) => "has a par that is over its budget",
        BudgetUnit::Parts if puzzle.parts.is_empty() => "has a budget in parts, and no \"@part\" line",
        BudgetUnit::Cells | BudgetUnit::Changes if !puzzle.parts.is_empty() => "has parts, and no budget in parts",
        _ if has_reach && puzzle.target.is_empty() => "has no \"@target\" line",
        _ if !has_reach && !puzzle.target.is_empty() => "has a target, and no \"@goal reach\" line",
        _ if (has_cases || !puzzle.inputs.is_empty()) && puzzle.cases.is_empty() => "has no \"@case\" line",
        _ if has_outputs && !has_cases => "has cases with outputs, and no \"@goal cases\" line",
        _ if puzzle.gates.iter().any(|gate| gate.ships.is_none() && is_built_on(gate)) => {
            "lets the player build in a gate for which any change is a signal"
        }
        _ if puzzle.goals.iter().any(keeps_nothing) => "has no cells in the area that is to be kept",
        _ => return None,
    })
}
