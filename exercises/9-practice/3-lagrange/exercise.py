answer = """
let S: symmetric(n)         # so S^T = S
let U: orthonormal(n, k)    # so U^T U = eye(k)
let Λ: diagonal(k)
let v: vector(n)
let α: scalar
let b: vector(k)
assume S U = U Λ
assume U b = 2 S v - 2 α v

b
  = ...
  = 2 (Λ - α eye(k)) U^T v
"""
