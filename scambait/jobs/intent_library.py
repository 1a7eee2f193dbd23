"""The library as it is on disk now, or else as it last was without a fault."""

import logging

from scambait.dialogue.library import Library, LibraryError, Sources, parse_library, read_sources
from scambait.jobs.runtime import Runtime
from scambait.store.switches import LAST_GOOD_LIBRARY, put_setting, setting

log = logging.getLogger(__name__)


class LiveLibrary:
    """The last good files are kept in the database, so they outlast a restart."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._seen: Sources | None = None
        self._library: Library | None = None
        self._fault: str | None = None

    def current(self) -> Library:
        try:
            sources, self._seen = self._seen, None
            self._seen = read_sources(self._runtime.config.library_folder)
            if self._seen != sources:
                self._adopt(self._seen)
        except LibraryError as error:
            self._fall_back(str(error))
        if self._library is None:
            raise LibraryError("there is no good intent library to write from")
        return self._library

    def _adopt(self, sources: Sources) -> None:
        self._library, self._fault = parse_library(sources), None
        with self._runtime.store.write() as session:
            put_setting(session, LAST_GOOD_LIBRARY, sources)
        self._runtime.note_health("library", None)
        log.info("library: %d intents", len(self._library))

    def _fall_back(self, fault: str) -> None:
        if fault == self._fault:
            return
        self._fault = fault
        with self._runtime.store.read() as session:
            sources = setting(session, LAST_GOOD_LIBRARY)
        self._library = parse_library(sources) if sources else None
        log.error("%s%s", fault, "; going on with the last good library" if sources else "")
        self._runtime.note_health("library", fault)
