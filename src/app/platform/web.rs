//! Runs the app in a page. What touches the document is in web/page.js, and storage in web/storage.js.

use std::cell::RefCell;
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::Arc;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use wasm_bindgen::prelude::*;

use crate::app::action::{Action, Actions};
use crate::app::files::{self, FileAction, Incoming, PlatformRequest};
use crate::app::notice::Notice;
use crate::app::storage::{Storage, Storing};
use crate::app::world::ActiveWorld;
use crate::app::{Host, add_lifescope, controls};
use crate::document::Opening;
use crate::engine::memory;
use crate::format::{Pattern, largest_file};
use crate::store::StoreChange;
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
    fn copy(text: &str, on_end: JsValue);
    #[wasm_bindgen(js_name = wantsControls)]
    fn wants_controls() -> bool;
    #[wasm_bindgen(js_name = listControls)]
    fn list_controls(json: &str);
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
    app.add_plugins(plugins.disable::<bevy::app::PanicHandlerPlugin>());

    // A link opens into an empty world, which is what stays if the link is damaged.
    let fragment = fragment();
    let opening = if fragment.is_empty() { Opening::Resume } else { Opening::Pattern(Pattern::default()) };
    let (seed, is_apple) = (random().to_bits(), is_apple());
    let host = Host {
        entries,
        site: Some(address()),
        prefers_reduced_motion: prefers_reduced_motion(),
        is_apple,
        seed,
        ..default()
    };
    if let Err(limit) = add_lifescope(&mut app, opening, host) {
        return fail(&limit.to_string());
    }
    let actions = app.world().resource::<Actions>().clone();
    if !fragment.is_empty() {
        actions.post(FileAction::Open(Incoming::Fragment(fragment)));
    }
    listen(actions);
    if wants_controls() {
        controls::report(&mut app, |json| list_controls(&json));
    }
    app.add_systems(Last, (serve_requests, pass_on_changes.after(Storing), report_to_page, report_exit)).run();
}

fn listen(actions: Actions) {
    let for_files = actions.clone();
    let on_file = Closure::new(move |name, bytes| {
        for_files.post(FileAction::Open(Incoming::File { name, path: None, bytes: Arc::new(bytes) }));
    });
    let on_message = Closure::new(move |kind: String, text: String| {
        actions.post(match kind.as_str() {
            "paste" => FileAction::Open(Incoming::Pasted(Arc::new(text))).into(),
            "fragment" => FileAction::Open(Incoming::Fragment(text)).into(),
            "copy" => FileAction::Copy.into(),
            "cut" => FileAction::Cut.into(),
            _ => Action::from(Notice::warning(text)),
        });
    });
    connect(&on_file, &on_message, largest_file(*memory::LIMITS.end()));
    // The page calls them for as long as it is open.
    on_file.forget();
    on_message.forget();
}

fn serve_requests(mut requests: ResMut<Messages<PlatformRequest>>, actions: Res<Actions>) {
    for request in requests.drain() {
        match request {
            PlatformRequest::PickFile => pick_file(),
            PlatformRequest::Fetch(id) => {
                let (actions, name) = (actions.clone(), id.cells_entry());
                let deliver = move |bytes: Vec<u8>| {
                    actions.post(FileAction::Open(Incoming::Stored { id, bytes: Arc::new(bytes) }))
                };
                read(&name, Closure::once_into_js(deliver));
            }
            PlatformRequest::SavePattern { pattern, file_type } => {
                let mut bytes = Vec::new();
                actions.post(Action::from(match task::finish(pattern.write_file(file_type, &mut bytes)) {
                    Ok(()) => {
                        download(&files::file_name(pattern.name(), &file_type.extension()), &bytes);
                        files::saved_notice(&pattern, file_type)
                    }
                    Err(error) => Notice::warning(error),
                }));
            }
            PlatformRequest::SaveBytes { name, bytes } => download(&name, &bytes),
            PlatformRequest::Copy { text, receipt } => {
                copy(
                    &text,
                    Closure::once_into_js(move |is_copied: bool| {
                        if is_copied {
                            receipt.sign()
                        }
                    }),
                );
            }
            PlatformRequest::Paste => paste(),
        }
    }
}

fn pass_on_changes(mut storage: ResMut<Storage>, world: ActiveWorld) {
    if !storage.store.has_changes() {
        return;
    }
    for change in storage.store.take_changes() {
        match change {
            StoreChange::Write { name, bytes } => write(&name, &bytes),
            StoreChange::Remove { name } => remove(&name),
            StoreChange::Rename { name, to } => rename(&name, &to),
        }
    }
    commit();
    // Once a linked world has been worked on, a reload should bring back the work and not the link.
    if world.view().undoable.0.is_some() {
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
