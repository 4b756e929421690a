//! Named actions with their keys, from which buttons, menus, tooltips and help are all made.

mod table;

use bevy::input::keyboard::Key;

pub(super) use self::table::*;
use super::action::Action;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Held {
    /// Ctrl, or Cmd on a Mac.
    pub command: bool,
    pub shift: bool,
}

#[derive(Debug)]
pub(super) enum Shortcut {
    /// In either case.
    Character(char),
    /// With Ctrl, or Cmd on a Mac.
    Chord(char),
    ShiftChord(char),
    Named(Key),
    Shifted(Key),
}

impl Shortcut {
    fn matches(&self, key: &Key, Held { command, shift }: Held) -> bool {
        let types = |wanted: char| matches!(key, Key::Character(typed) if typed.eq_ignore_ascii_case(wanted.encode_utf8(&mut [0; 4])));
        match *self {
            Self::Character(wanted) => !command && types(wanted),
            Self::Chord(wanted) => command && !shift && types(wanted),
            Self::ShiftChord(wanted) => command && shift && types(wanted),
            Self::Named(ref wanted) => !command && !shift && wanted == key,
            Self::Shifted(ref wanted) => !command && shift && wanted == key,
        }
    }

    pub(super) fn label(&self) -> String {
        let command = super::platform::command_key_name();
        match self {
            Self::Character(character) => character.to_string(),
            Self::Chord(character) => format!("{command}+{character}"),
            Self::ShiftChord(character) => format!("{command}+Shift+{character}"),
            Self::Named(Key::Escape) => "Esc".to_owned(),
            Self::Named(key) => format!("{key:?}").replace("Arrow", ""),
            Self::Shifted(key) => format!("Shift+{key:?}"),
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

pub(super) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter().copied())
}

pub(super) fn for_key(key: &Key, held: Held) -> Option<&'static Command> {
    all().chain(&ARROWS).find(|command| command.shortcuts.iter().any(|shortcut| shortcut.matches(key, held)))
}
