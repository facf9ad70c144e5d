"""What a benchmark ran on."""

import os
import platform
from pathlib import Path

import psutil

from graph.server.jars import neo4j_version


def hardware():
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    processor = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), None)
    return (
        f"{processor or platform.processor() or platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB; {platform.system()}, "
        f"Python {platform.python_version()}, Neo4j {neo4j_version()}"
    )
