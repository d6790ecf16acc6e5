# It conjugates λ with no reason, between factors that are 1.
feedback = "does too much"
answer = """
λ
  = λ v^H G v
  = λ (v^H G v)^2
  = λ^H (v^H G v)^2
  = λ^H v^H G v
  = λ^H
"""
