//! Runs the app in a page. What touches the document is in web/page.js, and storage in web/storage.js.

use std::cell::RefCell;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use wasm_bindgen::prelude::*;

use super::inbox::{self, Inbox};
use crate::app::action::{Action, FileAction};
use crate::app::exchange::{self, Incoming, Request};
use crate::app::keeper::{Keeper, Keeping};
use crate::app::notice::Notice;
use crate::app::session::Session;
use crate::app::{Host, add_lifescope};
use crate::document::Opening;
use crate::engine::memory;
use crate::format::{Pattern, largest_file};
use crate::store::Change;
use crate::task;

/// By this frame the shaders are ready, the interface is laid out and the view is framed.
const FIRST_WHOLE_FRAME: u32 = 9;

#[wasm_bindgen(js_namespace = lifescopePage)]
extern "C" {
    fn connect(
        on_file: &Closure<dyn Fn(String, Vec<u8>)>,
        on_message: &Closure<dyn Fn(String, String)>,
        largest_file: usize,
    );
    fn address() -> String;
    fn fragment() -> String;
    #[wasm_bindgen(js_name = isApple)]
    fn is_apple() -> bool;
    #[wasm_bindgen(js_name = setTyping)]
    fn set_typing(is_typing: bool);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = forgetFragment)]
    fn forget_fragment();
    fn copy(text: &str, done: &str);
    fn paste();
    fn ready();
    fn fail(reason: &str);
}

#[wasm_bindgen(js_namespace = lifescopeStorage)]
extern "C" {
    #[wasm_bindgen(js_name = readAtStart)]
    fn read_at_start(on_entry: JsValue, on_end: JsValue);
    fn read(name: &str, on_bytes: JsValue);
    fn write(name: &str, bytes: &[u8]);
    fn remove(name: &str);
    fn rename(name: &str, to: &str);
    fn commit();
}

#[wasm_bindgen(js_namespace = Math)]
extern "C" {
    fn random() -> f64;
}

pub(crate) fn command_key_name() -> &'static str {
    if is_apple() { "Cmd" } else { "Ctrl" }
}

/// Different at every call and in every tab.
pub(crate) fn noise() -> u32 {
    (random() * f64::from(u32::MAX)) as u32
}

/// Starts Lifescope in the page's canvas. The page must have loaded `web/page.js` and `web/storage.js`.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|bug| fail(&bug.to_string())));
    let entries = Rc::new(RefCell::new(Vec::new()));
    let collected = entries.clone();
    let on_entry =
        Closure::<dyn Fn(String, Vec<u8>)>::new(move |name, bytes| collected.borrow_mut().push((name, bytes)));
    read_at_start(on_entry.into_js_value(), Closure::once_into_js(move || start(entries.take())));
    ExitCode::SUCCESS
}

fn start(entries: Vec<(String, Vec<u8>)>) {
    let window = Window { canvas: Some("#world".to_owned()), fit_canvas_to_parent: true, ..default() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    app.add_plugins((plugins.disable::<bevy::app::PanicHandlerPlugin>(), inbox::plugin));

    // A link opens into an empty world, which is what stays if the link is damaged.
    let fragment = fragment();
    let opening = if fragment.is_empty() { Opening::Resume } else { Opening::Pattern(Pattern::default()) };
    let host = Host { entries, site: Some(address()), prefers_reduced_motion: prefers_reduced_motion() };
    if let Err(limit) = add_lifescope(&mut app, opening, host) {
        return fail(&limit.to_string());
    }
    let inbox = app.world().resource::<Inbox>().clone();
    if !fragment.is_empty() {
        inbox.send(FileAction::Open(Incoming::Fragment(fragment)).into());
    }
    listen(inbox);
    app.add_systems(Last, (serve_requests, pass_on_changes.after(Keeping), report_to_page, report_exit)).run();
}

fn listen(inbox: Inbox) {
    let for_files = inbox.clone();
    let on_file = Closure::new(move |name, bytes| {
        for_files.send(FileAction::Open(Incoming::File { name, path: None, bytes: Arc::new(bytes) }).into());
    });
    let on_message = Closure::new(move |kind: String, text: String| {
        inbox.send(match kind.as_str() {
            "paste" => FileAction::Open(Incoming::Pasted(text)).into(),
            "fragment" => FileAction::Open(Incoming::Fragment(text)).into(),
            "copy" => FileAction::Copy.into(),
            "cut" => FileAction::Cut.into(),
            "done" => Action::Tell(Notice::done(text)),
            _ => Action::Tell(Notice::warning(text)),
        });
    });
    connect(&on_file, &on_message, largest_file(*memory::LIMITS.end()));
    // The page calls them for as long as it is open.
    on_file.forget();
    on_message.forget();
}

fn serve_requests(mut requests: ResMut<Messages<Request>>, inbox: Res<Inbox>) {
    for request in requests.drain() {
        match request {
            Request::PickFile | Request::OpenPath(_) => pick_file(),
            Request::Fetch(id) => {
                let (inbox, name) = (inbox.clone(), id.cells_entry());
                let deliver = move |bytes: Vec<u8>| {
                    inbox.send(FileAction::Open(Incoming::Stored { id, bytes: Arc::new(bytes) }).into())
                };
                read(&name, Closure::once_into_js(deliver));
            }
            Request::SavePattern { pattern, file_type } => {
                let mut bytes = Vec::new();
                inbox.send(Action::Tell(match task::finish(pattern.write_file(file_type, &mut bytes)) {
                    Ok(()) => {
                        download(&exchange::file_name(pattern.name(), &file_type.extension()), &bytes);
                        exchange::saved_notice(&pattern, file_type)
                    }
                    Err(error) => Notice::warning(error),
                }));
            }
            Request::SaveBytes { name, bytes } => download(&name, &bytes),
            Request::Copy { text, done } => copy(&text, done),
            Request::Paste => paste(),
        }
    }
}

fn pass_on_changes(mut keeper: ResMut<Keeper>, session: Res<Session>) {
    let changes = keeper.store.take_changes();
    if changes.is_empty() {
        return;
    }
    for change in changes {
        match change {
            Change::Write { name, bytes } => write(&name, &bytes),
            Change::Remove { name } => remove(&name),
            Change::Rename { name, to } => rename(&name, &to),
        }
    }
    commit();
    // Once a linked world has been worked on, a reload should bring back the work and not the link.
    if session.document.undoable().0.is_some() {
        forget_fragment();
    }
}

fn report_to_page(frames: Res<FrameCount>, mut contexts: EguiContexts) {
    if frames.0 == FIRST_WHOLE_FRAME {
        ready();
    }
    set_typing(contexts.ctx_mut().is_ok_and(|context| context.text_edit_focused()));
}

/// Bevy quits on a graphics error, which would otherwise leave a frozen page.
fn report_exit(mut exits: MessageReader<AppExit>) {
    if exits.read().any(AppExit::is_error) {
        fail("The graphics driver reported an error.");
    }
}
