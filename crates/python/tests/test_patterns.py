import multiprocessing
import os
import pickle
import signal
import threading

import numpy as np
import pytest

import lifescope
from lifescope import Pattern, _notebook

GLIDER = "bo$2bo$3o!"


def soup(height, width, states=2):
    return np.random.default_rng(1).integers(states, size=(height, width), dtype=np.uint8)


def life_on_torus(cells):
    around = sum(np.roll(cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - cells
    return ((around == 3) | (cells == 1) & (around == 2)).astype(np.uint8)


def test_the_acorn_has_its_known_end():
    acorn = Pattern("acorn")
    ash = acorn[5206]
    assert (ash.population, ash.generation, acorn.population, acorn.generation) == (633, 5206, 7, 0)
    assert ash.census().counts()["Glider"] == 13
    assert acorn.identify().generation == 5206


def test_every_kind_of_source_is_read(tmp_path):
    path = tmp_path / "glider.rle"
    path.write_text(f"x = 3, y = 3\n{GLIDER}")
    for source in [path, str(path), path.read_bytes(), ".O\n..O\nOOO", "xq4_153", "glider"]:
        assert Pattern(source).identify().apgcode == "xq4_153"
    assert Pattern(GLIDER, rule="HighLife").rule == "B36/S23"
    assert Pattern().bounds is None
    assert "acorn" in lifescope.built_in_names()


def test_bad_input_names_its_cause():
    with pytest.raises(FileNotFoundError):
        Pattern("no-such-file.rle")
    with pytest.raises(ValueError, match="did you mean 'acorn'"):
        Pattern("acron")
    with pytest.raises(ValueError, match="B9"):
        Pattern(GLIDER, rule="B9/S")
    with pytest.raises(ValueError, match="at least 0"):
        Pattern(GLIDER)[-1]
    with pytest.raises(ValueError, match="different rules"):
        Pattern(GLIDER) + Pattern(GLIDER, rule="B36/S23")
    with pytest.raises(TypeError):
        list(Pattern(GLIDER))
    with pytest.warns(UserWarning, match="My glider"):
        Pattern(f"My glider\n{GLIDER}")


@pytest.mark.parametrize(("rule", "states"), [("B3/S23", 2), ("345/2/4", 4), ("B2/S/C200", 200)])
@pytest.mark.parametrize("at", [(0, 0), (-37, 5)])
def test_arrays_come_back_as_they_went(rule, states, at):
    cells = soup(45, 77, states)
    pattern = Pattern.from_numpy(cells, rule, at=at)
    assert pattern.cells() == [(x + at[0], y + at[1], cells[y, x]) for y, x in zip(*cells.nonzero(), strict=True)]
    assert np.array_equal(pattern.to_numpy(), cells)
    assert np.array_equal(pattern.to_numpy((at[0] + 3, at[1] - 1, 40, 10))[1:], cells[:9, 3:43])
    assert Pattern.from_cells(pattern.cells(), rule) == pattern
    assert Pattern.from_numpy(cells.T.astype(float).T, rule, at=at) == pattern


@pytest.mark.parametrize("cells", [[[0.5]], [[-1]], [[256]], [[2]], [[float("nan")]], [1, 0]])
def test_an_array_that_is_not_of_states_is_refused(cells):
    with pytest.raises(ValueError, match=r"state|dimensions"):
        Pattern.from_numpy(cells)


def test_a_torus_runs_as_numpy_runs_it():
    cells = soup(40, 50)
    torus = Pattern.from_numpy(cells, "B3/S23:T50,40")
    counts = []
    for _ in range(30):
        counts.append(cells.sum())
        cells = life_on_torus(cells)
    assert np.array_equal(torus[30].to_numpy(torus.grid), cells)
    assert list(torus.populations(29)) == counts
    assert list(torus.densities(29, every=7)) == [count / 2000 for count in counts[::7]]
    with pytest.raises(ValueError, match="outside the edges"):
        torus.moved(1, 0)
    assert np.array_equal(torus.flipped_left_right().to_numpy(torus.grid), np.fliplr(soup(40, 50)))
    square = Pattern.from_numpy(soup(8, 8), "B3/S23:T8,8")
    assert np.array_equal(square.turned().to_numpy(square.grid), np.rot90(soup(8, 8), -1))


def test_the_rule_of_any_pattern_can_be_given_back(tmp_path):
    table = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
    (tmp_path / "Up.rule").write_text(f"@RULE Up\n@TABLE\n{table}")
    (tmp_path / "a.rle").write_text("x = 1, y = 1, rule = Up\nA!")
    dot = Pattern(tmp_path / "a.rle")
    assert Pattern.from_numpy(dot.to_numpy(), dot.rule)[1].cells() == [(0, 0, 2)]
    assert pickle.loads(pickle.dumps(dot - dot)) == dot - dot


def test_patterns_are_values():
    glider = Pattern(GLIDER)
    places = {(x, y) for x, y, _ in glider.cells()}
    assert glider[4] == glider.moved(1, 1) != glider
    assert len({glider[4].at_origin(), glider, glider[1]}) == 2
    assert glider.turned() == Pattern.from_cells((-y, x) for x, y in places) == glider.turned(-3)
    assert glider.flipped_left_right() == Pattern.from_cells((-x, y) for x, y in places)
    assert glider.flipped_top_bottom() == Pattern.from_cells((x, -y) for x, y in places)
    far = glider.moved(10**20, 0)
    pair = sum([glider, far])
    assert (pair.population, pair - far, pair & far, pair.cut(0, 0, 3, 3)) == (10, glider, far, glider)
    again = pickle.loads(pickle.dumps(pair[9]))
    assert (again, again.generation) == (pair[9], 9)


@pytest.mark.parametrize("rule", ["B2/S34H", "B456/S34L", "Critters"])
def test_a_turned_pattern_runs_as_the_pattern_does(rule):
    pattern = Pattern.from_numpy(soup(8, 8), rule)
    assert pattern.turned()[6] == pattern[6].turned() != pattern[6]


def test_a_move_that_would_flip_triangles_is_refused():
    with pytest.raises(ValueError, match="every two cells"):
        Pattern(GLIDER, rule="B456/S34L").moved(1, 0)


def test_files_are_written_whole(tmp_path):
    later = Pattern("gosper-glider-gun")[100]
    for name in ["a.rle", "b.mc.gz"]:
        later.save(tmp_path / name)
        assert (Pattern(tmp_path / name), Pattern(tmp_path / name).generation) == (later, 100)
    with pytest.raises(ValueError, match="no format"):
        later.save(tmp_path / "c.doc")


def test_what_would_pass_the_memory_limit_is_refused():
    stream = Pattern("gosper-glider-gun")[10**12]
    assert stream.population > 10**11
    for too_large in [stream.to_numpy, stream.cells, lambda: stream.populations(10**12)]:
        with pytest.raises(lifescope.LimitError, match="memory limit"):
            too_large()


def test_a_search_is_the_same_in_one_run_or_two():
    once, twice = lifescope.Search(seed=3), lifescope.Search(seed=3)
    twice.run(30)
    finds = once.run(100)
    assert finds == twice.run(70)
    assert finds[0].identity.name in ("Block", "Blinker")
    assert finds[-1].identity.apgcode in [
        row.identity.apgcode for row in once.soup(finds[-1].soup).settled().census().rows
    ]


@pytest.mark.parametrize(
    "endless",
    [
        lambda: Pattern.from_numpy(soup(500, 500), "B2/S:T500,500")[10**12],
        lambda: Pattern.from_numpy(soup(500, 500), "B2/S:T500,500").populations(10**8),
        lambda: lifescope.Search().run(10**12),
    ],
)
def test_another_thread_runs_meanwhile_and_ctrl_c_is_answered(endless):
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def population_later(pattern):
    return pattern[50].population


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_can_run_a_large_world():
    large = Pattern.from_numpy(soup(1500, 1500))
    wanted = population_later(large)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(population_later, (large,)).get(120) == wanted


def test_a_notebook_gets_a_picture_and_the_viewer_only_once(tmp_path, monkeypatch):
    viewer = tmp_path / "viewer.js"
    monkeypatch.setattr("lifescope._notebook._VIEWER", viewer)
    monkeypatch.setattr("lifescope._notebook._carrier", None)
    pattern = Pattern(f"#C <b>bold</b>\nx = 3, y = 3\n{GLIDER}")
    assert list(pattern._repr_mimebundle_()) == ["image/png"]
    viewer.write_text("the code")
    first, second = (pattern._repr_mimebundle_()["text/html"] for _ in range(2))
    assert "the code" in first
    assert "the code" not in second
    assert GLIDER in second
    assert "<b>" not in second
    assert "<pre hidden>" in second
    assert Pattern()._repr_mimebundle_() == {}


def test_the_cell_that_carries_the_viewer_gets_it_again_when_it_is_run_again(monkeypatch):
    monkeypatch.setattr(_notebook, "_carrier", None)
    carries = []
    for run in [("a", "1"), ("a", "1"), ("b", "2"), ("a", "3")]:
        monkeypatch.setattr(_notebook, "_present_run", lambda run=run: _notebook._CellRun(*run))
        carries.append(_notebook._is_to_carry_viewer())
    assert carries == [True, False, False, True]


@pytest.mark.parametrize("rule", ["Critters:T8,8", "B03/S23:T8,8", "B24/S|B35/S:T8,8"])
def test_an_array_with_its_generation_has_the_same_future(rule):
    odd = Pattern.from_numpy(soup(8, 8), rule)[1]
    assert Pattern.from_numpy(odd.to_numpy(odd.grid), rule, generation=1)[5] == odd[5]


def test_patterns_find_their_place_in_a_world_with_edges():
    gun = Pattern("gosper-glider-gun").under("B3/S23:T60,60")
    assert (gun.population, gun.at_origin().bounds[:2]) == (36, (-30, -30))
    assert Pattern.from_cells([(5, 8)], "Critters").at_origin().cells() == [(1, 0, 1)]
    assert np.array_equal(np.array(gun), gun.to_numpy())
