"""`python3 -m lifescope FILE.py` runs a script that was written for Golly."""

import argparse
import os
import runpy
import sys
import traceback
from pathlib import Path

from . import _native, _running_script

_INTERRUPTED = 130


def _advice_for(error: Exception) -> str | None:
    if isinstance(error, ModuleNotFoundError) and (error.name or "").startswith("glife."):
        return "Of glife's modules, Lifescope has text and RuleTree. A glife folder beside the script comes first."
    if isinstance(error, NameError) and error.name in ("xrange", "unicode", "long", "raw_input", "execfile"):
        return "This script was written for Python 2."
    return None


def _print_error(error: Exception) -> None:
    """Without the frames that only start the script, or that carry out its call."""
    report = traceback.TracebackException.from_exception(error)
    own_folder = str(Path(__file__).parent)
    report.stack[:] = [
        frame for frame in report.stack if not frame.filename.startswith((own_folder, "<frozen runpy", runpy.__file__))
    ]
    sys.stdout.flush()
    print("".join(report.format()), end="", file=sys.stderr)
    if advice := _advice_for(error):
        print(advice, file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m lifescope", description="Run a script written for Golly.")
    parser.add_argument("file", type=Path, help="a .py file; it has all of your rights, as any program does")
    parser.add_argument(
        "--answer", action="append", default=[], metavar="TEXT", help="what the next prompt gets; may be repeated"
    )
    # Joined to its flag, an answer may begin with a minus.
    words = iter(sys.argv[1:])
    arguments = parser.parse_args([f"--answer={next(words, '')}" if word == "--answer" else word for word in words])
    path = arguments.file.absolute()
    if path.suffix.lower() == ".lua":
        parser.exit(1, f"{arguments.file}: a Lua script is run by `lifescope script`\n")
    if not path.is_file():
        parser.exit(1, f"{arguments.file}: there is no such file\n")

    _running_script.script = _native.Script(path, arguments.answer)
    os.chdir(path.parent)
    # `golly` and `glife` can be imported only here, so that they never shadow those of a real Golly.
    sys.path[:1] = [str(path.parent), str(Path(__file__).with_name("for_golly"))]
    sys.argv = [str(path)]
    try:
        runpy.run_path(str(path), run_name="__main__")
    except KeyboardInterrupt:
        print("the script was stopped", file=sys.stderr)
        return _INTERRUPTED
    except Exception as error:
        _print_error(error)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
