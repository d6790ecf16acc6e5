# Every step but the last is empty.
feedback = "does too much"
answer = """
λ v^T G v
  = v^T G v λ
  = 2 λ v^T G v / 2
  = λ v^T G v + 0
  = norm(Y G v)^2 / N
"""
