"""What a proof says, before it is put into words.

`outline` turns a certificate into `lines`. A line's difference is a `combination` of equations, which is
shown as a sum of `multiples` of them, or as one of the `chains` of equal expressions. `shortcuts` has what a
reader sees without a line.
"""
