"""Tables that are never held whole: batches, Dask collections and large files."""
