# It transposes what is symmetric, and then leaps.
feedback = "does too much"
answer = """
S G L y
  = S^T G L y
  = S G^T L y
  = S^T G^T L y
  = λ L y
"""
