# It leaps to the end, and pads that with inverses.
feedback = "does too much"
answer = """
S G B
  = B L B^-1 B
  = B L D D^-1
  = B B^-1 B L
  = B L
"""
