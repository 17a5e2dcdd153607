"""Reading a story file's dictionary, object table and grammar."""
