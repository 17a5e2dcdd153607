"""The live games, shared by the page, HTTP, MCP and the worm."""
