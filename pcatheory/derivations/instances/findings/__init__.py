"""What instances show: whether they are enough, which sizes have any, and a counterexample as text."""
