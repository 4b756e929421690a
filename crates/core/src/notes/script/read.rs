//! Turns the commands among a file's comments into notes.

use super::arguments::Arguments;
use super::blocks::{self, Token};
use super::read_pastes::PasteReader;
use super::read_style::changed_style;
use super::{COLOUR_TARGETS, OWN_PASTE, ScriptOrigin, StyleGroup, USUAL_COLOUR};
use crate::engine::TimedPaste;
use crate::notes::{
    Annotation, AnnotationKind, AnnotationStyle, Arrival, CameraView, ColourTarget, MOST_ANNOTATIONS, MOST_CORNERS,
    MOST_PLACES, Notes, Place, PlaybackRate, Position, ViewerTheme,
};

/// Words in capitals that are not commands.
const ARGUMENT_WORDS: &str = "OFF ALL FIXED INITIAL EVERY XT YT OR COPY XOR AND NOT IDENTITY FLIP FLIPX FLIPY RCW RCCW \
                              SWAPXY SWAPXYFLIP RANDCELLS LEFT CENTER RIGHT";
/// Commands whose first argument may be the name of another.
const COMMANDS_OF_WORDS: [&str; 8] = ["COLOR", "COLOUR", "LINEAR", "BEZIER", "THEME", "RLE", "PASTE", "RANDSEED"];
/// Cells between bold grid lines, unless a script says otherwise.
const USUAL_MAJOR_SPACING: u128 = 10;
const CLOSEST_FIT: f64 = 32.0;

#[derive(Default)]
pub(crate) struct Script {
    pub notes: Notes,
    /// These are still to be added to the file's cells.
    pub pastes_at_the_start: Vec<TimedPaste>,
}

/// Takes the blocks of commands out of `comments`. `origin` is asked for only if there are any.
pub(crate) fn take_script(comments: &mut String, origin: impl FnOnce() -> ScriptOrigin) -> Script {
    if !comments.contains(blocks::VIEWER_BRACKETS.open) && !comments.contains(blocks::OWN_BRACKETS.open) {
        return Script::default();
    }
    let split = blocks::split(comments);
    if split.tokens.is_empty() {
        return Script::default();
    }
    let words = Arguments(&split.tokens);
    let script = ScriptReader::new(origin(), words).read(words);
    *comments = split.prose;
    script
}

struct ScriptReader {
    origin: ScriptOrigin,
    notes: Notes,
    pastes: PasteReader,
    /// In the order of [`StyleGroup::ALL`].
    styles: [AnnotationStyle; 3],
    /// These wait for the next annotation.
    other_style_commands: Vec<String>,
    /// The indices of the annotations that go along with the camera.
    drifting: Vec<usize>,
    is_steady: bool,
    labels_become_places: bool,
    /// That of TRACKLOOP, which is multiplied by the spacing of the bold lines.
    loop_period: Option<u128>,
    major_spacing: u128,
}

impl ScriptReader {
    fn new(origin: ScriptOrigin, script: Arguments<'_>) -> Self {
        Self {
            origin,
            pastes: PasteReader::new(origin, script),
            notes: Notes { generation: origin.generation, ..Notes::default() },
            styles: StyleGroup::FIRST_STYLES,
            other_style_commands: Vec::new(),
            drifting: Vec::new(),
            is_steady: false,
            labels_become_places: false,
            loop_period: None,
            major_spacing: USUAL_MAJOR_SPACING,
        }
    }

    fn read(mut self, mut rest: Arguments<'_>) -> Script {
        while let Some(Token(command)) = rest.peek() {
            if !self.notes.surplus_commands.is_empty() || self.is_past_a_limit(command) {
                self.notes.surplus_commands.push(take_as_written(&mut rest));
                continue;
            }
            let mut arguments = Arguments(&rest.0[1..]);
            if self.obey(command, &mut arguments).is_some() {
                rest = arguments;
            } else {
                self.keep(take_as_written(&mut rest));
            }
        }
        self.finish()
    }

    fn is_past_a_limit(&self, command: &str) -> bool {
        match command {
            "LABEL" | "ARROW" | "POLYLINE" | "POLYFILL" => self.notes.annotations.len() >= MOST_ANNOTATIONS,
            "POI" | "T" | "PAUSE" => self.notes.places.len() >= MOST_PLACES,
            _ => false,
        }
    }

    /// Keeps a command that is not understood with what it bears on, so that it is written in the same place.
    fn keep(&mut self, command: String) {
        if command.starts_with("PASTE ") {
            for needed in self.pastes.take_what_is_needed_by(&command) {
                self.keep(needed);
            }
        }
        let is_of_style = StyleGroup::ALL.iter().any(|group| command.starts_with(group.prefix()));
        let list = match self.notes.places.last_mut() {
            _ if is_of_style => &mut self.other_style_commands,
            Some(place) => &mut place.other_commands,
            None => &mut self.notes.other_commands,
        };
        list.push(command);
    }

    /// `None` if the command or its arguments are not understood. Nothing has then changed.
    fn obey(&mut self, command: &str, arguments: &mut Arguments<'_>) -> Option<()> {
        let first_generation = self.origin.generation;
        let is_in_place = !self.notes.places.is_empty();
        let playback = &mut self.notes.playback;
        match command {
            "LABEL" | "ARROW" | "POLYLINE" | "POLYFILL" => self.add_annotation(command, arguments)?,
            "COLOR" | "COLOUR" => self.set_colour(arguments)?,
            "THEME" if !is_in_place => self.notes.colours.theme = Some(ViewerTheme::find(arguments.word()?)?),
            "GRID" if !is_in_place => self.notes.colours.has_grid_lines = Some(!arguments.take("OFF")),
            "GRIDMAJOR" => {
                // It matters to TRACKLOOP, but our bold lines stay as they are.
                self.major_spacing = arguments.count()?.max(1);
                return None;
            }

            "AUTOSTART" => playback.starts_running = !arguments.take("OFF"),
            "AUTOFIT" if !is_in_place => playback.keeps_fitting = !arguments.take("OFF"),
            "STARTFROM" => playback.opens_at = Some(arguments.generation(first_generation)?),
            "STOP" => playback.stops_at = Some(arguments.generation(first_generation)?),
            "LOOP" => playback.loops_at = Some(arguments.generation(first_generation)?),
            "TRACK" => playback.drift = arguments.velocity()?,
            "TRACKLOOP" => {
                let period = arguments.count()?;
                playback.drift = arguments.velocity()?;
                self.loop_period = Some(period);
            }
            "GPS" => {
                let steps_a_second = arguments.number_in(1.0..=PlaybackRate::MOST_STEPS_A_SECOND.into())? as u32;
                self.rate().steps_a_second = steps_a_second;
            }
            "STEP" => {
                let step = u64::try_from(arguments.count()?).ok().filter(|&step| step > 0)?;
                self.rate().step = step;
            }

            "X" | "Y" | "Z" | "ZOOM" | "ASPECT" => self.move_camera(command, arguments)?,
            "LINEAR" | "BEZIER" if arguments.take("ALL") => {
                self.is_steady = command == "LINEAR";
                if let Some(place) = self.notes.places.last_mut() {
                    place.is_steady = self.is_steady;
                }
            }
            "POI" => self.add_place(Arrival::Flight, None),
            "T" => self.add_place(Arrival::WithTheRun, Some(arguments.generation(first_generation)?)),
            "PAUSE" => self.add_place(Arrival::AfterPause(arguments.number_in(0.0..=3600.0)?), None),
            "POIADDLABELS" => self.labels_become_places = true,
            "RLE" | "RECIPE" | OWN_PASTE => self.pastes.obey(command, arguments)?,
            _ if command.starts_with("PASTE") => self.pastes.obey(command, arguments)?,
            _ if command.starts_with("POI") => self.change_place(command, arguments)?,
            _ if command.starts_with('"') => self.set_caption(&Token(command).text()?),
            _ => self.change_style(command, arguments)?,
        }
        Some(())
    }

    fn add_annotation(&mut self, command: &str, arguments: &mut Arguments<'_>) -> Option<()> {
        let mut points = Vec::new();
        // The last of its numbers is the zoom.
        while Arguments(arguments.0.get(1..)?).has_number() && arguments.has_number() && points.len() <= MOST_CORNERS {
            points.push(arguments.position(self.origin.top_left)?);
        }
        let zoom = arguments.zoom()?;
        let is_fixed = arguments.take("FIXED");
        let kind = match (command, points.len()) {
            ("LABEL", 1) => AnnotationKind::Label(arguments.text()?),
            ("ARROW", 2) => AnnotationKind::Arrow,
            ("POLYLINE", 2..=MOST_CORNERS) => AnnotationKind::Outline,
            ("POLYFILL", 3..=MOST_CORNERS) => AnnotationKind::FilledOutline,
            _ => return None,
        };
        if !is_fixed {
            self.drifting.push(self.notes.annotations.len());
        }
        let style = self.styles[StyleGroup::of(&kind) as usize];
        let other_commands = std::mem::take(&mut self.other_style_commands);
        self.notes.annotations.push(Annotation { kind, points, zoom, style, other_commands });
        Some(())
    }

    fn change_style(&mut self, command: &str, arguments: &mut Arguments<'_>) -> Option<()> {
        let group = StyleGroup::ALL.into_iter().find(|group| command.starts_with(group.prefix()))?;
        let style = &mut self.styles[group as usize];
        *style = changed_style(*style, group, &command[group.prefix().len()..], arguments, self.origin.generation)?;
        Some(())
    }

    fn set_colour(&mut self, arguments: &mut Arguments<'_>) -> Option<()> {
        let word = arguments.word()?;
        let colour = arguments.colour()?;
        if let Some(group) = StyleGroup::ALL.into_iter().find(|group| group.prefix() == word) {
            self.styles[group as usize].colour = Some(colour).filter(|&colour| colour != USUAL_COLOUR);
            return Some(());
        }
        let named = COLOUR_TARGETS.iter().find(|(name, _)| *name == word).map(|&(_, target)| target);
        self.notes.colours.own.insert(named.or_else(|| word.parse().ok().map(ColourTarget::State))?, colour);
        Some(())
    }

    /// That of the latest place, or else of the file.
    fn rate(&mut self) -> &mut PlaybackRate {
        let Notes { places, playback, .. } = &mut self.notes;
        let earlier = places.iter().rev().find_map(|place| place.rate).or(playback.rate).unwrap_or_default();
        places.last_mut().map_or(&mut playback.rate, |place| &mut place.rate).get_or_insert(earlier)
    }

    fn opening_view(&self) -> CameraView {
        let longer_side = self.origin.size.x.max(self.origin.size.y).max(1) as f64;
        self.notes.opening_view.unwrap_or(CameraView {
            centre: Position::middle_of(self.origin.middle),
            zoom: (0.9 * CameraView::SIDE / longer_side).min(CLOSEST_FIT),
            aspect: 1.0,
        })
    }

    /// Changes the view of the latest place, or else the opening one.
    fn move_camera(&mut self, command: &str, arguments: &mut Arguments<'_>) -> Option<()> {
        let mut view = self.notes.places.last().map_or_else(|| self.opening_view(), |place| place.view);
        match command {
            "X" => view.centre.x = arguments.coordinate(self.origin.middle.x)?,
            "Y" => view.centre.y = arguments.coordinate(self.origin.middle.y)?,
            "ASPECT" => view.aspect = arguments.number_in(0.01..=100.0)?,
            _ => view = CameraView { zoom: arguments.zoom()?, aspect: 1.0, ..view },
        }
        match self.notes.places.last_mut() {
            Some(place) => place.view = view,
            None => self.notes.opening_view = Some(view),
        }
        Some(())
    }

    /// A waypoint goes on from the one before it.
    fn add_place(&mut self, arrival: Arrival, generation: Option<u128>) {
        let before = self.notes.places.last().filter(|_| arrival != Arrival::Flight);
        let view = before.map_or_else(|| self.opening_view(), |place| place.view);
        let place = Place { generation, arrival, is_steady: self.is_steady, ..Place::new(String::new(), view) };
        self.notes.places.push(place);
    }

    fn change_place(&mut self, command: &str, arguments: &mut Arguments<'_>) -> Option<()> {
        let place = self.notes.places.last_mut()?;
        match command {
            "POIT" => place.generation = Some(arguments.generation(self.origin.generation)?),
            "POIRESET" => place.generation = Some(self.origin.generation),
            "POIPLAY" => place.runs = Some(true),
            "POISTOP" => place.runs = Some(false),
            "POITRANS" => place.arrival = if arguments.count()? == 0 { Arrival::AtOnce } else { Arrival::Flight },
            _ => return None,
        }
        Some(())
    }

    /// Its first line is the place's name.
    fn set_caption(&mut self, text: &str) {
        if self.notes.places.is_empty() {
            self.add_place(Arrival::WithTheRun, Some(self.origin.generation));
        }
        if let Some(place) = self.notes.places.last_mut() {
            let (name, caption) = text.split_once('\n').unwrap_or((text, ""));
            place.name = name.to_owned();
            place.caption = caption.to_owned();
        }
    }

    fn finish(mut self) -> Script {
        let notes = &mut self.notes;
        notes.other_commands.append(&mut self.other_style_commands);
        for index in self.drifting {
            let velocity = &mut notes.annotations[index].style.velocity;
            *velocity = velocity.plus(notes.playback.drift);
        }
        if let Some(period) = self.loop_period {
            notes.playback.loops_at = notes.generation.checked_add(period.saturating_mul(self.major_spacing));
        }
        if self.labels_become_places {
            let room = MOST_PLACES.saturating_sub(notes.places.len());
            notes.places.extend(notes.annotations.iter().filter_map(place_of_label).take(room));
        }
        notes.pastes = self.pastes.later.into();
        Script { notes: self.notes, pastes_at_the_start: self.pastes.at_the_start }
    }
}

fn place_of_label(label: &Annotation) -> Option<Place> {
    let AnnotationKind::Label(text) = &label.kind else { return None };
    let view = CameraView { centre: label.anchor(), zoom: label.zoom, aspect: 1.0 };
    Some(Place::new(text.replace('\n', " "), view))
}

/// The next command, with all that seems to belong to it.
fn take_as_written(rest: &mut Arguments<'_>) -> String {
    let mut words = Vec::from_iter(rest.word());
    let command = words.first().copied().unwrap_or_default();
    while let Some(token) = rest.peek() {
        let is_first = words.len() == 1;
        let belongs = if token.is_text() {
            is_first || command == "LABEL" && !words.iter().any(|word| Token(word).is_text())
        } else {
            !token.is_in_capitals()
                || ARGUMENT_WORDS.split(' ').any(|word| word == token.0)
                || is_first && COMMANDS_OF_WORDS.contains(&command)
        };
        if !belongs {
            break;
        }
        words.extend(rest.word());
    }
    words.join(" ").replace('\n', " ")
}
