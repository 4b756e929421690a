import importlib.util
import os
import subprocess
import sys
import textwrap

import pytest


@pytest.fixture
def run(tmp_path):
    def run_script(body, *arguments):
        script = tmp_path / "script.py"
        script.write_text("import golly as g\n" + textwrap.dedent(body).lstrip("\n"))
        home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
        command = [sys.executable, "-m", "lifescope", script, *arguments]
        return subprocess.run(command, env=os.environ | home, capture_output=True, text=True, timeout=120)

    return run_script


def test_golly_cannot_be_imported_elsewhere():
    import lifescope

    assert lifescope.__version__
    assert importlib.util.find_spec("golly") is None
    assert importlib.util.find_spec("glife") is None


def test_a_script_runs_cells_and_takes_answers(run):
    done = run(
        """
        from glife import *
        from glife.text import make_text
        pattern("b2o$2o$bo!").put()
        g.run(int(g.getstring("How long?")))
        print(g.getpop(), g.getgen(","), g.getstring("Where?"), getminbox(pattern("3o!")(5, 5, rcw)))
        words = make_text("Life")
        print(len(words) > 0 and words[1] == words)
        g.show("done")
        g.exit()
        print("not reached")
        """,
        *["--answer", "1103", "--answer", "-5 -5"],
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "116 1,103 -5 -5 [5, 5, 1, 3]\nTrue\n", "done\n")


@pytest.mark.parametrize(
    ("line", "cause"), [("g.setcell(0, 0, 9)", "no state 9"), ("g.overlay('x')", "not supported"), ("1 / 0", "zero")]
)
def test_an_error_names_its_line_and_no_other(run, line, cause):
    done = run(f"pass\n{line}")
    assert done.returncode == 1
    assert cause in done.stderr
    assert done.stderr.count("File ") == 1
    assert "line 3" in done.stderr


def test_rule_trees_are_written_and_run(run):
    done = run(
        """
        from glife.RuleTree import *
        def later(rule, cells):
            ConvertTreeToRule(rule, 2, [])
            g.setrule(rule)
            return g.evolve(cells, 4)

        life = lambda cells: int(sum(cells[:8]) == 3 or sum(cells[:8]) == 2 and cells[8] == 1)
        MakeRuleTreeFromTransitionFunction(2, 8, life, g.getdir("rules") + "Mine.tree")
        print(later("Mine", g.parse("bo$2bo$3o!")))

        falling = RuleTree(2, 4)
        either = [0, 1]
        falling.add_rule([either, either, either, either, [1]], 1)
        falling.add_rule([either] * 5, 0)
        falling.write(g.getdir("rules") + "Falling.tree")
        print(later("Falling", [0, 0]))
        """
    )
    assert (done.stdout, done.stderr) == ("[2, 1, 3, 2, 1, 3, 2, 3, 3, 3]\n[0, 4]\n", "")
