//! The colours of one world: the person's theme, changed as the world's file asks.

use lifescope_core::notes::{ColourTarget, FileColours, ViewerTheme};
use lifescope_core::rule::Rule;

use super::{Rgb, StateColours, THEMES, Theme, Tone, far};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldColours {
    pub theme: Theme,
    pub inks: StateColours,
}

impl Default for WorldColours {
    fn default() -> Self {
        Self { theme: THEMES[0], inks: StateColours::default() }
    }
}

impl WorldColours {
    pub fn new(own_theme: &Theme, rule: &Rule, file: Option<&FileColours>) -> Self {
        let mut inks = StateColours::of(rule);
        let Some(file) = file else { return Self { theme: *own_theme, inks } };
        let theme = theme_of_file(own_theme, file);
        for (target, &colour) in &file.own {
            if let &ColourTarget::State(state @ 1..) = target {
                inks.set_colour(&theme, state, colour);
            }
        }
        Self { theme, inks }
    }

    /// The colour of each tone, among blocks of `2^shift` cells a side.
    pub fn palette(&self, shift: u32) -> [Rgb; 256] {
        std::array::from_fn(|tone| match tone as u8 {
            tone @ Tone::SPARSEST.. if shift > 0 && self.inks.has_two_states() => far::colour(&self.theme, tone),
            tone => self.inks.colour(&self.theme, tone),
        })
    }
}

fn theme_of_file(own_theme: &Theme, file: &FileColours) -> Theme {
    let colour = |target: ColourTarget| file.own.get(&target).copied().map(Rgb);
    let mut theme = *file.theme.and_then(nearest_theme).unwrap_or(own_theme);
    if let Some(background) = colour(ColourTarget::Background).or(colour(ColourTarget::State(0))) {
        let is_dark = background.contrast(Rgb([255; 3])) > background.contrast(Rgb([0; 3]));
        if is_dark != theme.is_dark {
            theme = *THEMES.iter().find(|other| other.is_dark == is_dark).unwrap_or(&theme);
        }
        theme.background = background;
    }
    if let Some(alive) = colour(ColourTarget::Alive).or(colour(ColourTarget::State(1))) {
        theme.ages = [alive; 3];
    }
    if let Some(old) = colour(ColourTarget::LongAlive) {
        theme.ages = [theme.ages[0], theme.ages[0].mix(old, 0.5), old];
    }
    theme.trail = colour(ColourTarget::JustDied).unwrap_or(theme.trail);
    theme.own_grid_line = colour(ColourTarget::GridLines);
    theme
}

/// `None` if the person's own is as near as any.
fn nearest_theme(theme: ViewerTheme) -> Option<&'static Theme> {
    let name = match theme.name() {
        "Mono" | "Gray" | "Golly" | "Caterer" => "Mono",
        "Fire" | "Red" | "Yellow" => "Ember",
        "Inverse" | "Day" | "Book" | "Catagolue" => "Paper",
        "Blues" => "Aurora",
        _ => return None,
    };
    Theme::named(name).ok()
}
