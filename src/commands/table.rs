//! Every command. `bindings.rs` says what each does.

use bevy::input::keyboard::Key;
use bevy::prelude::Event;

use super::icon;
use super::shortcut::Shortcut::{self, Character, Chord, Named, NamedChord, ShiftChord, Shifted};

pub(super) struct CommandEntry {
    pub label: &'static str,
    pub icon: &'static str,
    /// The first is the one that tooltips show.
    pub shortcuts: &'static [Shortcut],
    /// Whether holding the key does it again.
    pub repeats: bool,
}

const fn once(label: &'static str, icon: &'static str, shortcuts: &'static [Shortcut]) -> CommandEntry {
    CommandEntry { label, icon, shortcuts, repeats: false }
}

const fn repeating(label: &'static str, icon: &'static str, shortcuts: &'static [Shortcut]) -> CommandEntry {
    CommandEntry { label, icon, shortcuts, repeats: true }
}

/// A browser keeps Ctrl+N and Ctrl+W for itself.
const IS_IN_BROWSER: bool = cfg!(target_arch = "wasm32");
const NEW_TAB_KEYS: &[Shortcut] = if IS_IN_BROWSER { &[Named(Key::Insert)] } else { &[Chord('N'), Named(Key::Insert)] };
const CLOSE_TAB_KEYS: &[Shortcut] = if IS_IN_BROWSER { &[] } else { &[Chord('W')] };
/// A browser keeps F11 too.
const FULL_SCREEN_KEYS: &[Shortcut] =
    if IS_IN_BROWSER { &[Named(Key::F8)] } else { &[Named(Key::F11), Named(Key::F8)] };
const QUIT_KEYS: &[Shortcut] = if IS_IN_BROWSER { &[] } else { &[Chord('Q')] };

/// Makes the enum, each command's entry, and `GROUPS`, which lists them under their headings in Help.
macro_rules! commands {
    ($($heading:literal { $($name:ident = $entry:expr;)+ })+ _ { $($unlisted:ident = $unlisted_entry:expr;)+ }) => {
        #[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Command {
            $($($name,)+)+
            $($unlisted,)+
        }

        impl Command {
            pub(crate) const ALL: &[Self] = &[$($(Self::$name,)+)+ $(Self::$unlisted,)+];
            pub(crate) const GROUPS: &[(&str, &[Self])] = &[$(($heading, &[$(Self::$name),+])),+];

            pub(super) fn entry(self) -> &'static CommandEntry {
                match self {
                    $($(Self::$name => { static ENTRY: CommandEntry = $entry; &ENTRY })+)+
                    $(Self::$unlisted => { static ENTRY: CommandEntry = $unlisted_entry; &ENTRY })+
                }
            }
        }
    };
}

commands! {
    "Time" {
        Run = once("Run or pause", icon::PLAY, &[Named(Key::Enter)]);
        Step = repeating("One generation", icon::SKIP_FORWARD, &[Named(Key::Space)]);
        BigStep = repeating("A step of the chosen size", icon::FAST_FORWARD, &[Named(Key::Tab)]);
        StepBack = repeating("One generation back", icon::SKIP_BACK, &[Character('B'), Named(Key::Backspace)]);
        RunBackwards = once("Run backwards", icon::REWIND, &[Chord('B')]);
        Faster = repeating("Faster", icon::PLUS, &[Character('+'), Character('=')]);
        Slower = repeating("Slower", icon::MINUS, &[Character('-')]);
        GoTo = once("Go to generation…", icon::FAST_FORWARD, &[Chord('G')]);
        Reset = once("Reset to the start", icon::ARROW_COUNTER_CLOCKWISE, &[Character('R')]);
    }
    "View" {
        ZoomIn = repeating("Zoom in", icon::MAGNIFYING_GLASS_PLUS, &[Character(']')]);
        ZoomOut = repeating("Zoom out", icon::MAGNIFYING_GLASS_MINUS, &[Character('[')]);
        Fit = once("Fit the pattern", icon::CORNERS_OUT, &[Character('F')]);
        KeepFitting = once("Keep fitting", icon::CROSSHAIR, &[Character('T')]);
        GoToCell = once("Go to a cell…", icon::MAP_PIN, &[ShiftChord('G')]);
        GridLines = once("Grid lines", icon::GRID_FOUR, &[Character('L')]);
        FullScreen = once("Full screen", icon::PRESENTATION, FULL_SCREEN_KEYS);
    }
    "Tools" {
        Draw = once("Draw", icon::PENCIL_SIMPLE, &[Character('D'), Named(Key::F2)]);
        Erase = once("Erase", icon::ERASER, &[Character('E')]);
        Line = once("Line", icon::LINE_SEGMENT, &[Character('1')]);
        Rectangle = once("Rectangle", icon::SQUARE, &[Character('2')]);
        Ellipse = once("Ellipse", icon::CIRCLE, &[Character('3')]);
        Flood = once("Fill an enclosed area", icon::PAINT_BUCKET, &[Character('4')]);
        PickState = once("Pick a state from a cell", icon::EYEDROPPER, &[Named(Key::F3)]);
        Select = once("Select", icon::SELECTION, &[Character('S'), Named(Key::F4)]);
        Lasso = once("Lasso", icon::LASSO, &[Character('A')]);
        Pan = once("Pan", icon::HAND, &[Character('M'), Named(Key::F5)]);
        KeyCursor = once("Use the tools by keyboard", icon::CROSSHAIR, &[Named(Key::F7), Character('0')]);
        Cancel = once("Cancel or close", icon::X, &[Named(Key::Escape)]);
    }
    "Edit" {
        Undo = repeating("Undo", icon::ARROW_U_UP_LEFT, &[Chord('Z')]);
        Redo = repeating("Redo", icon::ARROW_U_UP_RIGHT, &[ShiftChord('Z'), Chord('Y')]);
        Cut = once("Cut", icon::SCISSORS, &[Chord('X')]);
        Copy = once("Copy", icon::COPY, &[Chord('C')]);
        Paste = once("Paste a pattern or link", icon::CLIPBOARD_TEXT, &[Chord('V')]);
        SelectAll = once("Select all", icon::SELECTION_ALL, &[Chord('A')]);
        Clear = once("Clear the world", icon::TRASH, &[]);
    }
    "Selection and stamp" {
        MakeItWork = once("Make it work", icon::MAGIC_WAND, &[Shifted(Key::Enter)]);
        Place = once("Place the pattern in hand", icon::CHECK, &[Named(Key::Enter)]);
        Advance = repeating("Advance it by itself", icon::SKIP_FORWARD, &[NamedChord(Key::Space)]);
        AdvanceOutside = repeating("Advance all but the selection", icon::SKIP_FORWARD, &[Shifted(Key::Space)]);
        TurnLeft = once("Rotate left", icon::ARROWS_COUNTER_CLOCKWISE, &[Character('<'), Character(',')]);
        TurnRight = once("Rotate right", icon::ARROWS_CLOCKWISE, &[Character('>'), Character('.')]);
        FlipAcross = once("Flip left to right", icon::FLIP_HORIZONTAL, &[Character('X')]);
        FlipDown = once("Flip top to bottom", icon::FLIP_VERTICAL, &[Character('Y')]);
        Duplicate = once("Duplicate", icon::PLUS_SQUARE, &[Chord('D')]);
        Invert = once("Invert", icon::CIRCLE_HALF, &[]);
        FillSelection = once("Fill at random", icon::DICE_FIVE, &[]);
        ClearInside = once("Clear inside", icon::ERASER, &[Named(Key::Delete)]);
        ClearOutside = once("Clear outside", icon::SELECTION_INVERSE, &[Shifted(Key::Delete)]);
        Shelve = once("Save to my shelf", icon::BOOKMARK_SIMPLE, &[]);
        OpenStamp = once("Open as a new world", icon::ARROW_SQUARE_OUT, &[]);
    }
    "Notes" {
        Label = once("Label", icon::TEXT_T, &[Character('5')]);
        Arrow = once("Arrow", icon::ARROW_UP_RIGHT, &[Character('6')]);
        Outline = once("Outline", icon::BOUNDING_BOX, &[Character('7')]);
        AddPlace = once("Add this view…", icon::MAP_PIN, &[Character('8')]);
        PlayTour = once("Play its tour", icon::PATH, &[Character('9')]);
        ShowNotes = once("Show the notes", icon::EYE, &[Named(Key::F9)]);
    }
    "Explore" {
        Explain = once("Explain why cells live", icon::LIGHTBULB, &[Character('W')]);
        Identify = once("Identify", icon::SCAN, &[Character('I'), Named(Key::F6)]);
        Follow = once("Follow a spaceship", icon::NAVIGATION_ARROW, &[Character('J')]);
        Trace = once("Where did this come from?", icon::CLOCK_COUNTER_CLOCKWISE, &[Shifted(Key::Backspace)]);
        Census = once("Count the objects", icon::LIST_NUMBERS, &[Character('V')]);
        Graph = once("Population graph", icon::CHART_LINE, &[Character('G')]);
        Surprise = once("Surprise me", icon::DICE_FIVE, &[]);
        Tour = once("Take the tour", icon::GRADUATION_CAP, &[]);
    }
    "Files" {
        Open = once("Open a file…", icon::FOLDER_OPEN, &[Chord('O')]);
        Save = once("Save", icon::FLOPPY_DISK, &[Chord('S')]);
        SaveAs = once("Save as…", icon::DOWNLOAD_SIMPLE, &[ShiftChord('S')]);
        Gallery = once("Gallery of your worlds", icon::IMAGES_SQUARE, &[Character('Z')]);
        Scripts = once("Scripts", icon::CODE, &[]);
        Share = once("Share a link", icon::LINK, &[Character('K')]);
        ExportPng = once("Make a picture or a film…", icon::IMAGE, &[]);
        ExportGif = once("Make a GIF…", icon::FILM_STRIP, &[]);
        ExportFilm = once("Make a film…", icon::VIDEO_CAMERA, &[]);
    }
    "Tabs" {
        NewTab = once("New tab", icon::FILE_PLUS, NEW_TAB_KEYS);
        DuplicateTab = once("Duplicate the tab", icon::COPY, &[]);
        RenameTab = once("Rename the world…", icon::TEXTBOX, &[]);
        CloseTab = once("Close the tab", icon::X, CLOSE_TAB_KEYS);
        PreviousTab = repeating("Previous tab", icon::CARET_LEFT, &[Named(Key::PageUp)]);
        NextTab = repeating("Next tab", icon::CARET_RIGHT, &[Named(Key::PageDown)]);
        MoveTabLeft = repeating("Move the tab left", icon::CARET_LEFT, &[Shifted(Key::PageUp)]);
        MoveTabRight = repeating("Move the tab right", icon::CARET_RIGHT, &[Shifted(Key::PageDown)]);
    }
    "Panels" {
        Play = once("Play", icon::PUZZLE_PIECE, &[]);
        MakePuzzle = once("Make a puzzle from this world", icon::PLUS, &[]);
        Patterns = once("Patterns", icon::SHAPES, &[Character('P')]);
        Rules = once("Rules", icon::SLIDERS_HORIZONTAL, &[Character('U')]);
        Random = once("Random", icon::DICE_FIVE, &[Character('N')]);
        Explore = once("Explore", icon::BINOCULARS, &[Character('Q')]);
        File = once("File", icon::FOLDER_SIMPLE, &[Character('O')]);
        Notes = once("Notes and tour", icon::CHAT_TEXT, &[Character(';')]);
        Settings = once("Settings", icon::GEAR_SIX, &[Character('C')]);
        Help = once("Help", icon::QUESTION, &[Character('H'), Character('?')]);
        Search = once("Search the commands", icon::MAGNIFYING_GLASS, &[Character('/')]);
    }
    // Help leaves these out, and has the arrows among the gestures.
    _ {
        Quit = once("Quit", "", QUIT_KEYS);
        Left = repeating("Left", "", &[Named(Key::ArrowLeft)]);
        Right = repeating("Right", "", &[Named(Key::ArrowRight)]);
        Up = repeating("Up", "", &[Named(Key::ArrowUp)]);
        Down = repeating("Down", "", &[Named(Key::ArrowDown)]);
    }
}
