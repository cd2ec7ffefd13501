"""The command, but the first worker that starts on a shard is killed in the middle of it."""

import os
import signal
from pathlib import Path

import psutil

from spacy_ccg import cli
from spacy_ccg.jobs import job, shards

RUN, NOTE = os.getpid(), Path("listening").resolve()


def write_or_die(maker, shard):
    """Before it dies, the worker notes the addresses that the cluster listens on."""
    if not NOTE.exists():
        children = psutil.Process(RUN).children()
        ports = [port for child in children for port in child.net_connections("tcp")]
        found = {port.laddr.ip.removeprefix("::ffff:") for port in ports if port.status == "LISTEN"}
        NOTE.write_text(" ".join(found))
        maker.fill = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
    return shards._write(maker, shard)


if __name__ == "__main__":
    # Ray sends this function by value, and each worker imports the original.
    job._MOST_WORDS, shards._write = 400, write_or_die
    cli.main()
