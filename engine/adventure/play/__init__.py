"""The linked lists, the live world, the parser, the rules and the updater."""
