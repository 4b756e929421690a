//! A pattern's lines, without the message or web page that it came in.

use super::text::{self, strip_prefix_any_case};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Without the blanks and markup around it.
    pub text: &'a [u8],
    /// The number of spaces that came before the text.
    pub indent: usize,
}

impl Line<'_> {
    pub(super) fn is_comment(self) -> bool {
        matches!(self.text, [b'#' | b'!', ..])
    }

    /// Whether it starts with a word, and not with anything that could be cells or numbers.
    pub(super) fn is_prose(self) -> bool {
        let is_cell = |byte: &u8| b"bOoXx".contains(byte);
        let first_word = text::words(self.text).next().unwrap_or_default();
        let has_word = text::words(self.text)
            .any(|word| word.iter().filter(|b| b.is_ascii_alphabetic() && !is_cell(b)).count() > 1);
        has_word
            && !first_word.iter().any(|byte| byte.is_ascii_digit() || b"*$".contains(byte))
            && !first_word.starts_with(b".")
    }
}

/// Lines that end in LF, CRLF or a lone CR.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
    /// Before this line only comments are given, and from it on the end of a code block ends the lines.
    first_of_pattern: Option<usize>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { rest: text, number: 0, first_of_pattern: None }
    }

    pub(super) fn of_pattern(text: &'a [u8], first_line: usize) -> Self {
        Self { first_of_pattern: Some(first_line), ..Self::new(text) }
    }

    pub(super) fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// Whether `line`, which was the last one given, begins some words after the end of the pattern.
    pub(super) fn is_afterword(&self, line: Line<'_>, is_of_pattern: impl Fn(&[u8]) -> bool) -> bool {
        line.is_prose() && !self.clone().any(|later| !later.text.is_empty() && is_of_pattern(later.text))
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let (raw, rest) = self.rest.split_at(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()));
            // Some transfers turn each CRLF into CR CR LF.
            let ends = [&b"\r\r\n"[..], b"\r\n"];
            self.rest = ends.iter().find_map(|end| rest.strip_prefix(*end)).or(rest.get(1..)).unwrap_or_default();
            self.number += 1;
            let (text, closes_block) = without_markup(raw);
            let line = Line { number: self.number, text, indent: raw.iter().take_while(|&&byte| byte == b' ').count() };
            match self.first_of_pattern {
                Some(first) if self.number < first && !line.is_comment() => continue,
                Some(first) if self.number >= first && closes_block => self.rest = &[],
                _ => {}
            }
            return Some(line);
        }
        None
    }
}

const BLOCK_TAGS: [&str; 4] = ["code", "pre", "quote", "tt"];
const OTHER_TAGS: [&str; 7] = ["br", "p", "div", "span", "spoiler", "b", "i"];

/// Drops mail's quoting, Markdown's backticks, and the tags of forums and web pages. Also tells if a block ends here.
fn without_markup(line: &[u8]) -> (&[u8], bool) {
    let mut line = text::trim(line);
    while let [b'>', quoted @ ..] = line {
        line = text::trim_start(quoted);
    }
    while let Some(before) = [&b"<br>"[..], b"<br/>", b"<br />"].iter().find_map(|tag| line.strip_suffix(*tag)) {
        line = text::trim(before);
    }
    if line.starts_with(b"~~~") || line.starts_with(b"```") && line[3..].iter().all(u8::is_ascii_alphabetic) {
        return (b"", true);
    }
    // A comment may speak of tags, but MCell's `#L` lines are cells.
    let is_comment =
        matches!(line, [b'#' | b'!', ..]) && strip_prefix_any_case(line, "#L").and_then(text::leading_blank).is_none();
    if is_comment || memchr::memchr3(b'[', b'<', b'`', line).is_none() {
        return (line, false);
    }
    let (mut start, mut end, mut closes_block) = (0, line.len(), false);
    for at in memchr::memchr3_iter(b'[', b'<', b'`', line) {
        let Some(Tag { length, is_block, is_closing }) = Tag::at_start_of(&line[at..]).filter(|_| at >= start) else {
            continue;
        };
        let has_text_before = !text::trim_start(&line[start..at]).is_empty();
        let is_last_backtick = line[at] == b'`' && line[at..].iter().all(|&byte| byte == b'`');
        if is_closing && is_block || has_text_before && (!is_block || is_last_backtick || start > 0) {
            (end, closes_block) = (at, is_block);
            break;
        }
        start = at + length;
    }
    (text::trim(&line[start..end]), closes_block)
}

struct Tag {
    length: usize,
    is_block: bool,
    is_closing: bool,
}

impl Tag {
    const LONGEST: usize = 200;

    fn at_start_of(bytes: &[u8]) -> Option<Self> {
        if bytes[0] == b'`' {
            return Some(Self { length: 1, is_block: true, is_closing: false });
        }
        let length = 1 + bytes.iter().take(Self::LONGEST).position(|byte| b"]>".contains(byte))?;
        let closing = bytes[1..].strip_prefix(b"/");
        let is_named = |name: &&str| {
            strip_prefix_any_case(closing.unwrap_or(&bytes[1..]), name)
                .is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphanumeric))
        };
        let is_block = BLOCK_TAGS.iter().any(is_named);
        (is_block || OTHER_TAGS.iter().any(is_named)).then_some(Self {
            length,
            is_block,
            is_closing: closing.is_some(),
        })
    }
}
