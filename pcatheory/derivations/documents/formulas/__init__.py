"""From a formula's tree to a claim.

`habits` settles the spelling of names for the whole document, and `names` what each stands for at one place.
`shapes` and `sorts` infer what is not stated. `translation` writes the derivation, with the kinds that
`qualities` lists, and `sharing` lets a proof build on the steps before it.
"""
