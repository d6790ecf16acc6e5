# This takes S v for α v, which is what the argument is meant to show.
feedback = "= 2 α U^T v - 2 α U^T v"
answer = """
let S: symmetric(n)
let U: orthonormal(n, k)
let Λ: diagonal(k)
let v: vector(n)
let α: scalar
let b: vector(k)
assume S U = U Λ
assume U b = 2 S v - 2 α v

b
  = U^T U b
  = U^T (2 S v - 2 α v)
  = 2 U^T S v - 2 α U^T v
  = 2 α U^T v - 2 α U^T v
  = 2 (Λ - α eye(k)) U^T v
"""
