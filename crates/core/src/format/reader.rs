//! Reads a pattern in any format, in slices and within a memory limit.

use std::io::{Cursor, Read};

use super::bundle::{self, ZipEntry};
use super::context::{ReadContext, ScriptAnchor};
use super::detect::{DetectedSyntax, FileSyntax, detect};
use super::error::{ReadCause, in_file};
use super::image::ImageFormat;
use super::input::{ProgressReader, ReadProgress, TextInput, UnpackedInput};
use super::pages::TextChunks;
use super::ship_list::{self, ShipList};
use super::{Pattern, ReadError, apgcode, grid, image, largest_file, life, macrocell, mcell, plaintext, rle, script};
use crate::engine::{BlendMode, LimitError, memory};
use crate::notes::script::{ScriptOrigin, take_script};
use crate::quote::quoted;
use crate::rule::{Rule, RuleResolver};
use crate::task;

impl Pattern {
    /// Reads RLE, macrocell, plaintext, Life 1.05 or 1.06, XLife, MCell, an apgcode, a grid, a list of coordinates, CSV
    /// or JSON, gzipped or not, a PNG or GIF picture, or a zip with one pattern, told apart by content. What it skipped
    /// or guessed is in [`Pattern::warnings`]. Its rule must be built in, or be defined in the file or the zip.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        task::finish(PatternReader::new(None, memory::DEFAULT_LIMIT).read(bytes))
    }

    /// The same as [`PatternReader::read_usual`] gives.
    #[doc(hidden)]
    pub fn read_usual(text: &str) -> Result<Self, ReadError> {
        task::finish(PatternReader::new(None, memory::DEFAULT_LIMIT).read_usual(text.as_bytes()))
    }

    /// The same for text that Lifescope has written or holds.
    #[doc(hidden)]
    pub fn read_own(text: &str) -> Result<Self, ReadError> {
        task::finish(PatternReader::new(None, memory::DEFAULT_LIMIT).read_own(text))
    }
}

pub struct PatternReader {
    context: ReadContext,
    progress: ReadProgress,
    /// Which pattern of a zip or a 5S list.
    entry: Option<String>,
}

impl PatternReader {
    /// With a `replacement`, the file's own rule need not be a supported one. `memory` is in bytes.
    pub fn new(replacement: Option<Rule>, memory: usize) -> Self {
        Self { context: ReadContext::new(replacement, memory), progress: ReadProgress::default(), entry: None }
    }

    /// Reads only RLE whose rule needs no file, into the pattern that [`PatternReader::read`] gives. `None` for
    /// anything else, and for a fault. A program that calls no other reader is far smaller.
    pub async fn read_common(text: &str, memory: usize) -> Option<Pattern> {
        let mut context = ReadContext::without_rule_files(memory);
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut pages = TextChunks::open(text, largest_file(memory)).await.ok()?;
        if find_start(&mut pages, &mut context).await.ok()? != FileSyntax::Rle {
            return None;
        }
        let mut pattern = rle::read(&mut pages, &mut context).await.ok()?;
        pattern.warnings = pages.finish().await.ok()?;
        let mut pattern = with_notes_and_warnings(pattern, &mut context).ok()?;
        pattern.warnings.extend(pattern.rule.warnings());
        Some(pattern)
    }

    /// Where to look for a rule that the file does not define itself.
    pub fn with_rules(mut self, resolver: RuleResolver) -> Self {
        self.context.resolver = resolver;
        self
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_entry(self, entry: Option<String>) -> Self {
        Self { entry, ..self }
    }

    pub fn pasting_into(mut self, rule: Rule) -> Self {
        self.context.rule_of_world = Some(rule);
        self
    }

    pub fn progress(&self) -> ReadProgress {
        self.progress.clone()
    }

    pub async fn read(self, bytes: &[u8]) -> Result<Pattern, ReadError> {
        let file = ProgressReader::new(bytes, self.progress());
        self.read_from(file, bytes.len() as u64).await
    }

    /// Holds only a little of the file at a time, in the formats that are also written. `length` is 0 if it is unknown.
    pub async fn read_from(self, mut file: impl Read + Send, length: u64) -> Result<Pattern, ReadError> {
        let limit = largest_file(memory::DEFAULT_LIMIT);
        if length > limit as u64 {
            return Err(ReadCause::FileTooLarge(limit).in_file());
        }
        let unreadable = |error: std::io::Error| ReadCause::Unreadable(error.to_string()).in_file();
        let mut bytes = Vec::new();
        file.by_ref().take(16).read_to_end(&mut bytes).map_err(unreadable)?;
        let is_zip = bundle::is_zip(&bytes);
        if !is_zip && ImageFormat::detect(&bytes).is_none() {
            return self.read_text(&mut Cursor::new(bytes).chain(file)).await;
        }
        let most = largest_file(self.context.memory);
        file.take(most as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() > most {
            return Err(ReadCause::TooLargeToHold("a zip or a picture", most).in_file());
        }
        if !is_zip {
            return self.read_whole(&bytes).await;
        }
        let entries = bundle::unzip(&bytes, self.context.memory).await?;
        drop(bytes);
        self.read_bundle(&entries).await
    }

    /// The entry that was asked for, or else the only pattern.
    async fn read_bundle(mut self, entries: &[ZipEntry]) -> Result<Pattern, ReadError> {
        self.context.hold(bundle::size_in_memory(entries));
        let ReadContext { replacement, resolver, memory, .. } = self.context;
        let paths = |entries: &[&ZipEntry]| Vec::from_iter(entries.iter().map(|entry| entry.path.clone()));
        let resolver = bundle::with_rules_of(entries, resolver);
        let mut candidates = bundle::candidates(entries);
        if let Some(wanted) = self.entry {
            let is_like =
                |entry: &&ZipEntry| [&entry.path, entry.name()].iter().any(|own| own.eq_ignore_ascii_case(&wanted));
            let exact = entries.iter().find(|entry| entry.path == wanted).map(|entry| vec![entry]);
            let named = exact.or(Some(Vec::from_iter(entries.iter().filter(is_like)))).filter(|all| !all.is_empty());
            candidates = named.ok_or_else(|| ReadCause::NoSuchEntry(quoted(&wanted), paths(&candidates)).in_file())?;
        }
        let mut patterns = Vec::new();
        let mut first = None;
        let mut fault = None;
        for entry in candidates {
            match Self::new(replacement.clone(), memory).with_rules(resolver.clone()).read_whole(&entry.bytes).await {
                Err(error) if error.is_about_its_kind() => continue,
                Err(error) => {
                    fault = fault.or(Some(ReadCause::InEntry(quoted(&entry.path), Box::new(error))));
                    if !entry.has_name_of_pattern() {
                        continue;
                    }
                }
                Ok(pattern) => first = first.or(Some(pattern)),
            }
            patterns.push(entry);
        }
        match (first, &patterns[..]) {
            (Some(mut pattern), [entry]) => {
                pattern.name_after_file(entry.name());
                if let Some(script) = entries.iter().find(|entry| entry.is_script()) {
                    pattern.warnings.push(format!("did not run the script {}", quoted(&script.path)));
                }
                Ok(pattern)
            }
            (Some(_), _) => Err(ReadCause::SeveralEntries(paths(&patterns)).in_file()),
            (None, _) => {
                let nothing =
                    if entries.iter().any(ZipEntry::is_script) { ReadCause::OnlyScript } else { ReadCause::NoEntry };
                Err(fault.unwrap_or(nothing).in_file())
            }
        }
    }

    /// Anything but a zip.
    async fn read_whole(mut self, mut bytes: &[u8]) -> Result<Pattern, ReadError> {
        let Some(format) = ImageFormat::detect(bytes) else { return self.read_text(&mut bytes).await };
        if self.entry.is_some() {
            return Err(ReadCause::EntryWithoutCollection.in_file());
        }
        let pattern = image::read(bytes, format, &mut self.context).await?;
        self.finish(pattern)
    }

    /// Reads only RLE and macrocell, as Lifescope writes them. The page's own module calls no other reader, which
    /// keeps it small.
    pub async fn read_own(mut self, text: &str) -> Result<Pattern, ReadError> {
        let context = &mut self.context;
        let mut pages = TextChunks::open(text, largest_file(context.memory)).await?;
        let mut pattern = match find_start(&mut pages, context).await? {
            FileSyntax::Macrocell => macrocell::read(&mut pages, context).await,
            _ => rle::read(&mut pages, context).await,
        }?;
        pattern.warnings = pages.finish().await?;
        self.finish(pattern)
    }

    /// As [`PatternReader::read`], for only RLE, macrocell, plaintext and apgcodes, in UTF-8 and gzipped or not. A page
    /// fetches the other readers when it first needs them.
    pub async fn read_usual(mut self, bytes: &[u8]) -> Result<Pattern, ReadError> {
        let unusual = || ReadCause::Unusual.in_file();
        if ImageFormat::detect(bytes).is_some() || bundle::is_zip(bytes) {
            return Err(unusual());
        }
        let input = UnpackedInput::new(ProgressReader::new(bytes, self.progress())).map_err(in_file)?;
        let context = &mut self.context;
        let mut pages = TextChunks::open(input, largest_file(context.memory)).await?;
        if pages.text().starts_with("\u{feff}".as_bytes()) {
            return Err(unusual());
        }
        let mut pattern = match find_start(&mut pages, context).await? {
            FileSyntax::Rle => rle::read(&mut pages, context).await,
            FileSyntax::Macrocell => macrocell::read(&mut pages, context).await,
            FileSyntax::Plaintext => plaintext::read(&mut pages, context).await,
            FileSyntax::Apgcode => apgcode::read(pages.current(), context).await,
            FileSyntax::Life | FileSyntax::MCell | FileSyntax::ShipList | FileSyntax::Grid => Err(unusual()),
        }?;
        pattern.warnings = pages.finish().await?;
        self.finish(pattern)
    }

    async fn read_text(mut self, file: &mut (dyn Read + Send)) -> Result<Pattern, ReadError> {
        let context = &mut self.context;
        let mut pages = TextChunks::open(TextInput::new(file).map_err(in_file)?, largest_file(context.memory)).await?;
        let mut pattern = match find_start(&mut pages, context).await? {
            FileSyntax::ShipList => {
                let list = ship_list::read(pages.whole("a 5S list").await?, context).await;
                return self.read_ship(list).await;
            }
            _ if self.entry.is_some() => Err(ReadCause::EntryWithoutCollection.in_file()),
            FileSyntax::Rle => rle::read(&mut pages, context).await,
            FileSyntax::Macrocell => macrocell::read(&mut pages, context).await,
            FileSyntax::Life => life::read(&mut pages, context).await,
            FileSyntax::Plaintext => plaintext::read(&mut pages, context).await,
            FileSyntax::MCell => mcell::read(pages.whole("an MCell file").await?, context).await,
            FileSyntax::Apgcode => apgcode::read(pages.current(), context).await,
            FileSyntax::Grid => {
                grid::read(pages.whole("a grid, a table or a bare list of coordinates").await?, context).await
            }
        }?;
        pattern.warnings = pages.finish().await?;
        self.finish(pattern)
    }

    /// The one that was asked for, or else the only one.
    async fn read_ship(self, list: ShipList) -> Result<Pattern, ReadError> {
        let ship = match (&self.entry, &list.ships[..]) {
            (Some(wanted), _) => {
                list.find(wanted).ok_or_else(|| ReadCause::NoSuchShip(quoted(wanted), list.names()).in_file())?
            }
            (None, [only]) => only,
            (None, _) => return Err(ReadCause::SeveralShips(list).in_file()),
        };
        let mut pattern = self.read_own(&ship.to_rle()).await.map_err(|error| error.moved_to_line(ship.line()))?;
        pattern.warnings.extend(list.doubt());
        Ok(pattern)
    }

    fn finish(mut self, pattern: Pattern) -> Result<Pattern, ReadError> {
        let mut pattern = with_notes_and_warnings(pattern, &mut self.context).map_err(in_file)?;
        match &self.context.replacement {
            Some(rule) => pattern.under(rule).map_err(in_file),
            None => {
                pattern.warnings.extend(pattern.rule.warnings());
                Ok(pattern)
            }
        }
    }
}

/// Tells `pages` on which line the pattern begins, and gives its syntax.
async fn find_start(pages: &mut TextChunks<'_>, context: &mut ReadContext) -> Result<FileSyntax, ReadError> {
    let DetectedSyntax { syntax, first_line } = loop {
        match detect(pages)? {
            Some(found) => break found,
            None => pages.lengthen().await?,
        }
    };
    pages.first_line = first_line;
    context.hold(pages.text().len());
    Ok(syntax)
}

fn with_notes_and_warnings(mut pattern: Pattern, context: &mut ReadContext) -> Result<Pattern, LimitError> {
    pattern.warnings.append(&mut context.warnings);
    let origin = || match context.script_anchor {
        ScriptAnchor::Corner => ScriptOrigin::at_corner(pattern.cells.bounds(), pattern.generation),
        ScriptAnchor::FirstCell(top_left) => ScriptOrigin::new(top_left, pattern.cells.bounds(), pattern.generation),
        ScriptAnchor::StatedPosition(top_left) => {
            ScriptOrigin::new(top_left, pattern.cells.bounds(), pattern.generation).with_stated_position()
        }
        ScriptAnchor::Macrocell => ScriptOrigin::of_macrocell(pattern.cells.bounds(), pattern.generation),
    };
    let script = take_script(&mut pattern.description.comments, origin);
    for paste in script.pastes_at_the_start {
        let brushes = paste.brushes(pattern.generation, pattern.rule.states(), |cell| pattern.cells.state(cell))?;
        pattern.cells.paint(&brushes.erased, BlendMode::Erase)?;
        pattern.cells.paint(&brushes.painted, BlendMode::Over)?;
    }
    pattern.description.notes = script.notes.into();
    pattern.warnings.extend(script::viewer_warnings(&pattern.description.notes));
    if context.replacement.is_none() {
        pattern.warnings.extend(commented_rule_warning(&pattern, context));
    }
    if pattern.cells.is_empty() && pattern.description.notes.pastes.is_empty() {
        pattern.warnings.push("it holds no cells, so the world is empty".to_owned());
    }
    Ok(pattern)
}

/// Plaintext and grids have no place for a rule, so people note it in a comment. That is not obeyed, since a comment
/// outlives a change of rule.
fn commented_rule_warning(pattern: &Pattern, context: &ReadContext) -> Option<String> {
    let written = pattern.description.rule_in_comments().filter(|_| pattern.rule == Rule::default())?;
    let rule = context.built_in_rule(written)?;
    (rule != pattern.rule).then(|| {
        format!("the rule {} is only in a comment, so the pattern runs under {}", quoted(written), pattern.rule)
    })
}
