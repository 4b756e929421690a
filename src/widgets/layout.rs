//! Where each card goes, for a window of any size.

use bevy_egui::egui::{Context, Rect, pos2, vec2};

/// Below this width, or on a touch screen this height, the panels become sheets and every target suits a finger.
pub(crate) const NARROW_BELOW: f32 = 700.0;
/// Below this height there is no room for bars one above the other.
const LOW_BELOW: f32 = 560.0;
/// Below this width the panel tabs lose their words.
const ROOMY_FROM: f32 = 1260.0;
const PANEL_WIDTH: f32 = 344.0;
/// What the card that introduces a world is expected to take.
const INTRODUCTION_HEIGHT: f32 = 150.0;
const UPRIGHT_INTRODUCTION_HEIGHT: f32 = 196.0;
const INTRODUCTION_WIDTH: f32 = 340.0;
/// What that card leaves of a small screen, whatever it then covers.
const LEAST_STAGE_HEIGHT: f32 = 48.0;
const BROADEST_PANEL: f32 = 560.0;
/// The least that holds the timeline beside the buttons.
pub(crate) const LEAST_ONE_ROW_TRANSPORT_WIDTH: f32 = 560.0;
const MOST_TRANSPORT_WIDTH: f32 = 680.0;
/// Of a narrow status or transport bar.
const LEAST_BAR_WIDTH: f32 = 330.0;
const STATUS_WIDTH: f32 = 530.0;
/// What the panel tabs take beside the status, in a window that is not narrow.
const ROOM_FOR_TABS: f32 = 362.0;
const ROOM_FOR_TABS_WITH_WORDS: f32 = 748.0;
const RAIL_WIDTH: f32 = 68.0;
/// What the tour's card is expected to take.
const TOUR_HEIGHT: f32 = 190.0;
const GUIDE_HEIGHT: f32 = 96.0;
const SIDEWAYS_STACK_WIDTH: f32 = 380.0;
const TAB_BAR_HEIGHT: f32 = 40.0;
const NAME_HEIGHT: f32 = 26.0;
/// What a puzzle's card is expected to take, when it lies across the top.
const PUZZLE_CARD_HEIGHT: f32 = 196.0;
const ROOM_FOR_HELD_PART: f32 = 120.0;
const PUZZLE_TOOLS_WIDTH: f32 = 440.0;
/// Below this height a puzzle on an upright screen goes without the timeline.
const PUZZLE_TIMELINE_FROM: f32 = 740.0;
const SHEET_SHARE: f32 = 0.62;

/// Inside a card that holds a row of buttons.
pub(crate) const BAR_PADDING: f32 = 6.0;
pub(crate) const BAR_HEIGHT: f32 = 40.0 + 2.0 * BAR_PADDING;

/// What a card needs to place itself.
pub(crate) struct LaidOutScreen {
    pub context: Context,
    pub layout: CardLayout,
}

/// What has to be given room.
#[derive(Clone, Copy, Default)]
pub(crate) struct VisibleCards {
    pub panel: bool,
    /// The card that introduces a world.
    pub introduction: bool,
    /// Whether the world has labels or arrows, for which a wide window too keeps that card clear.
    pub annotations: bool,
    /// Whether it would be better for more room, as code is.
    pub is_panel_broad: bool,
    pub tour: bool,
    /// The card of a world's own tour.
    pub guide: bool,
    /// In full screen the cards come and go, and the world does not make way for them.
    pub are_fleeting: bool,
    pub tabs: bool,
    /// The world's name. A small screen has no title bar for it.
    pub name: bool,
    /// If a puzzle is being played, how many rows of tools it has.
    pub puzzle_tool_rows: Option<u8>,
    /// Whether a pattern is in hand.
    pub stamp: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LayoutForm {
    Wide,
    /// The panel tabs are at the bottom, and a sheet rises from there.
    Upright,
    /// The panel tabs are down the right side, and a sheet stands beside them.
    Sideways,
}

pub(crate) struct CardLayout {
    pub form: LayoutForm,
    pub is_roomy: bool,
    /// Whether an open panel covers much of a small window.
    pub has_sheet: bool,
    /// Whether the status and transport bars have room beside it.
    pub has_bars: bool,
    /// Between cards, and between a card and the window's edge.
    pub gap: f32,
    /// The window less that gap.
    pub inner: Rect,
    pub status: Rect,
    /// In a wide window they are as wide as their words.
    pub panel_tabs: Rect,
    /// The most room that the worlds' tabs may take, if they show.
    pub tab_bar: Option<Rect>,
    /// The same for the world's name.
    pub name: Option<Rect>,
    pub transport: Rect,
    /// The most room that the strip of tools may take.
    pub tools: Rect,
    /// The most room that a panel may take.
    pub panel: Rect,
    /// What no lasting card covers.
    pub free: Rect,
    /// Where the cards of the moment stack up.
    pub stack: Rect,
    /// The part of the free area in which patterns are framed.
    pub stage: Rect,
    /// The most room that a puzzle's card may take.
    pub puzzle_card: Rect,
    /// `None` while they make way for something else.
    pub puzzle_tools: Option<Rect>,
}

impl CardLayout {
    pub(crate) fn new(window: Rect, is_touch_screen: bool, showing: VisibleCards) -> Self {
        let (width, height) = (window.width(), window.height());
        let form = if width >= NARROW_BELOW && (!is_touch_screen || height >= NARROW_BELOW) {
            LayoutForm::Wide
        } else if width > height && (width >= NARROW_BELOW || height < LOW_BELOW) {
            LayoutForm::Sideways
        } else {
            LayoutForm::Upright
        };
        let gap = if form == LayoutForm::Wide { 12.0 } else { 8.0 };
        // In a window too small for anything, the cards keep a sane size and are cut off.
        let inner = Rect::from_min_size(window.min, window.size().max(vec2(300.0, 280.0))).shrink(gap);
        let top_row = inner.with_max_y(inner.top() + BAR_HEIGHT);
        let mut layout = Self {
            form,
            is_roomy: width >= ROOMY_FROM,
            has_sheet: showing.panel && form != LayoutForm::Wide,
            has_bars: true,
            gap,
            inner,
            status: top_row,
            panel_tabs: top_row,
            tab_bar: None,
            name: None,
            transport: inner,
            tools: inner,
            panel: inner,
            free: inner,
            stack: inner,
            stage: inner,
            puzzle_card: inner,
            puzzle_tools: None,
        };
        if let Some(rows) = showing.puzzle_tool_rows {
            layout.arrange_puzzle(showing, BAR_HEIGHT + 44.0 * f32::from(rows - 1));
            return layout;
        }
        match form {
            LayoutForm::Wide => layout.arrange_wide(showing, if is_touch_screen { BAR_HEIGHT } else { TAB_BAR_HEIGHT }),
            LayoutForm::Upright => layout.arrange_upright(showing),
            LayoutForm::Sideways => layout.arrange_sideways(showing),
        }
        let free = if showing.are_fleeting { inner } else { layout.free };
        let shows_introduction = showing.introduction && !layout.has_sheet && !showing.tour && !showing.are_fleeting;
        layout.stage = match form {
            _ if showing.guide => free.with_max_y((free.bottom() - GUIDE_HEIGHT).max(free.center().y)),
            LayoutForm::Wide if showing.introduction && showing.annotations => {
                free.with_min_y((free.top() + INTRODUCTION_HEIGHT).min(free.center().y))
            }
            LayoutForm::Upright if shows_introduction => {
                let lowest = (free.bottom() - LEAST_STAGE_HEIGHT).max(free.top());
                free.with_min_y((free.top() + UPRIGHT_INTRODUCTION_HEIGHT).min(lowest))
            }
            LayoutForm::Sideways if shows_introduction => {
                free.with_min_x((free.left() + layout.introduction_width() + gap).min(free.right()))
            }
            _ if !showing.tour => free,
            LayoutForm::Sideways => free.with_max_x((layout.stack.left() - gap).max(free.left() + free.width() / 3.0)),
            _ => free.with_max_y((free.bottom() - TOUR_HEIGHT).max(free.center().y)),
        };
        layout
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.form != LayoutForm::Wide
    }

    /// On a phone's side it leaves room for the pattern beside it.
    pub(crate) fn introduction_width(&self) -> f32 {
        let share = if self.form == LayoutForm::Sideways { 0.6 } else { 1.0 };
        INTRODUCTION_WIDTH.min(share * self.free.width())
    }

    fn arrange_wide(&mut self, showing: VisibleCards, tab_bar_height: f32) {
        let Self { inner, gap, .. } = *self;
        let room_for_tabs = if self.is_roomy { ROOM_FOR_TABS_WITH_WORDS } else { ROOM_FOR_TABS };
        self.status.set_width((inner.width() - room_for_tabs).min(STATUS_WIDTH));
        self.place_transport(inner, BAR_HEIGHT);
        let broad = (0.4 * inner.width()).clamp(PANEL_WIDTH, BROADEST_PANEL);
        let panel_width = if showing.is_panel_broad { broad } else { PANEL_WIDTH };
        self.panel = self.between_bars(inner).with_min_x(inner.right() - panel_width);
        if self.panel.left() >= self.transport.right() + gap {
            self.panel.max.y = inner.bottom();
        }
        self.free = self.between_bars(if showing.panel { inner.with_max_x(self.panel.left() - gap) } else { inner });
        self.tab_bar = (showing.tabs && !showing.tour).then(|| self.take_row(tab_bar_height));
        self.place_tools(showing);
        if self.transport.left() > self.free.left() {
            self.tools.max.y = inner.bottom();
        }
        self.stack = self.free;
    }

    fn arrange_upright(&mut self, showing: VisibleCards) {
        let Self { inner, gap, .. } = *self;
        self.panel_tabs = inner.with_min_y(inner.bottom() - BAR_HEIGHT);
        // The timeline has a row of its own, which it gives up to the cards of a pattern in hand.
        let timeline_height = if showing.stamp { 0.0 } else { 40.0 };
        self.place_transport(inner.with_max_y(self.panel_tabs.top() - gap), BAR_HEIGHT + timeline_height);
        self.free = self.between_bars(inner);
        let height = self.free.height();
        self.panel = self.free.with_min_y(self.free.bottom() - (SHEET_SHARE * height).max(height.min(300.0)));
        if showing.panel {
            self.free.max.y = (self.panel.top() - gap).max(self.free.top());
        } else {
            self.place_heading(showing, None);
        }
        self.stack = self.free;
        self.place_tools(showing);
    }

    fn arrange_sideways(&mut self, showing: VisibleCards) {
        let Self { inner, gap, .. } = *self;
        self.panel_tabs = inner.with_min_x(inner.right() - RAIL_WIDTH);
        self.free = inner.with_max_x(self.panel_tabs.left() - gap);
        self.panel = self.free.with_min_x((self.free.right() - PANEL_WIDTH).max(inner.left()));
        if showing.panel {
            self.free.max.x = (self.panel.left() - gap).max(inner.left());
        }
        self.place_tools(showing);
        let room = self.free;
        self.has_bars = !showing.panel || room.width() >= LEAST_BAR_WIDTH;
        if self.has_bars {
            self.status = Rect::from_min_size(room.min, vec2(LEAST_BAR_WIDTH.min(room.width()), BAR_HEIGHT));
            let has_two_rows = !showing.panel && room.width() < LEAST_ONE_ROW_TRANSPORT_WIDTH;
            self.place_transport(room, BAR_HEIGHT + if has_two_rows { 40.0 } else { 0.0 });
            self.free = self.between_bars(room);
        }
        if !showing.panel {
            let beside_status = self.status.with_min_x(self.status.right() + gap).with_max_x(room.right());
            self.place_heading(showing, Some(beside_status).filter(|row| row.width() >= 220.0));
        }
        self.stack = self.free.with_min_x((self.free.right() - SIDEWAYS_STACK_WIDTH).max(self.free.left()));
    }

    /// A puzzle's card and tools take the place of the status, the tabs and the strip. A panel takes the card's.
    fn arrange_puzzle(&mut self, showing: VisibleCards, tools_height: f32) {
        let Self { inner, gap, .. } = *self;
        let at_bottom_of = |room: Rect| {
            let width = PUZZLE_TOOLS_WIDTH.min(room.width());
            Rect::from_min_size(
                pos2(room.center().x - width / 2.0, room.bottom() - tools_height),
                vec2(width, tools_height),
            )
        };
        let is_upright = self.form == LayoutForm::Upright;
        let column = inner.with_max_x(inner.left() + PANEL_WIDTH.min(0.46 * inner.width()));
        let beside = if is_upright { inner } else { inner.with_min_x(column.right() + gap) };
        let has_two_rows = beside.width() < LEAST_ONE_ROW_TRANSPORT_WIDTH && inner.height() >= PUZZLE_TIMELINE_FROM;
        self.place_transport(beside, BAR_HEIGHT + if has_two_rows { 40.0 } else { 0.0 });
        self.free = beside.with_max_y(self.transport.top() - gap);
        self.panel = if is_upright { inner } else { column };
        self.has_bars = !(is_upright && showing.panel);

        let is_in_column = self.form == LayoutForm::Sideways;
        let tools = at_bottom_of(if is_in_column { column } else { self.free });
        self.puzzle_card = match self.form {
            LayoutForm::Wide => column,
            LayoutForm::Sideways => column.with_max_y(tools.top() - gap),
            LayoutForm::Upright => inner.with_max_y(inner.top() + PUZZLE_CARD_HEIGHT.max(0.36 * inner.height())),
        };
        if is_upright {
            self.free.min.y += PUZZLE_CARD_HEIGHT + gap;
        }
        // With more than one row there may be parts, and the card that says what one will do.
        let kept_clear = if tools_height > BAR_HEIGHT { tools_height.max(ROOM_FOR_HELD_PART) } else { tools_height };
        let stage_bottom = (self.free.bottom() - kept_clear - gap).max(self.free.center().y);
        self.stage = if is_in_column { self.free } else { self.free.with_max_y(stage_bottom) };
        // With a part in hand they are one row.
        let tools = if showing.stamp { tools.with_min_y(tools.bottom() - BAR_HEIGHT) } else { tools };
        self.puzzle_tools = (!self.has_sheet).then_some(tools);
        let room = if is_in_column && !self.has_sheet { column } else { self.free };
        self.stack = if self.has_sheet { room } else { room.with_max_y(tools.top() - gap) };
    }

    /// At the bottom of `room`, in the middle.
    fn place_transport(&mut self, room: Rect, height: f32) {
        let size = vec2(MOST_TRANSPORT_WIDTH.min(room.width()), height);
        self.transport = Rect::from_min_size(pos2(room.center().x - size.x / 2.0, room.bottom() - height), size);
    }

    fn between_bars(&self, room: Rect) -> Rect {
        let top = self.status.bottom() + self.gap;
        Rect::from_x_y_ranges(room.x_range(), top..=(self.transport.top() - self.gap).max(top))
    }

    /// The worlds' tabs or else the name, in a row of their own unless one is given.
    fn place_heading(&mut self, showing: VisibleCards, row: Option<Rect>) {
        if showing.tour {
            return;
        }
        if showing.tabs {
            self.tab_bar = row.or_else(|| Some(self.take_row(BAR_HEIGHT)));
        } else if showing.name {
            self.name = row.or_else(|| Some(self.take_row(NAME_HEIGHT)));
        }
    }

    fn take_row(&mut self, height: f32) -> Rect {
        let row = self.free.with_max_y(self.free.top() + height);
        self.free.min.y = (row.bottom() + self.gap).min(self.free.bottom());
        row
    }

    fn place_tools(&mut self, showing: VisibleCards) {
        self.tools = self.free.with_max_x(self.free.left() + BAR_HEIGHT);
        if !showing.tour && !self.has_sheet {
            self.free.min.x = (self.tools.right() + self.gap).min(self.free.right());
        }
    }
}
