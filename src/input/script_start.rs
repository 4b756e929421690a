//! Holds keys and clicks back while a script starts, since it has yet to say whether they are its own.

use bevy::prelude::*;

use super::order::InputQueue;
use super::script_events::is_never_for_a_script;
use super::{GridInput, PointerButton};
use crate::action::Actions;
use crate::panel::{OpenPanel, Panel};
use crate::scripts::ScriptRunner;

#[derive(Default)]
pub(super) struct HeldInput {
    inputs: Vec<GridInput>,
    /// Whether a script has been starting since the first of them came.
    has_met_a_script: bool,
}

fn is_click(input: &GridInput) -> bool {
    matches!(input, GridInput::Press { button: PointerButton::Primary, .. } | GridInput::Tap { .. })
}

/// If the script does not ask for them, keys go on to the world. Clicks do not, since they would draw.
pub(super) fn hold(
    mut waiting: ResMut<InputQueue>,
    runner: Res<ScriptRunner>,
    panel: Res<OpenPanel>,
    actions: Res<Actions>,
    time: Res<Time<Real>>,
    mut held: Local<HeldInput>,
) {
    held.inputs.extend(waiting.drain(..));
    let is_starting = runner.is_starting(time.elapsed());
    held.has_met_a_script |= is_starting;
    // What the panel sent in the last frame is carried out only after this frame's input has been read.
    let may_be_about_to_start = **panel == Some(Panel::Scripts) && actions.has_any_to_show();
    let has_press = held.inputs.iter().any(|input| is_click(input) || matches!(input, GridInput::Key(_)));
    if (is_starting || may_be_about_to_start) && has_press && !held.inputs.iter().any(is_never_for_a_script) {
        return;
    }
    let HeldInput { mut inputs, has_met_a_script } = std::mem::take(&mut *held);
    if has_met_a_script && !runner.is_listening() {
        inputs.retain(|input| !is_click(input));
    }
    waiting.extend(inputs);
}
