//! Makes a link, copies it, and shows it as a QR code. Also gives the HTML that puts the world in a page.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, ColorImage, RichText, TextureHandle, TextureOptions, Ui};
use lifescope_host::job::MakeLink;
use lifescope_host::owner::CopyWithPast;
use lifescope_world::{embed, link};
use qrcodegen::{QrCode, QrCodeEcc};

use super::FileAction;
use super::outgoing::{CopiedToClipboard, PendingClipboardCopy};
use crate::action::Action;
use crate::commands::{Command, icon};
use crate::jobs::{JobKind, JobStep, Jobs};
use crate::model::UiModel;
use crate::notice::Notice;
use crate::panel::PanelAction;
use crate::preferences::Preferences;
use crate::tab::{ActiveTab, ActiveTabMut, DocumentChanged, DocumentOpened, Tab, TabShown};
use crate::view::GridCamera;
use crate::widgets::{self, CardStack, style};

/// In modules. A reader needs it to find the code.
const QUIET_ZONE: i32 = 4;
/// In points.
const USUAL_CODE_SIDE: f32 = 180.0;
const LEAST_MODULE: f32 = 2.5;
const WORDS_WIDTH: f32 = 280.0;
const PADDING: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShareCard>()
        .add_observer(act)
        .add_observer(take_link)
        .add_observer(show_other_link)
        .add_observer(|_: On<DocumentChanged>, mut card: ResMut<ShareCard>| card.0 = None)
        .add_observer(|_: On<DocumentOpened>, mut card: ResMut<ShareCard>| card.0 = None)
        .add_observer(|_: On<TabShown>, mut card: ResMut<ShareCard>| card.0 = None);
}

#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShareAction {
    Link,
    /// One that plays at once, with the interface hidden.
    LinkToShow,
    /// Copies the HTML for the link that the card shows.
    CopySnippet,
    CloseCard,
}

/// Copies and shows a link to something else than the world.
#[derive(Event, Clone)]
pub(crate) struct ShowLink {
    pub text: Arc<String>,
    pub caption: LinkCaption,
}

#[derive(Clone, Copy)]
pub(crate) struct LinkCaption {
    pub title: &'static str,
    pub note: &'static str,
}

#[derive(Clone, Copy)]
enum LinkSubject {
    World { is_show: bool },
    Other(LinkCaption),
}

#[derive(Event, Clone)]
struct LinkMade {
    text: Arc<String>,
    subject: LinkSubject,
    copied: CopiedToClipboard,
}

#[derive(Resource, Default)]
pub(crate) struct ShareCard(Option<SharedLink>);

struct SharedLink {
    text: Arc<String>,
    subject: LinkSubject,
    /// The error says why there is none.
    code: Result<ColorImage, &'static str>,
    texture: Option<TextureHandle>,
}

impl ShareCard {
    pub(crate) fn is_open(&self) -> bool {
        self.0.is_some()
    }
}

fn act(
    action: On<ShareAction>,
    mut tab: ActiveTabMut,
    camera: Res<GridCamera>,
    preferences: Res<Preferences>,
    mut jobs: ResMut<Jobs>,
    mut card: ResMut<ShareCard>,
    mut commands: Commands,
) {
    let is_show = match *action {
        ShareAction::Link => false,
        ShareAction::LinkToShow => true,
        ShareAction::CopySnippet => {
            if let Some(link) = &card.0 {
                commands.trigger(copy_of_snippet(&link.text, &tab));
            }
            return;
        }
        ShareAction::CloseCard => {
            card.0 = None;
            return;
        }
    };
    let site = preferences.link_address().to_owned();
    let view = camera.saved();
    let entity = tab.entity;
    let message = word_of_copy(&preferences);
    jobs.start_on(&mut tab, JobKind::Share, move |world: CopyWithPast| {
        let copied = CopiedToClipboard { tab: entity, revision: world.copy.revision, message, cut: None };
        JobStep::job(MakeLink { pattern: world.for_tour(), site, view }, move |made| -> Action {
            match made {
                Ok(text) => {
                    let text = Arc::new(if is_show { link::as_show(&text) } else { text });
                    LinkMade { text, subject: LinkSubject::World { is_show }, copied }.into()
                }
                Err(too_large) => Notice::warning(too_large).offering("Save", Command::Save).into(),
            }
        })
    });
}

fn copy_of_snippet(link: &str, tab: &Tab) -> FileAction {
    let message = if link.starts_with('#') {
        "HTML copied. It needs the viewer's files beside your page, or a site's address under File."
    } else {
        "HTML copied. Paste it into your page."
    };
    let copied = CopiedToClipboard { tab: tab.entity, revision: tab.view().revision, message, cut: None };
    FileAction::Clip(PendingClipboardCopy { text: Arc::new(embed::snippet(link)), kind: JobKind::Share, copied })
}

fn word_of_copy(preferences: &Preferences) -> &'static str {
    if preferences.link_address().is_empty() {
        "Link copied. Paste it into any Lifescope to open it."
    } else {
        "Link copied."
    }
}

fn show_other_link(link: On<ShowLink>, tab: ActiveTab, preferences: Res<Preferences>, mut commands: Commands) {
    let message = word_of_copy(&preferences);
    let copied = CopiedToClipboard { tab: tab.entity, revision: tab.view().revision, message, cut: None };
    commands.trigger(LinkMade { text: link.text.clone(), subject: LinkSubject::Other(link.caption), copied });
}

fn take_link(made: On<LinkMade>, tab: ActiveTab, mut card: ResMut<ShareCard>, mut commands: Commands) {
    let LinkMade { text, subject, copied } = made.event().clone();
    let code = if text.starts_with('#') {
        Err("For a QR code, give the address of a site that hosts Lifescope, under File.")
    } else {
        qr_code(&text).ok_or("This link is too long for a QR code.")
    };
    // The card speaks of the world that is shown, which may be another by now.
    if copied.tab == tab.entity && !tab.view().revision.has_replaced(copied.revision) {
        card.0 = Some(SharedLink { text: text.clone(), subject, code, texture: None });
        commands.trigger(PanelAction::Close);
    }
    commands.trigger(FileAction::Clip(PendingClipboardCopy { text, kind: JobKind::Share, copied }));
}

/// A pixel for each module.
fn qr_code(text: &str) -> Option<ColorImage> {
    let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
    let places = || -QUIET_ZONE..code.size() + QUIET_ZONE;
    let modules = places().flat_map(|y| places().map(move |x| (x, y)));
    let pixels = modules.map(|(x, y)| if code.get_module(x, y) { Color32::BLACK } else { Color32::WHITE });
    Some(ColorImage::new([places().len(); 2], pixels.collect()))
}

pub(crate) fn card(InMut(stack): InMut<CardStack>, model: UiModel, mut card: ResMut<ShareCard>) {
    let Some(SharedLink { subject, code, texture, .. }) = &mut card.0 else { return };
    let room = egui::vec2(stack.width, stack.room_above() - 56.0) - egui::Vec2::splat(2.0 * PADDING);
    let is_one_row = room.x >= room.y;
    let room_for_code =
        room - if is_one_row { egui::vec2(WORDS_WIDTH.min(room.x / 2.0), 0.0) } else { egui::vec2(0.0, 144.0) };
    let pixel = 1.0 / stack.context.pixels_per_point();
    let side = code.as_ref().ok().map(|code| {
        let modules = code.width() as f32;
        let wanted = USUAL_CODE_SIDE.max(LEAST_MODULE * modules);
        modules
            * pixel
            * (wanted / pixel / modules).ceil().min((room_for_code.min_elem() / pixel / modules).floor()).max(1.0)
    });
    let words_width = WORDS_WIDTH.min(room.x - side.filter(|_| is_one_row).map_or(0.0, |side| side + 8.0));
    stack.card("share", PADDING, |ui| {
        let contents = |ui: &mut Ui| {
            if let Some((code, side)) = code.as_ref().ok().zip(side) {
                let texture =
                    texture.get_or_insert_with(|| ui.ctx().load_texture("link", code.clone(), TextureOptions::NEAREST));
                ui.add(egui::Image::new(&*texture).fit_to_exact_size(egui::Vec2::splat(side)).alt_text("QR code"));
            }
            ui.vertical(|ui| {
                ui.set_width(words_width);
                words(ui, &model, *subject, code.as_ref().err().copied());
            });
        };
        if is_one_row {
            ui.horizontal_top(contents);
        } else {
            ui.set_width(words_width.max(side.unwrap_or(0.0)));
            ui.vertical_centered(contents);
        }
    });
}

fn words(ui: &mut Ui, model: &UiModel, subject: LinkSubject, lack_of_code: Option<&str>) {
    let caption = match subject {
        LinkSubject::World { .. } => LinkCaption {
            title: "Share this world",
            note: "The link holds the world and its notes, and nothing is uploaded.",
        },
        LinkSubject::Other(caption) => caption,
    };
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(caption.title).font(style::bold(15.0)));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let size = egui::Vec2::splat(ui.spacing().interact_size.y);
            if widgets::small_icon_button(ui, size, "Close the link", icon::X).clicked() {
                model.send(ShareAction::CloseCard);
            }
        });
    });
    if let LinkSubject::World { is_show } = subject
        && widgets::switch(ui, "Play at once, full screen", is_show).clicked()
    {
        model.send(if is_show { ShareAction::Link } else { ShareAction::LinkToShow });
    }
    widgets::note(ui, caption.note);
    if let Some(why) = lack_of_code {
        widgets::note(ui, why);
    }
    if let LinkSubject::World { is_show } = subject {
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            if widgets::button(ui, half, "Copy the link").clicked() {
                model.send(if is_show { ShareAction::LinkToShow } else { ShareAction::Link });
            }
            if widgets::button(ui, half, "Copy HTML").on_hover_text("For a web page of your own").clicked() {
                model.send(ShareAction::CopySnippet);
            }
        });
    }
}
