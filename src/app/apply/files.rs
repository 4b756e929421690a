//! Opening, saving, copying, sharing and exporting.

use super::{Applied, State};
use crate::app::action::FileAction;
use crate::app::chores::Outcome;
use crate::app::exchange::{Opened, Origin, Request, file_name};
use crate::app::notice::Notice;
use crate::document::{EditError, SelectionEdit};
use crate::format::{FileType, Format, Reader};
use crate::link;
use crate::picture::export;
use crate::quote::quoted;

/// Clipboards choke on more.
const LONGEST_COPY: usize = 32 << 20;

impl State<'_> {
    pub(super) fn on_file(&mut self, action: &FileAction) -> Applied {
        let request = match action {
            FileAction::Pick => Request::PickFile,
            FileAction::OpenPath(path) => Request::OpenPath(path.clone()),
            FileAction::Reopen(id) => Request::Fetch(id.clone()),
            FileAction::Paste => Request::Paste,
            FileAction::Open(incoming) => {
                let reader = Reader::new(None, self.preferences.limits().memory);
                self.chores.start("Opening", Some(reader.progress()), incoming.clone().read(reader));
                return Ok(());
            }
            FileAction::OpenPattern(pattern) => {
                return self.receive(Opened { pattern: (**pattern).clone(), origin: Origin::File { path: None } });
            }
            &FileAction::Save(file_type) => {
                Request::SavePattern { pattern: Box::new(self.session.document.pattern()), file_type }
            }
            FileAction::Copy => return self.copy(false),
            FileAction::Cut => return self.copy(true),
            FileAction::Share => match self.share() {
                Ok(request) => request,
                Err(error) => {
                    self.notices.tell(Notice::warning(error).offering("Save", FileAction::Save(FileType::RLE)));
                    return Ok(());
                }
            },
            FileAction::ExportPng => return self.export(false),
            FileAction::ExportGif => return self.export(true),
            FileAction::ExportGraph => Request::SaveBytes {
                name: self.file_name("csv"),
                bytes: self.session.document.log.to_csv().into_bytes(),
            },
        };
        self.requests.write(request);
        Ok(())
    }

    fn file_name(&self, extension: &str) -> String {
        file_name(self.session.document.description().name.as_deref(), extension)
    }

    pub(super) fn receive(&mut self, Opened { mut pattern, origin }: Opened) -> Applied {
        let is_ours = matches!(origin, Origin::Store(_) | Origin::Link(_));
        let skipped = Some(std::mem::take(&mut pattern.warnings).join("; ")).filter(|all| !all.is_empty() && !is_ours);
        // A paste joins the world that is there, if there is one.
        let document = &self.session.document;
        if matches!(origin, Origin::Clipboard)
            && (document.universe().bounds().is_some() || document.selection().is_some())
        {
            return self.pick_up(pattern).map(|()| skipped.into_iter().for_each(|all| self.notices.warn(all)));
        }
        let warning = pattern.crop_to_edges()?.or(skipped);
        let done = format!("Opened {}.", pattern.name().map_or("the pattern".to_owned(), quoted));
        self.replace_world("opening", pattern, &done)?;
        self.playback.set_running(false);
        warning.into_iter().for_each(|warning| self.notices.warn(warning));
        self.hand.stamp = None;
        self.close_panel();
        let shot = match origin {
            Origin::Link(shot) => shot,
            Origin::Store(id) => {
                let card = self.keeper.store.worlds().iter().find(|(known, _)| *known == id).map(|(_, card)| card);
                let shot = card.and_then(|card| card.view.parse().ok());
                self.keeper.note_reopened(id, &self.session.document);
                shot
            }
            Origin::File { path: Some(path) } => {
                self.preferences.note_file(&path);
                None
            }
            Origin::File { path: None } | Origin::Clipboard => None,
        };
        match shot {
            Some(shot) => self.view.show(shot),
            None => self.view.fit(),
        }
        Ok(())
    }

    fn copy(&mut self, cuts: bool) -> Applied {
        let has_selection = self.session.document.selection().is_some();
        if cuts && !has_selection {
            return Err(EditError::NothingSelected);
        }
        let pattern = self.session.document.selected_or_all()?;
        let as_rle = if has_selection { "Copied the selection as RLE." } else { "Copied the pattern as RLE." };
        let forms = [(Format::Rle, as_rle), (Format::Macrocell, "Copied as macrocell, since it is too large for RLE.")];
        let request =
            |(format, done)| Some(Request::Copy { text: pattern.write_within(format, LONGEST_COPY).ok()?, done });
        match forms.into_iter().find_map(request) {
            Some(request) => {
                self.requests.write(request);
                if cuts {
                    self.edit_selection(SelectionEdit::ClearInside)?;
                }
            }
            None => self.notices.warn("that is too large for the clipboard; save it as a file"),
        }
        Ok(())
    }

    fn share(&mut self) -> Result<Request, link::TooLarge> {
        let address = self.preferences.link_address();
        let text = link::write(address, &self.session.document.pattern(), self.view.shot())?;
        let done =
            if address.is_empty() { "Link copied. Paste it into any Lifescope to open it." } else { "Link copied." };
        Ok(Request::Copy { text, done })
    }

    fn export(&mut self, is_gif: bool) -> Applied {
        let selected = self.session.document.selection().map(|selection| selection.bounds());
        let pixels_per_cell = self.view.viewpoint.scale() * f64::from(self.view.pixels_per_point);
        let of_view = !is_gif && selected.is_none();
        let request = export::ImageRequest {
            memory: self.preferences.limits().memory,
            pattern: self.session.document.selected_or_all()?,
            area: if of_view { Some(self.view.visible_cells()) } else { selected.filter(|_| !is_gif) },
            theme: self.preferences.theme(),
            colouring: self.preferences.colouring(),
            scale: of_view.then_some(pixels_per_cell),
            generations: None,
            delay_ms: (1000.0 / self.playback.speed.per_second()).clamp(30.0, 1000.0) as u16,
        };
        let name = self.file_name(if is_gif { "gif" } else { "png" });
        self.chores.start("Making the picture", None, async move {
            let bytes = if is_gif { export::gif(request).await } else { export::png(request).await };
            bytes.map_or_else(Outcome::failure, |bytes| Outcome::Ask(Request::SaveBytes { name, bytes }))
        });
        Ok(())
    }
}
