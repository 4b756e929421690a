//! Everything above the body of an RLE file.

use crate::format::error::Cause;
use crate::format::text::{self, Line, Lines};
use crate::format::{Description, ReadError};
use crate::geometry::{Point, Rect};
use crate::quote::quoted;
use crate::rule::Edges;

#[derive(Default)]
pub(super) struct Head {
    pub description: Description,
    /// As written, with its line.
    pub rule: Option<(usize, String)>,
    pub position: Option<Point>,
    pub generation: u128,
    /// Often wrong, so it never clips or allocates; it only places the pattern in a bounded world.
    size: (i128, i128),
}

/// `x` alone is not enough: it is also a live cell in some bodies.
pub(in crate::format) fn is_header(line: &[u8]) -> bool {
    matches!(line, [b'x' | b'X', rest @ ..] if text::trim_start(rest).starts_with(b"="))
}

impl Head {
    /// Leaves `lines` at the start of the body.
    pub(super) fn read(lines: &mut Lines<'_>) -> Result<Self, ReadError> {
        let has_header = lines.clone().any(|line| is_header(line.text));
        let mut head = Self::default();
        while let Some(line) = lines.clone().next() {
            let is_comment = line.text.starts_with(b"#");
            if !has_header && !is_comment && !line.text.is_empty() {
                break;
            }
            lines.next();
            if is_comment {
                head.read_comment(line).map_err(|cause| cause.on_line(line.number))?;
            } else if is_header(line.text) {
                head.read_header(line).map_err(|cause| cause.on_line(line.number))?;
                break;
            }
        }
        Ok(head)
    }

    fn read_comment(&mut self, line: Line<'_>) -> Result<(), Cause> {
        if let Some(fields) = text::strip_prefix_any_case(line.text, "#CXRLE") {
            return self.read_extension(&text::to_string(fields));
        }
        let (kind, rest) = match &line.text[1..] {
            [kind, rest @ ..] if rest.is_empty() || text::leading_blank(rest).is_some() => (*kind, rest),
            [b'C', rest @ ..] | rest => (b'C', rest),
        };
        // Only one blank is dropped, so that tables in comments keep their shape.
        let value = text::to_string(&rest[text::leading_blank(rest).unwrap_or(0)..]);
        match kind {
            b'N' if self.description.name.is_none() => self.description.name = Some(value.trim().to_owned()),
            b'O' if self.description.author.is_none() => self.description.author = Some(value.trim().to_owned()),
            b'r' => self.rule = Some((line.number, value)),
            // Golly ignores these positions, and files are made to suit Golly.
            b'P' | b'R' => {}
            _ => self.description.comments.push(value),
        }
        Ok(())
    }

    fn read_extension(&mut self, fields: &str) -> Result<(), Cause> {
        let pieces: Vec<&str> = fields.split_inclusive(['=', ',']).map(str::trim).collect();
        for field in pieces.concat().replace(" =", "=").split_whitespace() {
            let Some((key, value)) = field.split_once('=') else { continue };
            if key.eq_ignore_ascii_case("Pos") {
                let point = value.split_once(',').and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)));
                let point = point.filter(|point| point.is_within_limit());
                self.position = Some(point.ok_or_else(|| Cause::BadField(quoted(value), "position within 2^120"))?);
            } else if key.eq_ignore_ascii_case("Gen") {
                let generation = value.replace(',', "").parse();
                self.generation = generation.map_err(|_| Cause::BadField(quoted(value), "generation below 2^128"))?;
            }
        }
        Ok(())
    }

    fn read_header(&mut self, line: Line<'_>) -> Result<(), Cause> {
        let header = text::to_string(line.text);
        // A rule may hold commas, so a field's value runs up to the name before the next equals sign.
        let mut pieces = header.split('=').map(str::trim).peekable();
        let mut key = pieces.next().unwrap_or_default();
        while let Some(piece) = pieces.next() {
            let separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
            let (value, next_key) = match pieces.peek() {
                Some(_) => piece.rsplit_once(separator).unwrap_or((piece, "")),
                None => (piece, ""),
            };
            let value = value.trim_end_matches(separator);
            let size = || value.parse().map_err(|_| Cause::BadField(quoted(value), "width or height"));
            match key.to_ascii_lowercase().as_str() {
                "x" => self.size.0 = size()?,
                "y" => self.size.1 = size()?,
                "rule" if !value.is_empty() => self.rule = Some((line.number, value.to_owned())),
                _ => {}
            }
            key = next_key;
        }
        Ok(())
    }

    /// Where the body starts, by Golly's conventions.
    pub(super) fn first_cell(&self, edges: Edges) -> Point {
        let (width, height) = self.size;
        let (world_width, world_height) = edges.sides();
        let world = edges.area();
        match self.position {
            Some(position) => position,
            None if edges == Edges::None => Point::default(),
            None if (1..=world.width).contains(&width) && (1..=world.height).contains(&height) => {
                Rect::centred(width, height).corner()
            }
            None => Rect::centred(world_width.into(), world_height.into()).corner(),
        }
    }
}
