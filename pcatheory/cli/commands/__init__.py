"""One file for each command, named for it. It parses the arguments, calls the library and prints.

`pcatheory --help` loads all these files. So that it answers at once, each imports the mathematics, and
whatever else loads numpy, inside the function that needs it.
"""
