//! Runs the app in a page. What touches the document is in web/page.js.

use std::process::ExitCode;
use std::sync::Arc;

use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use wasm_bindgen::prelude::*;

use super::inbox::{self, Inbox};
use crate::app::action::Action;
use crate::app::add_lifescope;
use crate::app::exchange::{Incoming, Request, Site};
use crate::app::notice::Notice;
use crate::document::Opening;
use crate::format::{MAX_FILE_BYTES, Pattern};
use crate::rule::Rule;

/// By this frame the shaders are ready and the interface is laid out.
const FIRST_WHOLE_FRAME: u32 = 5;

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
    fn download(name: &str, text: &str);
    fn copy(text: &str, done: &str);
    fn paste();
    fn ready();
    fn fail(reason: &str);
}

pub(crate) fn command_key_name() -> &'static str {
    if is_apple() { "Cmd" } else { "Ctrl" }
}

/// Starts Lifescope in the page's canvas. The page must have loaded `web/page.js`.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|bug| fail(&bug.to_string())));
    let window = Window { canvas: Some("#world".to_owned()), fit_canvas_to_parent: true, ..default() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    app.add_plugins((plugins.disable::<bevy::app::PanicHandlerPlugin>(), inbox::plugin));

    // A link opens into an empty world, which is what stays if the link is damaged.
    let fragment = fragment();
    let opening =
        if fragment.is_empty() { Opening::Welcome(Rule::default()) } else { Opening::Pattern(Pattern::default()) };
    if let Err(limit) = add_lifescope(&mut app, opening) {
        fail(&limit.to_string());
        return ExitCode::FAILURE;
    }
    let inbox = app.world().resource::<Inbox>().clone();
    if !fragment.is_empty() {
        inbox.send(Action::Open(Incoming::Fragment(fragment)));
    }
    listen(inbox);
    app.insert_resource(Site { address: address(), is_setting: false })
        .add_systems(Last, (serve_requests, report_to_page, report_exit))
        .run();
    ExitCode::SUCCESS
}

fn listen(inbox: Inbox) {
    let for_files = inbox.clone();
    let on_file =
        Closure::new(move |name, bytes| for_files.send(Action::Open(Incoming::File { name, bytes: Arc::new(bytes) })));
    let on_message = Closure::new(move |kind: String, text: String| {
        inbox.send(match kind.as_str() {
            "paste" => Action::Open(Incoming::Pasted(text)),
            "fragment" => Action::Open(Incoming::Fragment(text)),
            "copy" => Action::Copy,
            "done" => Action::Tell(Notice::Done(text)),
            _ => Action::Tell(Notice::warning(text)),
        });
    });
    connect(&on_file, &on_message, MAX_FILE_BYTES);
    // The page calls them for as long as it is open.
    on_file.forget();
    on_message.forget();
}

fn serve_requests(mut requests: ResMut<Messages<Request>>, inbox: Res<Inbox>) {
    for request in requests.drain() {
        match request {
            Request::PickFile => pick_file(),
            Request::Save { name, text, done } => {
                download(&name, &text);
                inbox.send(Action::Tell(done));
            }
            Request::Copy { text, done } => copy(&text, done),
            Request::Paste => paste(),
            Request::RememberSiteAddress(_) => {}
        }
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
