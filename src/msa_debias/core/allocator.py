"""Have the C library reuse the memory of large tensors."""

import ctypes
import platform

_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3
LARGEST_REUSED_BYTES = 2**29


def reuse_freed_memory() -> None:
    """Keep freed blocks for the next batch. This affects the whole process, so `api` leaves it.

    By default glibc returns each large block to the system, which must clear its pages again for
    the next one. That takes about a sixth of the time that a language model is scored in.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, LARGEST_REUSED_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 2 * LARGEST_REUSED_BYTES)
