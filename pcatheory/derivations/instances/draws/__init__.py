"""Values for variables before any hypothesis is met: random ones of each kind, and the extreme cases."""
