"""What every part needs, and no mathematics: errors, containers, text layout, memory and progress."""
