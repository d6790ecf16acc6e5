feedback = "take absolute values"
answer = {
    "stick": 1,
    "parallel": 2,
    "month": "jan",
    "communality": 0.468,
    "strong": [0, 5],
    "correlated": False,
}
