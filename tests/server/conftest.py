import re
import subprocess
import sys
import threading
from typing import NamedTuple

import psutil
import pytest


class Server(NamedTuple):
    url: str
    process: psutil.Process


@pytest.fixture(scope="session")
def server():
    """`spacy-ccg serve`, with its default address and any free port."""
    pytest.importorskip("fastapi")
    command = [sys.executable, "-m", "spacy_ccg", "serve", "--port", "0", "--queue", "20"]
    process = psutil.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        url = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
        # Left unread, the pipe would fill up and stop the server.
        threading.Thread(target=process.stderr.read, daemon=True).start()
        yield Server(url, process)
    finally:
        process.terminate()
        process.wait()
