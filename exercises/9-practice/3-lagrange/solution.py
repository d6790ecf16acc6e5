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
  = U^T U b                       # The columns of U are orthonormal.
  = U^T (2 S v - 2 α v)           # The gradient is 0.
  = 2 U^T S v - 2 α U^T v
  = 2 (S U)^T v - 2 α U^T v       # S is symmetric.
  = 2 (U Λ)^T v - 2 α U^T v       # The earlier axes are eigenvectors.
  = 2 Λ U^T v - 2 α U^T v         # Λ is diagonal, and so symmetric.
  = 2 (Λ - α eye(k)) U^T v
"""
