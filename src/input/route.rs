//! Decides, for each raw event, whether it is the world's or the interface's.
//!
//! A drag belongs to whichever it began on. Presses are tested against the interface's areas themselves, not against
//! egui's "wants input" flags, which lag a frame and so miss a press that comes with no hover before it.

use bevy::ecs::system::SystemParam;
use bevy::input::ButtonState;
use bevy::input::mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel};
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiContexts, EguiInput, egui};

use super::double_click::{DOUBLE_CLICK, DOUBLE_TAP, DoubleClickLimits, TimedPress};
use super::key_cursor::KeyCursor;
use super::modifiers::HeldModifierKeys;
use super::order::InputQueue;
use super::touch::{FingerLanding, FingerPurpose, TouchTracker};
use super::{GridInput, PointerButton};
use crate::StayAwake;
use crate::analysis::AnalysisResults;
use crate::commands::Command;
use crate::editing::{PointerPurpose, ToolState};
use crate::preferences::Preferences;
use crate::tab::OfActiveTab;
use crate::view::{GridCamera, Pointer};

/// Touchpads scroll in pixels. This many points of it zoom as much as one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 100.0;

#[derive(Default)]
pub(super) struct InputRouter {
    position: Option<Vec2>,
    is_inside_window: bool,
    /// Whether a drag that began on the interface is under way.
    interface_has_drag: bool,
    /// The last press, if it was on a card or a dialog.
    press_on_card: Option<TimedPress>,
    fingers: TouchTracker,
    /// Whether a finger was the last thing to point. `None` until something has.
    is_finger: Option<bool>,
}

/// The interface as it was last drawn, which is what the person is looking at.
struct DrawnInterface<'a> {
    context: &'a egui::Context,
    /// A dialog or a menu is open: a click outside closes it, and does nothing else.
    is_exclusive: bool,
    has_keyboard: bool,
}

impl DrawnInterface<'_> {
    fn covers(&self, position: Vec2) -> bool {
        self.is_exclusive || self.has_card_at(position)
    }

    fn has_card_at(&self, position: Vec2) -> bool {
        let layer = self.context.layer_id_at(egui::pos2(position.x, position.y));
        layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}

/// What the meaning of an input depends on.
#[derive(SystemParam)]
pub(super) struct InputContext<'w, 's> {
    camera: Res<'w, GridCamera>,
    tools: Res<'w, ToolState>,
    preferences: Res<'w, Preferences>,
    time: Res<'w, Time<Real>>,
    analysis: OfActiveTab<'w, 's, &'static AnalysisResults>,
}

/// What routing keeps up to date for the systems after it.
#[derive(SystemParam)]
pub(super) struct RoutedInput<'w> {
    modifiers: ResMut<'w, HeldModifierKeys>,
    cursor: ResMut<'w, KeyCursor>,
    pointer: ResMut<'w, Pointer>,
    waiting: ResMut<'w, InputQueue>,
}

pub(super) fn route_input(
    mut events: MessageReader<WindowEvent>,
    mut contexts: EguiContexts,
    mut interface_input: Single<&mut EguiInput>,
    mut router: Local<InputRouter>,
    InputContext { camera, tools, preferences, time, analysis }: InputContext,
    RoutedInput { mut modifiers, mut cursor, mut pointer, mut waiting }: RoutedInput,
    mut awake: MessageWriter<StayAwake>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let is_exclusive = egui::Popup::is_any_open(context) || context.memory(|memory| memory.top_modal_layer().is_some());
    let mut interface =
        DrawnInterface { context, is_exclusive, has_keyboard: is_exclusive || context.egui_wants_keyboard_input() };
    let finger_purpose = match tools.purpose(&camera) {
        PointerPurpose::Place => FingerPurpose::CarryStamp,
        PointerPurpose::Pan => FingerPurpose::Pan,
        PointerPurpose::Draw | PointerPurpose::Select if analysis.explains() => FingerPurpose::Point,
        PointerPurpose::Draw | PointerPurpose::Select => FingerPurpose::Edit,
    };
    let mut is_navigating = router.fingers.is_navigating();
    for event in events.read() {
        let on_world = router.position.filter(|&position| !interface.covers(position));
        match event {
            WindowEvent::CursorMoved(moved) => {
                let to = moved.position / preferences.interface_scale();
                router.position = Some(to);
                router.is_inside_window = true;
                router.is_finger = Some(false);
                waiting.push_back(GridInput::Move { to });
            }
            WindowEvent::CursorLeft(_) => router.is_inside_window = false,
            WindowEvent::MouseButtonInput(input) => {
                let press = router.position.filter(|_| input.state.is_pressed());
                let is_stray = press.is_some_and(|at| {
                    router.is_for_card_that_went(TimedPress { time: time.elapsed(), at }, &DOUBLE_CLICK, &interface)
                });
                waiting.extend(router.button(input, on_world.filter(|_| !is_stray)));
                cursor.put_away();
                // The click may be giving a text field the focus, which egui has yet to learn.
                interface.has_keyboard |= router.interface_has_drag;
            }
            WindowEvent::MouseWheel(wheel) => {
                let notches = notches(wheel, camera.pixels_per_point);
                waiting.extend(on_world.map(|at| GridInput::Wheel { notches, at }));
            }
            WindowEvent::PinchGesture(pinch) => {
                let doublings = (1.0 + pinch.0).max(0.1).log2();
                waiting.extend(on_world.map(|at| GridInput::Magnify { doublings, at }));
            }
            WindowEvent::TouchInput(touch) => {
                let touch = &TouchInput { position: touch.position / preferences.interface_scale(), ..*touch };
                let press = TimedPress { time: time.elapsed(), at: touch.position };
                let is_stray =
                    touch.phase == TouchPhase::Started && router.is_for_card_that_went(press, &DOUBLE_TAP, &interface);
                // The tap that puts the keyboard away does nothing else.
                let is_for_interface = is_stray || interface.covers(touch.position) || context.text_edit_focused();
                let landing = if is_for_interface { FingerLanding::Interface } else { FingerLanding::World };
                waiting.extend(match touch.phase {
                    TouchPhase::Started => router.fingers.land(touch.id, touch.position, landing),
                    _ => router.fingers.follow(touch, finger_purpose, time.elapsed()),
                });
                is_navigating |= router.fingers.is_navigating();
                router.is_inside_window = false;
                router.is_finger = Some(true);
                cursor.put_away();
            }
            WindowEvent::KeyboardInput(input) => {
                let is_for_world = |input: &GridInput| match input {
                    GridInput::Key(press) if interface.has_keyboard => {
                        press.command().is_some_and(Command::works_while_typing)
                    }
                    GridInput::KeyLifted(_) => !interface.has_keyboard,
                    _ => true,
                };
                waiting.extend(Some(modifiers.follow(input)).filter(is_for_world));
            }
            // The releases will go to another window.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                router.interface_has_drag = false;
                *modifiers = default();
                waiting.push_back(GridInput::ShiftLifted);
                waiting.extend(
                    [PointerButton::Primary, PointerButton::Secondary].map(|button| GridInput::Release { button }),
                );
            }
            _ => {}
        }
    }
    if is_navigating {
        take_pointer_from_interface(&mut interface_input);
    }
    waiting.extend(router.fingers.catch_up(time.elapsed()));
    if !router.fingers.trail().is_empty() {
        awake.write(StayAwake);
    }
    if !matches!(finger_purpose, FingerPurpose::Point | FingerPurpose::Pan) || router.is_inside_window {
        router.fingers.stop_pointing();
    }
    let is_free = router.is_inside_window && !router.interface_has_drag;
    let mouse = router.position.filter(|&position| is_free && !interface.covers(position));
    let by_keys = cursor.cell(&camera).map(|cell| camera.middle_of(cell));
    pointer.set_if_neq(Pointer {
        over_world: by_keys.or(mouse).or(router.fingers.pointing_at()),
        is_finger: by_keys.is_none() && router.is_finger.unwrap_or(preferences.is_touch_screen),
        is_key_cursor: by_keys.is_some(),
        trail: router.fingers.trail().to_vec(),
    });
}

/// A control under one finger of a pinch is let go of, far away, so that it is neither dragged nor clicked.
fn take_pointer_from_interface(input: &mut EguiInput) {
    use egui::Event::{PointerButton, PointerGone, PointerMoved, Touch};
    input.events.retain(|event| !matches!(event, PointerMoved(_) | PointerButton { .. } | Touch { .. }));
    let pos = egui::pos2(-1e4, -1e4);
    let release = PointerButton { pos, button: egui::PointerButton::Primary, pressed: false, modifiers: default() };
    input.events.extend([PointerMoved(pos), release, PointerGone]);
}

impl InputRouter {
    /// Notes a press, and says whether it ends a double click on a button that the first click has taken away.
    fn is_for_card_that_went(
        &mut self,
        press: TimedPress,
        limits: &DoubleClickLimits,
        interface: &DrawnInterface,
    ) -> bool {
        let first = std::mem::replace(&mut self.press_on_card, interface.has_card_at(press.at).then_some(press));
        first.is_some_and(|first| limits.joins(first, press) && !interface.has_card_at(first.at))
    }

    fn button(&mut self, input: &MouseButtonInput, on_world: Option<Vec2>) -> Option<GridInput> {
        let button = match input.button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right | MouseButton::Middle => PointerButton::Secondary,
            _ => return None,
        };
        self.interface_has_drag = input.state.is_pressed() && on_world.is_none();
        match input.state {
            ButtonState::Pressed => on_world.map(|at| GridInput::Press { button, at }),
            ButtonState::Released => Some(GridInput::Release { button }),
        }
    }
}

fn notches(wheel: &MouseWheel, pixels_per_point: f32) -> f32 {
    match wheel.unit {
        MouseScrollUnit::Line => wheel.y,
        MouseScrollUnit::Pixel => wheel.y / pixels_per_point / POINTS_PER_NOTCH,
    }
}
