//! The egui overlay: cards that float over the world. It places each feature's parts, and only it knows them all.

mod focus;
mod go_to_cell;
mod help;
mod notice;
mod overview;
mod panels;
mod progress;
mod saving;
mod scale;
mod status;
#[cfg(test)]
mod tests;

use bevy::asset::AssetEventSystems;
use bevy::ecs::system::{SystemInput, SystemParam};
use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiPrimaryContextPass, egui};
use lifescope_host::owner::DocumentCommand;

use super::analysis::{AnalysisAction, AnalysisResults};
use super::editing::{self, EditAction, EditingTool, PointerPurpose, ToolState};
use super::files::{ShareAction, ShareCard};
use super::jobs::Jobs;
use super::model::UiModel;
use super::notes::{AboutAction, AboutCard, Guide, GuideAction};
use super::notice::NoticeAction;
use super::panel::{OpenPanel, Panel, PanelAction};
use super::preferences::Preferences;
use super::presenting::{PresentAction, Presentation};
use super::puzzles::PuzzleSession;
use super::scripts::{ScriptAction, ScriptRunner};
use super::tab::{ActiveTab, ActiveTabMut, DocumentOpened, DocumentOrigin, OfActiveTab, Tabs};
use super::tour::{self, TourAction, TourPage};
use super::view::{CellMarkPainter, Grid, GridCamera, Pointer};
use super::widgets::layout::{CardLayout, VisibleCards};
use super::widgets::style::InterfaceStyler;
use super::widgets::{CardStack, DeviceTraits, LaidOutScreen};
use super::{analysis, autosave, files, gallery, notes, playback, presenting, puzzles, rules, scripts, tab_bar};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<help::HelpSearchWantsFocus>()
        .init_resource::<go_to_cell::GoToCellDialog>()
        .add_observer(act)
        .add_observer(make_room_for_opened)
        .add_plugins(overview::plugin)
        .add_systems(EguiPrimaryContextPass, show_interface)
        // Otherwise a new glyph or picture may reach the graphics card a frame late, and flicker.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

#[derive(Event, Clone, Copy, Debug)]
pub(crate) enum ShellAction {
    /// Calls off or closes one thing: whatever is under way or is uppermost.
    Cancel,
    AskCell,
    SearchCommands,
}

fn act(
    action: On<ShellAction>,
    mut cancellable: CancellableWork,
    mut wants_search: ResMut<help::HelpSearchWantsFocus>,
    mut cell_dialog: ResMut<go_to_cell::GoToCellDialog>,
    mut commands: Commands,
) {
    match *action {
        ShellAction::Cancel => cancellable.cancel_first(&mut commands),
        ShellAction::AskCell => cell_dialog.0 = Some(default()),
        ShellAction::SearchCommands => {
            wants_search.0 = true;
            commands.trigger(PanelAction::Open(Panel::Help));
        }
    }
}

/// All that Esc can call off or close.
#[derive(SystemParam)]
struct CancellableWork<'w, 's> {
    tab: ActiveTabMut<'w, 's>,
    jobs: ResMut<'w, Jobs>,
    tools: Res<'w, ToolState>,
    results: OfActiveTab<'w, 's, &'static AnalysisResults>,
    has_tour: OfActiveTab<'w, 's, Has<TourPage>>,
    panel: Res<'w, OpenPanel>,
    share: Res<'w, ShareCard>,
    guide: Res<'w, Guide>,
    presentation: Res<'w, Presentation>,
    scripts: Res<'w, ScriptRunner>,
}

impl CancellableWork<'_, '_> {
    fn cancel_first(&mut self, commands: &mut Commands) {
        let view = self.tab.view();
        if self.scripts.is_running() {
            commands.trigger(ScriptAction::Stop);
        } else if view.jump.is_some() {
            self.tab.send(DocumentCommand::CancelJump);
        } else if self.jobs.shown(self.tab.entity).is_some() {
            self.jobs.cancel_shown(self.tab.entity);
        } else if self.tools.is_in_use() || view.selection.is_some() {
            commands.trigger(EditAction::LetGo);
        } else if self.results.ancestry_at(view.generation).is_some() {
            commands.trigger(AnalysisAction::ForgetAncestry);
        } else if self.panel.is_some() {
            commands.trigger(PanelAction::Close);
            commands.trigger(NoticeAction::Dismiss);
        } else if self.share.is_open() {
            commands.trigger(ShareAction::CloseCard);
            commands.trigger(NoticeAction::Dismiss);
        } else if self.tools.note_tool().is_some() {
            commands.trigger(EditAction::ChooseTool(EditingTool::Pencil));
        } else if self.presentation.is_on() {
            commands.trigger(PresentAction::End);
        } else if self.guide.is_active() {
            commands.trigger(GuideAction::End);
        } else if *self.has_tour {
            commands.trigger(TourAction::End);
        } else {
            commands.trigger(AboutAction::Dismiss);
            commands.trigger(NoticeAction::Dismiss);
        }
    }
}

fn make_room_for_opened(
    opened: On<DocumentOpened>,
    panel: Res<OpenPanel>,
    mut camera: ResMut<GridCamera>,
    mut commands: Commands,
) {
    // Whoever browses a folder looks at one file after another.
    if panel.is_some_and(Panel::stays_open) {
        return;
    }
    if !matches!(
        opened.origin,
        DocumentOrigin::Welcome | DocumentOrigin::Empty | DocumentOrigin::Soup | DocumentOrigin::Retraced
    ) {
        commands.trigger(PanelAction::Close);
        // Any framing then waits for the new layout.
        camera.free_area = None;
    }
}

/// Each part of the interface is a system of its feature's, which is given the place to draw in.
fn run<I: SystemInput + 'static, O: 'static, M>(
    app: &mut World,
    part: impl IntoSystem<I, O, M> + 'static,
    place: I::Inner<'_>,
) -> O {
    app.run_system_cached_with(part, place).unwrap_or_else(|_| panic!("a part of the interface lacks what it reads"))
}

fn show_interface(app: &mut World) {
    let Some(screen) = run(app, lay_out, ()) else { return };
    let marks = CellMarkPainter::new(
        &screen.context,
        app.resource::<GridCamera>().clone(),
        app.resource::<Grid>().colours.theme,
    );
    run(app, notes::marks, &marks);
    run(app, puzzles::marks, &marks);
    run(app, puzzles::maker_marks, &marks);
    run(app, editing::marks, &marks);
    run(app, editing::outcome_marks, &marks);
    run(app, editing::route_marks, &marks);
    run(app, analysis::ancestry_marks, &marks);
    run(app, analysis::object_marks, &marks);
    run(app, analysis::explanation_marks, &marks);
    run(app, tour::marks, &marks);
    run(app, puzzles::confetti, &marks);
    run(app, focus::cursor_mark, &marks);

    let is_in_use = app.resource::<OpenPanel>().is_some() || egui::Popup::is_any_open(&screen.context);
    if app.resource::<Presentation>().hides_interface() && !is_in_use {
        let mut stack = CardStack::without_controls(&screen);
        run(app, notes::guide_card, &mut stack);
        show_messages(app, stack);
        screen.context.set_cursor_icon(egui::CursorIcon::None);
    } else if run(app, |has_puzzle: OfActiveTab<Has<PuzzleSession>>| *has_puzzle, ()) {
        show_puzzle_cards(app, &screen);
        run(app, choose_cursor, &screen);
    } else {
        // A pattern in hand needs all the room of a small screen.
        if !screen.layout.is_narrow() || app.resource::<ToolState>().held().is_none() {
            scale::show(&marks, &screen.layout);
        }
        show_cards(app, &screen);
        run(app, choose_cursor, &screen);
    }
    show_dialogs(app, &screen);
    run(app, focus::describe_world, &screen);
    run(app, puzzles::describe_board, &screen);
    focus::ring(&screen.context);
    screen.context.accesskit_node_builder(egui::accesskit_root_id(), |window| {
        window.set_label("Lifescope");
        window.set_description("Shift+Tab goes to the controls, and F7 to the cells.");
    });
}

fn show_cards(app: &mut World, screen: &LaidOutScreen) {
    let has_tour = run(app, |has_tour: OfActiveTab<Has<TourPage>>| *has_tour, ());
    focus::keep_to_open_list(&screen.context);
    // The keyboard goes to an open panel first.
    let wants_focus = focus::wants_to_enter(&screen.context);
    let has_panel = app.resource::<OpenPanel>().is_some();
    if wants_focus && !has_panel {
        focus::enter(&screen.context);
    }
    if screen.layout.has_bars {
        run(app, status::card, screen);
        run(app, tab_bar::bar, screen);
        run(app, tab_bar::name, screen);
        run(app, playback::bar, screen);
    }
    run(app, panels::tabs, screen);
    if wants_focus && has_panel {
        focus::enter(&screen.context);
    }
    panels::show_open(app, screen);
    if !screen.layout.has_sheet && !has_tour {
        run(app, editing::strip, screen);
        let has_about = app.resource::<AboutCard>().is_offered;
        // On a small screen the share card would lie over it.
        if !screen.layout.is_narrow() || !app.resource::<ShareCard>().is_open() {
            run(app, notes::about_card, screen);
        }
        // A small screen has room for only one of the two.
        if !has_about || !screen.layout.is_narrow() {
            run(app, overview::card, screen);
        }
    }

    let mut stack = CardStack::new(screen);
    if !screen.layout.has_sheet {
        run(app, tour::card, &mut stack);
        run(app, notes::guide_card, &mut stack);
        run(app, notes::bar, &mut stack);
        run(app, editing::bar, &mut stack);
        run(app, editing::verdict_card, &mut stack);
        run(app, analysis::ancestry_card, &mut stack);
        show_cursor_card(app, &mut stack);
        if !has_tour {
            run(app, analysis::explanation_card, &mut stack);
        }
        run(app, files::share_card, &mut stack);
        run(app, presenting::card, &mut stack);
    }
    show_messages(app, stack);
}

fn show_puzzle_cards(app: &mut World, screen: &LaidOutScreen) {
    focus::keep_to_open_list(&screen.context);
    if focus::wants_to_enter(&screen.context) {
        focus::enter(&screen.context);
    }
    if app.resource::<OpenPanel>().is_some() {
        panels::show_open(app, screen);
    } else {
        run(app, puzzles::card, screen);
    }
    run(app, puzzles::bar, screen);
    if screen.layout.has_bars {
        run(app, playback::bar, screen);
    }
    let mut stack = CardStack::new(screen);
    if !screen.layout.has_sheet {
        run(app, editing::verdict_card, &mut stack);
        show_cursor_card(app, &mut stack);
        run(app, analysis::explanation_card, &mut stack);
        run(app, files::share_card, &mut stack);
    }
    show_messages(app, stack);
}

fn show_cursor_card(app: &mut World, stack: &mut CardStack) {
    let Some(mut spoken) = run(app, focus::cell_at_cursor, ()) else { return };
    run(app, puzzles::describe_cell, &mut spoken);
    run(app, tour::describe_cell, &mut spoken);
    run(app, analysis::describe_cell, &mut spoken);
    run(app, focus::cursor_card, (stack, spoken));
}

fn show_messages(app: &mut World, mut stack: CardStack) {
    run(app, saving::failure_card, &mut stack);
    run(app, saving::elsewhere_card, &mut stack);
    run(app, scripts::card, &mut stack);
    run(app, progress::card, &mut stack);
    run(app, notice::card, &mut stack);
    stack.finish();
}

fn show_dialogs(app: &mut World, screen: &LaidOutScreen) {
    run(app, rules::crop_dialog, screen);
    run(app, playback::dialog, screen);
    run(app, go_to_cell::dialog, screen);
    run(app, files::animation_dialog, screen);
    run(app, files::export_dialog, screen);
    run(app, files::save_as_dialog, screen);
    run(app, notes::dialog, screen);
    run(app, notes::description_dialog, screen);
    run(app, scripts::dialog, screen);
    run(app, tab_bar::dialog, screen);
    run(app, gallery::erase_dialog, screen);
    run(app, autosave::dialog, screen);
}

/// What the layout has to make room for.
#[derive(SystemParam)]
struct LayoutContents<'w, 's> {
    tab: ActiveTab<'w, 's>,
    tabs: Res<'w, Tabs>,
    about: Res<'w, AboutCard>,
    panel: Res<'w, OpenPanel>,
    has_tour: OfActiveTab<'w, 's, Has<TourPage>>,
    puzzle: OfActiveTab<'w, 's, Option<&'static PuzzleSession>>,
    tools: Res<'w, ToolState>,
    guide: Res<'w, Guide>,
    presentation: Res<'w, Presentation>,
    had_introduction: Local<'s, bool>,
}

impl LayoutContents<'_, '_> {
    fn showing(&self) -> VisibleCards {
        let view = self.tab.view();
        let is_welcome = matches!(self.tab.origin(view.revision.document), DocumentOrigin::Welcome);
        let name = view.description.name.is_some() && !is_welcome;
        VisibleCards {
            panel: self.panel.is_some(),
            is_panel_broad: **self.panel == Some(Panel::Scripts),
            introduction: self.about.is_offered,
            annotations: !view.description.notes.annotations.is_empty(),
            tour: *self.has_tour,
            guide: self.guide.is_active(),
            are_fleeting: self.presentation.is_on(),
            tabs: self.tabs.len() > 1,
            name,
            puzzle_tool_rows: self.puzzle.map(puzzles::row_count),
            stamp: self.tools.held().is_some(),
        }
    }
}

/// `None` until there are fonts, and while the window is minimised.
fn lay_out(
    mut contexts: EguiContexts,
    mut contents: LayoutContents,
    preferences: Res<Preferences>,
    pointer: Res<Pointer>,
    window: Single<&Window>,
    mut camera: ResMut<GridCamera>,
    mut styler: Local<InterfaceStyler>,
) -> Option<LaidOutScreen> {
    let context = contexts.ctx_mut().ok().filter(|_| window.size().min_element() > 0.0)?.clone();
    context.set_zoom_factor(preferences.interface_scale());
    context.set_os(if preferences.is_apple {
        egui::os::OperatingSystem::Mac
    } else {
        egui::os::OperatingSystem::Unknown
    });
    let layout = CardLayout::new(context.content_rect(), preferences.is_touch_screen, contents.showing());
    DeviceTraits { is_touch: pointer.is_finger, is_small: layout.is_narrow() }.store_in(&context);
    let has_fonts = styler.apply(&context, preferences.theme(), layout.is_narrow() || preferences.is_touch_screen);
    if !has_fonts {
        return None;
    }
    let stage = stage_of(&layout);
    let lasting_area = (contents.panel.is_some() && !layout.is_narrow()).then(|| {
        let without_panel = VisibleCards { panel: false, ..contents.showing() };
        stage_of(&CardLayout::new(context.content_rect(), preferences.is_touch_screen, without_panel))
    });
    if camera.lasting_area != lasting_area {
        camera.lasting_area = lasting_area;
    }
    // The card goes with the first edit, and the world must not move under the finger.
    let has_introduction = contents.about.is_offered && !layout.has_sheet;
    let has_introduction_gone =
        std::mem::replace(&mut *contents.had_introduction, has_introduction) && !contents.about.is_offered;
    if camera.free_area != Some(stage) {
        camera.set_free_area(stage, layout.is_narrow() && !has_introduction_gone, contents.tab.view().bounds);
    }
    Some(LaidOutScreen { context, layout })
}

fn stage_of(layout: &CardLayout) -> Rect {
    let egui::Rect { min, max } = layout.stage;
    Rect::new(min.x, min.y, max.x, max.y)
}

fn choose_cursor(screen: InRef<LaidOutScreen>, model: UiModel, tools: Res<ToolState>) {
    let Some(cell) = model.pointer.over_world.map(|position| model.camera.cell_at(position)) else { return };
    let is_on_selection = model.shown().selection.as_ref().is_some_and(|selection| selection.contains(cell));
    screen.context.set_cursor_icon(match tools.purpose(&model.camera) {
        PointerPurpose::Select if is_on_selection => egui::CursorIcon::Move,
        PointerPurpose::Draw | PointerPurpose::Place | PointerPurpose::Select => egui::CursorIcon::Crosshair,
        PointerPurpose::Pan => egui::CursorIcon::Grab,
    });
}
