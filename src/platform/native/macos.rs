//! Quit, from the menu or the Dock, would end the program with no further frame. Here it closes as the window does.

use std::sync::OnceLock;

use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::window::WindowCreated;
use objc2::runtime::{AnyObject, Imp, Sel};
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

use crate::action::Actions;
use crate::autosave::QuitAction;

/// AppKit's `NSTerminateCancel`.
const NOT_NOW: usize = 0;

static ACTIONS: OnceLock<Actions> = OnceLock::new();

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, answer_for_quitting.run_if(on_message::<WindowCreated>));
}

type Method = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject) -> usize;

extern "C-unwind" fn should_terminate(_delegate: *mut AnyObject, _: Sel, _application: *mut AnyObject) -> usize {
    if let Some(actions) = ACTIONS.get() {
        actions.post(QuitAction::Begin);
    }
    NOT_NOW
}

/// winit's delegate lacks the method by which AppKit asks, and allows no other delegate.
fn answer_for_quitting(_on_the_main_thread: NonSendMarker, actions: Res<Actions>) {
    ACTIONS.get_or_init(|| actions.clone());
    let delegate = MainThreadMarker::new().and_then(|main| NSApplication::sharedApplication(main).delegate());
    let Some(delegate) = delegate else { return };
    let class = std::ptr::from_ref(AnyObject::class(delegate.as_ref())).cast_mut();
    // SAFETY: the class is live, and the function has the method's signature, which the last argument spells.
    unsafe {
        let method = std::mem::transmute::<Method, Imp>(should_terminate);
        objc2::ffi::class_addMethod(class, sel!(applicationShouldTerminate:), method, c"Q@:@".as_ptr());
    }
}
