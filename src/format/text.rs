//! Turns a file's bytes into text, whatever editor or web page they came through.

use std::borrow::Cow;

use crate::quote::quoted;

/// The bytes without a byte order mark, a DOS end mark or padding, and with UTF-16 turned into UTF-8.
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
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            Cow::Borrowed(&rest[..rest.iter().rposition(|byte| !matches!(byte, 0x1a | 0)).map_or(0, |last| last + 1)])
        }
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

pub(super) fn trim(bytes: &[u8]) -> &[u8] {
    let mut bytes = trim_start(bytes).trim_ascii_end();
    // A lone 0xa0 may be the end of a letter such as à.
    let is_blank = |blank: &&&[u8], before: &[u8]| blank.len() > 1 || before.last().is_none_or(u8::is_ascii);
    while let Some(before) =
        ODD_BLANKS.iter().find_map(|blank| bytes.strip_suffix(*blank).filter(|before| is_blank(&blank, before)))
    {
        bytes = before.trim_ascii_end();
    }
    bytes
}

/// The pieces between blanks and commas.
pub(super) fn words(mut line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let separator = |bytes: &[u8]| leading_blank(bytes).or(bytes.starts_with(b",").then_some(1));
    std::iter::from_fn(move || {
        while let Some(length) = separator(line) {
            line = &line[length..];
        }
        let word;
        (word, line) =
            line.split_at((0..line.len()).find(|&at| separator(&line[at..]).is_some()).unwrap_or(line.len()));
        (!word.is_empty()).then_some(word)
    })
}

pub(super) fn number<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

pub(super) fn quote(bytes: &[u8]) -> String {
    quoted(&to_string(bytes))
}

/// What follows a `#`, as the letter that gives its kind and the rest. Only one blank after the letter is dropped,
/// so that tables in comments keep their shape.
pub(super) fn split_letter(line: &[u8]) -> (u8, &[u8]) {
    let (letter, rest) = match line {
        [letter, rest @ ..] if letter.is_ascii_alphabetic() && (rest.is_empty() || leading_blank(rest).is_some()) => {
            (*letter, rest)
        }
        [b'C', rest @ ..] | rest => (b'C', rest),
    };
    (letter, &rest[leading_blank(rest).unwrap_or(0)..])
}
