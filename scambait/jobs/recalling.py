"""Search the remembered replies by the mails that they answered."""

from collections import defaultdict
from typing import TYPE_CHECKING

from sqlalchemy import or_, select, update

from scambait.dialogue.brief import Embeds, Remembered
from scambait.store.database import Store
from scambait.store.tables import Memory

if TYPE_CHECKING:
    from scambait.dialogue.neighbours import Neighbours, Vector

# Each takes about 50 ms, so after a change of encoder the memory comes back a little at a time.
_EMBEDDED_AT_ONCE = 64
_LOADED_AT_ONCE = 5000


class StoredMemory:
    """The vectors are kept in this process. The texts stay in the database, where they can be
    forgotten at any time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._by_intent: dict[str, Neighbours] = {}
        self._loaded = 0

    def nearest(
        self, intent: str, query: "Vector", encoder: Embeds, count: int
    ) -> list[Remembered]:
        self._catch_up(encoder)
        if intent not in self._by_intent:
            return []
        found = dict(self._by_intent[intent].nearest(query, count))
        with self._store.read() as session:
            rows = {m.id: m for m in session.scalars(select(Memory).where(Memory.id.in_(found)))}
        return [
            Remembered(row.reply, row.particulars, vector)
            for memory_id, vector in found.items()
            if (row := rows.get(memory_id))
        ]

    def _catch_up(self, encoder: Embeds) -> None:
        """Rows are taken in order of id, up to the first that still lacks its vector."""
        from scambait.dialogue.neighbours import Neighbours  # numpy is slow to import

        self._embed_new(encoder)
        columns = select(Memory.id, Memory.intent, Memory.vector, Memory.encoder)
        new = columns.where(Memory.id > self._loaded).order_by(Memory.id)
        fresh: dict[str, dict[int, bytes]] = defaultdict(dict)
        with self._store.read() as session:
            for row in session.execute(new.execution_options(yield_per=_LOADED_AT_ONCE)):
                if row.encoder != encoder.name:
                    break
                fresh[row.intent][row.id], self._loaded = row.vector, row.id
        for intent, vectors in fresh.items():
            self._by_intent.setdefault(intent, Neighbours()).add(vectors)

    def _embed_new(self, encoder: Embeds) -> None:
        lacking = or_(Memory.encoder.is_(None), Memory.encoder != encoder.name)
        query = select(Memory.id, Memory.message).where(Memory.id > self._loaded, lacking)
        with self._store.read() as session:
            rows = session.execute(query.order_by(Memory.id).limit(_EMBEDDED_AT_ONCE)).all()
        for memory_id, message in rows:
            values = {"vector": encoder.stored_vector(message), "encoder": encoder.name}
            with self._store.write() as session:
                session.execute(update(Memory).where(Memory.id == memory_id).values(values))
