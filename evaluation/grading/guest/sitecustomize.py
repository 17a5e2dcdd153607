"""Python runs this as it starts, in a submission's process and in any that it starts."""

from importlib import import_module

import_module("lamplight_guest.offline").install()
import_module("lamplight_guest.sandboxed").install()
import_module("lamplight_guest.imports").install()
