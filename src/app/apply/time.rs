//! Running, stepping and jumping.

use super::{Applied, State};
use crate::app::action::TimeAction;
use crate::app::speed::Speed;

impl State<'_> {
    pub(super) fn on_time(&mut self, action: &TimeAction) -> Applied {
        let (document, stop) = (&self.session.document, self.playback.speed.stop());
        let heading_for = document.jump().map(|(goal, _)| goal);
        match *action {
            // The prediction game steps by itself, when the guess is in.
            TimeAction::RunOrPause | TimeAction::Step if self.tour.is_guessing() => self.check_guess()?,
            TimeAction::RunOrPause | TimeAction::Step if heading_for.is_some() => self.cancel(),
            TimeAction::RunOrPause => {
                let is_running = self.playback.is_running;
                self.playback.set_running(!is_running);
            }
            TimeAction::Step => self.playback.step(),
            TimeAction::StepBack => {
                let earlier = heading_for.unwrap_or(document.generation()).saturating_sub(1);
                self.go_to(earlier.max(*document.span().start()))?;
            }
            TimeAction::Faster => self.set_speed(Speed::at_stop(stop + 1)),
            TimeAction::Slower => self.set_speed(Speed::at_stop(stop.saturating_sub(1))),
            TimeAction::SetSpeed(speed) => self.set_speed(speed),
            TimeAction::AskGeneration(asks) => self.open.asks_generation = asks,
            TimeAction::GoTo(generation) => self.go_to(generation)?,
        }
        Ok(())
    }

    fn set_speed(&mut self, speed: Speed) {
        self.playback.set_speed(speed);
        if self.tour.page().is_none() {
            self.preferences.speed = speed.per_second();
        }
    }

    pub(super) fn go_to(&mut self, generation: u128) -> Applied {
        self.playback.set_running(false);
        (self.open.asks_generation, self.hand.gesture, self.session.pending_rule) = (false, None, None);
        self.session.document.go_to(generation)
    }
}
