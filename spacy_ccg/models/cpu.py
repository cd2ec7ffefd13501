"""What this machine can do, and how many of its cores a network may use."""

import multiprocessing
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path


@cache
def cpu_features() -> frozenset[str]:
    """The instruction sets that Linux reports, such as "avx2". Other systems give none."""
    try:
        with Path("/proc/cpuinfo").open(encoding="utf-8") as lines:
            return frozenset(next((line.split() for line in lines if line.startswith("flags")), ()))
    except OSError:
        return frozenset()


def has_fast_bfloat16() -> bool:
    """Whether this CPU multiplies bfloat16 numbers in hardware."""
    return bool(cpu_features() & {"avx512_bf16", "amx_bf16"})


def has_gpu() -> bool:
    """Whether this process can use CUDA. One that was forked after its parent did cannot."""
    import torch

    try:
        return torch.cuda.is_available() and torch.zeros(1, device="cuda").is_cuda
    except RuntimeError:
        return False


@contextmanager
def one_thread_if_forked() -> Iterator[None]:
    """PyTorch's threads do not survive a fork, and a child that waits for them hangs.

    A fork server counts too, since it imports the user's script, which may start those threads.
    The process gets its own thread count back afterwards.
    """
    if multiprocessing.parent_process() is None or multiprocessing.get_start_method() == "spawn":
        yield
        return
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
