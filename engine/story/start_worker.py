"""Runs `main` of the module that it is given, without the imports of `engine/__init__.py`.

Those load the rest of the engine, and would treble the time that an interpreter takes to start.
"""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    sys.modules["engine"] = package = ModuleType("engine")
    package.__path__ = [str(Path(__file__).parent.parent)]

    import_module(sys.argv[1]).main()
