//! The shader's uniform block.

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use lifescope_core::lattice::Lattice;
use lifescope_picture::{Rgb, Tone};

use crate::view::grid::Grid;

type LinearColour = [f32; 4];

/// Laid out as `Scene` in grid.wgsl, up to its colours.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GeometryUniform {
    screen_size: [f32; 2],
    first_block: [f32; 2],
    world: [f32; 4],
    past_major_line: [f32; 2],
    block_size: f32,
    pixels_per_point: f32,
    grid_strength: f32,
    is_picture: u32,
    is_density: u32,
    fresh_trail: u32,
    is_hexagonal: u32,
    /// 0 if no icons are to be drawn.
    icon_side: u32,
    is_triangular: u32,
    first_points_up: u32,
}

impl GeometryUniform {
    pub(super) fn of(grid: &Grid) -> Self {
        let placement = &grid.placement;
        let Rect { min, max } = placement.edges;
        Self {
            screen_size: placement.screen_size.into(),
            first_block: placement.first_block.into(),
            world: [min.x, min.y, max.x, max.y],
            past_major_line: placement.past_major_line.into(),
            block_size: placement.block_size,
            pixels_per_point: placement.pixels_per_point,
            grid_strength: placement.grid_strength,
            is_picture: grid.is_picture().into(),
            is_density: (grid.tones.frame().shift > 0).into(),
            fresh_trail: if grid.colours.inks.has_two_states() { Tone::FRESH_TRAIL.into() } else { 0 },
            is_hexagonal: (placement.lattice == Lattice::Hexagonal).into(),
            icon_side: grid
                .icons
                .as_ref()
                .filter(|_| placement.has_room_for_icons)
                .map_or(0, |icons| icons.side as u32),
            is_triangular: placement.lattice.is_triangular().into(),
            first_points_up: placement.lattice.points_up(grid.tones.frame().area().corner()).into(),
        }
    }
}

/// The rest of `Scene`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ColoursUniform {
    grid_line: LinearColour,
    outside: LinearColour,
    border: LinearColour,
    tones: [LinearColour; 256],
}

impl ColoursUniform {
    pub(super) fn of(grid: &Grid) -> Self {
        let theme = &grid.colours.theme;
        let linear = |Rgb([red, green, blue]): Rgb| Color::srgb_u8(red, green, blue).to_linear().to_f32_array();
        let mut tones = grid.colours.palette(grid.tones.frame().shift).map(linear);
        // Blending is in linear light, where a little white on black looks like a lot.
        let (ghost, pointed_at) = if theme.is_dark { (0.35, 0.05) } else { (0.65, 0.25) };
        tones[usize::from(Tone::GHOST)][3] = ghost;
        tones[usize::from(Tone::POINTED_AT)][3] = pointed_at;
        Self {
            grid_line: linear(theme.grid_line()),
            outside: linear(theme.outside()),
            border: linear(theme.border()),
            tones,
        }
    }
}
