"""One file for each command, named for it. It parses the arguments, calls the library and prints."""
