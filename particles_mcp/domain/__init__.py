"""Records and pure decisions. Nothing here reads a file, a database or the clock."""
