# It assumes what is to be shown.
feedback = "asks for a line with S in it"
answer = """
let S: covariance(n)
let G: form(n)
let C = S G
let u, v: vector(n)
let a, b: scalar
assume C u = a u
assume C v = b v

a u^T G v
  = (C u)^T G v
  = u^T G (C v)     # since C = S G is self-adjoint
  = u^T G (b v)
  = b u^T G v
"""
