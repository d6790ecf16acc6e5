from pcatheory import datasets

table = datasets.elnino()  # `table.columns` has the months' names

answer = {
    "stick": ...,
    "parallel": ...,
    "month": ...,  # a month, such as "mar"
    "communality": ...,
    "strong": ...,  # two numbers
    "correlated": ...,  # True or False
}
