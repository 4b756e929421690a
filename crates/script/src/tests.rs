use std::collections::VecDeque;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use lifescope_core::format::Pattern;
use lifescope_core::geometry::Rect;

use crate::sources::EXAMPLES;
use crate::*;

#[derive(Clone, Default)]
struct Person {
    printed: Arc<Mutex<String>>,
    answers: VecDeque<String>,
    /// It is set once the script shows anything.
    stop: Arc<AtomicBool>,
}

impl ScriptHost for Person {
    fn tell(&mut self, remark: Remark) {
        match remark {
            Remark::Printed(text) => self.printed.lock().unwrap().push_str(&text),
            Remark::Status(text) => self.stop.store(text == "Esc", Ordering::Relaxed),
            Remark::Complaint(_) => {}
        }
    }

    fn ask(&mut self, question: Question) -> Result<Option<String>, ScriptError> {
        Ok(Some(self.answers.pop_front().unwrap_or(question.suggestion)).filter(|answer| answer != "Cancel"))
    }

    fn is_stopped(&mut self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

fn run_from(start: ScriptStart, person: &Person, body: &str) -> Result<ScriptOutcome, ScriptError> {
    let source = format!("local g, gp = golly(), require 'gplus'; {body}");
    lua::run(Session::new(start, Box::new(person.clone()))?, source.as_bytes(), Some(person.stop.clone()))
}

/// As in a page, with text for all that passes.
fn run_by_text(person: &Person, body: &str) -> String {
    let mut session = Session::new(ScriptStart::default(), Box::new(person.clone())).unwrap();
    let program = page::program(&session, &format!("local g, gp = golly(), require 'gplus'; {body}"));
    // SAFETY: the scripts are the tests' own.
    let lua = unsafe { mlua::Lua::unsafe_new() };
    let call = move |_: &_, (number, json): (usize, String)| Ok(page::call(&mut session, number, &json));
    lua.globals().set("call_host", lua.create_function_mut(call).unwrap()).unwrap();
    lua.load(program).eval::<mlua::Function>().unwrap().call(()).unwrap()
}

/// What both ways of running Lua print. `cells()` lists the world.
fn printed(body: &str) -> String {
    let body = format!(
        "local function list(array) return table.concat(array, ',') end \
         local function cells() return list(g.getcells(g.getrect())) end {body}"
    );
    let [own, of_page] = [Person::default(), Person::default()];
    run_from(ScriptStart::default(), &own, &body).unwrap();
    assert_eq!(run_by_text(&of_page, &body), "");
    let printed = own.printed.lock().unwrap().clone();
    assert_eq!(printed, *of_page.printed.lock().unwrap());
    printed.trim_end().replace(['\t', '\n'], " ")
}

fn failure(start: ScriptStart, body: &str) -> String {
    run_from(start, &Person::default(), body).unwrap_err().to_string()
}

#[test]
fn a_pattern_is_built_run_and_reset() {
    let script =
        "g.putcells(g.parse('b2o$2o$bo!')) g.run(1103) print(g.getpop(), g.getgen(',')) g.reset() print(cells())";
    assert_eq!(printed(script), "116 1,103 1,0,2,0,0,1,1,1,1,2");
    assert_eq!(
        printed("g.setcell(0, 0, 1) g.setcell(1.0, '0', 1) g.setrule('B2/S') g.step() print(cells())"),
        "0,-1,1,-1,0,1,1,1"
    );
    assert_eq!(printed("print(list(gp.pattern('bo$2bo$3o!')[4].t(-1, -1).array))"), "1,0,2,1,0,2,1,2,2,2");
    assert_eq!(printed("g.setclipstr('\"é\\n\\0]]') print(#g.getclipstr(), g.getclipstr():byte(5))"), "7 0");
}

#[test]
fn arrays_with_states_are_padded_and_each_mode_touches_only_what_is_listed() {
    for (mode, result) in
        [("or", "0,0,3,1,0,2,2,0,1"), ("copy", "0,0,3,2,0,1,0"), ("xor", "0,0,2,1,0,2,2,0,1"), ("and", "2,0,1")]
    {
        let put = format!("g.putcells({{0,0,3, 1,0,0, 0}}, 0, 0, 1, 0, 0, 1, '{mode}')");
        assert_eq!(printed(&format!("g.setrule('345/2/4') g.putcells(g.parse('ABA!')) {put} print(cells())")), result);
    }
}

#[test]
fn the_selection_is_turned_copied_and_pasted() {
    let script = "g.putcells({0,0, 1,0, 2,0, 0,1}) g.select({0,0,3,3}) g.rotate(0) print(cells()) g.cut() \
                  g.paste(10, 0, 'or') print(cells())";
    assert_eq!(printed(script), "1,0,2,0,2,1,2,2 11,0,12,0,12,1,12,2");
}

#[test]
fn the_outcome_has_each_world_once_and_says_which_is_the_persons() {
    let start = || ScriptStart { world: Pattern::read(b"3o!").unwrap(), ..ScriptStart::default() };
    let layers = |body| {
        let outcome = run_from(start(), &Person::default(), body).unwrap();
        let facts = |layer: &LayerCopy| (layer.is_original, layer.pattern.states().count(), layer.before_run.is_some());
        Vec::from_iter(outcome.layers.iter().map(facts))
    };
    assert_eq!(
        layers("g.clone() g.setcell(9, 9, 1) g.addlayer() g.setlayer(0)"),
        [(false, 0, false), (true, 4, false)]
    );
    assert_eq!(layers("g.new('Other') g.setcell(0, 0, 1) g.run(1)"), [(false, 0, true)]);
    assert_eq!(layers("g.run(5) g.reset() g.exit() g.new('')"), [(true, 3, false)]);
}

#[test]
fn an_error_names_its_line_and_its_cause() {
    for (body, message) in [
        ("\ng.setcell(0, 0, 2)", "script:2: setcell: there is no state 2"),
        ("\n\ngp.pattern('o!').put(0.5, 0)", "script:3: putcells: argument 2 must be a whole number"),
        ("\nlocal a = nil + 1", "script:2: attempt to perform arithmetic"),
        ("\n\nif", "script:3: unexpected symbol"),
        ("\nrequire 'oplus'", "is not supported"),
        ("g.parse(('*'):rep(3e7))", "under the memory limit"),
        ("g.parse('4000000000o!')", "under the memory limit"),
        ("g.continue(select(2, pcall(error, 'caught')))", "caught"),
    ] {
        assert!(failure(ScriptStart::default(), body).contains(message), "{body}");
        assert!(run_by_text(&Person::default(), body).contains(message), "{body}");
    }
    let small = ScriptStart { memory: 32 << 20, ..ScriptStart::default() };
    assert!(failure(small, "local all = {} while true do all[#all + 1] = {} end").contains("memory"));
}

#[test]
fn nothing_in_lua_outlasts_a_stop() {
    for endless in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, gp.trace) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do load(function() while true do end end) end",
        "while true do local last = coroutine.create(function() \
             local _ <close> = setmetatable({}, { __close = function() while true do end end }) coroutine.yield() end) \
             coroutine.resume(last) coroutine.close(last) end",
        "setmetatable({}, { __gc = function() while true do end end }) while true do end",
        "g.setrule('B2/S:T300,300') g.putcells({0,0, 1,0, 5,3}) g.run(1e15)",
        "g.sleep(1e9)",
        "g.show('') g.continue(select(2, xpcall(g.getstring, gp.trace, 'Go on?', 'Cancel')))",
    ] {
        let ending = run_from(ScriptStart::default(), &Person::default(), &format!("g.show('Esc') {endless}"));
        assert_eq!(ending.unwrap_err(), ScriptError::Stopped, "{endless}");
    }
}

fn confined_to(root: &Path) -> ScriptStart {
    ScriptStart {
        folder: Some(root.join("own")),
        lasting_folder: Some(root.join("lasting")),
        rights: FileRights::Confined { store: root.join("own/store") },
        ..ScriptStart::default()
    }
}

#[test]
fn in_the_window_a_script_reaches_only_its_folders_and_what_is_picked() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path();
    std::fs::create_dir_all(root.join("own/store")).unwrap();
    for file in ["own/helper.lua", "own/store/kept.lua", "outside.lua"] {
        std::fs::write(root.join(file), "return 7").unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(root.join("outside.lua"), root.join("own/link.lua")).unwrap();

    for path in ["../outside.lua", "store/kept.lua", "../new.lua", "missing/../../outside.lua", "link.lua"] {
        let calls =
            ["assert(io.open(P, 'w'))", "dofile(P)", "io.lines(P)", "io.output(P)", "os.remove(P)", "g.save(P, 'rle')"];
        for call in calls.into_iter().chain(["os.rename('helper.lua', P)"]).filter(|_| cfg!(unix) || path != "link.lua")
        {
            let message = failure(confined_to(root), &format!("local P = '{path}'; {call}"));
            assert!(message.contains("reaches only"), "{call} with {path}: {message}");
        }
    }
    for trick in [
        "type = function() return 'table' end; io.type = function() return 'file' end; os.remove('../outside.lua')",
        "local lent; package.loaded.gplus = nil; assert = function(chunk) return function(...) lent = ... return chunk(...) end end \
         require 'gplus'; pcall(function() lent._reach = function(path) return path end end); io.lines('../outside.lua')",
        "os.remove('link.lua\\0')",
    ] {
        assert!(failure(confined_to(root), trick).contains("reaches only"), "{trick}");
    }
    assert_eq!(std::fs::read_to_string(root.join("outside.lua")).unwrap(), "return 7");
    for (call, cause) in [
        ("os.execute('true')", "start programs"),
        ("io.popen('true')", "start programs"),
        ("package.loadlib('x', 'y')", "native code"),
        ("assert(load(string.dump(function() end)))", "binary chunk"),
    ] {
        assert!(failure(confined_to(root), call).contains(cause), "{call}");
    }

    let person = Person { answers: [root.join("outside.lua").display().to_string()].into(), ..Person::default() };
    let allowed = "local file = io.open(g.getdir('rules') .. 'Up.rule', 'w') \
        file:write('@RULE Up\\n@TABLE\\nn_states:3\\nneighborhood:vonNeumann\\nsymmetries:none\\n1,0,0,0,0,2\\n') file:close() \
        g.setrule('Up') g.store({0,0,1}, g.getdir('temp') .. 'a.rle') g.open(g.getdir('temp') .. 'a.rle') g.run(1) \
        print(require 'helper' + dofile(g.opendialog()), g.getcell(0, 0), io.read(), io.input('helper.lua') and io.read())";
    run_from(confined_to(root), &person, allowed).unwrap();
    assert_eq!(*person.printed.lock().unwrap(), "14\t2\tnil\treturn 7\n");
}

#[test]
fn each_example_leaves_what_it_says() {
    let result = |index: usize| {
        let selection = Some(Rect { x: 0, y: 0, width: 12, height: 7 });
        let start = ScriptStart { world: Pattern::read(b"2o$2o!").unwrap(), selection, ..ScriptStart::default() };
        let source = EXAMPLES[index].1.replace("200, 8", "5, 8");
        run_from(start, &Person::default(), &source).unwrap().layers.pop().unwrap().pattern
    };
    let mut words = result(0).to_universe().unwrap();
    words.advance(1).unwrap();
    assert!(words.cells() == result(0).cells && words.population().to_u128() > Some(200));
    assert_eq!(result(1).states().count(), 4 * 3 * 2);
    let gliders = result(2).states().count();
    assert!(gliders > 100 && gliders % 10 == 0);
    assert!(result(3).cells.bounds().is_some_and(|soup| soup.width <= 8));
}
