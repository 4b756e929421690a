//! Where each card goes, for a window of any size.

use bevy_egui::egui::{Context, Rect, pos2, vec2};

/// Below this width the panels become sheets and every target is large enough for a finger.
pub(crate) const NARROW_BELOW: f32 = 700.0;
/// Below this width the panel tabs lose their words.
const ROOMY_FROM: f32 = 1240.0;
const PANEL_WIDTH: f32 = 344.0;
const TRANSPORT_WIDTH: f32 = 680.0;
/// What the tour's card is expected to take.
const TOUR_HEIGHT: f32 = 190.0;
const TAB_BAR_HEIGHT: f32 = 40.0;
const SHEET_SHARE: f32 = 0.62;
/// Between the bars, for a sheet to leave some of the world in sight.
const LEAST_FOR_SHEET: f32 = 380.0;

/// Inside a card that holds a row of buttons.
pub(crate) const BAR_PADDING: f32 = 6.0;
pub(crate) const BAR_HEIGHT: f32 = 40.0 + 2.0 * BAR_PADDING;

/// What a card needs to place itself.
pub(crate) struct Screen {
    pub context: Context,
    pub layout: Layout,
}

pub(crate) fn is_narrow(context: &Context) -> bool {
    context.content_rect().width() < NARROW_BELOW
}

pub(crate) struct Layout {
    pub is_narrow: bool,
    pub is_roomy: bool,
    /// Whether an open panel covers the lower part of a narrow window.
    pub has_sheet: bool,
    /// Whether the window is so low that the sheet stands at the side, and the bars make way for it.
    pub has_tall_sheet: bool,
    /// Between cards, and between a card and the window's edge.
    pub gap: f32,
    /// The window less that gap.
    pub inner: Rect,
    /// The most room that the worlds' tabs may take, if they show.
    pub tab_bar: Option<Rect>,
    pub transport: Rect,
    /// The most room that a panel may take.
    pub panel: Rect,
    /// What no lasting card covers.
    pub free: Rect,
    /// The part of that in which patterns are framed.
    pub stage: Rect,
}

impl Layout {
    pub(crate) fn new(window: Rect, has_panel: bool, has_tour: bool, has_tabs: bool) -> Self {
        let is_narrow = window.width() < NARROW_BELOW;
        let gap = if is_narrow { 8.0 } else { 12.0 };
        // In a window too small for anything, the cards keep a sane size and are cut off.
        let inner = Rect::from_min_size(window.min, window.size().max(vec2(300.0, 280.0))).shrink(gap);
        let bar = BAR_HEIGHT + gap;
        // On a phone the timeline has a row of its own.
        let size = if is_narrow {
            vec2(inner.width(), BAR_HEIGHT + 40.0)
        } else {
            vec2(TRANSPORT_WIDTH.min(inner.width()), BAR_HEIGHT)
        };
        let bottom = inner.bottom() - if is_narrow { bar } else { 0.0 };
        let transport = Rect::from_min_size(pos2(inner.center().x - size.x / 2.0, bottom - size.y), size);

        let between_bars =
            Rect::from_x_y_ranges(inner.x_range(), inner.top() + bar..=(transport.top() - gap).max(inner.top() + bar));
        let mut free = between_bars.with_min_x(inner.left() + if has_tour { 0.0 } else { bar });
        let mut panel = between_bars;
        let has_tall_sheet =
            has_panel && is_narrow && between_bars.height() < LEAST_FOR_SHEET && inner.width() > inner.height();
        if has_tall_sheet {
            panel = inner.with_max_y(bottom).with_min_x(inner.right() - PANEL_WIDTH.min(inner.width()));
        } else if is_narrow {
            panel.min.y = panel.bottom() - (SHEET_SHARE * panel.height()).max(panel.height().min(300.0));
        } else {
            panel.min.x = panel.right() - PANEL_WIDTH;
            if panel.left() >= transport.right() + gap {
                panel.max.y = inner.bottom();
            }
        }
        if has_tall_sheet {
            free = inner.with_max_y(bottom).with_max_x((panel.left() - gap).max(inner.left()));
        } else if has_panel && is_narrow {
            free = between_bars.with_max_y((panel.top() - gap).max(between_bars.top()));
        } else if has_panel {
            free.max.x = panel.left() - gap;
        }
        let tab_bar = (has_tabs && !has_tour && !(has_panel && is_narrow)).then(|| {
            let height = if is_narrow { BAR_HEIGHT } else { TAB_BAR_HEIGHT };
            let tab_bar = free.with_min_x(inner.left()).with_max_y(free.top() + height);
            free.min.y = (tab_bar.bottom() + gap).min(free.bottom());
            tab_bar
        });
        let stage = if has_tour { free.with_max_y((free.bottom() - TOUR_HEIGHT).max(free.center().y)) } else { free };
        let is_roomy = window.width() >= ROOMY_FROM;
        Self {
            is_narrow,
            is_roomy,
            has_sheet: has_panel && is_narrow,
            has_tall_sheet,
            gap,
            inner,
            tab_bar,
            transport,
            panel,
            free,
            stage,
        }
    }
}
