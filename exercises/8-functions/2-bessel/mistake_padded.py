# It rewrites each end, and leaps in between.
feedback = "does too much"
answer = """
r^T G r
  = tr(G r r^T)
  = x^T G x - norm(c)^2
  = x^T G x - c^T c
"""
