"""Migrations run on the connection that scambait.store.database hands over.

To write a new one, bring a scratch database up to date with any scambait command, then:
    alembic -x database=PATH revision --autogenerate --rev-id 0002 -m "What changes"
"""

from typing import Any, Literal

from alembic import context
from sqlalchemy import URL, create_engine

from scambait.store.tables import Base, UtcDateTime


def render_item(kind: str, item: Any, _: Any) -> str | Literal[False]:
    # A migration must not import the tables, which change after it is released.
    return "sa.DateTime()" if kind == "type" and isinstance(item, UtcDateTime) else False


connection = context.config.attributes.get("connection")
if connection is None:
    database = context.get_x_argument(as_dictionary=True)["database"]
    connection = create_engine(URL.create("sqlite", database=database)).connect()
context.configure(
    connection=connection,
    target_metadata=Base.metadata,
    render_as_batch=True,
    render_item=render_item,
)
with context.begin_transaction():
    context.run_migrations()
