//! The `Grid` resource: what the camera sees, and all that the renderer reads.

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use lifescope_core::engine::Raster;
use lifescope_core::geometry::Point;
use lifescope_core::lattice::Lattice;
use lifescope_core::notes::FileColours;
use lifescope_core::rule::{Edges, Rule};
use lifescope_host::owner::{GhostView, ReportedChange};
use lifescope_picture::{
    Colouring, IconAtlas, Theme, Tone, ToneBuffer, WorldColours, grid_strength, has_icons, has_sprites,
};

use super::camera::GridCamera;
use crate::FrameStage;
use crate::preferences::Preferences;
use crate::tab::{ActiveTab, DocumentChanged, DocumentOpened, NextViewRequest, OfActiveTab, PuzzleTab, TabShown, want};

/// The least time between pictures under reduced flashing.
const CALM_INTERVAL: Duration = Duration::from_millis(200);
const CELLS_PER_MAJOR_LINE: i128 = 10;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Grid>()
        .init_resource::<CellOverlay>()
        .add_observer(|_: On<DocumentOpened>, mut grid: ResMut<Grid>| grid.forget_history())
        .add_observer(|_: On<TabShown>, mut grid: ResMut<Grid>| grid.forget_history())
        .add_observer(forget_history_of_other_cells)
        .add_systems(
            Update,
            (ask_for_calm.in_set(FrameStage::Ask), (choose_colours, fill, place).chain().in_set(FrameStage::FillGrid)),
        );
}

/// Cells to draw over the world, each with its tone. They are shown in the frame in which they are put here.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct CellOverlay(pub Vec<(Point, u8)>);

/// One instance of the cell quad: 12 bits each of column and row in the frame, and a tone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct CellSprite(u32);

impl CellSprite {
    pub(crate) fn new(column: usize, row: usize, tone: u8) -> Option<Self> {
        (column | row < 1 << 12).then(|| Self(column as u32 | (row as u32) << 12 | u32::from(tone) << 24))
    }
}

/// Where the frame lies on the screen, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GridPlacement {
    pub screen_size: Vec2,
    pub pixels_per_point: f32,
    pub first_block: Vec2,
    pub block_size: f32,
    pub lattice: Lattice,
    /// The edges of a bounded grid. Sides that are endless or far off lie just beyond the screen. Unless the cells are squares, it is
    /// in blocks.
    pub edges: Rect,
    /// From 0 to 1.
    pub grid_strength: f32,
    /// How far the first block is past a major grid line, in cells.
    pub past_major_line: Vec2,
    pub has_room_for_icons: bool,
}

/// What the tones were made from, so that they are made again only when it changes.
struct ShadingInputs {
    cells: Arc<Raster>,
    steps_taken: u128,
    colouring: Colouring,
    has_sprites: bool,
}

/// What the colours were made from.
#[derive(PartialEq)]
struct ColourInputs {
    theme: &'static Theme,
    rule: Rule,
    of_file: Option<FileColours>,
}

#[derive(Resource, Default)]
pub(crate) struct Grid {
    pub tones: ToneBuffer,
    /// Near, every live cell and trail. At any distance, what the pointer is about to add.
    pub sprites: Vec<CellSprite>,
    pub placement: GridPlacement,
    pub colours: WorldColours,
    pub icons: Option<IconAtlas>,
    /// Rises whenever those two change.
    pub colours_version: u64,
    colour_inputs: Option<ColourInputs>,
    /// Rises whenever `tones` or `sprites` change.
    pub version: u64,
    inputs: Option<ShadingInputs>,
    cell_sprites: usize,
    ghost: Option<Arc<GhostView>>,
}

impl Grid {
    /// Whether the renderer is to draw `tones` itself, because the cells are too small to be sprites.
    pub(crate) fn is_picture(&self) -> bool {
        self.inputs.as_ref().is_some_and(|inputs| !inputs.has_sprites)
    }

    /// So that old trails and ages do not carry over.
    fn forget_history(&mut self) {
        self.tones.forget_history();
        self.inputs = None;
    }
}

fn forget_history_of_other_cells(changed: On<DocumentChanged>, mut grid: ResMut<Grid>) {
    if matches!(
        changed.change,
        ReportedChange::Retraced | ReportedChange::Reset { .. } | ReportedChange::Rule { has_new_grid: true, .. }
    ) {
        grid.forget_history();
    }
}

fn ask_for_calm(tab: ActiveTab, preferences: Res<Preferences>, mut wanted: ResMut<NextViewRequest>) {
    let is_calm = tab.is_running() && preferences.reduces_flashing();
    want(&mut wanted, |request| &mut request.interval, if is_calm { CALM_INTERVAL } else { Duration::ZERO });
}

fn choose_colours(tab: ActiveTab, preferences: Res<Preferences>, mut grid: ResMut<Grid>) {
    let view = tab.view();
    let of_file = preferences.file_colours(&view.description.notes).cloned();
    let inputs = ColourInputs { theme: preferences.theme(), rule: view.rule.clone(), of_file };
    // Two rule files that run alike may differ in their looks.
    let has_same_file = grid
        .colour_inputs
        .as_ref()
        .is_some_and(|old| old.rule.file().map(str::as_ptr) == view.rule.file().map(str::as_ptr));
    if has_same_file && grid.colour_inputs.as_ref() == Some(&inputs) {
        return;
    }
    grid.colours = WorldColours::new(inputs.theme, &inputs.rule, inputs.of_file.as_ref());
    grid.icons = IconAtlas::new(&inputs.rule, &grid.colours);
    grid.colours_version += 1;
    grid.colour_inputs = Some(inputs);
}

fn fill(
    tab: ActiveTab,
    is_puzzle: OfActiveTab<Has<PuzzleTab>>,
    camera: Res<GridCamera>,
    preferences: Res<Preferences>,
    overlay: Res<CellOverlay>,
    mut grid: ResMut<Grid>,
    mut runs: Local<bool>,
) {
    let is_running = tab.is_running();
    let is_current = tab.is_current();
    let document = tab.view();
    // In a puzzle, a colour tells whose a cell is, and a trail would be taken for a live cell.
    let colouring = if *is_puzzle { Colouring { by_age: true, trails: false } } else { preferences.colouring() };
    // The last picture of a run comes after the pause.
    let was_running = *runs;
    *runs = is_running || was_running && !is_current;
    let has_sprites = has_sprites(camera.viewpoint.scale());
    let are_cells_shown = grid.inputs.as_ref().is_some_and(|shown| {
        Arc::ptr_eq(&shown.cells, &document.cells) && shown.colouring == colouring && shown.has_sprites == has_sprites
    });
    let is_ghost_shown = grid.ghost.as_ref().map(Arc::as_ptr) == document.ghost.as_ref().map(Arc::as_ptr);
    if are_cells_shown && is_ghost_shown && !overlay.is_changed() {
        return;
    }
    let grid = &mut *grid;
    let frame = document.cells.frame();
    if !are_cells_shown {
        let inputs =
            ShadingInputs { cells: document.cells.clone(), steps_taken: document.steps_taken, colouring, has_sprites };
        let is_step_from = |shown: &ShadingInputs| document.steps_taken.wrapping_sub(shown.steps_taken) <= 1;
        let has_jumped = !is_running && !was_running && !grid.inputs.as_ref().is_none_or(is_step_from);
        let has_other_colouring = grid.inputs.replace(inputs).is_some_and(|previous| previous.colouring != colouring);
        // From afar, a jump would make everything seem to have moved.
        if *is_puzzle || has_other_colouring || has_jumped && frame.shift > 0 {
            grid.tones.forget_history();
        }
        grid.tones.shade(&document.cells, &grid.colours.inks, document.steps_taken, colouring);
        if has_jumped && !*is_puzzle {
            grid.tones.forget_ages();
        }
        grid.sprites.clear();
        if has_sprites {
            for (row, tones) in grid.tones.bytes().chunks(frame.width.max(1)).enumerate() {
                add_row_of_sprites(0, row, tones, |tone| tone, &mut grid.sprites);
            }
        }
        grid.cell_sprites = grid.sprites.len();
    }
    grid.sprites.truncate(grid.cell_sprites);
    if let Some(GhostView { blocks: ghost, corner: (left, top) }) = document.ghost.as_deref() {
        for (row, values) in (*top..).zip(ghost.values().chunks(ghost.frame().width)) {
            add_row_of_sprites(*left, row, values, |_| Tone::GHOST, &mut grid.sprites);
        }
    }
    let sprite =
        |&(cell, tone): &(Point, u8)| frame.block_of(cell).and_then(|(column, row)| CellSprite::new(column, row, tone));
    grid.sprites.extend(overlay.0.iter().filter_map(sprite));
    grid.ghost = document.ghost.clone();
    grid.version += 1;
}

/// One for each value that is not 0.
fn add_row_of_sprites(
    left: usize,
    row: usize,
    values: &[u8],
    tone_of: impl Fn(u8) -> u8,
    sprites: &mut Vec<CellSprite>,
) {
    // Most of a world is empty, and a stretch of it can be passed over with one comparison.
    const STRETCH: usize = 16;
    for (index, stretch) in values.chunks(STRETCH).enumerate().filter(|(_, stretch)| *stretch != [0; STRETCH]) {
        // Every cell is written and the empty ones written over, since a branch on a soup cannot be predicted.
        let mut shown = [CellSprite(0); STRETCH];
        let mut count = 0;
        for (column, &value) in (left + index * STRETCH..).zip(stretch) {
            let Some(sprite) = CellSprite::new(column, row, tone_of(value)) else { break };
            shown[count] = sprite;
            count += usize::from(value != 0);
        }
        let length = sprites.len() + count;
        sprites.extend_from_slice(&shown);
        sprites.truncate(length);
    }
}

fn place(tab: ActiveTab, camera: Res<GridCamera>, preferences: Res<Preferences>, mut grid: ResMut<Grid>) {
    let frame = grid.tones.frame();
    let scale = camera.viewpoint.scale();
    let screen_size = camera.size * camera.pixels_per_point;
    let pixel = |cell: Point| camera.position_of(cell) * f64::from(camera.pixels_per_point);
    let least = Vec2::splat(-64.0);
    let most = screen_size + 64.0;
    let near_screen = |cell: Point| pixel(cell).clamp(least.as_dvec2(), most.as_dvec2()).as_vec2();
    let in_blocks = |cell: Point| {
        let Point { x, y } = cell - frame.area().corner();
        (DVec2::new(x as f64, y as f64) / f64::from(frame.shift).exp2())
            .clamp(DVec2::splat(-1e4), DVec2::splat(2e4))
            .as_vec2()
    };
    let lattice = camera.viewpoint.lattice;
    let edges = match tab.view().rule.edges() {
        edges if lattice != Lattice::Square => {
            Rect { min: in_blocks(edges.area().corner()), max: in_blocks(edges.area().end()) }
        }
        Edges::NONE => Rect { min: least, max: most },
        edges => Rect { min: near_screen(edges.area().corner()), max: near_screen(edges.area().end()) },
    };
    let past_major_line = |coordinate: i128| coordinate.rem_euclid(CELLS_PER_MAJOR_LINE) as f32;
    let has_grid_lines = preferences.has_grid_lines(&tab.view().description.notes);
    let placement = GridPlacement {
        screen_size,
        pixels_per_point: camera.pixels_per_point,
        first_block: pixel(frame.area().corner()).as_vec2(),
        block_size: (scale * f64::from(frame.shift).exp2()) as f32 * camera.pixels_per_point,
        lattice,
        edges,
        grid_strength: if has_grid_lines { grid_strength(scale) } else { 0.0 },
        has_room_for_icons: has_icons(scale),
        past_major_line: Vec2::new(past_major_line(frame.area().x), past_major_line(frame.area().y)),
    };
    if placement != grid.placement {
        grid.placement = placement;
    }
}
