//! The one table of named actions, from which keys, buttons, tooltips and help are all made.

use bevy::input::keyboard::Key;
use bevy::math::Vec2;

use super::action::Action;
use super::hand::Tool;
use super::ui::{Panel, icon};
use crate::document::Turn;
use crate::format::Format;

#[derive(Debug)]
pub(super) enum Shortcut {
    /// In either case.
    Character(char),
    /// With Ctrl, or Cmd on a Mac.
    Chord(char),
    Named(Key),
}

impl Shortcut {
    fn matches(&self, key: &Key, is_chord: bool) -> bool {
        match (self, key, is_chord) {
            (Self::Character(wanted), Key::Character(typed), false)
            | (Self::Chord(wanted), Key::Character(typed), true) => {
                typed.eq_ignore_ascii_case(wanted.encode_utf8(&mut [0; 4]))
            }
            (Self::Named(wanted), key, false) => wanted == key,
            _ => false,
        }
    }

    pub(super) fn label(&self) -> String {
        match self {
            Self::Character(character) => character.to_string(),
            Self::Chord(character) => format!("{}+{character}", super::platform::command_key_name()),
            Self::Named(Key::Escape) => "Esc".to_owned(),
            Self::Named(key) => format!("{key:?}").replace("Arrow", ""),
        }
    }
}

#[derive(Debug)]
pub(super) struct Command {
    pub action: Action,
    pub label: &'static str,
    pub icon: &'static str,
    /// The first is the one that tooltips show.
    pub shortcuts: &'static [Shortcut],
    /// Whether holding the key does it again.
    pub repeats: bool,
}

use Shortcut::{Character, Chord, Named};

const fn once(action: Action, label: &'static str, icon: &'static str, shortcuts: &'static [Shortcut]) -> Command {
    Command { action, label, icon, shortcuts, repeats: false }
}

const fn held(action: Action, label: &'static str, icon: &'static str, shortcuts: &'static [Shortcut]) -> Command {
    Command { action, label, icon, shortcuts, repeats: true }
}

const SCROLL_STEP: f32 = 64.0;

pub(super) static RUN: Command = once(Action::RunOrPause, "Run or pause", icon::PLAY, &[Named(Key::Enter)]);
pub(super) static STEP: Command = held(Action::Step, "One generation", icon::SKIP_FORWARD, &[Named(Key::Space)]);
pub(super) static FASTER: Command = held(Action::Faster, "Faster", icon::PLUS, &[Character('+'), Character('=')]);
pub(super) static SLOWER: Command = held(Action::Slower, "Slower", icon::MINUS, &[Character('-')]);
pub(super) static RESET: Command =
    once(Action::Reset, "Reset to the start", icon::ARROW_COUNTER_CLOCKWISE, &[Character('R')]);
pub(super) static CLEAR: Command = once(Action::Clear, "Clear the world", icon::TRASH, &[]);
pub(super) static DRAW: Command =
    once(Action::ChooseTool(Tool::Draw), "Draw", icon::PENCIL_SIMPLE, &[Character('D'), Named(Key::F2)]);
pub(super) static PAN: Command =
    once(Action::ChooseTool(Tool::Pan), "Pan", icon::HAND, &[Character('M'), Named(Key::F5)]);
pub(super) static ZOOM_IN: Command =
    held(Action::Zoom { doublings: 1.0, about: None }, "Zoom in", icon::MAGNIFYING_GLASS_PLUS, &[Character(']')]);
pub(super) static ZOOM_OUT: Command =
    held(Action::Zoom { doublings: -1.0, about: None }, "Zoom out", icon::MAGNIFYING_GLASS_MINUS, &[Character('[')]);
pub(super) static FIT: Command = once(Action::Fit, "Fit the pattern", icon::CORNERS_OUT, &[Character('F')]);
pub(super) static KEEP_FITTING: Command =
    once(Action::ToggleKeepFitting, "Keep fitting", icon::CROSSHAIR, &[Character('T')]);
pub(super) static GRID_LINES: Command = once(Action::ToggleGridLines, "Grid lines", icon::GRID_FOUR, &[Character('L')]);
pub(super) static TURN_LEFT: Command = once(
    Action::TurnStamp(Turn::Anticlockwise),
    "Rotate left",
    icon::ARROWS_COUNTER_CLOCKWISE,
    &[Character('<'), Character(',')],
);
pub(super) static TURN_RIGHT: Command =
    once(Action::TurnStamp(Turn::Clockwise), "Rotate right", icon::ARROWS_CLOCKWISE, &[Character('>'), Character('.')]);
pub(super) static FLIP_ACROSS: Command =
    once(Action::TurnStamp(Turn::FlipLeftRight), "Flip left to right", icon::FLIP_HORIZONTAL, &[Character('X')]);
pub(super) static FLIP_DOWN: Command =
    once(Action::TurnStamp(Turn::FlipTopBottom), "Flip top to bottom", icon::FLIP_VERTICAL, &[Character('Y')]);
pub(super) static CANCEL: Command = once(Action::Cancel, "Put away or close", icon::X, &[Named(Key::Escape)]);
pub(super) static PATTERNS: Command =
    once(Action::TogglePanel(Panel::Patterns), "Patterns", icon::SHAPES, &[Character('P')]);
pub(super) static RULES: Command =
    once(Action::TogglePanel(Panel::Rules), "Rules", icon::SLIDERS_HORIZONTAL, &[Character('U')]);
pub(super) static RANDOM: Command =
    once(Action::TogglePanel(Panel::Random), "Random", icon::DICE_FIVE, &[Character('N')]);
pub(super) static LOOK: Command = once(Action::TogglePanel(Panel::Look), "Look", icon::PALETTE, &[Character('C')]);
pub(super) static HELP: Command =
    once(Action::TogglePanel(Panel::Help), "Help", icon::QUESTION, &[Character('H'), Character('?')]);

pub(super) static FILE: Command =
    once(Action::TogglePanel(Panel::File), "File", icon::FOLDER_SIMPLE, &[Character('O')]);
pub(super) static UNDO: Command = once(Action::Undo, "Undo a clear, fill or open", "", &[Chord('Z')]);
pub(super) static OPEN: Command = once(Action::PickFile, "Open a file…", icon::FOLDER_OPEN, &[Chord('O')]);
pub(super) static SAVE: Command = once(Action::Save(Format::Rle), "Save as RLE…", icon::DOWNLOAD_SIMPLE, &[Chord('S')]);
pub(super) static SAVE_PLAINTEXT: Command =
    once(Action::Save(Format::Plaintext), "Save as plaintext…", icon::FILE_TEXT, &[]);
pub(super) static COPY: Command = once(Action::Copy, "Copy the pattern", icon::COPY, &[Chord('C')]);
pub(super) static PASTE: Command = once(Action::Paste, "Paste a pattern or link", icon::CLIPBOARD_TEXT, &[Chord('V')]);
pub(super) static SHARE: Command = once(Action::Share, "Share: copy a link", icon::LINK, &[Character('K')]);

/// Help lists these as one line, among the gestures.
static ARROWS: [Command; 4] = [
    held(Action::Scroll(Vec2::new(-SCROLL_STEP, 0.0)), "Left", "", &[Named(Key::ArrowLeft)]),
    held(Action::Scroll(Vec2::new(SCROLL_STEP, 0.0)), "Right", "", &[Named(Key::ArrowRight)]),
    held(Action::Scroll(Vec2::new(0.0, -SCROLL_STEP)), "Up", "", &[Named(Key::ArrowUp)]),
    held(Action::Scroll(Vec2::new(0.0, SCROLL_STEP)), "Down", "", &[Named(Key::ArrowDown)]),
];

/// Every command with a key, under its heading in Help.
pub(super) static GROUPS: [(&str, &[&Command]); 5] = [
    ("Time", &[&RUN, &STEP, &FASTER, &SLOWER, &RESET]),
    ("View", &[&ZOOM_IN, &ZOOM_OUT, &FIT, &KEEP_FITTING, &GRID_LINES]),
    ("Tools", &[&DRAW, &PAN, &TURN_LEFT, &TURN_RIGHT, &FLIP_ACROSS, &FLIP_DOWN, &CANCEL]),
    ("Files", &[&OPEN, &SAVE, &COPY, &PASTE, &SHARE, &UNDO]),
    ("Panels", &[&PATTERNS, &RULES, &RANDOM, &LOOK, &FILE, &HELP]),
];

pub(super) fn for_key(key: &Key, is_chord: bool) -> Option<&'static Command> {
    let mut all = GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied()).chain(&ARROWS);
    all.find(|command| command.shortcuts.iter().any(|shortcut| shortcut.matches(key, is_chord)))
}
