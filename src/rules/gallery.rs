//! Rules as living pictures to pick from, and a search of every rule that has a name.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy_egui::egui::{self, Color32, ColorImage, TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};
use lifescope_core::clock::Instant;
use lifescope_core::count::grouped;
use lifescope_core::engine::{Pacing, Raster, SamplingFrame, Universe};
use lifescope_core::geometry::Rect;
use lifescope_core::lattice::Lattice;
use lifescope_core::rule::{Rule, community_names, named_rules};
use lifescope_picture::{Theme, Thumbnail};

use super::RuleAction;
use super::showcase::{self, GROUPS, Start};
use crate::model::UiModel;
use crate::tab::{DocumentOrigin, OpenDocument};
use crate::widgets::{self, DeviceTraits, style};

/// In cells.
const PICTURE_SIZE: [u32; 2] = [40, 28];
const WORLD_SIZE: [u32; 2] = [160, 112];
const STEP_INTERVAL: Duration = Duration::from_millis(100);
/// In generations a second.
const WORLD_SPEED: f64 = 20.0;
/// So that a picture does not begin as noise.
const HEAD_START: u128 = 24;
/// After either of these a picture begins again, with another soup.
const MOST_GENERATIONS: u128 = 240;
const SECONDS_AT_REST: f64 = 1.0;
const TIME_FOR_A_FRAME: Duration = Duration::from_millis(3);
const MOST_FOUND: usize = 12;

#[derive(Default)]
pub(super) struct RuleGallery {
    search: String,
    /// If the search is a rule's spelling.
    spelled: Option<Rule>,
    /// Those that were on the screen in the last frame, by the rule's name.
    pictures: BTreeMap<&'static str, LivingPicture>,
    /// Each soup has the next number as its seed.
    soups_made: u64,
    /// The first picture that the last frame had no time for.
    passed_over: Option<&'static str>,
}

/// The time that one frame has for the pictures.
struct FrameAllowance {
    deadline: Instant,
    /// Those before this one wait, or on a slow machine they would take all the time in every frame.
    resumes_at: Option<&'static str>,
}

struct LivingPicture {
    universe: Universe,
    area: Rect,
    /// These two are in egui's seconds.
    stepped_at: f64,
    changed_at: f64,
    thumbnail: Thumbnail,
    /// Of square cells, with the theme that it is in. Thousands of rectangles would be slower to draw.
    texture: Option<(TextureHandle, &'static str)>,
}

impl RuleGallery {
    pub(super) fn show(&mut self, ui: &mut Ui, model: &UiModel) {
        ui.spacing_mut().item_spacing = Vec2::splat(widgets::TILE_GAP);
        let field = widgets::text_field(ui, "Search the rules", &mut self.search, "Search by name: maze, sand, tlife…");
        let words = plain(&self.search);
        if field.changed() {
            self.spelled = self.search.parse().ok();
        }
        let spelled = self.spelled.clone();
        let mut earlier = std::mem::take(&mut self.pictures);
        let mut allowance =
            FrameAllowance { deadline: Instant::now() + TIME_FOR_A_FRAME, resumes_at: self.passed_over.take() };
        let mut tiles = |ui: &mut Ui, rules: &[(&'static str, Start)]| {
            widgets::in_rows(ui, rules, |ui, &(name, start)| {
                let picture = earlier.remove(name);
                self.tile(ui, model, (name, start), picture, &mut allowance);
            });
        };
        if words.is_empty() {
            for (title, rules) in GROUPS {
                widgets::section(ui, title);
                tiles(ui, rules);
            }
            return;
        }
        let found = search(&words);
        if let Some(rule) = spelled.filter(|_| found.is_empty()) {
            let label = format!("Use {:.40}", rule.name().unwrap_or(&rule.to_string()));
            if widgets::primary_button(ui, ui.available_width(), &label).clicked() {
                model.send(RuleAction::Set(rule));
            }
            return;
        }
        tiles(ui, &Vec::from_iter(found.iter().take(MOST_FOUND).map(|&name| (name, start_of(name)))));
        match found.len().checked_sub(MOST_FOUND) {
            _ if found.is_empty() => {
                widgets::note(
                    ui,
                    "No rule has that name or spelling. For a family, such as Larger than Life, see the Editor.",
                );
            }
            Some(more @ 1..) => widgets::note(ui, format!("{} more match. Type more of the name.", grouped(more))),
            _ => {}
        }
        widgets::note(ui, "Most names are from the conwaylife.com community, and from the users of MCell.");
    }

    fn tile(
        &mut self,
        ui: &mut Ui,
        model: &UiModel,
        (name, start): (&'static str, Start),
        mut picture: Option<LivingPicture>,
        allowance: &mut FrameAllowance,
    ) {
        allowance.resumes_at.take_if(|first| *first == name);
        let (response, room) = widgets::named_tile(ui, name, model.rule().name() == Some(name));
        if !ui.is_rect_visible(response.rect) {
            return;
        }
        let now = ui.input(|input| input.time);
        let is_still = model.preferences.reduces_flashing();
        let is_over = picture.as_ref().is_none_or(|picture| picture.is_over(now) && !is_still);
        let is_due = picture.as_ref().is_some_and(|picture| now - picture.stepped_at >= STEP_INTERVAL.as_secs_f64());
        let wants_time = is_over || is_due && !is_still;
        if wants_time && allowance.resumes_at.is_some() {
            ui.ctx().request_repaint();
        } else if wants_time && Instant::now() >= allowance.deadline {
            self.passed_over.get_or_insert(name);
            ui.ctx().request_repaint();
        } else if is_over {
            self.soups_made += 1;
            picture = LivingPicture::new(name, start, self.soups_made, now);
        } else if let Some(picture) = picture.as_mut().filter(|_| is_due && !is_still) {
            picture.step(if start == Start::FullAndFine { 2 } else { 1 }, now);
        }
        if !is_still {
            ui.ctx().request_repaint_after(STEP_INTERVAL);
        }
        if let Some(mut picture) = picture {
            picture.draw(ui, room, model.preferences.theme());
            self.pictures.insert(name, picture);
        }

        let response = response.on_hover_ui(|ui| about(ui, name));
        let Some(rule) =
            (response.clicked() || response.secondary_clicked()).then(|| name.parse::<Rule>().ok()).flatten()
        else {
            return;
        };
        if response.secondary_clicked() {
            model.send(RuleAction::Set(rule.with_edges(model.rule().edges())));
        } else if let Some((world, _)) = showcase::world(&rule, start, WORLD_SIZE, now.to_bits()) {
            let open = OpenDocument::pattern(world, DocumentOrigin::Preset);
            model.send(OpenDocument { runs_at: open.runs_at.or(Some(WORLD_SPEED)), ..open });
        }
    }
}

impl LivingPicture {
    fn new(name: &str, start: Start, seed: u64, now: f64) -> Option<Self> {
        let (world, area) = showcase::world(&name.parse().ok()?, start, PICTURE_SIZE, seed)?;
        let universe = world.to_universe().ok()?;
        let mut picture =
            Self { universe, area, stepped_at: now, changed_at: now, thumbnail: Thumbnail::default(), texture: None };
        let is_noise = matches!(start, Start::Full | Start::FullAndFine) && !world.rule.is_one_dimensional();
        picture.step(if is_noise { HEAD_START } else { 0 }, now);
        // All that there is to see of this soup is how it dies.
        if picture.universe.population() == 0 {
            picture.universe = world.to_universe().ok()?;
            picture.step(0, now);
        }
        Some(picture)
    }

    fn is_over(&self, now: f64) -> bool {
        self.universe.generation() >= MOST_GENERATIONS || now - self.changed_at > SECONDS_AT_REST
    }

    fn step(&mut self, generations: u128, now: f64) {
        // At a limit the picture holds still.
        let _ = self.universe.advance_until(generations, Some(Instant::now() + TIME_FOR_A_FRAME), Pacing::Watched);
        self.stepped_at = now;
        let mut raster = Raster::default();
        self.universe.sample(SamplingFrame::fitting(self.area, 128, 128), &mut raster);
        let thumbnail = Thumbnail::of_raster(&raster, self.universe.rule());
        if thumbnail.tones != self.thumbnail.tones {
            self.thumbnail = thumbnail;
            self.texture = None;
            self.changed_at = now;
        }
    }

    fn draw(&mut self, ui: &Ui, room: egui::Rect, theme: &'static Theme) {
        let Thumbnail { width, tones, inks, lattice } = &self.thumbnail;
        if *lattice != Lattice::Square {
            return widgets::picture(ui, room, &self.thumbnail, theme);
        }
        let size = [*width, tones.len() / width.max(&1)];
        self.texture.take_if(|(_, of_theme)| *of_theme != theme.name);
        let (texture, _) = self.texture.get_or_insert_with(|| {
            let mut colours = [None; 256];
            colours[0] = Some(Color32::TRANSPARENT);
            let colour =
                |&tone: &u8| *colours[usize::from(tone)].get_or_insert_with(|| style::colour(inks.colour(theme, tone)));
            let image = ColorImage::new(size, tones.iter().map(colour).collect());
            (ui.ctx().load_texture("rule", image, TextureOptions::NEAREST), theme.name)
        });
        let cells = vec2(size[0] as f32, size[1] as f32);
        let shown = egui::Rect::from_center_size(room.center(), cells * (room.size() / cells).min_elem());
        ui.painter().image(
            texture.id(),
            shown,
            egui::Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
}

fn about(ui: &mut Ui, name: &str) {
    ui.label(egui::RichText::new(name).font(style::bold(14.0)));
    if let Some(named) = named_rules().iter().find(|named| named.name == name) {
        ui.label(named.summary);
    } else if let Some(known) = community_names().find(|known| known.name == name) {
        ui.label(format!("{:.200}", known.notation));
    }
    if !DeviceTraits::of(ui.ctx()).is_touch {
        widgets::note(ui, "Click to see it run; right-click to use it on your world.");
    }
}

/// Only letters and digits, in lower case.
fn plain(name: &str) -> String {
    name.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The names that have these words, shortest first, and then the rules that are described with them. `words` are plain.
fn search(words: &str) -> Vec<&'static str> {
    let listed = named_rules().iter().map(|named| named.name);
    let mut found = Vec::from_iter(listed.filter(|name| plain(name).contains(words)));
    let listed = Vec::from_iter(found.iter().map(|name| plain(name)));
    let is_new = |name: &&str| plain(name).contains(words) && !listed.contains(&plain(name));
    found.extend(community_names().map(|known| known.name).filter(is_new));
    found.sort_by_key(|name| name.len());
    let described = named_rules().iter().filter(|named| plain(named.summary).contains(words));
    let described = Vec::from_iter(described.map(|named| named.name).filter(|name| !found.contains(name)));
    found.extend(described);
    found
}

fn start_of(name: &str) -> Start {
    let mut shown = GROUPS.iter().flat_map(|(_, rules)| *rules);
    let is_wide = || name.parse().is_ok_and(|rule: Rule| rule.range() > 2);
    match shown.find(|(own, _)| *own == name) {
        Some(&(_, start)) => start,
        None if is_wide() => Start::FullAndFine,
        None => Start::Full,
    }
}
