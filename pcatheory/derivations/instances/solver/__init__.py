"""Meeting hypotheses that drawn values do not: `populate` chooses what to move, and the others move it."""
