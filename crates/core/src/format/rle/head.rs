//! Everything above the body of an RLE file.

use super::recognise::{gives_rule, is_header};
use crate::format::context::{ReadContext, WrittenRule};
use crate::format::error::{ReadCause, on_line};
use crate::format::lines::TextLine;
use crate::format::pages::TextChunk;
use crate::format::{PatternDescription, ReadError, life, text};
use crate::geometry::{Point, Rect};
use crate::quote::quoted;
use crate::rule::{Edges, LargerThanLife, Rule};

#[derive(Default)]
pub(super) struct RleHeader {
    pub description: PatternDescription,
    pub rule: Option<WrittenRule>,
    pub position: Option<Point>,
    pub generation: u128,
    pub size: StatedSize,
}

/// The header's `x` and `y`. They are often wrong, so they never clip or allocate; they only place the pattern in a
/// bounded world.
#[derive(Clone, Copy, Default)]
pub(super) struct StatedSize {
    pub width: i128,
    pub height: i128,
}

/// Fields that other programs put in a header, and that do not change the pattern.
const IGNORED_FIELDS: [&str; 7] = ["rule", "skip", "fps", "h", "v", "color", "colour"];

/// Chat programs put a whole pattern on one line. Gives the header and the start of the body.
fn split_header(line: &[u8]) -> (&[u8], &[u8]) {
    let Some(sign) = memchr::memchr2(b'$', b'!', line) else { return line.split_at(line.len()) };
    let last_value = line[..sign].iter().rposition(|&byte| byte == b'=').map_or(0, |at| at + 1);
    let value = text::trim_start(&line[last_value..]);
    let body = &value[value.iter().position(u8::is_ascii_whitespace).unwrap_or(value.len())..];
    line.split_at(line.len() - body.len())
}

impl RleHeader {
    /// Also gives the first line of the body, which may be empty. `page` is left after that.
    pub(super) async fn read<'a>(
        page: &mut TextChunk<'a>,
        context: &mut ReadContext,
    ) -> Result<(Self, TextLine<'a>), ReadError> {
        let mut head = Self::default();
        let mut sizes = 0;
        let is_of_header = |line: TextLine<'_>| !line.is_comment() && (is_header(line.text) || gives_rule(line.text));
        while let Some(line) = page.lines.next() {
            if line.is_comment() {
                head.read_comment(line, page, context).map_err(on_line(line.number))?;
            } else if is_of_header(line) {
                let (header, body) = split_header(line.text);
                head.read_header(TextLine { text: header, ..line }, context).map_err(on_line(line.number))?;
                page.account_for(header);
                sizes += usize::from(is_header(header));
                if sizes == 2 && is_header(header) {
                    context.warn(line.number, "a second header; where they differ, the later one counts");
                }
                let next = page.lines.clone().find(|next| !next.text.is_empty() && !next.is_comment());
                if !body.is_empty() {
                    return Ok((head, TextLine { text: body, ..line }));
                }
                if !next.is_some_and(is_of_header) {
                    head.read_comments_below_header(page, context).await?;
                    return Ok((head, TextLine { text: body, ..line }));
                }
            } else if !line.text.is_empty() {
                return Ok((head, line));
            }
            context.keep_pace_after(line).await;
        }
        Err(ReadCause::NoPattern.in_file())
    }

    /// They may still give the rule or the position.
    async fn read_comments_below_header(
        &mut self,
        page: &mut TextChunk<'_>,
        context: &mut ReadContext,
    ) -> Result<(), ReadError> {
        while let Some(line) = page.lines.clone().next().filter(|line| matches!(line.text, [] | [b'#', ..])) {
            page.lines.next();
            if !line.text.is_empty() {
                self.read_comment(line, page, context).map_err(on_line(line.number))?;
            }
            context.keep_pace_after(line).await;
        }
        Ok(())
    }

    fn read_comment(
        &mut self,
        line: TextLine<'_>,
        page: &mut TextChunk<'_>,
        context: &mut ReadContext,
    ) -> Result<(), ReadCause> {
        if let Some(fields) = text::strip_prefix_any_case(line.text, "#CXRLE") {
            page.account_for(line.text);
            return self.read_extension(text::as_str(text::sample(fields)), line.number, context);
        }
        match text::split_letter(&line.text[1..]) {
            // Golly ignores these positions, and files are made to suit Golly.
            (b'P' | b'p' | b'R' | b'r', position) if position.is_empty() || life::is_pair(position) => {}
            (b'r', rule) => context.note_rule(&mut self.rule, line.number, text::as_str(rule)),
            (b'R', rule) if context.skips_rule_files || context.built_in_rule(text::as_str(rule)).is_some() => {
                context.note_rule(&mut self.rule, line.number, text::as_str(rule));
            }
            (b'R', _) => {
                let doubt = "is neither a position nor a rule, and was skipped; any weights belong in the rule itself";
                context.warn_sparingly(line.number, format!("{} {doubt}", text::quote(line.text)));
            }
            _ if line.is_setting() => return Ok(()),
            _ => self.description.read_lettered(&line.text[1..]),
        }
        page.account_for(line.text);
        Ok(())
    }

    fn read_extension(&mut self, fields: &str, line: usize, context: &mut ReadContext) -> Result<(), ReadCause> {
        let pieces: Vec<&str> = fields.split_inclusive(['=', ',']).map(str::trim).collect();
        for field in pieces.concat().replace(" =", "=").split_whitespace() {
            let Some((key, value)) = field.split_once('=') else { continue };
            if key.eq_ignore_ascii_case("Pos") {
                let point = value.split_once(',').and_then(|(x, y)| Some(Point::new(x.parse().ok()?, y.parse().ok()?)));
                let point = point.filter(|point| point.is_within_limit());
                self.position = Some(point.ok_or_else(|| ReadCause::BadField(quoted(value), "position within 2^120"))?);
            } else if key.eq_ignore_ascii_case("Gen") {
                let generation = value.replace(',', "").parse();
                self.generation =
                    generation.map_err(|_| ReadCause::BadField(quoted(value), "generation below 2^128"))?;
            } else {
                context.warn_sparingly(line, format!("skipped the unknown field {} of #CXRLE", quoted(key)));
            }
        }
        Ok(())
    }

    fn read_header(&mut self, line: TextLine<'_>, context: &mut ReadContext) -> Result<(), ReadCause> {
        let header = text::as_str(line.text);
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
            let size = || value.parse().map_err(|_| ReadCause::BadField(quoted(value), "width or height"));
            match key.to_ascii_lowercase().as_str() {
                "x" => self.size.width = size()?,
                "y" => self.size.height = size()?,
                "rule" if !value.is_empty() => context.note_rule(&mut self.rule, line.number, value),
                ignored if IGNORED_FIELDS.contains(&ignored) => {}
                _ => context.warn_sparingly(line.number, format!("skipped the header's unknown field {}", quoted(key))),
            }
            key = next_key;
        }
        Ok(())
    }

    /// Where the body starts.
    pub(super) fn first_cell(&self, rule: &Rule) -> Point {
        let in_golly = self.first_cell_in_golly(rule.edges());
        let area = rule.edges().area();
        // Among triangles, the cell to the left may be outside the grid.
        let first = aligned(rule, in_golly);
        if area.contains(in_golly) && !area.contains(first) { in_golly + (in_golly - first) } else { first }
    }

    fn first_cell_in_golly(&self, edges: Edges) -> Point {
        let StatedSize { width, height } = self.size;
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

/// As in LifeViewer, a body starts at the top left of a Margolus block, or at a triangle that points down. Larger than
/// Life is as in Golly, where a triangle's place alone says which way it points.
pub(super) fn aligned(rule: &Rule, cell: Point) -> Point {
    if rule.as_family::<LargerThanLife>().is_some() { cell } else { rule.aligned(cell) }
}
