//! The desktop's jobs with files and folders.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytes::Bytes;
use lifescope_core::engine::memory::{DEFAULT_LIMIT, MEGABYTE};
use lifescope_core::format::{FileType, Pattern, PatternReader, file, largest_file};
use lifescope_core::quote::quoted;
use lifescope_core::rule::RuleResolver;
use lifescope_core::task;
use lifescope_picture::Thumbnail;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::reading::IncomingData;
use super::work::{JobError, ProgressCallback, RunnableJob};

const PATTERN_EXTENSIONS: [&str; 11] = ["rle", "mc", "cells", "lif", "life", "l", "mcl", "sss", "gz", "zip", "txt"];
/// A larger file, or one that needs more memory, has no picture.
const LARGEST_FILE_PICTURED: u64 = 8 << 20;
const MEMORY_FOR_A_PICTURE: usize = 128 * MEGABYTE;

#[derive(Serialize, Deserialize)]
pub struct LoadFiles {
    pub paths: Vec<PathBuf>,
}

impl RunnableJob for LoadFiles {
    /// In the order of the paths. A file that cannot be read does not hold up the others.
    type Output = Vec<Result<IncomingData, JobError>>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        Ok(self.paths.iter().map(|path| load(path)).collect())
    }
}

fn load(path: &Path) -> Result<IncomingData, JobError> {
    // Stops just past the size limit, which the reader then reports, so an endless stream cannot fill the memory.
    let most = largest_file(DEFAULT_LIMIT) as u64 + 1;
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    read.map_err(|error| failure("open", path, error))?;
    Ok(IncomingData::File { name: file_name(path), path: path.to_str().map(str::to_owned), bytes: bytes.into() })
}

/// Replaces a file in one step.
#[derive(Serialize, Deserialize)]
pub struct SaveFile {
    pub path: PathBuf,
    pub contents: FileContents,
}

#[derive(Serialize, Deserialize)]
pub enum FileContents {
    Pattern(Box<Pattern>, FileType),
    Bytes(Bytes),
}

impl RunnableJob for SaveFile {
    type Output = ();

    async fn run(self, _: ProgressCallback<'_>) -> Result<(), JobError> {
        let Self { path, contents } = self;
        match contents {
            FileContents::Pattern(pattern, file_type) => {
                let saved = file::save(&path, |output| task::finish(pattern.write_file(file_type, output)));
                saved.map_err(|error| failure("save", &path, error))
            }
            FileContents::Bytes(bytes) => {
                file::save(&path, |output| output.write_all(&bytes)).map_err(|error| failure("save", &path, error))
            }
        }
    }
}

/// Finds the pattern files under a folder, but not in hidden ones.
#[derive(Serialize, Deserialize)]
pub struct ListFolder {
    pub root: PathBuf,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PatternFileList {
    pub root: PathBuf,
    pub files: Arc<[PathBuf]>,
}

impl PatternFileList {
    pub const MOST_FILES: usize = 20_000;
}

impl RunnableJob for ListFolder {
    type Output = PatternFileList;

    async fn run(self, _: ProgressCallback<'_>) -> Result<PatternFileList, JobError> {
        let is_visible =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(&self.root).sort_by_file_name().into_iter().filter_entry(is_visible).flatten();
        let files = entries.map(DirEntry::into_path).filter(|path| is_pattern_file(path));
        Ok(PatternFileList { files: files.take(PatternFileList::MOST_FILES).collect(), root: self.root })
    }
}

fn is_pattern_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    PATTERN_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

#[derive(Serialize, Deserialize)]
pub struct PreviewFile {
    pub path: PathBuf,
    pub resolver: RuleResolver,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FilePreview {
    pub picture: Thumbnail,
    /// Its rule, or why it has no picture.
    pub caption: String,
}

impl RunnableJob for PreviewFile {
    type Output = FilePreview;

    async fn run(self, _: ProgressCallback<'_>) -> Result<FilePreview, JobError> {
        Ok(match read_small_file(&self.path, self.resolver).await {
            Ok(Pattern { cells, rule, .. }) => FilePreview {
                picture: Thumbnail::of_cells(&cells, &rule),
                caption: format!("{:.60}", rule.to_string()),
            },
            Err(cause) => FilePreview { picture: Thumbnail::default(), caption: cause.to_string() },
        })
    }
}

async fn read_small_file(path: &Path, resolver: RuleResolver) -> Result<Pattern, JobError> {
    if path.metadata()?.len() > LARGEST_FILE_PICTURED {
        return Err(JobError::new("too large for a picture"));
    }
    Ok(PatternReader::new(None, MEMORY_FOR_A_PICTURE).with_rules(resolver).read(&std::fs::read(path)?).await?)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn failure(verb: &str, path: &Path, error: impl Display) -> JobError {
    JobError::new(format!("cannot {verb} {}: {error}", quoted(&file_name(path))))
}
