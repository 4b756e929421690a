//! The list of scripts, and the editor with the output under it.

use bevy::prelude::{InMut, Res, ResMut};
use bevy_egui::egui::{self, RichText, Ui};
use lifescope_core::quote::printable;
use lifescope_script::sources::EXAMPLES;
use lifescope_world::store::{EntryId, KeptScript, Store};

use super::editor::{EditedScript, ScriptEditor};
use super::ending::{ScriptOutput, shortened};
use super::{ScriptAction, ScriptRunner};
use crate::commands::{Command, icon};
use crate::model::UiModel;
use crate::notice::Notice;
use crate::rng::RandomSource;
use crate::storage::{Storage, new_id};
use crate::widgets::{self, ButtonEmphasis, CodeEditor, IconButton};

const STARTER: &str = include_str!("starter.lua");
/// By their numbers, from 1.
const KEYS: [&str; 9] =
    ["Shift+F1", "Shift+F2", "Shift+F3", "Shift+F4", "Shift+F5", "Shift+F6", "Shift+F7", "Shift+F8", "Shift+F9"];
const NO_KEY: &str = "No key";
const OUTPUT_HEIGHT: f32 = 110.0;
/// What the panel needs for all but the code.
const OTHER_HEIGHT: f32 = OUTPUT_HEIGHT + 130.0;

pub(crate) fn panel(
    InMut(ui): InMut<Ui>,
    model: UiModel,
    runner: Res<ScriptRunner>,
    mut editor: ResMut<ScriptEditor>,
    mut storage: ResMut<Storage>,
    mut random: ResMut<RandomSource>,
) {
    let (id, script) = match &editor.edited {
        Some(EditedScript::Kept(id)) => (Some(id.clone()), storage.store.script(id)),
        Some(EditedScript::Unkept(script)) => (None, Some(script)),
        None => (None, None),
    };
    let Some(before) = script.cloned() else { return list(ui, &model, &storage.store) };
    let mut script = before.clone();
    let wants_to_keep = edit(ui, &model, &runner, &mut editor, id.as_ref(), &mut script);
    // The store is changed at once, and not by an action, since the next frame's text is read from there.
    if script != before || wants_to_keep {
        let id = id.unwrap_or_else(|| new_id(&mut random));
        storage.store.keep_script(id.clone(), script);
        editor.edited = Some(EditedScript::Kept(id));
    }
}

fn list(ui: &mut Ui, model: &UiModel, store: &Store) {
    ui.horizontal(|ui| {
        let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
        if widgets::button(ui, width, "New script").clicked() {
            let is_free = |name: &String| store.scripts().all(|(_, script)| script.name != *name);
            let name = (1..).map(|number| format!("Script {number}")).find(is_free).unwrap_or_default();
            model.send(ScriptAction::Edit(KeptScript { name, text: STARTER.to_owned(), ..KeptScript::default() }));
        }
        if widgets::button(ui, width, "Open a .lua file…").clicked() {
            model.send(Command::Open);
        }
    });
    if store.scripts().next().is_some() {
        widgets::section(ui, "Your scripts");
    }
    for (_, script) in store.scripts() {
        row(ui, model, script);
    }
    widgets::section(ui, "Examples");
    for (name, text) in EXAMPLES {
        row(ui, model, &KeptScript { name: name.to_owned(), text: text.to_owned(), ..KeptScript::default() });
    }
    widgets::note(ui, "Scripts are in Lua, with Golly's functions. Undo takes back what one has done.");
}

fn key_name(script: &KeptScript) -> Option<&'static str> {
    KEYS.get(usize::from(script.key?.checked_sub(1)?)).copied()
}

fn row(ui: &mut Ui, model: &UiModel, script: &KeptScript) {
    let name = shortened(&script.name);
    ui.horizontal(|ui| {
        let width = ui.available_width() - IconButton::SIDE - ui.spacing().item_spacing.x;
        let label = ui.allocate_ui(egui::vec2(width, IconButton::SIDE), |ui| {
            widgets::list_item(ui, icon::CODE, &name, key_name(script).unwrap_or_default())
        });
        if label.inner.clicked() {
            model.send(ScriptAction::Edit(script.clone()));
        }
        if widgets::is_first_click(&widgets::icon_button(ui, &format!("Run {name}"), icon::PLAY, ButtonEmphasis::Quiet))
        {
            model.send(ScriptAction::Run(script.clone()));
        }
    });
}

/// Whether the person has asked to keep a script that is not kept yet.
fn edit(
    ui: &mut Ui,
    model: &UiModel,
    runner: &ScriptRunner,
    editor: &mut ScriptEditor,
    id: Option<&EntryId>,
    script: &mut KeptScript,
) -> bool {
    let height = (ui.available_height() - OTHER_HEIGHT).clamp(120.0, 600.0);
    ui.horizontal(|ui| {
        if widgets::icon_button(ui, "All scripts", icon::CARET_LEFT, ButtonEmphasis::Quiet).clicked() {
            editor.edited = None;
        }
        widgets::text_field(ui, "Name of the script", &mut script.name, "Its name");
    });
    let output = Some(&runner.output).filter(|output| output.script.name == script.name);
    // Once the text is changed, the line may be another.
    let bad_line = output.filter(|output| output.script.text == script.text).and_then(ScriptOutput::bad_line);
    let mut wants_to_run = false;
    if script.text.len() > CodeEditor::LONGEST_TEXT {
        widgets::note(ui, "This script is too long to edit here. Change it in a text editor, and open it again.");
    } else {
        wants_to_run = ui.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, egui::Key::Enter));
        let scrolls_to_bad_line = std::mem::replace(&mut editor.line_in_sight, bad_line) != bad_line;
        let mut text = script.text.clone();
        let field = CodeEditor { name: "Script", height, bad_line, scrolls_to_bad_line }.show(ui, &mut text);
        // The person is about to type a fix, whose letters would otherwise be taken for commands.
        if scrolls_to_bad_line && bad_line.is_some() && !model.pointer.is_finger {
            field.request_focus();
        }
        if text.len() <= CodeEditor::LONGEST_TEXT {
            script.text = text;
        } else {
            model.send(Notice::warning("the editor takes 100 kB; save a longer script as a file, and open that"));
        }
    }
    let mut wants_to_keep = false;
    ui.horizontal(|ui| {
        let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
        if runner.is_running() && !wants_to_run {
            if widgets::is_first_click(&widgets::button(ui, width, "Stop")) {
                model.send(ScriptAction::Stop);
            }
        } else {
            let button = widgets::primary_button(ui, width, "Run the script").on_hover_text("Ctrl+Enter");
            if wants_to_run || widgets::is_first_click(&button) {
                // Keys are the script's from now on, and Esc stops it.
                ui.memory_mut(|memory| memory.stop_text_input());
                editor.line_in_sight = None;
                model.send(ScriptAction::Run(script.clone()));
            }
        }
        ui.allocate_ui(egui::vec2(width, ui.spacing().interact_size.y), |ui| {
            let keys = (1..).zip(KEYS).map(|(number, name)| (Some(number), name, "Runs the script"));
            let choices = [(None, NO_KEY, "Runs only from here")].into_iter().chain(keys);
            script.key =
                widgets::drop_down(ui, "Its key", key_name(script).unwrap_or(NO_KEY), choices).unwrap_or(script.key);
        });
        match id {
            Some(id) if widgets::is_first_click(&widgets::button(ui, width, "Delete")) => {
                model.send(ScriptAction::Delete(id.clone()));
            }
            Some(_) => {}
            None => wants_to_keep = widgets::is_first_click(&widgets::button(ui, width, "Keep")),
        }
    });
    if let Some(output) = output {
        show_output(ui, output);
    }
    wants_to_keep
}

fn show_output(ui: &mut Ui, output: &ScriptOutput) {
    let area = egui::ScrollArea::vertical().id_salt("output").max_height(OUTPUT_HEIGHT).auto_shrink([false, true]);
    area.min_scrolled_height(OUTPUT_HEIGHT).stick_to_bottom(true).show(ui, |ui| {
        if !output.printed.is_empty() {
            let lines = Vec::from_iter(output.printed.lines().map(|line| printable(&line.replace('\t', "    "))));
            ui.add(egui::Label::new(RichText::new(lines.join("\n")).size(12.5)).selectable(true).wrap());
        }
        if !output.status.is_empty() {
            widgets::note(ui, shortened(&output.status));
        }
        if let Some(error) = output.error_in_words() {
            widgets::warning(ui, &error);
        }
    });
}
