//! A pattern that never changes, and the patterns that are made from it without running it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::PathBuf;

use lifescope_core::engine::{BlendMode, Cells};
use lifescope_core::format::{self, FileType, PatternDescription, file};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::quote::quoted;
use lifescope_picture::Theme;
use lifescope_picture::export::{self, ImageRequest, ImageSize};
use lifescope_world::document::TurnOrFlip;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyInt};

use crate::error::{bad_value, check_room, past_limit};
use crate::work::{finish, memory_limit};

/// A tuple of three integers in a list.
const BYTES_A_LISTED_CELL: u128 = 200;
/// A pattern may have more than could ever be visited.
const MOST_LEAVES_HASHED: usize = 64;

/// x, y, width and height.
pub type Area = (i128, i128, i128, i128);

pub fn as_area(Rect { x, y, width, height }: Rect) -> Area {
    (x, y, width, height)
}

fn as_rect((x, y, width, height): Area) -> PyResult<Rect> {
    let end = Point::new(x.saturating_add(width), y.saturating_add(height));
    if width < 0 || height < 0 {
        Err(bad_value("a width or a height cannot be below 0"))
    } else if !Point::new(x, y).is_within_limit() || !end.is_within_limit() {
        Err(past_limit("the area reaches further than a world does"))
    } else {
        Ok(Rect { x, y, width, height })
    }
}

fn file_type_of(name: &str) -> PyResult<FileType> {
    let unknown = || {
        bad_value(format!(
            "{} names no format; there are rle, mc, cells and lif, and to_png gives a picture",
            quoted(name)
        ))
    };
    FileType::of_file_name(&format!(".{name}")).ok_or_else(unknown)
}

#[pyclass(frozen, eq, hash, module = "lifescope._native")]
pub struct Pattern(pub format::Pattern);

/// Whether a pattern is at an odd generation matters only under some rules.
impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.rule == other.0.rule && self.is_in_phase_with(other) && self.0.cells == other.0.cells
    }
}

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let mut of_leaves = DefaultHasher::new();
        self.0.cells.leaves().take(MOST_LEAVES_HASHED).for_each(|leaf| leaf.hash(&mut of_leaves));
        (of_leaves.finish(), self.0.cells.population().to_u128()).hash(hasher);
    }
}

impl Pattern {
    /// With all else as it is.
    pub fn with_cells(&self, cells: Cells) -> Self {
        let format::Pattern { rule, generation, description, .. } = &self.0;
        Self(format::Pattern {
            cells,
            rule: rule.clone(),
            generation: *generation,
            description: description.clone(),
            has_position: true,
            warnings: Vec::new(),
        })
    }

    /// The name and the notes were about other cells.
    fn remade(&self, cells: Cells) -> PyResult<Self> {
        Self(format::Pattern { description: PatternDescription::default(), ..self.with_cells(cells).0 })
            .if_inside_edges()
    }

    pub fn if_inside_edges(self) -> PyResult<Self> {
        let (rule, grid) = (&self.0.rule, self.0.rule.edges().area());
        if self.0.cells.bounds().is_none_or(|bounds| grid.encloses(bounds)) {
            return Ok(self);
        }
        Err(bad_value(format!("cells would lie outside the edges of {rule}, whose area is {:?}", as_area(grid))))
    }

    fn turned(&self, turn: TurnOrFlip) -> PyResult<Self> {
        self.remade(turn.about_middle_of_world(&self.0).map_err(past_limit)?)
    }

    fn is_in_phase_with(&self, other: &Self) -> bool {
        !self.0.rule.alternates() || self.0.generation % 2 == other.0.generation % 2
    }

    fn cells_in(&self, area: Rect) -> PyResult<Cells> {
        let mut cells = self.0.cells.clone();
        cells.crop(area).map_err(past_limit)?;
        Ok(cells)
    }
}

#[pymethods]
impl Pattern {
    fn population<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let population = self.0.cells.population();
        match population.to_u128() {
            Some(count) => Ok(count.into_pyobject(python)?.into_any()),
            None => python.get_type::<PyInt>().call1((population.to_string(),)),
        }
    }

    fn generation(&self) -> u128 {
        self.0.generation
    }

    fn bounds(&self) -> Option<Area> {
        self.0.cells.bounds().map(as_area)
    }

    /// If the world has edges all round.
    fn grid(&self) -> Option<Area> {
        let (width, height) = self.0.rule.edges().sides();
        (width > 0 && height > 0).then(|| as_area(self.0.rule.edges().area()))
    }

    fn rule(&self) -> String {
        self.0.rule.to_string()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings.clone()
    }

    fn state(&self, x: i128, y: i128) -> u8 {
        let cell = Point::new(x, y);
        if cell.is_within_limit() { self.0.cells.state(cell) } else { 0 }
    }

    /// Row by row.
    fn cells(&self) -> PyResult<Vec<(i128, i128, u8)>> {
        check_room(self.0.cells.population().to_u128().unwrap_or(u128::MAX), BYTES_A_LISTED_CELL, "listed cells")?;
        let mut cells = Vec::from_iter(self.0.states().map(|(cell, state)| (cell.x, cell.y, state)));
        cells.sort_unstable_by_key(|&(x, y, _)| (y, x));
        Ok(cells)
    }

    fn rows<'py>(&self, python: Python<'py>, area: Area) -> PyResult<Bound<'py, PyByteArray>> {
        let area = as_rect(area)?;
        let length = check_room(area.width.saturating_mul(area.height) as u128, 1, "cells in an array")?;
        let cells = self.cells_in(area)?;
        PyByteArray::new_with(python, length, |states| {
            python.detach(|| cells.write_rows(area, states));
            Ok(())
        })
    }

    fn moved(&self, x: i128, y: i128) -> PyResult<Self> {
        let shift = as_rect((x, y, 0, 0))?.corner();
        if !self.0.rule.is_alike_after(shift) {
            let rule = &self.0.rule;
            return Err(bad_value(format!(
                "{rule} repeats every two cells, so a move by {x}, {y} makes another pattern"
            )));
        }
        let mut moved = self.with_cells(self.0.cells.moved(shift).map_err(past_limit)?);
        moved.0.description.shift_notes(shift);
        moved.if_inside_edges()
    }

    fn at_generation(&self, generation: u128) -> Self {
        Self(format::Pattern { generation, ..self.with_cells(self.0.cells.clone()).0 })
    }

    fn at_origin(&self) -> PyResult<Self> {
        let rule = &self.0.rule;
        let origin = rule.edges().finite_area().map_or(Point::default(), Rect::corner);
        let corner = self.0.cells.bounds().map_or(origin, Rect::corner);
        let shift = origin - rule.aligned(corner);
        self.moved(shift.x, shift.y)
    }

    fn turned_clockwise(&self) -> PyResult<Self> {
        self.turned(TurnOrFlip::Clockwise)
    }

    fn turned_anticlockwise(&self) -> PyResult<Self> {
        self.turned(TurnOrFlip::Anticlockwise)
    }

    fn flipped_left_right(&self) -> PyResult<Self> {
        self.turned(TurnOrFlip::FlipLeftRight)
    }

    fn flipped_top_bottom(&self) -> PyResult<Self> {
        self.turned(TurnOrFlip::FlipTopBottom)
    }

    fn cut(&self, area: Area) -> PyResult<Self> {
        self.remade(self.cells_in(as_rect(area)?)?)
    }

    fn joined(&self, other: &Self) -> PyResult<Self> {
        let rule = &self.0.rule;
        if *rule != other.0.rule {
            return Err(bad_value(format!("the patterns have different rules, {rule} and {}", other.0.rule)));
        } else if !self.is_in_phase_with(other) {
            return Err(bad_value(format!("{rule} alternates, and only one of the patterns is at an odd generation")));
        }
        let mut cells = self.0.cells.clone();
        cells.paint(&other.0.cells, BlendMode::Over).map_err(past_limit)?;
        self.remade(cells)
    }

    fn without(&self, other: &Self) -> PyResult<Self> {
        let mut cells = self.0.cells.clone();
        cells.paint(&other.0.cells, BlendMode::Erase).map_err(past_limit)?;
        self.remade(cells)
    }

    fn text(&self, python: Python<'_>, format: &str) -> PyResult<String> {
        let FileType { format, is_gzipped } = file_type_of(format)?;
        if is_gzipped {
            return Err(bad_value("text cannot be gzipped; use save"));
        }
        python.detach(|| self.0.write(format)).map_err(past_limit)
    }

    /// Gives what the format could not keep.
    fn save(&self, python: Python<'_>, path: PathBuf) -> PyResult<Option<String>> {
        let file_type = file_type_of(&path.file_name().unwrap_or_default().to_string_lossy())?;
        let pattern = self.0.clone();
        let packing = async move {
            let mut bytes = Vec::new();
            pattern.write_file(file_type, &mut bytes).await.map(|()| bytes)
        };
        let bytes = finish(python, packing)?.map_err(past_limit)?;
        let with_path = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
        file::save(&path, |file| file.write_all(&bytes)).map_err(with_path)?;
        Ok(self.0.loss_in(file_type.format))
    }

    fn png(&self, python: Python<'_>, size: Option<(u32, u32)>, theme: Option<&str>) -> PyResult<Vec<u8>> {
        let mut request = ImageRequest { memory: memory_limit(), ..ImageRequest::new(self.0.clone()) };
        request.size = size.map(|(width, height)| ImageSize { width, height });
        if let Some(name) = theme {
            request.theme = Theme::named(name).map_err(bad_value)?;
            request.has_file_colours = false;
        }
        let drawing = async move {
            let mut bytes = Vec::new();
            export::write_png(request, &mut bytes).await.map(|()| bytes)
        };
        finish(python, drawing)?.map_err(past_limit)
    }
}
