"""From a formula's tree to a claim.

`habits` settles the spelling of names for the whole document. `names`, `subscripts` and `functions` say what
each stands for at one place. `sorts`, `fitting`, `shapes` and `sizes` infer the shapes that are not stated,
and `fields` what is complex or random. `translation` reads the `statements` that the facts of `relevance`
make, by the `qualities` in them. `sharing` lets a proof build on the steps before it.
"""
