# It leaps to the end, and then multiplies by 1 in disguise.
feedback = "does too much"
answer = """
norm(Y u)^2 / (N - 1)
  = λ
  = λ u^T u
  = λ (u^T u)^2
  = λ
"""
