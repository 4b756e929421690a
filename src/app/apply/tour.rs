//! Turns the pages of the tour.

use super::{Applied, State};
use crate::app::action::TourAction;
use crate::app::hand::Tool;
use crate::app::speed::Speed;
use crate::app::tour::{Mode, PAGES, Page, Parked};
use crate::document::Document;
use crate::format::Pattern;
use crate::geometry::Rect;
use crate::library;

impl State<'_> {
    pub(super) fn on_tour(&mut self, action: &TourAction) -> Applied {
        match *action {
            TourAction::Show(number) if number < PAGES.len() => self.show_page(number, &PAGES[number])?,
            TourAction::Show(_) | TourAction::End => self.end_tour(),
            TourAction::CheckGuess => self.check_guess()?,
        }
        Ok(())
    }

    fn show_page(&mut self, number: usize, page: &Page) -> Applied {
        let preset = library::find(page.pattern).map(|preset| preset.pattern.clone());
        let pattern = preset.or_else(|| Pattern::read(page.pattern.as_bytes()).ok()).unwrap_or_default();
        let area = pattern.cells.bounds().unwrap_or(Rect::centred(1, 1)).grown(page.margin);
        self.keep_world();
        let document = std::mem::replace(self.edit(), Document::new(pattern)?);
        let (viewpoint, explains, speed) = (self.view.viewpoint, self.study.explains, self.playback.speed);
        self.tour.parked.get_or_insert(Parked { document, viewpoint, explains, speed });
        (self.tour.shown, self.tour.answer) = (Some(number), None);
        self.tour.guess.clear();
        (self.hand.tool, self.hand.stamp) = (Tool::Pencil, None);
        self.close_panel();
        self.preferences.tour_was_offered = true;
        self.study.explains = page.mode == Mode::Explain;
        let rate = match page.mode {
            Mode::Explain | Mode::Guess => None,
            Mode::Run(rate) => Some(rate),
            Mode::Rules => Some(20),
        };
        self.playback.set_speed(Speed::nearest(rate.unwrap_or(1).into()));
        self.playback.set_running(rate.is_some());
        self.forget_the_old_world();
        self.view.frame(area);
        Ok(())
    }

    pub(super) fn check_guess(&mut self) -> Applied {
        let document = &mut self.session.document;
        if self.tour.is_guessing() {
            document.go_to(document.generation().saturating_add(1))?;
            document.jump_until(None)?;
            self.tour.answer = Some(document.pattern().live_cells().take(1000).collect());
        }
        Ok(())
    }

    fn end_tour(&mut self) {
        let Some(Parked { document, viewpoint, explains, speed }) = std::mem::take(&mut *self.tour).parked else {
            return;
        };
        *self.edit() = document;
        self.study.explains = explains;
        self.playback.set_speed(speed);
        self.playback.set_running(false);
        self.forget_the_old_world();
        self.view.jump_to(viewpoint);
    }
}
