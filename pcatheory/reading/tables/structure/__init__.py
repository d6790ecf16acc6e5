"""What the first rows show: where the table lies, its header, and what to do with each column."""
