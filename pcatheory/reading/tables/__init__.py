"""From a file to a `Table`. `reader` holds the steps.

A file becomes rows of text cells (`formats`). Its first rows show where the table lies and what to do with
each column (`structure`). Then the numbers are read (`body`), and the decisions put into words (`remarks`).
"""

from pcatheory.reading.tables.options import Options as Options
from pcatheory.reading.tables.reader import Reading as Reading
from pcatheory.reading.tables.reader import read as read
from pcatheory.reading.tables.reader import read_table as read_table
