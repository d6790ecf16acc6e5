"""The tables of an audit: drawing them, solving them exactly, and shrinking one that fails."""
