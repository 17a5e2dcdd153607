"""English as commands use it: verbs, names and how a line divides. Knows no state and no rule."""
