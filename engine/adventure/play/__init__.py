"""A world in play: its state, the linked lists, the rules, the referee and the updater."""
