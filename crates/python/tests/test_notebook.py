import re
from pathlib import Path

import nbclient
import nbformat


def test_the_notebook_finds_the_known_density_of_ash(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[1] / "ash.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)
    assert abs(float(re.search(r"density of ([0-9.]+[0-9])", printed)[1]) - 0.0287) < 0.0003
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
