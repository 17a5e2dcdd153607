"""The tools that an MCP client plays with."""
