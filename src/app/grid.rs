//! The `Grid` resource: what the camera sees, and all that the renderer reads.

use std::time::Duration;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::Stage;
use super::camera::View;
use super::hand::{Hand, Purpose};
use super::input::Pointer;
use super::preferences::Preferences;
use super::session::Session;
use super::simulation::Playback;
use crate::document::{Lineage, Shape};
use crate::engine::{Cells, Frame, Population, Raster};
use crate::geometry::Point;
use crate::picture::{Colouring, Tone, Tones};
use crate::rule::Edges;

/// Smaller cells are drawn as one picture, which can be filtered. As sprites they would shimmer.
const SMALLEST_SPRITE_POINTS: f64 = 2.0;
/// Points a cell at which grid lines begin to show, and at which they are at full strength.
const GRID_FADE: (f64, f64) = (6.0, 16.0);
/// The least time between pictures under reduced flashing, and while a jump replays generations that were not asked for.
const CALM_INTERVAL: Duration = Duration::from_millis(200);
const CELLS_PER_MAJOR_LINE: i128 = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>()
        .add_systems(Update, (fill_cells, add_pointer_sprites, place).chain().in_set(Stage::FillGrid));
}

/// One instance of the cell quad: 12 bits each of column and row in the frame, and a tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Sprite(u32);

impl Sprite {
    pub(super) fn new(column: usize, row: usize, tone: u8) -> Option<Self> {
        (column | row < 1 << 12).then(|| Self(column as u32 | (row as u32) << 12 | u32::from(tone) << 24))
    }
}

/// Where the frame lies on the screen, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Placement {
    pub screen_size: Vec2,
    pub pixels_per_point: f32,
    pub first_block: Vec2,
    pub block_size: f32,
    /// Of a bounded world. Sides that are endless or far off lie just beyond the screen.
    pub world: Rect,
    /// From 0 to 1.
    pub grid_strength: f32,
    /// How far the first block is past a major grid line, in cells.
    pub past_major_line: Vec2,
}

/// What the tones were made from, so that they are made again only when it changes.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    lineage: Lineage,
    revision: u64,
    frame: Frame,
    colouring: Colouring,
    has_sprites: bool,
}

#[derive(Resource, Default)]
pub(super) struct Grid {
    pub tones: Tones,
    /// Near, every live cell and trail. At any distance, what the pointer is about to add.
    pub sprites: Vec<Sprite>,
    pub placement: Placement,
    /// Of the world as it is shown.
    pub generation: u128,
    pub population: Population,
    /// Whether the world has changed and is not shown yet.
    pub is_behind: bool,
    /// Rises whenever `tones` or `sprites` change.
    pub version: u64,
    source: Option<Source>,
    cell_sprites: usize,
    /// Since when what is shown has been held back, or else when it was made.
    shown_since: Duration,
    ghost: Raster,
    /// The cell and the version that the pointer's sprites are for.
    pointed_at: (Option<Point>, u64),
}

impl Grid {
    /// Whether the renderer is to draw `tones` itself, because the cells are too small to be sprites.
    pub(super) fn is_picture(&self) -> bool {
        self.source.is_some_and(|source| !source.has_sprites)
    }

    /// For when the world has been replaced, so that old trails and ages do not carry over.
    pub(super) fn forget_history(&mut self) {
        self.tones.forget_history();
        self.source = None;
    }
}

pub(super) fn fill_cells(
    time: Res<Time<Real>>,
    (view, preferences, playback): (Res<View>, Res<Preferences>, Res<Playback>),
    mut session: ResMut<Session>,
    mut grid: ResMut<Grid>,
) {
    let (grid, document, now) = (&mut *grid, &mut session.document, time.elapsed());
    let source = Source {
        lineage: document.lineage(),
        revision: document.revision(),
        frame: view.viewpoint.frame(view.size.as_dvec2()),
        colouring: preferences.colouring(),
        has_sprites: view.viewpoint.scale() >= SMALLEST_SPRITE_POINTS,
    };
    let (previous, is_jumping) = (grid.source, document.jump().is_some());
    if is_jumping && !grid.is_behind {
        grid.shown_since = now;
    }
    let can_wait = is_jumping || playback.is_running && preferences.reduces_flashing();
    let is_same_view = previous.is_some_and(|previous| Source { revision: source.revision, ..previous } == source);
    grid.is_behind = can_wait && is_same_view && now - grid.shown_since < CALM_INTERVAL;
    if previous == Some(source) || grid.is_behind {
        return;
    }
    (grid.source, grid.shown_since) = (Some(source), now);
    if previous.is_none_or(|previous| previous.revision != source.revision || previous.lineage != source.lineage) {
        (grid.generation, grid.population) = (document.generation(), document.universe().population());
        document.log.record(grid.generation, grid.population);
    }
    let universe = document.universe();
    if previous.is_some_and(|previous| previous.colouring != source.colouring) {
        grid.tones.forget_history();
    }
    grid.tones.update(universe, source.frame, source.colouring);
    grid.sprites.clear();
    if source.has_sprites {
        for (row, tones) in grid.tones.bytes().chunks(source.frame.width).enumerate() {
            add_row_of_sprites(row, tones, &mut grid.sprites);
        }
    }
    grid.cell_sprites = grid.sprites.len();
    grid.version += 1;
}

fn add_row_of_sprites(row: usize, tones: &[u8], sprites: &mut Vec<Sprite>) {
    // Most of a world is empty, and a stretch of it can be passed over with one comparison.
    const STRETCH: usize = 16;
    for (index, stretch) in tones.chunks(STRETCH).enumerate().filter(|(_, stretch)| *stretch != [Tone::EMPTY; STRETCH])
    {
        // Every cell is written and the empty ones written over, since a branch on a soup cannot be predicted.
        let (mut shown, mut count) = ([Sprite(0); STRETCH], 0);
        for (column, &tone) in (index * STRETCH..).zip(stretch) {
            let Some(sprite) = Sprite::new(column, row, tone) else { break };
            shown[count] = sprite;
            count += usize::from(tone != Tone::EMPTY);
        }
        let length = sprites.len() + count;
        sprites.extend_from_slice(&shown);
        sprites.truncate(length);
    }
}

fn add_pointer_sprites(hand: Res<Hand>, pointer: Res<Pointer>, view: Res<View>, mut grid: ResMut<Grid>) {
    let (grid, cell) = (&mut *grid, pointer.over_world.map(|position| view.cell_at(position)));
    if grid.pointed_at == (cell, grid.version) && !hand.is_changed() {
        return;
    }
    let (frame, mut wanted) = (grid.tones.frame(), Vec::new());
    if let Some((cells, offset)) = hand.ghost(cell) {
        add_ghost(cells, offset, frame, &mut grid.ghost, &mut wanted);
    } else if let Some(cell) = cell.filter(|_| hand.purpose(&view) == Purpose::Draw && hand.gesture.is_none()) {
        let images = hand.brush.outline(Shape::Line, cell, cell).unwrap_or_default();
        let blocks = images.states().filter_map(|(cell, _)| frame.block_of(cell));
        wanted.extend(blocks.filter_map(|(column, row)| Sprite::new(column, row, Tone::POINTED_AT)));
    }
    if grid.sprites[grid.cell_sprites..] != wanted {
        grid.sprites.splice(grid.cell_sprites.., wanted);
        grid.version += 1;
    }
    grid.pointed_at = (cell, grid.version);
}

/// From afar, the ghost moves by whole blocks.
fn add_ghost(cells: &Cells, offset: Point, frame: Frame, raster: &mut Raster, sprites: &mut Vec<Sprite>) {
    let seen = Frame { first_block: frame.first_block - (offset >> frame.shift), ..frame };
    let Some(area) = cells.extent().intersection(seen.area()) else { return };
    let part = Frame::covering(area, frame.shift);
    raster.of_cells(part, cells);
    let corner = part.first_block - seen.first_block;
    for (row, values) in (corner.y as usize..).zip(raster.values().chunks(part.width)) {
        let shown = (corner.x as usize..).zip(values).filter(|&(_, &value)| value != 0);
        sprites.extend(shown.filter_map(|(column, _)| Sprite::new(column, row, Tone::GHOST)));
    }
}

fn place(session: Res<Session>, view: Res<View>, preferences: Res<Preferences>, mut grid: ResMut<Grid>) {
    let (frame, scale) = (grid.tones.frame(), view.viewpoint.scale());
    let screen_size = view.size * view.pixels_per_point;
    let pixel = |cell: Point| view.position_of(cell) * f64::from(view.pixels_per_point);
    let (least, most) = (Vec2::splat(-64.0), screen_size + 64.0);
    let near_screen = |cell: Point| pixel(cell).clamp(least.as_dvec2(), most.as_dvec2()).as_vec2();
    let world = match session.document.universe().rule().edges() {
        Edges::NONE => Rect { min: least, max: most },
        edges => Rect { min: near_screen(edges.area().corner()), max: near_screen(edges.area().end()) },
    };
    let past_major_line = |coordinate: i128| coordinate.rem_euclid(CELLS_PER_MAJOR_LINE) as f32;
    let grid_strength = ((scale - GRID_FADE.0) / (GRID_FADE.1 - GRID_FADE.0)).clamp(0.0, 1.0) as f32;
    grid.placement = Placement {
        screen_size,
        pixels_per_point: view.pixels_per_point,
        first_block: pixel(frame.area().corner()).as_vec2(),
        block_size: (scale * f64::from(frame.shift).exp2()) as f32 * view.pixels_per_point,
        world,
        grid_strength: if preferences.grid_lines { grid_strength } else { 0.0 },
        past_major_line: Vec2::new(past_major_line(frame.area().x), past_major_line(frame.area().y)),
    };
}
