//! Jobs that write a pattern out: for the clipboard, as a file, as a link, as a picture and as a film.

use bytes::Bytes;
use lifescope_core::format::{FileType, Format, Pattern};
use lifescope_picture::SavedView;
use lifescope_picture::export::{self, ImageRequest};
use lifescope_world::document::DocumentCopy;
use lifescope_world::link;
use serde::{Deserialize, Serialize};

use super::work::{JobError, ProgressCallback, RunnableJob};

/// X11 carries no more in one piece, and drops the rest in silence.
const LONGEST_COPY: usize = 15 << 20;

/// Writes the selection, or else the whole world.
#[derive(Serialize, Deserialize)]
pub struct WriteForClipboard {
    pub copy: DocumentCopy,
}

#[derive(Serialize, Deserialize)]
pub struct ClipboardText {
    pub text: String,
    /// RLE, unless that is too long.
    pub format: Format,
}

impl RunnableJob for WriteForClipboard {
    type Output = ClipboardText;

    async fn run(self, _: ProgressCallback<'_>) -> Result<ClipboardText, JobError> {
        let pattern = self.copy.selected_or_all()?;
        for format in [Format::Rle, Format::Macrocell] {
            if let Ok(text) = pattern.write_within(format, LONGEST_COPY) {
                return Ok(ClipboardText { text, format });
            }
        }
        Err(JobError::new("that is too large for the clipboard; save it as a file"))
    }
}

#[derive(Serialize, Deserialize)]
pub struct WriteFile {
    pub pattern: Pattern,
    pub file_type: FileType,
}

impl RunnableJob for WriteFile {
    type Output = Bytes;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Bytes, JobError> {
        let mut bytes = Vec::new();
        self.pattern.write_file(self.file_type, &mut bytes).await?;
        Ok(bytes.into())
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeLink {
    pub pattern: Pattern,
    /// The address that the link leads to.
    pub site: String,
    pub view: SavedView,
}

impl RunnableJob for MakeLink {
    type Output = Result<String, link::TooLargeForLink>;

    async fn run(self, _: ProgressCallback<'_>) -> Result<Self::Output, JobError> {
        Ok(link::write(&self.site, &self.pattern, self.view))
    }
}

#[derive(Serialize, Deserialize)]
pub struct MakeImage {
    pub kind: ImageKind,
    pub request: ImageRequest,
    /// If there is one, its selection takes the place of the request's pattern.
    pub selected: Option<DocumentCopy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ImageKind {
    Png,
    Gif,
    Mp4,
}

impl RunnableJob for MakeImage {
    /// The file's bytes.
    type Output = Bytes;

    const IS_EXTRA: bool = true;

    async fn run(self, report: ProgressCallback<'_>) -> Result<Bytes, JobError> {
        let Self { kind, mut request, selected } = self;
        if let Some(copy) = selected {
            request.pattern = copy.selected_or_all()?;
            // What moves needs room.
            let selection = copy.selection.filter(|_| kind == ImageKind::Png);
            request.area = selection.map(|selection| selection.bounds().moved(copy.pattern.rule.shift_onto_plane()));
        }
        let report = |share: f32| {
            report(share);
            true
        };
        match kind {
            ImageKind::Png => Ok(export::png(request).await?.into()),
            ImageKind::Gif => Ok(export::gif(request, report).await?.into()),
            #[cfg(target_arch = "wasm32")]
            ImageKind::Mp4 => Ok(super::page_film::encode(request, report).await?.into()),
            #[cfg(not(target_arch = "wasm32"))]
            ImageKind::Mp4 => {
                let mut bytes = Vec::new();
                export::write_mp4(request, &mut bytes, report).await?;
                Ok(bytes.into())
            }
        }
    }
}
