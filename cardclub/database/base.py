import logging
import threading
from typing import Any
from weakref import WeakSet

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from cardclub.database.silence import WatchedConnection
from cardclub.outage_log import PoolInUse

logger = logging.getLogger(__name__)

_borrowers = WeakSet["DatabaseWrapper"]()
_borrowers_lock = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool[Any] | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return _watched(super().get_new_connection(conn_params), conn_params)
        return self._live_one_from(self.pool, conn_params)

    def _live_one_from(self, pool: ConnectionPool[Any], conn_params: dict[str, Any]) -> Any:
        """Renews the whole pool at once when one connection is dead, as the others then are too.

        The pool's own check would pause after each dead connection.
        """
        connection = self._borrow(pool, conn_params)
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.putconn(connection)
            pool.drain()
            return self._borrow(pool, conn_params)
        return connection

    def _borrow(self, pool: ConnectionPool[Any], conn_params: dict[str, Any]) -> Any:
        """Takes a connection, and tells an outage from an exhausted pool: both time out alike."""
        with _borrowers_lock:
            _borrowers.add(self)
        try:
            return _watched(super().get_new_connection(conn_params), conn_params)
        except PoolTimeout as timeout:
            with _borrowers_lock:
                lent = sum(b.connection is not None for b in _borrowers if b.alias == self.alias)
            error = timeout if lent < pool.max_size else PoolInUse(f"all {lent} are in use")
            # Logged here, as the API and the sockets answer with a refusal and log nothing.
            logger.error("No connection to the database", exc_info=error)
            raise error from None


def _watched(connection: Any, conn_params: dict[str, Any]) -> Any:
    # Django has no setting for the class of its connections.
    connection.__class__, connection.connect_again = WatchedConnection, conn_params
    return connection
