//! Links to a page's Web Workers. web/workers.js is the other side.

use wasm_bindgen::prelude::*;

use crate::link::{LinkLoss, WorkKind, WorkerLink};

#[wasm_bindgen(js_namespace = lifescopeWorkers)]
extern "C" {
    #[wasm_bindgen(js_name = open)]
    fn open_link(kind: &str) -> u32;
    fn send(link: u32, message: &[u8]);
    fn receive(link: u32) -> Option<Vec<u8>>;
    fn loss(link: u32) -> Option<String>;
    fn close(link: u32);
}

struct PageLink {
    number: u32,
}

pub(crate) fn open(kind: WorkKind) -> Box<dyn WorkerLink> {
    let kind = match kind {
        WorkKind::Owner => "owner",
        WorkKind::Job => "job",
        WorkKind::Search => "search",
        WorkKind::Extra => "extra",
        WorkKind::Script => "script",
    };
    Box::new(PageLink { number: open_link(kind) })
}

impl WorkerLink for PageLink {
    fn send(&mut self, message: &[u8]) {
        send(self.number, message);
    }

    fn receive(&mut self) -> Option<Vec<u8>> {
        receive(self.number)
    }

    fn loss(&self) -> Option<LinkLoss> {
        Some(if loss(self.number)? == "not fetched" { LinkLoss::NotFetched } else { LinkLoss::WorkerDied })
    }
}

impl Drop for PageLink {
    fn drop(&mut self) {
        close(self.number);
    }
}
