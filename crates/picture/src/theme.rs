//! Colours.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Tone;

/// An sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

const fn hex(colour: u32) -> Rgb {
    let [_, red, green, blue] = colour.to_be_bytes();
    Rgb([red, green, blue])
}

impl Rgb {
    /// Blends the encoded values, which looks more even than blending light does.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        Self(std::array::from_fn(|i| {
            // WebAssembly has no instruction for `round`.
            (f32::from(self.0[i]) + amount * (f32::from(other.0[i]) - f32::from(self.0[i])) + 0.5) as u8
        }))
    }

    /// The colour at a position from 0 to 1 along evenly spaced stops.
    pub(super) fn along(stops: &[Self], position: f32) -> Self {
        let along = position * (stops.len() - 1) as f32;
        let index = (along as usize).min(stops.len() - 2);
        stops[index].mix(stops[index + 1], along - index as f32)
    }

    /// WCAG's contrast ratio.
    pub(super) fn contrast(self, other: Self) -> f32 {
        let luminance = |Self(channels): Self| {
            let [red, green, blue] = channels.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        (luminance(self) / luminance(other)).max(luminance(other) / luminance(self))
    }

    /// Squared.
    pub(super) fn distance(self, other: Self) -> u32 {
        (0..3).map(|channel| u32::from(self.0[channel].abs_diff(other.0[channel])).pow(2)).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: &'static str,
    pub note: &'static str,
    pub is_dark: bool,
    pub background: Rgb,
    /// From newborn to old. The middle one is the colour of a plain live cell.
    pub ages: [Rgb; 3],
    pub trail: Rgb,
    /// Unlike any live cell: for marked cells, and for what is about to die.
    pub mark: Rgb,
    pub accent: Rgb,
    pub panel: Rgb,
    pub text: Rgb,
    /// Whether people choose it because they need it. A file's colours then give way.
    pub is_for_access: bool,
    /// Only a file gives one.
    pub(super) own_grid_line: Option<Rgb>,
}

impl Theme {
    /// In any case. An error lists the names.
    pub fn named(name: &str) -> Result<&'static Self, String> {
        let found = THEMES.iter().find(|theme| theme.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            format!("the themes are {}", Vec::from_iter(THEMES.iter().map(|theme| theme.name)).join(", "))
        })
    }
}

/// A theme goes by its name.
impl Serialize for Theme {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for &'static Theme {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        Theme::named(&name).map_err(de::Error::custom)
    }
}

pub static THEMES: [Theme; 5] = [
    Theme {
        name: "Aurora",
        note: "Dark",
        is_dark: true,
        background: hex(0x0b1018),
        ages: [hex(0xd9fff2), hex(0x45e0b8), hex(0x3f9cf5)],
        trail: hex(0x1d3f6e),
        mark: hex(0xff8a7a),
        accent: hex(0x45e0b8),
        panel: hex(0x161d29),
        text: hex(0xe3e9f2),
        is_for_access: false,
        own_grid_line: None,
    },
    Theme {
        name: "Ember",
        note: "Dark, warm",
        is_dark: true,
        background: hex(0x120d0e),
        ages: [hex(0xfff3cf), hex(0xffb13d), hex(0xf2604a)],
        trail: hex(0x5e1f33),
        mark: hex(0x7cc4ff),
        accent: hex(0xffb13d),
        panel: hex(0x211a1b),
        text: hex(0xf3e9e2),
        is_for_access: false,
        own_grid_line: None,
    },
    Theme {
        name: "Paper",
        note: "Light",
        is_dark: false,
        background: hex(0xf5f2ea),
        ages: [hex(0x2f74e8), hex(0x24459c), hex(0x1b2335)],
        trail: hex(0xbfd0ee),
        mark: hex(0xd2421f),
        accent: hex(0x2563d6),
        panel: hex(0xffffff),
        text: hex(0x1b2230),
        is_for_access: false,
        own_grid_line: None,
    },
    // Yellow to blue, falling in lightness all the way: no kind of colour blindness confuses its steps.
    Theme {
        name: "Signal",
        note: "Colour-blind safe",
        is_dark: true,
        background: hex(0x090c12),
        ages: [hex(0xfff7a8), hex(0xf0b429), hex(0x3d8fe0)],
        trail: hex(0x2c323e),
        mark: hex(0xff7ad9),
        accent: hex(0x6db8ff),
        panel: hex(0x171b24),
        text: hex(0xf0f2f5),
        is_for_access: true,
        own_grid_line: None,
    },
    Theme {
        name: "Mono",
        note: "High contrast",
        is_dark: true,
        background: hex(0x000000),
        ages: [hex(0xffffff), hex(0xf0f0f0), hex(0xa8a8a8)],
        trail: hex(0x333333),
        mark: hex(0xffb13d),
        accent: hex(0xffffff),
        panel: hex(0x161616),
        text: hex(0xffffff),
        is_for_access: true,
        own_grid_line: None,
    },
];

impl Theme {
    pub fn colour(&self, tone: u8) -> Rgb {
        let [newborn, plain, old] = self.ages;
        let share = |low: u8, high: u8| f32::from(tone - low) / f32::from(high - low);
        match tone {
            ..=Tone::FRESH_TRAIL => self.background.mix(self.trail, share(Tone::EMPTY, Tone::FRESH_TRAIL).powi(2)),
            Tone::GHOST | Tone::POINTED_AT => self.text,
            Tone::ONCE_ALIVE => self.background.mix(self.trail, 0.8),
            Tone::MARKED_ALIVE => self.mark,
            Tone::MARKED_DEAD => self.background.mix(self.mark, 0.4),
            Tone::FROM_THE_START => newborn,
            Tone::WALL => self.background.mix(self.text, 0.45),
            Tone::JUST_DYING..=Tone::NEARLY_DEAD => {
                let first = if self.is_dark { plain } else { newborn.mix(self.trail, 0.4) };
                let middle = if self.is_dark { old.mix(self.trail, 0.25) } else { newborn.mix(self.trail, 0.7) };
                Rgb::along(&[first, middle, self.trail], share(Tone::JUST_DYING, Tone::NEARLY_DEAD))
            }
            // Most cells live only a few generations, so the early ones get most of the range.
            Tone::NEWBORN..=Tone::OLDEST => Rgb::along(&self.ages, share(Tone::NEWBORN, Tone::OLDEST).powf(0.2)),
            Tone::SPARSEST.. => self.density_colour(Tone::fullness(share(Tone::SPARSEST, 255))),
            _ => plain,
        }
    }

    /// Of a block of many cells. Even at a brightness of 0 it is well clear of the background, so a lone glider shows.
    pub(super) fn density_colour(&self, brightness: f32) -> Rgb {
        let [newborn, plain, old] = self.ages;
        let [faint, middle, strong] = if self.is_dark { [old, plain, newborn] } else { [newborn, plain, old] };
        Rgb::along(&[self.background.mix(faint, 0.62), faint, middle, strong], brightness)
    }

    /// Moves a colour toward the text's until it has this contrast with the background.
    pub(super) fn standing_out(&self, colour: Rgb, least_contrast: f32) -> Rgb {
        let mut nearer_text = (0..10).map(|step| colour.mix(self.text, step as f32 / 10.0));
        nearer_text.find(|colour| colour.contrast(self.background) >= least_contrast).unwrap_or(self.text)
    }

    pub fn grid_line(&self) -> Rgb {
        self.own_grid_line.unwrap_or(self.background.mix(self.text, 0.16))
    }

    /// Along the edges of a bounded world.
    pub fn border(&self) -> Rgb {
        self.background.mix(self.accent, 0.7)
    }

    /// Beyond the edges of a bounded world.
    pub fn outside(&self) -> Rgb {
        self.background.mix(self.text, if self.is_dark { 0.07 } else { 0.09 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_live_tone_stands_out_by_lightness_alone_and_no_trail_does() {
        for theme in &THEMES {
            for tone in (0..=255).filter(|tone| !(Tone::ONCE_ALIVE..=Tone::NEARLY_DEAD).contains(tone)) {
                let ratio = theme.colour(tone).contrast(theme.background);
                assert!(
                    if tone > Tone::FRESH_TRAIL { ratio >= 2.2 } else { ratio < 2.0 },
                    "{} {tone}: {ratio}",
                    theme.name
                );
            }
            assert!(theme.text.contrast(theme.panel) > 7.0 && theme.accent.contrast(theme.panel) > 4.5);
        }
    }
}
