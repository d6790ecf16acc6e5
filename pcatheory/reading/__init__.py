"""What users write: tables in files (`tables`) and typed mathematics (`formulas`).

Both take their numbers from the one grammar in `numerals`. `text` turns a file's bytes into text, and
`quotes` makes that text fit to print in a message.
"""
