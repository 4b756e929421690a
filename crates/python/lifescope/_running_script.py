"""The script that `python3 -m lifescope` is running, for the module `golly` to find."""

from . import _native

script: _native.Script
