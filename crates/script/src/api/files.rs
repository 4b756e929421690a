//! Pattern files, folders, and dialogs that choose among them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use lifescope_core::format::{FileType, Pattern, PatternReader};
use lifescope_core::geometry::{Point, Rect};
use lifescope_core::quote::quoted;
use lifescope_core::rule::{RuleResolver, is_rule_file};
use lifescope_core::task;

use super::cells::as_cells;
use super::layers::begin_anew;
use super::person::ask;
use super::reply::{Function, NOTHING, Reply, ignored, text};
use super::view::fit;
use crate::cell_array::CellArray;
use crate::error::{Result, ScriptError, refused};
use crate::host::{Question, QuestionKind, Remark};
use crate::session::Session;
use crate::value::{Arguments, Value, one_of};
use crate::world::array_of;

pub(super) const FUNCTIONS: &[(&str, Function)] = &[
    ("open", open),
    ("save", save),
    ("load", load),
    ("store", store),
    ("getdir", get_folder),
    ("setdir", ignored),
    ("getfiles", list_folder),
    ("getpath", |_, _| text("")),
    ("opendialog", choose_to_open),
    ("savedialog", |session, arguments| choose(session, arguments, QuestionKind::FileToSave)),
    ("_reach", |session, arguments| text(session.folders.reach(&arguments.text()?)?.display())),
];

fn about(path: &Path, cause: impl std::fmt::Display) -> ScriptError {
    refused(format!("{}: {cause}", quoted(&path.file_name().unwrap_or_default().to_string_lossy())))
}

fn read(session: &mut Session, path: &Path) -> Result<Pattern> {
    let file = std::fs::File::open(path).map_err(|error| about(path, error))?;
    let resolver = session.resolver.clone();
    #[cfg(not(target_arch = "wasm32"))]
    let resolver = resolver.beside(path);
    let reader = PatternReader::new(None, session.memory / 2).with_rules(resolver);
    let pattern = task::finish(reader.read_from(file, 0)).map_err(|error| about(path, error))?;
    for warning in pattern.warnings().iter().filter(|_| !pattern.cells.is_empty()) {
        session.host.tell(Remark::Complaint(about(path, warning).to_string()));
    }
    Ok(pattern)
}

/// A failed save leaves the old file whole.
#[cfg(not(target_arch = "wasm32"))]
fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    lifescope_core::format::file::save(path, |file| file.write_all(bytes)).map_err(|error| about(path, error))
}

#[cfg(target_arch = "wasm32")]
fn write(path: &Path, _: &[u8]) -> Result<()> {
    Err(about(path, "a page has no files"))
}

fn open(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let path = session.folders.reach(&arguments.text()?)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if is_rule_file(&name, &[]) {
        let bytes = std::fs::read(&path).map_err(|error| about(&path, error))?;
        let rule = RuleResolver::read_file(&name, &bytes).map_err(|error| about(&path, error))?;
        session.resolver = session.resolver.clone().with_text(rule.file().unwrap_or_default());
        session.world().set_rule(rule)?;
        return NOTHING;
    }
    let pattern = read(session, &path)?;
    begin_anew(session, pattern, name)?;
    fit(session, arguments)
}

fn save(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let path = session.folders.reach(&arguments.text()?)?;
    let format = arguments.text()?;
    let file_type = FileType::of_file_name(&format!(".{format}")).ok_or_else(|| {
        refused(format!("there is no format {}; there are rle, rle.gz, mc and mc.gz", quoted(&format)))
    })?;
    let mut bytes = Vec::new();
    task::finish(session.world().pattern()?.write_file(file_type, &mut bytes)).map_err(|error| about(&path, error))?;
    write(&path, &bytes)?;
    NOTHING
}

fn load(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let path = session.folders.reach(&arguments.text()?)?;
    let Pattern { cells, rule, .. } = read(session, &path)?;
    let cells = cells.moved(-cells.bounds().map_or(Point::default(), Rect::corner))?;
    Ok(vec![array_of(&cells, rule.states().last() > 1, session.memory)?.into_value()?])
}

fn store(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let cells = as_cells(session.world(), &CellArray::take(arguments)?)?;
    let path = session.folders.reach(&arguments.text()?)?;
    let area = cells.bounds().unwrap_or(Rect::centred(0, 0));
    let pattern = Pattern { cells, rule: session.world().rule().clone(), ..Pattern::default() };
    write(&path, pattern.write_bare_rle(area).map_err(|error| about(&path, error))?.as_bytes())?;
    NOTHING
}

fn as_folder(path: &Path) -> String {
    format!("{}{MAIN_SEPARATOR}", path.to_string_lossy().trim_end_matches(MAIN_SEPARATOR))
}

fn get_folder(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let of_program = |_: &mut Session| {
        let program = std::env::current_exe().map_err(refused)?;
        Ok(program.parent().map(Path::to_owned).unwrap_or_default())
    };
    type Finder = fn(&mut Session) -> Result<PathBuf>;
    let folders: [(&str, Finder); 7] = [
        ("app", of_program),
        ("data", |session| session.folders.made(session.folders.data())),
        ("download", |session| session.folders.made(session.folders.data())),
        ("rules", |session| session.folders.made(session.folders.rules())),
        ("temp", |session| session.folders.temporary()),
        ("files", |session| session.folders.own()),
        ("scripts", |session| session.folders.own()),
    ];
    text(as_folder(&one_of(&arguments.text()?, "folder", &folders)?(session)?))
}

/// The files come first, and then the folders, which end in a separator.
fn list_folder(session: &mut Session, arguments: &mut Arguments) -> Reply {
    let folder = session.folders.reach(&arguments.text()?)?;
    let entries = folder.read_dir().map_err(|error| about(&folder, error))?.flatten();
    let mut names = Vec::from_iter(entries.map(|entry| {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() { as_folder(&name) } else { name.to_string_lossy().into_owned() }
    }));
    names.sort_by_cached_key(|name| (name.ends_with(MAIN_SEPARATOR), name.clone()));
    Ok(vec![Value::Texts(names)])
}

fn choose_to_open(session: &mut Session, arguments: &mut Arguments) -> Reply {
    choose(session, arguments, QuestionKind::FileToOpen)
}

fn choose(session: &mut Session, arguments: &mut Arguments, kind: QuestionKind) -> Reply {
    session.folders.check_there_are_files()?;
    let title = arguments.text_or("Choose a file")?;
    let kind = if arguments.text_or("")? == "dir" { QuestionKind::Folder } else { kind };
    let _first_folder = arguments.optional_text()?;
    let question = Question { kind, prompt: title.clone(), title, suggestion: arguments.text_or("")? };
    let Some(chosen) = ask(session, question)?.filter(|chosen| !chosen.is_empty()) else { return text("") };
    session.folders.allow(Path::new(&chosen));
    text(if kind == QuestionKind::Folder { as_folder(Path::new(&chosen)) } else { chosen })
}
