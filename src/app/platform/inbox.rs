//! Lets dialogs, threads and the page send actions, and wakes the app to receive them.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use crate::app::Stage;
use crate::app::action::Action;

pub(super) fn plugin(app: &mut App) {
    let waker = EventLoopProxy::clone(app.world().resource::<EventLoopProxyWrapper>());
    app.insert_resource(Inbox { actions: Arc::default(), waker })
        .add_systems(PreUpdate, deliver.in_set(Stage::ReadInput));
}

#[derive(Resource, Clone)]
pub(super) struct Inbox {
    actions: Arc<Mutex<Vec<Action>>>,
    waker: EventLoopProxy<WinitUserEvent>,
}

impl Inbox {
    pub(super) fn send(&self, action: Action) {
        self.actions.lock().unwrap_or_else(PoisonError::into_inner).push(action);
        // It only fails once the window has closed.
        let _ = self.waker.send_event(WinitUserEvent::WakeUp);
    }
}

fn deliver(inbox: Res<Inbox>, mut actions: MessageWriter<Action>) {
    actions.write_batch(std::mem::take(&mut *inbox.actions.lock().unwrap_or_else(PoisonError::into_inner)));
}
