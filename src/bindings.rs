//! What each command does.

use bevy::prelude::*;
use lifescope_host::job::ImageKind;
use lifescope_world::document::{DrawnShape, SelectionEdit, TurnOrFlip};

use super::action::Action;
use super::analysis::AnalysisAction;
use super::autosave::QuitAction;
use super::commands::Command;
use super::editing::{EditAction, EditingTool, NoteTool, PlacementSearchAction, ToolState};
use super::files::{ExportAction, FileAction, ShareAction};
use super::input::ToggleKeyCursor;
use super::notes::{AnnotationAction, AnnotationEditor, Guide, GuideAction, PlaceAction};
use super::notice::{Notice, NoticeAction};
use super::panel::{Panel, PanelAction};
use super::patterns::ShelfAction;
use super::playback::PlaybackAction;
use super::preferences::{ToggleGridLines, ToggleNoteSetting};
use super::presenting::PresentAction;
use super::puzzles::{AnswerAction, PartAction, PuzzleAction, PuzzleShareAction};
use super::rules::RuleAction;
use super::shell::ShellAction;
use super::tab::{OfActiveTab, PuzzleTab, Tab};
use super::tab_bar::TabAction;
use super::tour::TourAction;
use super::view::ViewAction;
use super::waiting_commands::CommandGate;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(obey);
}

fn obey(
    command: On<Command>,
    editor: Res<AnnotationEditor>,
    guide: Res<Guide>,
    tools: Res<ToolState>,
    mut gate: CommandGate,
    active: OfActiveTab<(&Tab, Option<&PuzzleTab>)>,
    mut commands: Commands,
) {
    use Command::{NextTab, PreviousTab, Reset, Run, Step};
    // Whoever goes on like this is done with what went wrong before.
    if matches!(*command, Run | Step | Reset | PreviousTab | NextTab) {
        commands.trigger(NoticeAction::DismissWarning);
    }
    let (tab, puzzle) = *active;
    if let Some(puzzle) = puzzle {
        for action in actions_in_puzzle(*command, puzzle, &tools) {
            commands.queue(action);
        }
        return;
    }
    if gate.keep_if_early(*command, tab) {
        return;
    }
    let of_annotation = || action_on_annotation(*command).filter(|_| editor.is_in_use()).map(Action::from);
    let of_tour = || action_on_tour(*command).filter(|_| guide.is_active() && !tools.is_in_use()).map(Action::from);
    commands.queue(of_annotation().or_else(of_tour).unwrap_or_else(|| action_of(*command)));
}

/// A puzzle has only the tools that it needs.
fn actions_in_puzzle(command: Command, tab: &PuzzleTab, tools: &ToolState) -> Vec<Action> {
    use Command::*;

    match command {
        Run | Step | BigStep if tools.is_in_use() => vec![PartAction::PlaceAndRun.into()],
        Run | RunBackwards | Step | BigStep | StepBack | Faster | Slower | GoTo | Reset => vec![action_of(command)],
        ZoomIn | ZoomOut | GridLines | Left | Right | Up | Down | KeyCursor | Explain => vec![action_of(command)],
        Undo | Redo | Place | Advance | TurnLeft | TurnRight | FlipAcross | FlipDown => vec![action_of(command)],
        Cancel | Quit | Open | Copy | Paste | Play => vec![action_of(command)],
        MakeItWork if tab.puzzle.snaps => vec![action_of(command)],
        MakeItWork => vec![Notice::done("In this puzzle, finding the place is up to you.").into()],
        Fit => vec![AnswerAction::Frame.into()],
        Help => vec![AnswerAction::Hint.into()],
        ClearInside => vec![PartAction::Remove.into()],
        Share => vec![PuzzleShareAction::Challenge.into()],
        Save | SaveAs => vec![PuzzleShareAction::SaveFile.into()],
        MakePuzzle => vec![PuzzleAction::Leave.into(), action_of(command)],
        _ => vec![Notice::done("That is for the sandbox.").offering("Go there", PuzzleAction::Leave).into()],
    }
}

/// What some commands do instead while an annotation is chosen.
fn action_on_annotation(command: Command) -> Option<AnnotationAction> {
    Some(match command {
        Command::Left => AnnotationAction::Nudge(IVec2::NEG_X),
        Command::Right => AnnotationAction::Nudge(IVec2::X),
        Command::Up => AnnotationAction::Nudge(IVec2::NEG_Y),
        Command::Down => AnnotationAction::Nudge(IVec2::Y),
        Command::ClearInside => AnnotationAction::Delete,
        Command::Follow => AnnotationAction::Follow,
        Command::Cancel => AnnotationAction::LetGo,
        _ => return None,
    })
}

/// The same during a world's tour. A presenter's remote sends PageUp and PageDown.
fn action_on_tour(command: Command) -> Option<GuideAction> {
    match command {
        Command::Left | Command::PreviousTab => Some(GuideAction::Back),
        Command::Right | Command::NextTab => Some(GuideAction::Next),
        _ => None,
    }
}

fn action_of(command: Command) -> Action {
    let tool = |tool| EditAction::ChooseTool(tool).into();
    let panel = |panel| PanelAction::Toggle(panel).into();
    match command {
        Command::Run => PlaybackAction::RunOrPause.into(),
        Command::Step => PlaybackAction::Step.into(),
        Command::BigStep => PlaybackAction::BigStep.into(),
        Command::RunBackwards => PlaybackAction::RunBackwards.into(),
        Command::StepBack => PlaybackAction::StepBack.into(),
        Command::Faster => PlaybackAction::Faster.into(),
        Command::Slower => PlaybackAction::Slower.into(),
        Command::GoTo => PlaybackAction::OpenGoToDialog.into(),
        Command::Reset => PlaybackAction::Reset.into(),

        Command::ZoomIn => ViewAction::ZoomAtPointer(1.0).into(),
        Command::ZoomOut => ViewAction::ZoomAtPointer(-1.0).into(),
        Command::Fit => ViewAction::Fit.into(),
        Command::KeepFitting => ViewAction::ToggleKeepFitting.into(),
        Command::GoToCell => ShellAction::AskCell.into(),
        Command::GridLines => ToggleGridLines.into(),
        Command::FullScreen => PresentAction::Toggle.into(),
        Command::Left => EditAction::Nudge(IVec2::NEG_X).into(),
        Command::Right => EditAction::Nudge(IVec2::X).into(),
        Command::Up => EditAction::Nudge(IVec2::NEG_Y).into(),
        Command::Down => EditAction::Nudge(IVec2::Y).into(),

        Command::Draw => tool(EditingTool::Pencil),
        Command::Erase => tool(EditingTool::Eraser),
        Command::Line => tool(EditingTool::Shape(DrawnShape::Line)),
        Command::Rectangle => tool(EditingTool::Shape(DrawnShape::Rectangle)),
        Command::Ellipse => tool(EditingTool::Shape(DrawnShape::Ellipse)),
        Command::Flood => tool(EditingTool::Fill),
        Command::PickState => tool(EditingTool::Picker),
        Command::Select => tool(EditingTool::Select),
        Command::Lasso => tool(EditingTool::Lasso),
        Command::Pan => tool(EditingTool::Pan),
        Command::KeyCursor => ToggleKeyCursor.into(),
        Command::Quit => QuitAction::Begin.into(),
        Command::Cancel => ShellAction::Cancel.into(),

        Command::Undo => EditAction::Undo.into(),
        Command::Redo => EditAction::Redo.into(),
        Command::Cut => FileAction::Cut.into(),
        Command::Copy => FileAction::Copy.into(),
        Command::Paste => FileAction::Paste.into(),
        Command::SelectAll => EditAction::SelectAll.into(),
        Command::Clear => EditAction::ClearWorld.into(),

        Command::MakeItWork => PlacementSearchAction::Search.into(),
        Command::Place => EditAction::Place.into(),
        Command::Advance => EditAction::Advance.into(),
        Command::AdvanceOutside => EditAction::Selection(SelectionEdit::AdvanceOutside).into(),
        Command::TurnLeft => EditAction::Turn(TurnOrFlip::Anticlockwise).into(),
        Command::TurnRight => EditAction::Turn(TurnOrFlip::Clockwise).into(),
        Command::FlipAcross => EditAction::Turn(TurnOrFlip::FlipLeftRight).into(),
        Command::FlipDown => EditAction::Turn(TurnOrFlip::FlipTopBottom).into(),
        Command::Duplicate => EditAction::Duplicate.into(),
        Command::Invert => EditAction::Selection(SelectionEdit::Invert).into(),
        Command::FillSelection => EditAction::FillSelection.into(),
        Command::ClearInside => EditAction::Selection(SelectionEdit::ClearInside).into(),
        Command::ClearOutside => EditAction::Selection(SelectionEdit::ClearOutside).into(),
        Command::Shelve => ShelfAction::AddSelection.into(),
        Command::OpenStamp => EditAction::OpenStamp.into(),

        Command::Label => tool(EditingTool::Note(NoteTool::Label)),
        Command::Arrow => tool(EditingTool::Note(NoteTool::Arrow)),
        Command::Outline => tool(EditingTool::Note(NoteTool::Outline)),
        Command::AddPlace => PlaceAction::Add.into(),
        Command::PlayTour => GuideAction::Play.into(),
        Command::ShowNotes => ToggleNoteSetting::Annotations.into(),

        Command::Explain => AnalysisAction::ToggleExplain.into(),
        Command::Identify => AnalysisAction::Identify.into(),
        Command::Follow => AnalysisAction::Follow.into(),
        Command::Trace => AnalysisAction::Trace.into(),
        Command::Census => AnalysisAction::Census.into(),
        Command::Graph => panel(Panel::Graph),
        Command::Surprise => RuleAction::Surprise.into(),
        Command::Tour => TourAction::Show(0).into(),

        Command::Open => FileAction::Pick.into(),
        Command::Save => FileAction::Save.into(),
        Command::SaveAs => FileAction::AskFormat.into(),
        Command::Gallery => panel(Panel::Gallery),
        Command::Scripts => panel(Panel::Scripts),
        Command::Share => ShareAction::Link.into(),
        Command::ExportPng => ExportAction::Ask(ImageKind::Png).into(),
        Command::ExportGif => ExportAction::Ask(ImageKind::Gif).into(),
        Command::ExportFilm => ExportAction::Ask(ImageKind::Mp4).into(),

        Command::NewTab => TabAction::New.into(),
        Command::DuplicateTab => TabAction::Duplicate.into(),
        Command::RenameTab => TabAction::AskName.into(),
        Command::CloseTab => TabAction::CloseShown.into(),
        Command::PreviousTab => TabAction::ShowNext(-1).into(),
        Command::NextTab => TabAction::ShowNext(1).into(),
        Command::MoveTabLeft => TabAction::MoveShown(-1).into(),
        Command::MoveTabRight => TabAction::MoveShown(1).into(),

        Command::Play => panel(Panel::Puzzles),
        Command::MakePuzzle => panel(Panel::MakePuzzle),
        Command::Patterns => panel(Panel::Patterns),
        Command::Rules => panel(Panel::Rules),
        Command::Random => panel(Panel::Random),
        Command::Explore => panel(Panel::Identify),
        Command::File => panel(Panel::File),
        Command::Notes => panel(Panel::Notes),
        Command::Settings => panel(Panel::Settings),
        Command::Help => panel(Panel::Help),
        Command::Search => ShellAction::SearchCommands.into(),
    }
}
