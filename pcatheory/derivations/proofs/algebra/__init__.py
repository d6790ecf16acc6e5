"""Computing with equations between polynomials, and writing down what was done as lines of a certificate."""
