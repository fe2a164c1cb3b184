"""What PostgreSQL does differently.

It may use `db` and the domain.

The schema is translated from SQLite's. Writers take turns on an advisory lock, so one number still names one
state. Vectors are found through an HNSW index over their sign bits or, for a small project, by a scan. There
are no foreign keys, because a purge could not switch them off. `doctor` checks the references.
"""
