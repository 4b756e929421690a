//! Decides when the other engine gets a trial, and who has won. It sees only times and generations.
//!
//! A challenger starts from a copy of the world. Its *loss* is the time it has taken, less the time that the leader
//! would have needed to get as far. It wins when that is below nothing, and is dropped when that passes its allowance,
//! sooner if it is slow and getting no faster, and later if it is getting faster. Worlds change, so it is tried again:
//! soon while the trials so far are a small share of the whole run, and otherwise after many times their cost.

use super::{Engine, Pacing};

/// What building tiles and waking them all once costs for each leaf of the tree, in seconds.
const SECONDS_TO_TILE_A_LEAF: f64 = 2.5e-6;
/// What tiles need for a generation, for each leaf, if no more than a hundredth of the world is restless.
const LEAST_SECONDS_TO_STEP_A_LEAF: f64 = 1.5e-10;

/// What HashLife needs for each distinct leaf to take its first few steps, before which it has learnt nothing.
const SECONDS_TO_LEARN_A_LEAF: f64 = 2.5e-5;

/// All times are in seconds.
#[derive(Debug, Default)]
pub(super) struct Referee {
    /// How long the leader has run, and how many generations.
    tenure: (f64, f64),
    /// The same since the rate was last taken.
    lately: (f64, f64),
    /// Generations a second, lately. 0 until it is known.
    rate: f64,
    /// The tenure before which there is no trial.
    next_trial: f64,
    /// What lost trials have taken.
    wasted: f64,
}

#[derive(Debug)]
pub(super) struct Score {
    challenger: Engine,
    allowance: f64,
    /// What the leader would have needed for the whole run, as it seemed when the trial began.
    whole_run: f64,
    pub seconds: f64,
    generations: f64,
    /// Seconds and generations since the rate was last taken.
    lately: (f64, f64),
    /// The last three rates, the latest last. 0 until they are known.
    rates: [f64; 3],
}

impl Score {
    pub(super) fn note(&mut self, seconds: f64, generations: f64) {
        (self.seconds, self.generations) = (self.seconds + seconds, self.generations + generations);
        self.lately = (self.lately.0 + seconds, self.lately.1 + generations);
        if generations > 0.0 && self.lately.0 >= self.seconds / 4.0 {
            self.rates = [self.rates[1], self.rates[2], self.lately.1 / self.lately.0];
            self.lately = (0.0, 0.0);
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Undecided,
    Won,
    Lost,
}

impl Referee {
    /// How long an engine may run before the referee wants another look.
    pub(super) fn slice(&self) -> f64 {
        (self.tenure.0 / 16.0).clamp(0.0005, 0.05)
    }

    pub(super) fn note_leader(&mut self, seconds: f64, generations: f64) {
        for tally in [&mut self.tenure, &mut self.lately] {
            *tally = (tally.0 + seconds, tally.1 + generations);
        }
        if generations > 0.0 && self.lately.0 >= (self.tenure.0 / 8.0).clamp(0.0004, 1.0) {
            // The first stretch is slowed by getting its memory.
            self.rate = if self.lately.0 < self.tenure.0 { self.lately.1 / self.lately.0 } else { 0.0 };
            self.lately = (0.0, 0.0);
        }
    }

    /// A trial, if one is due. `has_more_leaves_than` tells the size of a tree.
    pub(super) fn call_trial(
        &mut self,
        challenger: Engine,
        remaining: f64,
        pacing: Pacing,
        has_more_leaves_than: impl FnOnce(usize) -> bool,
    ) -> Option<Score> {
        let tenure = self.tenure.0;
        if self.rate == 0.0 || tenure < self.next_trial {
            return None;
        }
        let (rate, time_left) = (self.rate_to_beat(challenger), remaining / self.rate_to_beat(challenger));
        let allowance = match pacing {
            Pacing::Jump if remaining < 64.0 || time_left < 0.005 => return None,
            Pacing::Jump => (0.03 * time_left).max(0.08 * tenure).min(0.25 + tenure / 2.0),
            Pacing::Watched if time_left < 0.02 => return None,
            Pacing::Watched => 0.1 + 0.08 * tenure,
        };
        if challenger == Engine::Tiles {
            let affordable = allowance.min(0.1 * tenure) / SECONDS_TO_TILE_A_LEAF;
            if has_more_leaves_than(affordable.min(1.0 / (rate * LEAST_SECONDS_TO_STEP_A_LEAF)) as usize) {
                self.next_trial = 1.5 * tenure;
                return None;
            }
        }
        let whole_run = tenure + if pacing == Pacing::Jump { time_left } else { 10.0 };
        Some(Score {
            challenger,
            allowance,
            whole_run,
            seconds: 0.0,
            generations: 0.0,
            lately: (0.0, 0.0),
            rates: [0.0; 3],
        })
    }

    /// HashLife has slow spells while it learns, and all that it has learnt is lost with the lead.
    fn rate_to_beat(&self, challenger: Engine) -> f64 {
        match challenger {
            Engine::Tiles => 1.3 * self.rate.max(self.tenure.1 / self.tenure.0),
            Engine::HashLife => self.rate,
        }
    }

    /// Tiles show their speed at once, so they get little more time than it took to build them. A tree with more
    /// distinct leaves than it could learn in its allowance gets none.
    pub(super) fn note_challenger_is_ready(&mut self, score: &mut Score, distinct_leaves: usize) {
        if score.challenger == Engine::Tiles {
            score.allowance = score.allowance.min(0.0005) + 3.0 * score.seconds;
        } else if distinct_leaves as f64 * SECONDS_TO_LEARN_A_LEAF > score.allowance {
            score.allowance = 0.0;
            self.next_trial = 2.0 * self.tenure.0 + 50.0 * score.seconds;
        }
    }

    pub(super) fn judge(&self, score: &Score) -> Verdict {
        let worth = score.generations / self.rate_to_beat(score.challenger);
        let [earlier, _, latest] = score.rates;
        let is_improving = latest >= 1.3 * earlier;
        let has_had_time = score.seconds > 0.0025 * score.whole_run + 0.04 * self.tenure.0;
        let is_stalled = has_had_time && !is_improving && latest < 0.6 * self.rate;
        let most_loss = if is_improving && earlier > 0.0 { 2.0 } else { 1.0 } * score.allowance;
        let is_overdue = is_stalled || score.seconds - worth > most_loss || score.seconds > 8.0 * score.allowance;
        // A challenger that is nearly as fast has done too much to throw away.
        if worth > score.seconds || is_overdue && worth > 2.0 * score.allowance {
            Verdict::Won
        } else if is_overdue {
            Verdict::Lost
        } else {
            Verdict::Undecided
        }
    }

    pub(super) fn note_loss(&mut self, score: &Score) {
        self.wasted += score.seconds;
        let is_cheap = score.challenger == Engine::HashLife && self.wasted < 0.04 * score.whole_run;
        let wait = if is_cheap { 1.5 } else { 14.0 } * score.seconds;
        self.next_trial = self.next_trial.max(1.5 * self.tenure.0 + wait);
    }

    /// For a leader that has taken this long to win.
    pub(super) fn after_win(seconds: f64) -> Self {
        Self { next_trial: 0.002 + seconds, ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time for a jump that starts on tiles, between engines whose rates depend on how long they have run.
    fn time_for(goal: f64, tiles: f64, hashlife: impl Fn(f64) -> f64) -> f64 {
        let (mut referee, mut clock, mut generation) = (Referee::default(), 0.0, 0.0);
        while generation < goal {
            let slice = referee.slice();
            referee.note_leader(slice, slice * tiles);
            (clock, generation) = (clock + slice, generation + slice * tiles);
            let Some(mut score) = referee.call_trial(Engine::HashLife, goal - generation, Pacing::Jump, |_| false)
            else {
                continue;
            };
            while referee.judge(&score) != Verdict::Lost {
                score.note(0.001, 0.001 * hashlife(score.seconds));
                clock += 0.001;
                if generation + score.generations >= goal {
                    return clock;
                }
            }
            referee.note_loss(&score);
        }
        clock
    }

    #[test]
    fn a_hopeless_challenger_costs_little_and_a_slow_starter_gets_its_chance() {
        for seconds in [0.1, 3.0, 1000.0] {
            let time = time_for(seconds * 1e4, 1e4, |_| 10.0);
            assert!(time > seconds && time < 1.2 * seconds, "{time} for {seconds}");
        }
        let after_learning = time_for(1e9, 1e4, |seconds| if seconds < 0.2 { 10.0 } else { 1e9 });
        assert!(after_learning < 1.25 * 1.2, "{after_learning}");
    }
}
