"""From exact scalars to sympy expressions, to text and to floats."""
