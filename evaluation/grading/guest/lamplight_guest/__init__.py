"""The code that runs in a submission's own processes.

It imports nothing of Lamplight, whose `agent` package would clash with the student's agent.py.
"""
