"""Copies a server's SQLite database into an empty PostgreSQL, with the tables that its own migrations make.

python on_postgres.py SQLITE_FILE URL
"""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from proofpass.home import Home
from proofpass.server import configuration


def copy_rows(old, table):
    rows = old.execute(f"SELECT * FROM {table}")
    names = [name for name, *_ in rows.description]
    columns = ", ".join(map(connection.ops.quote_name, names))
    with connection.cursor() as cursor:
        for row in rows:
            # As text, which PostgreSQL reads by the column's type: 1 is true.
            values = [str(value) if isinstance(value, int) else value for value in row]
            cursor.execute(f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(row))})", values)
        if "id" in names:
            cursor.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


def main(file, url):
    configuration.configure(configuration.Instance(Home(Path()), url))
    with closing(sqlite3.connect(file)) as old:
        latest = old.execute("SELECT app, max(name) FROM django_migrations GROUP BY app").fetchall()
        MigrationExecutor(connection).migrate(latest)
        with transaction.atomic():
            for table in set(connection.introspection.table_names()) - {"django_migrations"}:
                copy_rows(old, table)


if __name__ == "__main__":
    main(*sys.argv[1:])
