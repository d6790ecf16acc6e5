"""What the words around the formulas say, by rules alone.

`sentences` puts a code in the place of each formula. `phrases` finds the words that describe a name, and
`descriptions` turns them into facts, by the `vocabulary`, the `spaces` and the `relationships` between names.
`roles` tells a hypothesis from a claim.
"""
