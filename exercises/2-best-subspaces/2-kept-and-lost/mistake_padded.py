# One step does all the work, and the others only move factors inside a trace.
feedback = "does too much"
answer = """
norm(Y - Y P)^2 / N
  = tr(S) - tr(S Q Q^T)
  = tr(S) - tr(Q Q^T S)
  = tr(S) - tr(Q^T S^T Q)
  = tr(S) - tr(Q^T S Q)
"""
