//! Patterns coming in and going out: files, the clipboard and links. The platform does the carrying.

use std::sync::Arc;

use bevy::prelude::*;

use super::Stage;
use super::action::Action;
use super::camera::View;
use super::notice::{Notice, Notices, sentence};
use super::session::Session;
use crate::format::{Format, Pattern};
use crate::link;
use crate::picture::Shot;
use crate::quote::quoted;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Site>().add_message::<Request>().add_systems(PreUpdate, make_requests.after(Stage::Apply));
}

/// The page that shared links lead to.
#[derive(Resource, Default)]
pub(super) struct Site {
    pub address: String,
    /// On the desktop the address is a setting. In the browser it is the page's own.
    pub is_setting: bool,
}

/// Something for the platform to do. It answers, if at all, with an action.
#[derive(Message, Clone, Debug, PartialEq)]
pub(super) enum Request {
    PickFile,
    /// `done` is what to tell the person afterwards.
    Save {
        name: String,
        text: String,
        done: Notice,
    },
    Copy {
        text: String,
        done: &'static str,
    },
    Paste,
    RememberSiteAddress(String),
}

/// Something that may hold a pattern.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Incoming {
    File {
        name: String,
        bytes: Arc<Vec<u8>>,
    },
    /// A pattern or a link.
    Pasted(String),
    /// What follows the `#` in the page's address.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    Fragment(String),
}

impl Incoming {
    pub(super) fn read(&self) -> Result<(Pattern, Option<Shot>), String> {
        let read_link = |fragment: &str| link::read(fragment).map_err(|error| error.to_string());
        match self {
            Self::File { name, bytes } => {
                let mut pattern =
                    Pattern::read(bytes).map_err(|error| format!("cannot open {}: {error}", quoted(name)))?;
                pattern.name_after_file(name);
                Ok((pattern, None))
            }
            Self::Pasted(text) => match link::fragment_in(text) {
                Some(fragment) => read_link(fragment),
                None => {
                    Ok((Pattern::read(text.as_bytes()).map_err(|error| format!("cannot paste that: {error}"))?, None))
                }
            },
            Self::Fragment(fragment) => read_link(fragment),
        }
    }
}

fn make_requests(
    mut actions: MessageReader<Action>,
    session: Res<Session>,
    view: Res<View>,
    mut site: ResMut<Site>,
    mut notices: ResMut<Notices>,
    mut requests: MessageWriter<Request>,
) {
    let pattern = || session.document.to_pattern();
    for action in actions.read() {
        let request = match action {
            Action::PickFile => Ok(Request::PickFile),
            Action::Paste => Ok(Request::Paste),
            Action::Save(format) => save(&pattern(), *format),
            Action::Copy => copy(&pattern()),
            Action::Share => share(&pattern(), &site, view.shot()),
            Action::SetSiteAddress(address) => {
                site.address = address.trim().to_owned();
                Ok(Request::RememberSiteAddress(site.address.clone()))
            }
            _ => continue,
        };
        match request {
            Ok(request) => drop(requests.write(request)),
            Err(notice) => notices.current = Some(notice),
        }
    }
}

fn save(pattern: &Pattern, format: Format) -> Result<Request, Notice> {
    let words =
        pattern.name().unwrap_or_default().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    Ok(Request::Save {
        name: format!("{}.{}", if stem.is_empty() { "pattern" } else { &stem }, format.extension()),
        text: pattern.write(format).map_err(Notice::warning)?,
        done: pattern
            .loss_in(format)
            .map_or(Notice::Done("Saved.".to_owned()), |loss| Notice::warning(format!("saved, but {loss}"))),
    })
}

fn copy(pattern: &Pattern) -> Result<Request, Notice> {
    let text = pattern.write(Format::Rle).map_err(Notice::warning)?;
    Ok(Request::Copy { text, done: "Copied the pattern as RLE." })
}

fn share(pattern: &Pattern, site: &Site, shot: Shot) -> Result<Request, Notice> {
    let text = link::write(&site.address, pattern, shot).map_err(|error| Notice::TooLargeToShare(sentence(&error)))?;
    let done =
        if site.address.is_empty() { "Link copied. Paste it into any Lifescope to open it." } else { "Link copied." };
    Ok(Request::Copy { text, done })
}
