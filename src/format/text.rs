//! Turns a file's bytes into lines, whatever editor or web page they came through.

use std::borrow::Cow;

use crate::quote::quoted;

/// The bytes without a byte order mark or a DOS end mark, and with UTF-16 turned into UTF-8.
/// They stay bytes, because comments may be in Latin-1.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
        let text: String = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        Cow::Owned(text.into_bytes())
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => Cow::Borrowed(rest.strip_suffix(b"\x1a").unwrap_or(rest)),
    }
}

/// Blanks beyond ASCII's that web pages leave in pasted text: no-break (UTF-8 and Latin-1) and zero-width spaces.
const ODD_BLANKS: [&[u8]; 4] = [b"\xc2\xa0", b"\xa0", b"\xe2\x80\x8b", b"\xef\xbb\xbf"];

/// The length of the blank that `bytes` starts with, if it starts with one.
pub(super) fn leading_blank(bytes: &[u8]) -> Option<usize> {
    match bytes.first()? {
        byte if byte.is_ascii() => byte.is_ascii_whitespace().then_some(1),
        _ => ODD_BLANKS.iter().find(|blank| bytes.starts_with(blank)).map(|blank| blank.len()),
    }
}

pub(super) fn trim_start(mut bytes: &[u8]) -> &[u8] {
    while let Some(length) = leading_blank(bytes) {
        bytes = &bytes[length..];
    }
    bytes
}

/// UTF-8 if the bytes are that, and Latin-1 otherwise.
pub(super) fn to_string(bytes: &[u8]) -> String {
    std::str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(|&byte| char::from(byte)).collect(), str::to_owned)
}

/// The first character, for a message.
pub(super) fn quote_first(bytes: &[u8]) -> String {
    let first = bytes.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    quoted(&first.or(bytes.first().map(|&byte| char::from(byte))).map(String::from).unwrap_or_default())
}

pub(super) fn strip_prefix_any_case<'a>(bytes: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = bytes.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Without the blanks and forum markup around it.
    pub text: &'a [u8],
}

/// Lines that end in LF, CRLF or a lone CR.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
}

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { rest: text, number: 0 }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, rest) = self.rest.split_at(memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        let line = trim_start(line).trim_ascii_end();
        let line = strip_prefix_any_case(line, "[code]").unwrap_or(line);
        let line = line.strip_suffix(b"[/code]").unwrap_or(line);
        Some(Line { number: self.number, text: if line.starts_with(b"```") { b"" } else { trim_start(line) } })
    }
}
