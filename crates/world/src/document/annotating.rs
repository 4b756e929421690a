//! Changes to a document's notes, and the annotations that go along with cells.

use std::sync::Arc;

use lifescope_core::engine::Cells;
use lifescope_core::geometry::Point;
use lifescope_core::notes::{
    Annotation, AnnotationKind, MOST_ANNOTATIONS, MOST_PLACES, Notes, Place, Position, Velocity,
};
use serde::{Deserialize, Serialize};

use super::{Document, EditError, EditKind, Selection};

/// Notes are named by what they are, and not by an index, so an edit that comes too late changes nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum NoteEdit {
    /// With no `old` it adds one, and with no `new` it deletes one.
    Annotation {
        old: Option<Annotation>,
        new: Option<Annotation>,
    },
    Place {
        old: Option<Place>,
        new: Option<Place>,
    },
    /// To this index in the tour.
    MovePlace(Place, usize),
    /// Those that have landed stay, and so does the run so far.
    DropLaterPastes,
}

impl Document {
    pub fn edit_notes(&mut self, edit: NoteEdit) -> Result<(), EditError> {
        let mut notes = Notes::clone(&self.description.notes);
        let kind = if matches!(edit, NoteEdit::Annotation { .. }) { EditKind::Annotation } else { EditKind::Place };
        match edit {
            NoteEdit::DropLaterPastes => return self.drop_later_pastes(notes),
            NoteEdit::Annotation { old, new } => exchange(&mut notes.annotations, old, new),
            NoteEdit::Place { old, new } => exchange(&mut notes.places, old, new),
            NoteEdit::MovePlace(place, index) => {
                if let Some(from) = notes.places.iter().position(|own| *own == place) {
                    notes.places.remove(from);
                    notes.places.insert(index.min(notes.places.len()), place);
                }
            }
        }
        self.set_notes(kind, notes)
    }

    fn drop_later_pastes(&mut self, mut notes: Notes) -> Result<(), EditError> {
        let now = self.signed_generation().unsigned();
        notes.pastes = notes.pastes.iter().filter_map(|paste| paste.until(now?)).collect();
        self.transaction(EditKind::Pastes, |document| {
            let present = document.snapshot();
            document.branch(present.cells.clone(), present.rule.clone());
            document.set_notes(EditKind::Pastes, notes)
        })
    }

    pub(super) fn set_notes(&mut self, kind: EditKind, notes: Notes) -> Result<(), EditError> {
        if notes.annotations.len() > MOST_ANNOTATIONS || notes.places.len() > MOST_PLACES {
            return Err(EditError::TooManyNotes);
        }
        if notes != *self.description.notes {
            self.change(kind, |document| {
                document.description.notes = Arc::new(notes);
                document.revision = document.revision.after_change();
                document.selection = document.selection.take().map(Selection::set_down);
            });
        }
        Ok(())
    }

    /// `seen` have their points where they are in this generation.
    pub(super) fn add_annotations(&mut self, kind: EditKind, seen: &[Annotation]) -> Result<(), EditError> {
        if seen.is_empty() {
            return Ok(());
        }
        let mut notes = Notes::clone(&self.description.notes);
        let added = Vec::from_iter(seen.iter().map(|annotation| notes.as_kept(annotation, self.generation())));
        notes.annotations.extend(added);
        self.set_notes(kind, notes)
    }

    /// Puts what `image` gives in the place of the annotations with these indices, which are in order. It is given each as
    /// it is seen in this generation.
    pub(super) fn change_annotations(
        &mut self,
        kind: EditKind,
        indices: &[usize],
        image: impl Fn(&Annotation) -> Result<Option<Annotation>, EditError>,
    ) -> Result<(), EditError> {
        if indices.is_empty() {
            return Ok(());
        }
        let mut notes = Notes::clone(&self.description.notes);
        let generation = self.generation();
        for (index, annotation) in std::mem::take(&mut notes.annotations).into_iter().enumerate() {
            let kept = match indices.binary_search(&index) {
                Ok(_) => image(&notes.seen_at(&annotation, generation))?.map(|seen| notes.as_kept(&seen, generation)),
                Err(_) => Some(annotation),
            };
            notes.annotations.extend(kept);
        }
        self.set_notes(kind, notes)
    }
}

fn exchange<T: PartialEq>(list: &mut Vec<T>, old: Option<T>, new: Option<T>) {
    let Some(old) = old else { return list.extend(new) };
    if let Some(index) = list.iter().position(|own| *own == old) {
        list.splice(index..=index, new);
    }
}

/// An annotation turned as cells are. `turn` gives the image of some cells.
pub(super) fn turned(
    annotation: &Annotation,
    turn: impl Fn(&Cells) -> Result<Cells, EditError>,
) -> Result<Annotation, EditError> {
    let image_of = |cell: Point| {
        Ok::<_, EditError>(turn(&Cells::from_points([cell])?)?.bounds().map_or(cell, |image| image.corner()))
    };
    let mut turned = annotation.clone();
    // Steps of two cells lead to triangles that point the same way, and so are all turned alike.
    let start = annotation.anchor().nearest_cell();
    let image_of_step = |step: Point| {
        let [from, to] = [image_of(start)?, image_of(start + step + step)?].map(Position::middle_of);
        Ok::<_, EditError>(to.offset_from(from) / 2.0)
    };
    let [right, down] = [image_of_step(Point::new(1, 0))?, image_of_step(Point::new(0, 1))?];
    let image_of_point = |point: Position, like: Point| {
        let cell = like + ((point.nearest_cell() - like) >> 1 << 1);
        let beyond = point.offset_from(Position::middle_of(cell));
        Ok::<_, EditError>(Position::middle_of(image_of(cell)?).plus(beyond.x * right + beyond.y * down))
    };
    let is_outline = matches!(annotation.kind, AnnotationKind::Outline | AnnotationKind::FilledOutline);
    for point in &mut turned.points {
        let mut image = image_of_point(*point, start)?;
        // A triangle's middle is not its centre. An outline is about no one cell, so it goes half way between what
        // those that point up and those that point down would give, which is the exact turn.
        if is_outline {
            let other = image_of_point(*point, start + Point::new(1, 0))?;
            image = image.plus(other.offset_from(image) / 2.0);
        }
        *point = image;
    }
    let velocity = annotation.style.velocity;
    if velocity != Velocity::STILL {
        turned.style.velocity =
            Velocity::new(image_of(start + velocity.shift())? - image_of(start)?, velocity.generations());
    }
    Ok(turned)
}
