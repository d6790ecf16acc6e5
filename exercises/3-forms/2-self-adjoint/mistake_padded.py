# One step does all the work, and the others only swap u and v.
feedback = "does too much"
answer = """
a u^T G v
  = a v^T G u
  = b v^T G u
  = b v^T G u + tr(S) - tr(S)
  = b u^T G v
"""
