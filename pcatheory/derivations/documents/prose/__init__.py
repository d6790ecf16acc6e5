"""The English around the formulas, read by rules alone.

`sentences` puts a code in the place of each formula. `phrases` finds the words that describe a name, and
`vocabulary` says what they mean. `cues` are the words that tell an assumption from a conclusion.
"""
