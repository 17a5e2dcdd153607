"""The script that starts `worker`, without the imports of `engine/__init__.py`.

Those load the rest of the engine, and would treble the time that an interpreter takes to start.
"""

import sys
from pathlib import Path
from types import ModuleType

if __name__ == "__main__":
    sys.modules["engine"] = package = ModuleType("engine")
    package.__path__ = [str(Path(__file__).parent.parent)]

    from engine.story.worker import main

    main()
