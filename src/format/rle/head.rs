//! Everything above the body of an RLE file.

use super::look::{gives_rule, is_header};
use crate::format::error::{Cause, on_line};
use crate::format::lines::Line;
use crate::format::pages::Page;
use crate::format::reading::Reading;
use crate::format::{Description, ReadError, life, text};
use crate::geometry::{Point, Rect};
use crate::quote::quoted;
use crate::rule::{Edges, Rule};

#[derive(Default)]
pub(super) struct Head {
    pub description: Description,
    /// As written, with its line.
    pub rule: Option<(usize, String)>,
    pub position: Option<Point>,
    pub generation: u128,
    /// Often wrong, so it never clips or allocates; it only places the pattern in a bounded world.
    pub size: (i128, i128),
}

/// Fields that other programs put in a header, and that do not change the pattern.
const IDLE_FIELDS: [&str; 7] = ["rule", "skip", "fps", "h", "v", "color", "colour"];

/// Chat programs put a whole pattern on one line. Gives the header and the start of the body.
fn split_header(line: &[u8]) -> (&[u8], &[u8]) {
    let Some(sign) = memchr::memchr2(b'$', b'!', line) else { return line.split_at(line.len()) };
    let last_value = line[..sign].iter().rposition(|&byte| byte == b'=').map_or(0, |at| at + 1);
    let value = text::trim_start(&line[last_value..]);
    let body = &value[value.iter().position(u8::is_ascii_whitespace).unwrap_or(value.len())..];
    line.split_at(line.len() - body.len())
}

impl Head {
    /// Also gives the first line of the body, which may be empty. `page` is left after that.
    pub(super) async fn read<'a>(page: &mut Page<'a>, reading: &mut Reading) -> Result<(Self, Line<'a>), ReadError> {
        let (mut head, mut sizes) = (Self::default(), 0);
        let is_of_header = |line: Line<'_>| !line.is_comment() && (is_header(line.text) || gives_rule(line.text));
        while let Some(line) = page.lines.next() {
            if line.is_comment() {
                head.read_comment(line).map_err(on_line(line.number))?;
                page.account_for(line.text);
            } else if is_of_header(line) {
                let (header, body) = split_header(line.text);
                let unknown = head.read_header(Line { text: header, ..line }).map_err(on_line(line.number))?;
                page.account_for(header);
                sizes += usize::from(is_header(header));
                if sizes == 2 && is_header(header) {
                    reading.warn(line.number, "a second header; where they differ, the later one counts");
                }
                let next = page.lines.clone().find(|next| !next.text.is_empty() && !next.is_comment());
                if let Some(field) = unknown.filter(|_| reading.warnings.len() < 5) {
                    reading.warn(line.number, format!("skipped the header's unknown field {field}"));
                }
                if !body.is_empty() || !next.is_some_and(is_of_header) {
                    return Ok((head, Line { text: body, ..line }));
                }
            } else if !line.text.is_empty() {
                return Ok((head, line));
            }
            reading.passed(line).await;
        }
        Err(Cause::NoPattern.in_file())
    }

    fn read_comment(&mut self, line: Line<'_>) -> Result<(), Cause> {
        if let Some(fields) = text::strip_prefix_any_case(line.text, "#CXRLE") {
            return self.read_extension(&text::to_string(&fields[..fields.len().min(1000)]));
        }
        match text::split_letter(&line.text[1..]) {
            // In capitals it is a position, unless somebody has changed the case.
            (b'R', rule) if rule.contains(&b'/') && text::to_string(rule).parse::<Rule>().is_ok() => {
                self.rule = Some((line.number, text::to_string(rule)));
            }
            // Golly ignores these positions, and files are made to suit Golly.
            (b'P' | b'p' | b'R', _) => {}
            (b'r', position) if life::is_pair(position) => {}
            (b'r', rule) => self.rule = Some((line.number, text::to_string(rule))),
            _ => self.description.read_lettered(&line.text[1..]),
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

    /// Gives the name of a field that it does not know, if there is one.
    fn read_header(&mut self, line: Line<'_>) -> Result<Option<String>, Cause> {
        let (header, mut unknown) = (text::as_str(line.text), None);
        // A rule may hold commas, so a field's value runs up to the name before the next equals sign.
        let mut pieces = header.split('=').map(str::trim).peekable();
        let mut key = pieces.next().and_then(|start| start.rsplit(|c: char| !c.is_alphabetic()).next()).unwrap_or("");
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
                idle if IDLE_FIELDS.contains(&idle) => {}
                _ => unknown = unknown.or_else(|| Some(quoted(key))),
            }
            key = next_key;
        }
        Ok(unknown)
    }

    /// Where the body starts, by Golly's conventions.
    pub(super) fn first_cell(&self, edges: Edges) -> Point {
        let (width, height) = self.size;
        let (world_width, world_height) = edges.sides();
        let world = edges.area();
        match self.position {
            Some(position) => position,
            None if edges == Edges::NONE => Point::default(),
            None if (1..=world.width).contains(&width) && (1..=world.height).contains(&height) => {
                Rect::centred(width, height).corner()
            }
            None => Rect::centred(world_width.into(), world_height.into()).corner(),
        }
    }
}
