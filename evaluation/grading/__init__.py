"""Grading a class: reading submissions, running each in a sandbox, and the gradebook.

`guest/` is the part that runs in a submission's own processes.
"""
