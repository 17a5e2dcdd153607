"""The page, the HTTP routes and the command line. Its Python names are all internal."""
