"""The kinds of file: delimited text (`delimiters`, `lines`, `bulk`), .xlsx workbooks and .npy arrays."""
