//! An app with no window system or graphics, fed the events that a window would send.

use std::time::Duration;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput, NativeKeyCode};
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_egui::egui::accesskit::Role;
use bevy_egui::{EguiContext, EguiOutput};

use crate::app::action::Action;
use crate::app::camera::View;
use crate::app::chores::Chores;
use crate::app::exchange::Request;
use crate::app::session::Session;
use crate::app::simulation::Budget;
use crate::app::ui::Open;
use crate::app::{Host, headless};
use crate::document::{Document, Opening};
use crate::engine::Universe;
use crate::format::Pattern;
use crate::geometry::Point;

pub const FRAME: Duration = Duration::from_millis(20);
pub const EMPTY: &str = "x = 0, y = 0\n!";
pub const GLIDER: &str = "bo$2bo$3o!";

pub const TABS: [&str; 7] = ["Patterns", "Rules", "Random", "Explore", "File", "Settings", "Help"];

pub struct Driver {
    pub app: App,
    window: Entity,
}

/// Something that the interface is showing.
#[derive(Debug)]
pub struct Widget {
    pub label: String,
    pub value: String,
    pub area: Rect,
    pub is_enabled: bool,
    pub is_control: bool,
}

impl Driver {
    pub fn open(rle: &str) -> Self {
        Self::start(Opening::Pattern(Pattern::read(rle.as_bytes()).unwrap()), UVec2::new(1280, 720))
    }

    pub fn start(opening: Opening, size: UVec2) -> Self {
        Self::on_host(opening, size, Host::default())
    }

    pub fn on_host(opening: Opening, size: UVec2, host: Host) -> Self {
        let mut app = headless::app(opening, size, host);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        // Otherwise results would depend on how busy the machine is.
        app.world_mut().resource_mut::<Budget>().per_frame = Duration::from_secs(3600);
        app.update();
        let world = app.world_mut();
        world.query::<&mut EguiContext>().single_mut(world).unwrap().get_mut().enable_accesskit();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut driver = Self { app, window };
        driver.frames(10);
        driver
    }

    pub fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| self.app.update());
    }

    /// Runs frames until the camera has come to rest and the interface has caught up.
    pub fn settle(&mut self) {
        self.frames(3);
        for _ in 0..100 {
            let is_working = self.get::<Chores>().current().is_some() || self.document().jump().is_some();
            if !self.view().is_moving() && !is_working {
                return;
            }
            self.frames(1);
        }
        panic!("the camera never came to rest");
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn view(&self) -> &View {
        self.get()
    }

    pub fn document(&self) -> &Document {
        &self.get::<Session>().document
    }

    pub fn universe(&self) -> &Universe {
        self.document().universe()
    }

    pub fn rule(&self) -> String {
        self.universe().rule().to_string()
    }

    pub fn cells(&self) -> Vec<(i128, i128)> {
        let mut cells: Vec<_> = self.universe().cells().states().map(|(cell, _)| (cell.x, cell.y)).collect();
        cells.sort_by_key(|&(x, y)| (y, x));
        cells
    }

    /// The middle of a cell on the screen.
    pub fn at_cell(&self, x: i128, y: i128) -> Vec2 {
        (self.view().position_of(Point::new(x, y)) + self.view().viewpoint.scale() / 2.0).as_vec2()
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        self.app.world_mut().write_message(action.into());
        self.settle();
    }

    /// What the platform is asked to do in the frame in which the action arrives.
    pub fn request(&mut self, action: impl Into<Action>) -> Request {
        self.app.world_mut().write_message(action.into());
        self.frames(1);
        self.app.world_mut().resource_mut::<Messages<Request>>().drain().last().unwrap()
    }

    /// Types while these keys are held.
    pub fn chord(&mut self, held: &[Key], text: &str) {
        held.iter().for_each(|key| self.key_event(key.clone(), ButtonState::Pressed, false).frames(1));
        self.type_text(text);
        held.iter().for_each(|key| self.key_event(key.clone(), ButtonState::Released, false).frames(1));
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
        text.chars().for_each(|character| self.press(Key::Character(character.to_string().into())));
    }

    pub fn widgets(&mut self) -> Vec<Widget> {
        let world = self.app.world_mut();
        let output = world.query::<&EguiOutput>().single(world).unwrap();
        let nodes = output.platform_output.accesskit_update.as_ref().unwrap().nodes.iter().map(|(_, node)| node);
        let widgets = nodes.filter_map(|node| {
            let bounds = node.bounds()?;
            Some(Widget {
                label: node.label().or(node.value())?.to_owned(),
                value: node.value().unwrap_or_default().to_owned(),
                area: Rect::new(bounds.x0 as f32, bounds.y0 as f32, bounds.x1 as f32, bounds.y1 as f32),
                is_enabled: !node.is_disabled(),
                is_control: [
                    Role::Button,
                    Role::Slider,
                    Role::TextInput,
                    Role::CheckBox,
                    Role::ComboBox,
                    Role::SpinButton,
                ]
                .contains(&node.role()),
            })
        });
        widgets.collect()
    }

    pub fn widget(&mut self, label: &str) -> Widget {
        self.widgets()
            .into_iter()
            .find(|widget| widget.label == label)
            .unwrap_or_else(|| panic!("no {label:?} is showing"))
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.widgets().iter().any(|widget| widget.label.contains(words))
    }

    /// Scrolls a panel first, if need be.
    pub fn click(&mut self, label: &str) {
        let bottom = self.view().free_area.unwrap().max.y;
        for _ in 0..20 {
            let centre = self.widget(label).area.center();
            let is_in_panel = centre.x > self.view().free_area.unwrap().max.x && self.get::<Open>().panel.is_some();
            if !is_in_panel
                || (76.0..bottom - 8.0).contains(&centre.y)
                || TABS.contains(&label)
                || label == "Go to generation…"
            {
                break;
            }
            self.move_to(Vec2::new(self.view().size.x - 22.0, 300.0))
                .wheel(if centre.y > 300.0 { -4.0 } else { 4.0 })
                .frames(20);
        }
        let centre = self.widget(label).area.center();
        self.click_at(centre);
    }

    /// Replaces what a field holds, and presses Enter.
    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.click(label);
        self.key_event(Key::End, ButtonState::Pressed, false);
        for _ in 0..30 {
            self.key_event(Key::Backspace, ButtonState::Pressed, false);
        }
        self.type_text(text);
        self.press(Key::Enter);
    }
}
