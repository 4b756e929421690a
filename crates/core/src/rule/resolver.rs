//! Turns a rule string into a rule, given the places to look for rule files.

#[cfg(not(target_arch = "wasm32"))]
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use super::error::{RuleError, RuleFault, is_number};
use super::family::RuleFamily;
use super::file::{self, MemoryLimit, RuleFile, SharedAppearance};
use super::file_error::RuleFileError;
use super::{Edges, Rule, names, notation, parse_edges, slips};

/// A rules table of 256 states fits.
const LONGEST_RULE: usize = 12_000;
/// For one that starts with B, as B3/S23 does, and so lists no table.
const LONGEST_RULE_OF_COUNTS: usize = 1000;

/// Gives the names and contents of some rule files.
pub type RuleFileFetcher = fn() -> Vec<(String, Vec<u8>)>;

/// Somewhere to look for rule files.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
enum RuleFileSource {
    /// The name and the text of each.
    Files(Arc<[(String, String)]>),
    #[cfg(not(target_arch = "wasm32"))]
    Folder(PathBuf),
    /// As `Files`, fetched only if they are needed. Serde refuses it: only the command line has one, and sends nothing.
    #[serde(skip)]
    #[cfg(not(target_arch = "wasm32"))]
    Fetched(RuleFileFetcher),
}

/// The default knows only the notations and the built-in rules, and reads no file.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct RuleResolver {
    /// These come before the built-in names.
    own: Vec<RuleFileSource>,
    golly: Vec<RuleFileSource>,
    memory: MemoryLimit,
}

impl FromStr for Rule {
    type Err = RuleError;

    /// Reads every notation and built-in name in docs/rules.md, such as `B3/S23`, `345/2/4`, `HighLife`, `WireWorld`
    /// and `R5,C0,M1,S34..58,B34..45,NM`, each with optional edges such as `:P30,20` (dead) or `:T30,20` (wrap-around).
    fn from_str(text: &str) -> Result<Self, RuleError> {
        RuleResolver::default().resolve(text)
    }
}

impl RuleResolver {
    /// Looks in these first. Each has its name, without any folder.
    pub(crate) fn with_files(mut self, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        self.own.insert(0, RuleFileSource::of_bytes(files));
        self
    }

    /// Looks first at a rule file that has no name but the one inside it.
    pub fn with_text(mut self, text: &str) -> Self {
        let name = format!("{}.rule", file::own_name(text).unwrap_or_default());
        self.own.insert(0, RuleFileSource::Files([(name, file::with_line_feeds(text).into_owned())].into()));
        self
    }

    /// Whether the rule could be one from a file, or else is a notation.
    pub(crate) fn is_name(text: &str) -> bool {
        RuleText::of(text).is_ok_and(|text| notation::parse(&text.body).is_err())
    }

    /// Refuses a rule file that would take too much of a memory limit, in bytes.
    pub fn within(self, memory: usize) -> Self {
        Self { memory: MemoryLimit(memory), ..self }
    }

    pub fn resolve(&self, text: &str) -> Result<Rule, RuleError> {
        resolve_with(text, |text, fault| self.named(text, fault))
    }

    /// As [`RuleResolver::resolve`], but it refuses whatever may need a rule file. A program that calls only this
    /// holds no code for those.
    pub(crate) fn resolve_without_files(&self, text: &str) -> Result<Rule, RuleError> {
        resolve_with(text, |RuleText { body, .. }, fault| {
            let spelling = names::notation_of(body).filter(|_| self.own.is_empty()).ok_or(fault)?;
            Ok(rule_named(body, notation::parse(spelling)?))
        })
    }

    /// `fault` is why it is no notation.
    fn named(&self, RuleText { written, body, .. }: &RuleText<'_>, fault: RuleFault) -> Result<Rule, RuleFault> {
        let name = file::tidy_name(body);
        let built_in = || {
            let family = match names::notation_of(body) {
                Some(spelling) => notation::parse(spelling).ok().or_else(|| file::built_in(spelling)),
                None => file::built_in(&name),
            };
            Some(rule_named(body, family?))
        };
        let mut appearance = String::new();
        let found = self.in_places(&self.own, &name, &mut appearance).or_else(|| built_in().map(Ok));
        let found = found.or_else(|| self.in_places(&self.golly, &name, &mut appearance));
        let of_community = || Some(names::community_notation_of(written)?.and_then(notation::parse).map(Rule::new));
        // Catagolue puts an x before the name of a rule file.
        let of_catagolue = || {
            let name = name.strip_prefix('x')?;
            let in_places = |places: &[RuleFileSource]| self.in_places(places, name, &mut String::new());
            let built_in = || Some(Ok(Rule::new(file::built_in(name)?)));
            in_places(&self.own).or_else(built_in).or_else(|| in_places(&self.golly))
        };
        found.or_else(of_community).or_else(of_catagolue).unwrap_or_else(|| {
            Err(match (fault, slips::of_totalistic_code(body)) {
                (RuleFault::Unknown, Some(meant)) => RuleFault::TotalisticCode { meant },
                (RuleFault::Unknown, None) => slips::fault_of_unknown(body, name),
                (fault, Some(meant)) => {
                    RuleFault::Invalid(format!("{fault}; if it is a totalistic code, write {meant}"))
                }
                (fault, None) => fault,
            })
        })
    }

    /// A file with no table and no tree only adds to `appearance`.
    fn in_places(
        &self,
        places: &[RuleFileSource],
        name: &str,
        appearance: &mut String,
    ) -> Option<Result<Rule, RuleFault>> {
        let files = places.iter().flat_map(|place| file::EXTENSIONS.map(|extension| (place, extension)));
        let read =
            |(place, extension): (&RuleFileSource, &str)| place.read(&format!("{name}.{extension}"), self.memory);
        for FoundRuleFile { name: file_name, text } in files.filter_map(read) {
            let in_file = |cause| RuleFault::InFile(file_name.clone(), cause);
            let text = match text {
                Ok(text) if file_name.to_lowercase().ends_with(".rule") && file::has_only_appearance(&text) => {
                    *appearance += &format!("{text}\n");
                    continue;
                }
                Ok(text) => text,
                Err(cause) => return Some(Err(in_file(cause))),
            };
            return Some(self.rule_of(file_name.rsplit_once('.')?.0, &text, appearance).map_err(in_file));
        }
        None
    }

    /// `A-B` takes the colours, names and icons that it lacks from `A-shared.rule`.
    fn rule_of(&self, name: &str, text: &str, appearance: &str) -> Result<Rule, RuleFileError> {
        let fallback = name.rsplit_once('-').and_then(|(start, _)| {
            let mut places = self.own.iter().chain(&self.golly);
            places.find_map(|place| place.read(&format!("{start}-shared.rule"), self.memory)?.text.ok())
        });
        let shared = SharedAppearance { preferred: appearance, fallback: &fallback.unwrap_or_default() };
        let file = RuleFile::read(name, text, shared, self.memory)?;
        Ok(Rule::new(Arc::new(file)))
    }

    /// The rule that a file defines. Its name is the one inside it, or else the file's.
    pub fn read_file(file_name: &str, bytes: &[u8]) -> Result<Rule, RuleFileError> {
        Self::default().rule_of_file(file_name, &file::decode(bytes, MemoryLimit::default())?)
    }

    /// The same for a file that is text already, and has no name of its own.
    pub fn read_text(text: &str) -> Result<Rule, RuleFileError> {
        MemoryLimit::default().check_file(text.len()).map_err(RuleFileError::new)?;
        Self::default().rule_of_file("", &file::with_line_feeds(text))
    }

    fn rule_of_file(&self, file_name: &str, text: &str) -> Result<Rule, RuleFileError> {
        let stem = || file::tidy_name(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
        let name = file::own_name(text).unwrap_or_else(stem);
        if notation::parse(&name).is_ok() {
            let cause = format!("the name {name} already stands for a rule; choose another after @RULE");
            return Err(RuleFileError { line: file::line_of_name(text), cause });
        }
        self.rule_of(&name, text, "")
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl RuleResolver {
    /// Looks in these folders in turn, and last among the rules of an installed Golly.
    pub fn on_disk(folders: &[PathBuf]) -> Self {
        let under = |variable: &str, path: &str| Some(Path::new(&std::env::var_os(variable)?).join(path));
        let personal =
            [("HOME", ".golly/Rules"), ("HOME", "Library/Application Support/Golly/Rules"), ("APPDATA", "Golly/Rules")];
        let installed = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules", "/Applications/Golly/Rules"];
        let golly = personal.into_iter().filter_map(|(variable, path)| under(variable, path));
        let golly = golly.chain(installed.map(PathBuf::from)).map(RuleFileSource::Folder).collect();
        Self {
            own: folders.iter().cloned().map(RuleFileSource::Folder).collect(),
            golly,
            memory: MemoryLimit::default(),
        }
    }

    /// The rule that the file at a path defines.
    pub fn load(&self, path: &Path) -> Result<Rule, RuleFileError> {
        self.rule_of_file(&path.file_name().unwrap_or_default().to_string_lossy(), &file::load(path, self.memory)?)
    }

    /// A rule as it is written, or the path of a rule file. Either may have edges after it.
    pub fn resolve_or_load(&self, text: &str) -> Result<Rule, String> {
        let (path, edges) =
            text.rsplit_once(':').filter(|(path, _)| file::is_rule_file(path, &[])).unwrap_or((text, "P0,0"));
        let rule = if file::is_rule_file(path, &[]) {
            self.load(Path::new(path)).map_err(|cause| format!("{path}: {cause}"))?.with_written_edges(edges)
        } else {
            self.resolve(text)
        };
        rule.map_err(|error| error.to_string())
    }

    /// Looks first in the folder of this file.
    pub fn beside(mut self, file: &Path) -> Self {
        let folder = std::path::absolute(file).ok().and_then(|file| Some(file.parent()?.to_owned()));
        self.own.splice(..0, folder.map(RuleFileSource::Folder));
        self
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Rule {
    /// The edges are as they stand after a rule's colon.
    #[doc(hidden)]
    pub fn with_written_edges(&self, edges: &str) -> Result<Self, RuleError> {
        let text = format!("{}:{edges}", self.spelling);
        RuleText::of(&text)
            .and_then(|text| with_suffix(self, text.edges.as_deref()))
            .map_err(|fault| fault.in_rule(&text))
    }
}

impl RuleResolver {
    /// Looks in these after the places that it has, and still before the built-in rules and Golly's.
    pub fn then_files(mut self, files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        self.own.push(RuleFileSource::of_bytes(files));
        self
    }

    /// The same for files that have been read as text before. Each has its name.
    pub fn then_texts(mut self, files: impl IntoIterator<Item = (String, String)>) -> Self {
        let files = files.into_iter().map(|(name, text)| (name, file::with_line_feeds(&text).into_owned()));
        self.own.push(RuleFileSource::Files(files.collect()));
        self
    }

    /// As [`RuleResolver::then_files`], for files that take some work to get.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn then_fetched(mut self, fetch: RuleFileFetcher) -> Self {
        self.own.push(RuleFileSource::Fetched(fetch));
        self
    }
}

struct FoundRuleFile {
    /// In the case that the file has it.
    name: String,
    text: Result<String, RuleFileError>,
}

impl RuleFileSource {
    fn of_bytes(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        Self::Files(files.into_iter().map(|(name, bytes)| (name, file::text_of(&bytes))).collect())
    }

    /// A name is only compared with those that are there, so it can lead nowhere else.
    fn read(&self, wanted: &str, memory: MemoryLimit) -> Option<FoundRuleFile> {
        // A name in the very same case sorts first.
        let rank = |name: &str| name.eq_ignore_ascii_case(wanted).then(|| (name != wanted, name.to_owned()));
        match self {
            Self::Files(files) => {
                let ((_, name), text) = files.iter().filter_map(|(name, text)| Some((rank(name)?, text))).min()?;
                let text = memory.check_file(text.len()).map(|()| text.clone()).map_err(RuleFileError::new);
                Some(FoundRuleFile { name, text })
            }
            #[cfg(not(target_arch = "wasm32"))]
            Self::Fetched(fetch) => Self::of_bytes(fetch()).read(wanted, memory),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Folder(folder) => {
                let entries = std::fs::read_dir(folder).ok()?.flatten();
                let ranked = entries.filter_map(|entry| Some((rank(entry.file_name().to_str()?)?, entry.path())));
                let ((_, name), path) = ranked.filter(|(_, path)| path.is_file()).min()?;
                Some(FoundRuleFile { name, text: file::load(&path, memory) })
            }
        }
    }
}

/// `named` is given a rule that is no notation, and why it is none.
fn resolve_with(
    text: &str,
    named: impl Fn(&RuleText<'_>, RuleFault) -> Result<Rule, RuleFault>,
) -> Result<Rule, RuleError> {
    let read = || {
        let text = RuleText::of(text)?;
        let rule = notation::parse(&text.body).map(Rule::new).or_else(|fault| named(&text, fault))?;
        with_suffix(&rule, text.edges.as_deref())
    };
    read().map_err(|fault: RuleFault| fault.in_rule(text))
}

fn rule_named(name: &str, family: Arc<dyn RuleFamily>) -> Rule {
    Rule { ambiguity: names::ambiguity_of(name).map(Arc::from), ..Rule::new(family) }
}

fn with_suffix(rule: &Rule, suffix: Option<&str>) -> Result<Rule, RuleFault> {
    let edges = suffix.map_or(Ok(Edges::NONE), parse_edges::parse)?;
    let rule = rule.with_edges(edges);
    match rule.family.objection_to_edges(edges) {
        Some(objection) if rule.edges != edges => Err(RuleFault::BadJoin(objection)),
        _ => Ok(rule),
    }
}

struct RuleText<'a> {
    /// Without its edges.
    written: &'a str,
    /// The same without blanks.
    body: String,
    /// In lower case, without the colon.
    edges: Option<String>,
}

impl<'a> RuleText<'a> {
    fn of(text: &'a str) -> Result<Self, RuleFault> {
        let longest = if text.trim_start().starts_with(['B', 'b']) { LONGEST_RULE_OF_COUNTS } else { LONGEST_RULE };
        if text.len() > longest {
            return Err(RuleFault::TooLong(longest));
        }
        // A colon after a bare number is part of a name, as in 9:43 at Knight. Edges start with a letter.
        let is_in_name =
            |at: usize| is_number(text[..at].trim()) && text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        let colon = text.match_indices(':').map(|(at, _)| at).find(|&at| !is_in_name(at));
        let written = &text[..colon.unwrap_or(text.len())];
        // Word processors turn hyphens into dashes.
        let tidy = |part: &str| part.replace(char::is_whitespace, "").replace(['–', '−'], "-");
        Ok(Self { written, body: tidy(written), edges: colon.map(|at| tidy(&text[at + 1..]).to_ascii_lowercase()) })
    }
}
