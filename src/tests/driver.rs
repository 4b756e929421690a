//! An app with no window system or graphics, fed the events that a window would send.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent};
use lifescope_core::engine::Universe;
use lifescope_core::format::Pattern;
use lifescope_core::geometry::Point;
use lifescope_core::soup::Soup;
use lifescope_host::job::IncomingData;
use lifescope_host::owner::DocumentView;
use lifescope_host::{Threading, mock_worker};
use lifescope_world::document::{Document, StartupContents};
use lifescope_world::store::EntryFilter;
use lifescope_world::store::testing::MockDisk;

use crate::action::{Action, Actions};
use crate::controls::{self, ListedControl};
use crate::editing::PointerAction;
use crate::files::{FileAction, PlatformRequest};
use crate::jobs::{JobKind, Jobs};
use crate::panel::OpenPanel;
use crate::storage::{Storage, StoreChangedElsewhere, TransactionAnswered};
use crate::tab::{ActiveTabMarker, Tab, Tabs};
use crate::view::GridCamera;
use crate::{PlatformInfo, headless};

pub const FRAME: Duration = Duration::from_millis(20);
/// In frames.
pub const SECOND: u32 = 50;
pub const EMPTY: &str = "x = 0, y = 0\n!";
pub const GLIDER: &str = "bo$2bo$3o!";

pub const TABS: [&str; 8] = ["Play", "Patterns", "Rules", "Random", "Explore", "File", "Settings", "Help"];

/// Nothing is ever done with it in a test's time: the glider takes 2^64 generations to come home.
pub const ENDLESS_TRIP: &str = "x = 3, y = 3, rule = B3/S23:T2000000000,1999999999\nbo$2bo$3o!";

/// How the app gets its work done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkTiming {
    /// All of it in the frame in which it comes up, so that nothing depends on how busy the machine is.
    AtOnce,
    /// As in the browser: everything goes through bytes, and is answered in a later frame. The document is out of reach.
    Workers,
    /// As on the desktop. The document is out of reach.
    Threads,
}

pub const REAL_TIMINGS: [WorkTiming; 2] = [WorkTiming::Workers, WorkTiming::Threads];

pub type SharedDisk = Rc<RefCell<MockDisk>>;

pub struct TestDriver {
    pub app: App,
    pub window: Entity,
    /// What the platform has been asked, and has not taken.
    pub requests: Vec<PlatformRequest>,
    pub disk: SharedDisk,
    /// Of those that the disk counts, how many this window has made or been told of.
    changes_known: usize,
}

impl ListedControl {
    pub fn rect(&self) -> Rect {
        Rect::new(self.area[0], self.area[1], self.area[2], self.area[3])
    }
}

pub fn file(name: &str, text: &str) -> FileAction {
    FileAction::Open(IncomingData::File { name: name.to_owned(), path: None, bytes: text.to_owned().into() })
}

pub fn paste(text: &str) -> FileAction {
    FileAction::Open(IncomingData::Pasted(Arc::new(text.to_owned())))
}

pub fn soup(side: i128) -> Pattern {
    let cells = Soup { percent: 50, seed: 1 }.cells(lifescope_core::geometry::Rect::centred(side, side)).unwrap();
    Pattern { cells, ..default() }
}

impl TestDriver {
    pub fn open(rle: &str) -> Self {
        Self::timed(WorkTiming::AtOnce, Pattern::read(rle.as_bytes()).unwrap())
    }

    pub fn timed(timing: WorkTiming, pattern: Pattern) -> Self {
        Self::on_host(
            timing,
            StartupContents::Pattern(Pattern { warnings: Vec::new(), ..pattern }),
            UVec2::new(1280, 720),
            PlatformInfo::default(),
        )
    }

    pub fn start(opening: StartupContents, size: UVec2) -> Self {
        Self::on_host(WorkTiming::AtOnce, opening, size, PlatformInfo::default())
    }

    /// As a later visit, or another window, would.
    pub fn launch(disk: &SharedDisk, host: PlatformInfo) -> Self {
        let host = PlatformInfo { index: disk.borrow().read(&EntryFilter::Index), ..host };
        Self::on_disk(WorkTiming::AtOnce, StartupContents::Resume, UVec2::new(1280, 720), host, disk.clone())
    }

    /// As a later visit would that names a pattern on the command line.
    pub fn launch_with(disk: &SharedDisk, rle: &str) -> Self {
        let host = PlatformInfo { index: disk.borrow().read(&EntryFilter::Index), seed: 77, ..default() };
        let opening = StartupContents::Pattern(Pattern::read(rle.as_bytes()).unwrap());
        Self::on_disk(WorkTiming::AtOnce, opening, UVec2::new(1280, 720), host, disk.clone())
    }

    pub fn on_fixture(name: &str) -> Self {
        Self::launch(&Rc::new(MockDisk::of_fixture(name).into()), default())
    }

    /// Kills the app, and starts it again.
    pub fn relaunch(self) -> Self {
        Self::launch(
            &self.disk,
            PlatformInfo { seed: self.get::<bevy::diagnostic::FrameCount>().0.into(), ..default() },
        )
    }

    pub fn on_host(timing: WorkTiming, opening: StartupContents, size: UVec2, host: PlatformInfo) -> Self {
        Self::on_disk(timing, opening, size, host, default())
    }

    fn on_disk(
        timing: WorkTiming,
        opening: StartupContents,
        size: UVec2,
        host: PlatformInfo,
        disk: SharedDisk,
    ) -> Self {
        let threading = match timing {
            WorkTiming::AtOnce => Threading::Caller,
            WorkTiming::Workers => mock_worker::THREADING,
            WorkTiming::Threads => Threading::OwnThread,
        };
        let mut app = headless::app(opening, size, PlatformInfo { threading, ..host });
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
        let changes_known = disk.borrow().changes_for_others;
        let mut driver = Self { app, window, requests: Vec::new(), disk, changes_known };
        driver.frames(1);
        driver.widgets();
        driver.frames(7);
        driver.settle();
        driver
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            if self.changes_known != self.disk.borrow().changes_for_others {
                self.send(StoreChangedElsewhere);
            }
            self.app.update();
            self.requests.extend(self.app.world_mut().resource_mut::<Messages<PlatformRequest>>().drain());
            if self.get::<Storage>().has_requests() {
                self.serve_storage();
            }
            self.changes_known = self.disk.borrow().changes_for_others;
        }
    }

    fn serve_storage(&mut self) {
        let actions = self.get::<Actions>().clone();
        let mut disk = self.disk.borrow_mut();
        let mut storage = self.app.world_mut().resource_mut::<Storage>();
        for transaction in storage.store.take_transactions() {
            actions.post_quietly(TransactionAnswered {
                number: transaction.number,
                outcome: disk.carry_out(&transaction),
            });
        }
        for read in storage.reads.drain(..) {
            (read.answer)(disk.read(&read.filter));
        }
    }

    pub fn close_window(&mut self) -> &mut Self {
        self.emit(bevy::window::WindowCloseRequested { window: self.window })
    }

    pub fn has_quit(&self) -> bool {
        self.app.should_exit().is_some()
    }

    /// In order.
    pub fn tab_names(&self) -> Vec<String> {
        let name = |&tab| self.app.world().get::<Tab>(tab).unwrap().view().description.name.clone();
        self.get::<Tabs>().iter().map(|tab| name(tab).unwrap_or_default()).collect()
    }

    /// The names of the gallery's worlds as they are stored, in the alphabet's order.
    pub fn gallery(&self) -> Vec<String> {
        let worlds = self.disk.borrow().worlds();
        let mut names = Vec::from_iter(worlds.into_iter().map(|world| world.description.name.unwrap_or_default()));
        names.sort();
        names
    }

    /// Sets a cell with the pencil, or clears it.
    pub fn dot(&mut self, x: i128, y: i128) {
        self.send(PointerAction::Press(Point::new(x, y))).act(PointerAction::Release);
    }

    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = std::time::Instant::now();
        while !holds(self) {
            assert!(start.elapsed() < Duration::from_secs(120), "never saw that {what}");
            self.frames(1);
        }
    }

    /// Runs frames until the work is done, the camera has come to rest and the interface has caught up.
    pub fn settle(&mut self) {
        self.frames(2);
        self.until("all came to rest", |driver| {
            let tab = driver.tab();
            let is_owner_done = tab.is_current() && (!tab.is_busy() || tab.is_running());
            let awaits_platform = driver.requests.iter().any(|request| matches!(request, PlatformRequest::Copy { .. }));
            is_owner_done
                && !driver.get::<Jobs>().has(JobKind::Resume)
                && !driver.camera().is_moving()
                && (awaits_platform || driver.get::<Jobs>().shown(tab.entity).is_none())
        });
        self.frames(2);
    }

    /// The active tab's.
    pub fn component<C: Component>(&self) -> &C {
        let app = self.app.world();
        app.try_query_filtered::<&C, With<ActiveTabMarker>>().unwrap().single(app).unwrap()
    }

    pub fn tab(&self) -> &Tab {
        self.component()
    }

    pub fn shown(&self) -> &DocumentView {
        self.tab().view()
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn camera(&self) -> &GridCamera {
        self.get()
    }

    pub fn document(&self) -> &Document {
        self.tab().document()
    }

    pub fn universe(&self) -> &Universe {
        self.document().universe()
    }

    pub fn rule(&self) -> String {
        self.shown().rule.to_string()
    }

    pub fn cells(&self) -> Vec<(i128, i128)> {
        let mut cells: Vec<_> = self.universe().cells().states().map(|(cell, _)| (cell.x, cell.y)).collect();
        cells.sort_by_key(|&(x, y)| (y, x));
        cells
    }

    /// The middle of a cell on the screen.
    pub fn at_cell(&self, x: i128, y: i128) -> Vec2 {
        self.camera().middle_of(Point::new(x, y))
    }

    pub fn send(&mut self, action: impl Into<Action>) -> &mut Self {
        self.get::<Actions>().send(action);
        self
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.send(action).settle();
    }

    /// The next thing that the platform is asked to do.
    pub fn request(&mut self, action: impl Into<Action>) -> PlatformRequest {
        self.send(action).until("the platform is asked", |driver| !driver.requests.is_empty());
        self.requests.remove(0)
    }

    /// What the action puts on a clipboard that works.
    pub fn copied(&mut self, action: impl Into<Action>) -> String {
        let PlatformRequest::Copy { text, receipt } = self.request(action) else { panic!("nothing was copied") };
        receipt.sign();
        self.settle();
        text.to_string()
    }

    /// Types while these keys are held.
    pub fn chord(&mut self, held: &[Key], text: &str) {
        for key in held {
            self.key_event(key.clone(), ButtonState::Pressed, false).frames(1);
        }
        self.type_text(text);
        for key in held {
            self.key_event(key.clone(), ButtonState::Released, false).frames(1);
        }
    }

    /// Queues an event for the next frame, in both of the forms that Bevy's window backend uses.
    fn emit<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) -> &mut Self {
        self.app.world_mut().write_message::<WindowEvent>(event.clone().into());
        self.app.world_mut().write_message(event);
        self
    }

    pub fn move_to(&mut self, position: Vec2) -> &mut Self {
        self.emit(CursorMoved { window: self.window, position, delta: None })
    }

    pub fn button(&mut self, button: MouseButton, state: ButtonState) -> &mut Self {
        self.emit(MouseButtonInput { window: self.window, button, state })
    }

    pub fn wheel(&mut self, y: f32) -> &mut Self {
        self.emit(MouseWheel { window: self.window, unit: MouseScrollUnit::Line, x: 0.0, y, phase: TouchPhase::Moved })
    }

    pub fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) -> &mut Self {
        self.emit(TouchInput { window: self.window, id, phase, position, force: None })
    }

    pub fn key_event(&mut self, logical_key: Key, state: ButtonState, repeat: bool) -> &mut Self {
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        let key_code = KeyCode::Unidentified(NativeKeyCode::Unidentified);
        self.emit(KeyboardInput { window: self.window, key_code, logical_key, state, text, repeat })
    }

    /// The key in this place, which types this.
    pub fn press_at(&mut self, key_code: KeyCode, text: &str) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let window = self.window;
            let logical_key = Key::Character(text.into());
            self.emit(KeyboardInput { window, key_code, logical_key, state, text: Some(text.into()), repeat: false });
        }
        self.settle();
    }

    pub fn resize(&mut self, size: UVec2) {
        self.app.world_mut().get_mut::<Window>(self.window).unwrap().resolution = size.into();
        self.emit(bevy::window::WindowResized { window: self.window, width: size.x as f32, height: size.y as f32 })
            .settle();
    }

    /// The whole drag falls within one frame, with no hover before it: the hardest case to route.
    pub fn drag(&mut self, button: MouseButton, from: Vec2, to: Vec2) {
        self.move_to(from)
            .button(button, ButtonState::Pressed)
            .move_to(to)
            .button(button, ButtonState::Released)
            .settle();
    }

    pub fn click_at(&mut self, position: Vec2) {
        self.drag(MouseButton::Left, position, position);
    }

    pub fn press(&mut self, key: Key) {
        self.key_event(key.clone(), ButtonState::Pressed, false).key_event(key, ButtonState::Released, false).settle();
    }

    pub fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.press(Key::Character(character.to_string().into()));
        }
    }

    pub fn widgets(&mut self) -> Vec<ListedControl> {
        self.app.world_mut().run_system_cached(controls::list).unwrap()
    }

    pub fn widget(&mut self, label: &str) -> ListedControl {
        self.widgets()
            .into_iter()
            .filter(|widget| widget.label == label)
            // A field may have words of the same name beside it.
            .min_by_key(|widget| !widget.takes_input)
            .unwrap_or_else(|| panic!("no {label:?} is showing"))
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.widgets().iter().any(|widget| widget.label.contains(words))
    }

    /// Scrolls a panel first, if need be.
    pub fn click(&mut self, label: &str) {
        let bottom = self.camera().free_area.unwrap().max.y;
        for _ in 0..20 {
            let centre = self.widget(label).rect().center();
            let is_in_panel = centre.x > self.camera().free_area.unwrap().max.x && self.get::<OpenPanel>().is_some();
            if !is_in_panel
                || (76.0..bottom - 8.0).contains(&centre.y)
                || TABS.contains(&label)
                || label == "Go to generation…"
            {
                break;
            }
            self.move_to(Vec2::new(self.camera().size.x - 22.0, 300.0))
                .wheel(if centre.y > 300.0 { -4.0 } else { 4.0 })
                .frames(20);
        }
        let centre = self.widget(label).rect().center();
        self.click_at(centre);
    }

    /// Replaces what a field holds, and presses Enter.
    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.click(label);
        let length = self.widget(label).value.len().max(30);
        self.key_event(Key::End, ButtonState::Pressed, false);
        for _ in 0..length {
            self.key_event(Key::Backspace, ButtonState::Pressed, false);
        }
        self.type_text(text);
        self.press(Key::Enter);
    }
}
