"""Connections, transactions, migrations, and the SQL for a view.

It may use the domain.

`pysqlite3` is used where it has a wheel, because many Python builds cannot load extensions. The write-ahead
log is used only with SQLite 3.51.3 or later, since earlier versions can corrupt one that processes share. The
commits of reconciling and of vectors are not flushed to disk, since they are redone if lost. All others are.
"""
