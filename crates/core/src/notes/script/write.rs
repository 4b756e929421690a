//! Writes notes as lines of commands.

use super::blocks::{OWN_BRACKETS, VIEWER_BRACKETS, in_quotes};
use super::spelling::{Command, coordinate, generation, is_zoom_for_viewer, zoom};
use super::write_style::{style_changes, track};
use super::{COLOUR_TARGETS, ScriptOrigin, StyleGroup, write_pastes};
use crate::notes::{
    Annotation, AnnotationKind, Arrival, CameraView, ColourTarget, Notes, Place, PlaybackRate, Velocity,
};

/// Lines in order, for a file's comments.
pub(crate) fn to_lines(notes: &Notes, origin: ScriptOrigin) -> Vec<String> {
    let mut writer = ScriptWriter { origin, lines: Vec::new(), is_steady: false, last_waypoint: None };
    writer.opening(notes);
    // These came after the last annotation. Before any, they would change how it looks.
    let is_of_style = |command: &&String| StyleGroup::ALL.iter().any(|group| command.starts_with(group.prefix()));
    for command in notes.other_commands.iter().filter(|command| !is_of_style(command)) {
        writer.add_line(vec![Command::new(command.clone())]);
    }
    let mut styles = StyleGroup::FIRST_STYLES;
    for annotation in &notes.annotations {
        let group = StyleGroup::of(&annotation.kind);
        let old = std::mem::replace(&mut styles[group as usize], annotation.style);
        let mut commands = Vec::from_iter(annotation.other_commands.iter().cloned().map(Command::new));
        if old != annotation.style {
            commands.extend(style_changes(group, &old, &annotation.style, origin.generation));
        }
        commands.push(writer.annotation(&notes.seen_at(annotation, origin.generation), notes.playback.drift));
        writer.add_line(commands);
    }
    for command in notes.other_commands.iter().filter(is_of_style) {
        writer.add_line(vec![Command::new(command.clone())]);
    }
    for place in &notes.places {
        writer.place(place);
    }
    let bears_on_pastes =
        |command: &String| ["XOFFSET", "YOFFSET", "PASTE"].iter().any(|word| command.starts_with(word));
    let must_be_own = notes.commands_not_understood().any(bears_on_pastes);
    for paste in notes.pastes.iter() {
        writer.add_line(Vec::from_iter(write_pastes::command(paste, origin, must_be_own)));
    }
    for command in &notes.surplus_commands {
        writer.add_line(vec![Command::new(command.clone())]);
    }
    writer.lines
}

struct ScriptWriter {
    origin: ScriptOrigin,
    lines: Vec<String>,
    is_steady: bool,
    /// LifeViewer wants their generations in order.
    last_waypoint: Option<u128>,
}

impl ScriptWriter {
    fn add_line(&mut self, commands: Vec<Command>) {
        let blocks = commands.chunk_by(|one, next| one.is_for_viewer == next.is_for_viewer).map(|block| {
            let brackets = if block[0].is_for_viewer { VIEWER_BRACKETS } else { OWN_BRACKETS };
            let texts = Vec::from_iter(block.iter().map(|command| command.text.as_str()));
            format!("{} {} {}", brackets.open, texts.join(" "), brackets.close)
        });
        if !commands.is_empty() {
            self.lines.push(Vec::from_iter(blocks).join(" "));
        }
    }

    fn opening(&mut self, notes: &Notes) {
        let playback = notes.playback;
        let now = self.origin.generation;
        let mut commands = Vec::new();
        if let Some(view) = notes.opening_view {
            let centre = playback.drift.carry(view.centre, notes.generation, now);
            commands.extend(self.camera(CameraView { centre, ..view }));
        }
        commands.extend(playback.keeps_fitting.then(|| Command::new("AUTOFIT".to_owned())));
        commands.extend((playback.drift != Velocity::STILL).then(|| track("", playback.drift)));
        commands.extend(playback.starts_running.then(|| Command::new("AUTOSTART".to_owned())));
        commands.extend(playback.rate.into_iter().flat_map(rate));
        let opens_at = playback.opens_at.filter(|&opens_at| opens_at > now);
        for (word, at) in [("STARTFROM", opens_at), ("STOP", playback.stops_at), ("LOOP", playback.loops_at)] {
            commands.extend(at.map(|at| Command::with(word, generation(at, now)).own_unless(at > now)));
        }
        self.add_line(commands);

        let colours = &notes.colours;
        let mut texts = Vec::from_iter(colours.theme.map(|theme| format!("THEME {}", theme.name())));
        texts.extend(colours.has_grid_lines.map(|is_on| if is_on { "GRID" } else { "GRID OFF" }.to_owned()));
        for (target, [red, green, blue]) in &colours.own {
            let word = match target {
                ColourTarget::State(state) => state.to_string(),
                _ => String::from_iter(COLOUR_TARGETS.iter().filter(|(_, own)| own == target).map(|&(word, _)| word)),
            };
            texts.push(format!("COLOR {word} {red} {green} {blue}"));
        }
        self.add_line(texts.into_iter().map(Command::new).collect());
    }

    fn camera(&self, view: CameraView) -> Vec<Command> {
        let mut commands = vec![
            Command::with("X", coordinate(view.centre.x, self.origin.middle.x)),
            Command::with("Y", coordinate(view.centre.y, self.origin.middle.y)),
            Command::new(format!("ZOOM {}", zoom(view.zoom))).own_unless(is_zoom_for_viewer(view.zoom)),
        ];
        if view.aspect != 1.0 {
            commands.push(Command::new(format!("ASPECT {}", view.aspect)).own_unless(false));
        }
        commands
    }

    fn annotation(&self, annotation: &Annotation, drift: Velocity) -> Command {
        let word = match annotation.kind {
            AnnotationKind::Label(_) => "LABEL",
            AnnotationKind::Arrow => "ARROW",
            AnnotationKind::Outline => "POLYLINE",
            AnnotationKind::FilledOutline => "POLYFILL",
        };
        let mut command = Command::new(word.to_owned()).own_unless(is_zoom_for_viewer(annotation.zoom));
        let top_left = self.origin.top_left;
        for point in &annotation.points {
            for number in [coordinate(point.x, top_left.x), coordinate(point.y, top_left.y)] {
                command.text += &format!(" {}", number.text);
                command.is_for_viewer &= number.is_for_viewer;
            }
        }
        command.text += &format!(" {}", zoom(annotation.zoom));
        // Its own velocity already holds the camera's.
        if drift != Velocity::STILL {
            command.text += " FIXED";
        }
        if let AnnotationKind::Label(text) = &annotation.kind {
            command.text += &format!(" {}", in_quotes(text));
        }
        command
    }

    fn place(&mut self, place: &Place) {
        let at = place.generation.map(|at| generation(at, self.origin.generation));
        let mut commands = match (place.arrival, at) {
            (Arrival::WithTheRun, Some(at)) => {
                let is_in_order = self.last_waypoint < place.generation;
                self.last_waypoint = self.last_waypoint.max(place.generation);
                vec![Command::with("T", at).own_unless(is_in_order)]
            }
            (arrival, at) => {
                let start = match arrival {
                    Arrival::AfterPause(seconds) => format!("PAUSE {seconds}"),
                    Arrival::AtOnce => "POI POITRANS 0".to_owned(),
                    Arrival::Flight | Arrival::WithTheRun => "POI".to_owned(),
                };
                [Command::new(start)].into_iter().chain(at.map(|at| Command::with("POIT", at))).collect()
            }
        };
        commands.extend(place.runs.map(|runs| Command::new(if runs { "POIPLAY" } else { "POISTOP" }.to_owned())));
        if std::mem::replace(&mut self.is_steady, place.is_steady) != place.is_steady {
            commands.push(Command::new(if place.is_steady { "LINEAR ALL" } else { "BEZIER ALL" }.to_owned()));
        }
        commands.extend(place.rate.into_iter().flat_map(rate));
        let camera = self.camera(place.view);
        // A place that LifeViewer cannot find is hidden from it whole.
        let is_for_viewer = commands[0].is_for_viewer && camera[..3].iter().all(|command| command.is_for_viewer);
        let text =
            if place.caption.is_empty() { place.name.clone() } else { [&place.name[..], &place.caption].join("\n") };
        commands.extend((!text.is_empty()).then(|| Command::new(in_quotes(&text))));
        commands.extend(camera);
        commands.extend(place.other_commands.iter().cloned().map(Command::new));
        self.add_line(commands.into_iter().map(|command| command.own_unless(is_for_viewer)).collect());
    }
}

fn rate(PlaybackRate { steps_a_second, step }: PlaybackRate) -> [Command; 2] {
    const LARGEST_STEP: u64 = 64;
    [
        Command::new(format!("GPS {steps_a_second}")),
        Command::new(format!("STEP {step}")).own_unless(step <= LARGEST_STEP),
    ]
}
