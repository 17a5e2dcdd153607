"""Games x agents x models x trials, with figures that come from the engine."""
