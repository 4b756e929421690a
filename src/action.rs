//! The one queue of what people ask for. Keys, buttons, gestures, jobs, the platform and tests all add to it.
//!
//! Each feature has an enum of its own actions, which is a Bevy event, and an observer that carries them out.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};

use super::FrameStage;

pub(super) fn plugin(app: &mut App) {
    let waker = app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| EventLoopProxy::clone(proxy));
    app.insert_resource(Actions { queue: Arc::default(), waker })
        .add_systems(PreUpdate, carry_out.in_set(FrameStage::Apply));
}

/// Something to be done, whichever feature it belongs to.
#[derive(Clone)]
pub(crate) struct Action(Arc<dyn Fn(&mut World) + Send + Sync>);

impl<E: Clone + for<'a> Event<Trigger<'a>: Default>> From<E> for Action {
    fn from(event: E) -> Self {
        Self(Arc::new(move |world| world.trigger(event.clone())))
    }
}

impl Command for Action {
    type Out = ();

    fn apply(self, world: &mut World) {
        self.0(world);
        world.flush();
    }
}

#[derive(Resource, Clone)]
pub(crate) struct Actions {
    queue: Arc<Mutex<ActionQueue>>,
    waker: Option<EventLoopProxy<WinitUserEvent>>,
}

#[derive(Default)]
struct ActionQueue {
    actions: Vec<Action>,
    /// Whether any may change the interface, which then needs a few frames to settle.
    has_any_to_show: bool,
}

impl Actions {
    fn queue(&self) -> MutexGuard<'_, ActionQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn send(&self, action: impl Into<Action>) {
        let mut queue = self.queue();
        queue.actions.push(action.into());
        queue.has_any_to_show = true;
    }

    /// Sends from outside a frame, as a dialog or the page does, and wakes the app.
    pub(crate) fn post(&self, action: impl Into<Action>) {
        self.send(action);
        self.wake();
    }

    /// The same for routine news, which gets only the one frame.
    pub(crate) fn post_quietly(&self, action: impl Into<Action>) {
        self.queue().actions.push(action.into());
        self.wake();
    }

    /// Has the app run a frame, though it may be asleep.
    pub(crate) fn wake(&self) {
        if let Some(waker) = &self.waker {
            // It only fails once the window has closed.
            let _ = waker.send_event(WinitUserEvent::WakeUp);
        }
    }

    pub(super) fn has_any_to_show(&self) -> bool {
        self.queue().has_any_to_show
    }
}

fn carry_out(world: &mut World) {
    let ActionQueue { actions, has_any_to_show } = std::mem::take(&mut *world.resource::<Actions>().queue());
    if has_any_to_show {
        world.write_message(super::StayAwake);
    }
    for action in actions {
        action.apply(world);
    }
}
