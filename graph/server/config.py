"""The managed server's configuration: free ports on loopback, and nothing sent to any other host."""

import os
import shutil
import socket
from contextlib import ExitStack
from pathlib import Path

from graph.server.files import ServerFiles, write_private
from graph.server.record import LOOPBACK, Record


def free_ports(previous: Record | None) -> tuple[int, int]:
    """A Bolt and an HTTP port. The previous ones are kept if free, so bookmarks and drivers still work."""
    ports = []
    with ExitStack() as held:
        for wanted in (previous.bolt_port, previous.http_port) if previous else (0, 0):
            listener = held.enter_context(socket.socket())
            if os.name == "posix":
                # Connections that the last server closed must not make its port look taken.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                listener.bind((LOOPBACK, wanted))
            except OSError:
                listener.bind((LOOPBACK, 0))
            ports.append(listener.getsockname()[1])
    return ports[0], ports[1]


def install_plugins(files: ServerFiles, plugins: Path) -> None:
    """Copy them to the default folder, because Neo4j garbles a configured path that is not ASCII."""
    if files.plugins.exists():
        shutil.rmtree(files.plugins)
    shutil.copytree(plugins, files.plugins)


def write_config(files: ServerFiles, record: Record) -> None:
    bolt, http = f"{LOOPBACK}:{record.bolt_port}", f"{LOOPBACK}:{record.http_port}"
    values = {
        "server.default_listen_address": LOOPBACK,
        "server.default_advertised_address": LOOPBACK,
        "server.bolt.listen_address": bolt,
        "server.bolt.advertised_address": bolt,
        "server.http.listen_address": http,
        "server.http.advertised_address": http,
        "server.https.enabled": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "server.bolt.telemetry.enabled": "false",
        # Browser fetches analytics and fonts from other hosts whatever the telemetry settings say.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
            f"object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://{bolt} http://{bolt}"
        ),
        "dbms.security.allow_csv_import_from_file_urls": "false",
        # By default even an empty database sets aside hundreds of megabytes for transaction logs.
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.size": "32m",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "server.memory.pagecache.size": "1g",
        # A search walks every segment of the vector index, and by default they are merged only by the fifty.
        "internal.dbms.index.vector.standard_merge_factor": "5",
        # In megabytes. A larger segment would take minutes to make, and Neo4j does not stop until it is made.
        "internal.dbms.index.lucene.max_merge": "100",
        "dbms.security.procedures.unrestricted": "gds.*",
    }
    lines = [f"{key}={value}\n" for key, value in values.items()]
    write_private(files.conf / "neo4j.conf", "# Canonry rewrites this file at every start.\n" + "".join(lines))
