"""The text and the JSON that the commands print, where that is more than a few lines. One file a command."""
