"""One implementation against one table: calling it, and the laws that its answer must obey.

Exported tests copy the source of these files, so they import nothing but numpy and one another.
"""
