"""Python runs this as it starts, in a submission's process and in any that it starts."""

import gc
from importlib import import_module

# At Python's own pace, collecting garbage slows the import of FastMCP in every episode.
gc.set_threshold(20_000, 3, 3)
import_module("lamplight_guest.offline").install()
import_module("lamplight_guest.sandboxed").install()
import_module("lamplight_guest.imports").install()
