"""Any observation to one percept. Nothing after this part knows which reader ran."""
