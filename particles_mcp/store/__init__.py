"""All SQL: connections, migrations, facts, the view and the search indexes."""
