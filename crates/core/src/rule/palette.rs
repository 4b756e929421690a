//! The colours, names and icons of a rule's states.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RulePalette {
    /// One for each state, in sRGB.
    pub colours: Vec<[u8; 3]>,
    /// By state. Some may be empty or missing.
    pub names: Vec<String>,
}

impl RulePalette {
    pub(super) fn of(states: impl IntoIterator<Item = (u32, String)>) -> Self {
        let channels = |[_, red, green, blue]: [u8; 4]| [red, green, blue];
        let (colours, names) = states.into_iter().map(|(colour, name)| (channels(colour.to_be_bytes()), name)).unzip();
        Self { colours, names }
    }

    /// For states that have no meaning of their own. They go once round the colour wheel, and are darkest beside state 0.
    pub(super) fn wheel(count: u16) -> Self {
        const STOPS: [[f32; 3]; 7] = [
            [40.0, 36.0, 96.0],
            [52.0, 110.0, 214.0],
            [44.0, 200.0, 196.0],
            [214.0, 240.0, 140.0],
            [255.0, 176.0, 74.0],
            [232.0, 84.0, 116.0],
            [96.0, 44.0, 140.0],
        ];
        let colour = |state: u16| {
            let along = f32::from(state) / f32::from(count) * (STOPS.len() - 1) as f32;
            let (from, to) = (STOPS[along as usize], STOPS[along as usize + 1]);
            [0, 1, 2].map(|channel| (from[channel] + (to[channel] - from[channel]) * along.fract()) as u8)
        };
        Self { colours: (0..count).map(colour).collect(), names: Vec::new() }
    }
}

/// A rule file's pictures of its states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleIcons {
    /// In pixels.
    pub side: usize,
    /// In sRGB, row by row, from the icon of state 1 on. There is at least one icon. Black is the background.
    pub(super) pixels: Vec<[u8; 3]>,
    /// Then a pixel's brightness is how much of the state's colour it has.
    pub is_grey: bool,
}

impl RuleIcons {
    /// The last icon stands for all later states.
    pub fn of_state(&self, state: u8) -> &[[u8; 3]] {
        let length = self.side * self.side;
        let index = usize::from(state.saturating_sub(1)).min(self.pixels.len() / length - 1);
        &self.pixels[index * length..][..length]
    }
}
