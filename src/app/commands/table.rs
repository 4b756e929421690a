//! Every command.

use bevy::input::keyboard::Key;
use bevy::math::Vec2;

use super::Shortcut::{Character, Chord, Named, ShiftChord, Shifted};
use super::{Command, Shortcut};
use crate::app::action::Action::{self, *};
use crate::app::action::FileAction::{self, *};
use crate::app::action::HandAction::{self, ChooseTool, Duplicate, Edit, FillSelection, OpenStamp, SelectAll, Shelve};
use crate::app::action::{StudyAction::*, TimeAction::*, TourAction::*, ViewAction::*, WorldAction::*};
use crate::app::hand::Tool;
use crate::app::ui::{Panel, icon};
use crate::document::{SelectionEdit, Shape, Turn};
use crate::format::FileType;

const fn once(action: Action, label: &'static str, icon: &'static str, shortcuts: &'static [Shortcut]) -> Command {
    Command { action, label, icon, shortcuts, repeats: false }
}

const fn held(action: Action, label: &'static str, icon: &'static str, shortcuts: &'static [Shortcut]) -> Command {
    Command { action, label, icon, shortcuts, repeats: true }
}

/// Makes a static of each command, and `GROUPS`, which lists them under their headings in Help.
macro_rules! commands {
    ($($heading:literal { $($name:ident = $command:expr;)+ })+) => {
        $($(pub(in crate::app) static $name: Command = $command;)+)+
        pub(in crate::app) static GROUPS: &[(&str, &[&Command])] = &[$(($heading, &[$(&$name),+])),+];
    };
}

commands! {
    "Time" {
        RUN = once(Time(RunOrPause), "Run or pause", icon::PLAY, &[Named(Key::Enter)]);
        STEP = held(Time(Step), "One generation", icon::SKIP_FORWARD, &[Named(Key::Space)]);
        STEP_BACK = held(Time(StepBack), "One generation back",
            icon::SKIP_BACK, &[Character('B'), Named(Key::Backspace)]);
        FASTER = held(Time(Faster), "Faster", icon::PLUS, &[Character('+'), Character('=')]);
        SLOWER = held(Time(Slower), "Slower", icon::MINUS, &[Character('-')]);
        GO_TO = once(Time(AskGeneration(true)), "Go to generation…", icon::FAST_FORWARD, &[Chord('G')]);
        RESET = once(World(Reset), "Reset to the start", icon::ARROW_COUNTER_CLOCKWISE, &[Character('R')]);
    }
    "View" {
        ZOOM_IN = held(View(Zoom { doublings: 1.0, about: None }), "Zoom in",
            icon::MAGNIFYING_GLASS_PLUS, &[Character(']')]);
        ZOOM_OUT = held(View(Zoom { doublings: -1.0, about: None }), "Zoom out",
            icon::MAGNIFYING_GLASS_MINUS, &[Character('[')]);
        FIT = once(View(Fit), "Fit the pattern", icon::CORNERS_OUT, &[Character('F')]);
        KEEP_FITTING = once(View(ToggleKeepFitting), "Keep fitting", icon::CROSSHAIR, &[Character('T')]);
        GRID_LINES = once(ToggleGridLines, "Grid lines", icon::GRID_FOUR, &[Character('L')]);
    }
    "Tools" {
        DRAW = once(Hand(ChooseTool(Tool::Pencil)), "Draw", icon::PENCIL_SIMPLE, &[Character('D'), Named(Key::F2)]);
        ERASE = once(Hand(ChooseTool(Tool::Eraser)), "Erase", icon::ERASER, &[Character('E')]);
        LINE = once(Hand(ChooseTool(Tool::Shape(Shape::Line))), "Line", icon::LINE_SEGMENT, &[Character('1')]);
        RECTANGLE = once(Hand(ChooseTool(Tool::Shape(Shape::Rectangle))), "Rectangle", icon::SQUARE, &[Character('2')]);
        ELLIPSE = once(Hand(ChooseTool(Tool::Shape(Shape::Ellipse))), "Ellipse", icon::CIRCLE, &[Character('3')]);
        FLOOD = once(Hand(ChooseTool(Tool::Fill)), "Fill an enclosed area", icon::PAINT_BUCKET, &[Character('4')]);
        SELECT = once(Hand(ChooseTool(Tool::Select)), "Select", icon::SELECTION, &[Character('S'), Named(Key::F4)]);
        LASSO = once(Hand(ChooseTool(Tool::Lasso)), "Lasso", icon::LASSO, &[Character('A')]);
        PAN = once(Hand(ChooseTool(Tool::Pan)), "Pan", icon::HAND, &[Character('M'), Named(Key::F5)]);
        CANCEL = once(Cancel, "Cancel or close", icon::X, &[Named(Key::Escape)]);
    }
    "Edit" {
        UNDO = held(World(Undo), "Undo", icon::ARROW_U_UP_LEFT, &[Chord('Z')]);
        REDO = held(World(Redo), "Redo", icon::ARROW_U_UP_RIGHT, &[ShiftChord('Z'), Chord('Y')]);
        CUT = once(File(Cut), "Cut", icon::SCISSORS, &[Chord('X')]);
        COPY = once(File(FileAction::Copy), "Copy", icon::COPY, &[Chord('C')]);
        PASTE = once(File(Paste), "Paste a pattern or link", icon::CLIPBOARD_TEXT, &[Chord('V')]);
        SELECT_ALL = once(Hand(SelectAll), "Select all", icon::SELECTION_ALL, &[Chord('A')]);
        CLEAR = once(World(Clear), "Clear the world", icon::TRASH, &[]);
    }
    "Selection and stamp" {
        TURN_LEFT = once(Hand(HandAction::Turn(Turn::Anticlockwise)), "Rotate left",
            icon::ARROWS_COUNTER_CLOCKWISE, &[Character('<'), Character(',')]);
        TURN_RIGHT = once(Hand(HandAction::Turn(Turn::Clockwise)), "Rotate right",
            icon::ARROWS_CLOCKWISE, &[Character('>'), Character('.')]);
        FLIP_ACROSS = once(Hand(HandAction::Turn(Turn::FlipLeftRight)), "Flip left to right",
            icon::FLIP_HORIZONTAL, &[Character('X')]);
        FLIP_DOWN = once(Hand(HandAction::Turn(Turn::FlipTopBottom)), "Flip top to bottom",
            icon::FLIP_VERTICAL, &[Character('Y')]);
        DUPLICATE = once(Hand(Duplicate), "Duplicate", icon::PLUS_SQUARE, &[Chord('D')]);
        INVERT = once(Hand(Edit(SelectionEdit::Invert)), "Invert", icon::CIRCLE_HALF, &[]);
        FILL_SELECTION = once(Hand(FillSelection), "Fill at random", icon::DICE_FIVE, &[]);
        CLEAR_INSIDE = once(Hand(Edit(SelectionEdit::ClearInside)), "Clear inside",
            icon::ERASER, &[Named(Key::Delete)]);
        CLEAR_OUTSIDE = once(Hand(Edit(SelectionEdit::ClearOutside)), "Clear outside",
            icon::SELECTION_INVERSE, &[Shifted(Key::Delete)]);
        SHELVE = once(Hand(Shelve), "Save to my shelf", icon::BOOKMARK_SIMPLE, &[]);
        OPEN_STAMP = once(Hand(OpenStamp), "Open as a new world", icon::ARROW_SQUARE_OUT, &[]);
    }
    "Explore" {
        EXPLAIN = once(Study(ToggleExplain), "Explain why cells live", icon::LIGHTBULB, &[Character('W')]);
        IDENTIFY = once(Study(Identify), "Identify", icon::SCAN, &[Character('I'), Named(Key::F6)]);
        FOLLOW = once(Study(Follow), "Follow a spaceship", icon::NAVIGATION_ARROW, &[Character('J')]);
        CENSUS = once(Study(Census), "Count the objects", icon::LIST_NUMBERS, &[Character('V')]);
        GRAPH = once(TogglePanel(Panel::Graph), "Population graph", icon::CHART_LINE, &[Character('G')]);
        TOUR = once(Tour(Show(0)), "Take the tour", icon::GRADUATION_CAP, &[]);
    }
    "Files" {
        OPEN = once(File(Pick), "Open a file…", icon::FOLDER_OPEN, &[Chord('O')]);
        SAVE = once(File(Save(FileType::RLE)), "Save as RLE…", icon::DOWNLOAD_SIMPLE, &[Chord('S')]);
        SHARE = once(File(Share), "Share: copy a link", icon::LINK, &[Character('K')]);
        EXPORT_PNG = once(File(ExportPng), "Save a picture…", icon::IMAGE, &[]);
        EXPORT_GIF = once(File(ExportGif), "Save an animation…", icon::FILM_STRIP, &[]);
    }
    "Panels" {
        PATTERNS = once(TogglePanel(Panel::Patterns), "Patterns", icon::SHAPES, &[Character('P')]);
        RULES = once(TogglePanel(Panel::Rules), "Rules", icon::SLIDERS_HORIZONTAL, &[Character('U')]);
        RANDOM = once(TogglePanel(Panel::Random), "Random", icon::DICE_FIVE, &[Character('N')]);
        EXPLORE = once(TogglePanel(Panel::Identify), "Explore", icon::BINOCULARS, &[Character('Q')]);
        FILE = once(TogglePanel(Panel::File), "File", icon::FOLDER_SIMPLE, &[Character('O')]);
        SETTINGS = once(TogglePanel(Panel::Settings), "Settings", icon::GEAR_SIX, &[Character('C')]);
        HELP = once(TogglePanel(Panel::Help), "Help", icon::QUESTION, &[Character('H'), Character('?')]);
        SEARCH = once(SearchCommands, "Search the commands", icon::MAGNIFYING_GLASS, &[Character('/')]);
    }
}

const SCROLL_STEP: f32 = 64.0;

/// Help lists these as one line, among the gestures.
pub(super) static ARROWS: [Command; 4] = [
    held(View(Scroll(Vec2::new(-SCROLL_STEP, 0.0))), "Left", "", &[Named(Key::ArrowLeft)]),
    held(View(Scroll(Vec2::new(SCROLL_STEP, 0.0))), "Right", "", &[Named(Key::ArrowRight)]),
    held(View(Scroll(Vec2::new(0.0, -SCROLL_STEP))), "Up", "", &[Named(Key::ArrowUp)]),
    held(View(Scroll(Vec2::new(0.0, SCROLL_STEP))), "Down", "", &[Named(Key::ArrowDown)]),
];
