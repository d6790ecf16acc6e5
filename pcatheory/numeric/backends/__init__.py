"""The two kinds of float: the machine's, and mpmath's with any number of digits."""
