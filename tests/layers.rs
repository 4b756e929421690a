//! The shape of the source: imports point one way, and only `src/app` knows of Bevy and egui.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Module = Vec<String>;

/// Each module's code, without comments and tests.
fn read(folder: &Path, parent: &Module, modules: &mut BTreeMap<Module, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let own_name = Some(name.to_owned()).filter(|name| name != "mod" && name != "lib");
        let module = Module::from_iter(parent.iter().cloned().chain(own_name));
        match name {
            "tests" | "main" => {}
            _ if path.is_dir() => read(&path, &module, modules),
            _ => {
                let text = std::fs::read_to_string(&path).unwrap();
                let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
                modules
                    .insert(module, lines.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n"));
            }
        }
    }
}

fn source() -> BTreeMap<Module, String> {
    let mut modules = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut modules);
    modules
}

/// Every path in the code that starts with `crate` or `super`, from the crate's root, with groups spelled out.
fn paths(module: &Module, code: &str) -> Vec<Module> {
    let spaced = code.replace("::", " :: ").replace(|symbol: char| "()<>[]&;!=|*".contains(symbol), " ; ");
    let spaced = spaced.replace('{', " { ").replace('}', " } ").replace(',', " , ");
    let (mut found, mut groups, mut path, mut previous) = (Vec::new(), Vec::new(), None::<Module>, "");
    for word in spaced.split_whitespace() {
        match (word, previous) {
            ("::", _) => {}
            ("{", _) => groups.push(path.clone().filter(|_| previous == "::")),
            ("}", _) => path = groups.pop().and(None),
            (",", _) => path = groups.last().cloned().flatten(),
            ("crate", _) => path = Some(Module::new()),
            ("super", "::") => path.iter_mut().for_each(|path| drop(path.pop())),
            ("super", _) => path = module.split_last().map(|(_, parent)| parent.to_vec()),
            (name, "::" | "{" | ",") => {
                path.iter_mut().for_each(|path| path.push(name.to_owned()));
                found.extend(path.clone());
            }
            _ => path = None,
        }
        previous = word;
    }
    found
}

/// The modules that import themselves by way of their siblings. A module's imports include those of all within it.
fn in_circles(modules: &BTreeMap<Module, String>) -> Vec<String> {
    let mut imports = BTreeMap::<Module, BTreeSet<Module>>::new();
    for (module, code) in modules {
        for path in paths(module, code) {
            let depth = module.iter().zip(&path).position(|(own, other)| own != other);
            if let Some(depth) = depth.filter(|&depth| modules.contains_key(&path[..=depth])) {
                imports.entry(module[..=depth].to_vec()).or_default().insert(path[..=depth].to_vec());
            }
        }
    }
    let reaches_itself = |start: &&Module| {
        let (mut reached, mut next) = (BTreeSet::new(), vec![*start]);
        while let Some(module) = next.pop() {
            next.extend(imports.get(module).into_iter().flatten().filter(|&other| reached.insert(other)));
        }
        reached.contains(start)
    };
    imports.keys().filter(reaches_itself).map(|module| module.join("::")).collect()
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    assert_eq!(in_circles(&source()), [""; 0]);
}

#[test]
fn a_circle_would_be_found() {
    let mut modules = source();
    let task = modules.get_mut(&vec!["task".to_owned()]).unwrap();
    task.push_str("use crate::{quote::quoted, engine::{Cells, memory}};");
    assert_eq!(in_circles(&modules), ["engine", "task"]);
}

#[test]
fn only_the_app_knows_of_bevy_and_egui() {
    let knows =
        |(module, code): (Module, String)| (code.contains("bevy") || code.contains("egui")).then(|| module[0].clone());
    assert_eq!(source().into_iter().filter_map(knows).collect::<BTreeSet<_>>(), ["app".to_owned()].into());
}
