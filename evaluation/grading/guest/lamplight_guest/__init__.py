"""Runs beside a submission. It imports nothing of Lamplight, whose `agent` would meet theirs."""
