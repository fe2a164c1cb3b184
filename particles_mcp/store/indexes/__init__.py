"""Derived data, which can be made again: keywords, vectors, cached digests and queues.

It may use `postgres`, `db` and the domain.

A scan of one bit per dimension gives a shortlist, which is scored with a byte per dimension. A server keeps
those bits in memory (`signs`, 56 bytes an item) and scans them with numpy, as it does the holders of common
terms (`holders`, at most 8 MB). sqlite-vec scans them in place for a command, or for a small view. For a
shortlist of 100, its own `vec0` tables were no faster than plain ones.
"""
