"""Hash a function together with everything that it can be seen to depend on."""

import hashlib
import inspect
import os
import sys
import sysconfig
import uuid
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

MOST_OBJECTS = 2_000_000
VALUES_OF_A_TENSOR = 1_000
_PLAIN = (type(None), bool, int, float, complex, str)
_STANDARD_LIBRARY = sysconfig.get_path("stdlib")


def function_fingerprint(function: object) -> str:
    """Return a hash of the function's code and of all values that the code refers to.

    It follows closures, defaults, globals, objects' attributes, and the environment variables and
    command line that the code names. An installed package's code counts by its name. What the
    function reads or imports as it runs cannot be seen. If there is too much to look at, the hash
    matches no other.
    """
    digest = hashlib.sha256()
    # The objects are kept, or a temporary one could pass its id on to another.
    seen: dict[int, tuple[int, object]] = {}
    pending = [function]
    for _ in range(MOST_OBJECTS):
        if not pending:
            return digest.hexdigest()[:16]
        value = pending.pop()
        if type(value) is bytes:
            digest.update(value)
        elif type(value) in _PLAIN:
            digest.update(f"{hex(value) if type(value) is int else value!a},".encode())
        else:
            number, _ = seen.get(id(value), (None, None))
            digest.update(f"<{type(value).__qualname__} {number}>".encode())
            if number is None:
                seen[id(value)] = len(seen), value
                # A user's object may raise anything when it is looked at.
                with suppress(Exception):
                    parts = _parts(value)
                    pending += [*parts, len(parts)]
    return uuid.uuid4().hex[:16]


def _parts(value: Any) -> list[object]:
    """List the values that make up a value."""
    if type(value) in (list, tuple):
        return list(value)
    if type(value) is dict:
        return list(chain.from_iterable(value.items()))
    if isinstance(value, set | frozenset):
        return sorted(value, key=repr)
    if isinstance(value, CodeType):
        strings = [constant for constant in value.co_consts if isinstance(constant, str)]
        variables = [os.environ.get(name) for name in strings if name.isidentifier()]
        arguments = sys.argv if "argv" in value.co_names else []
        return [value.co_code, *value.co_consts, *value.co_names, *variables, *arguments]
    if isinstance(value, FunctionType):
        return _function_parts(value)
    if isinstance(value, ModuleType | type):
        return _namespace_parts(value)
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, staticmethod | classmethod):
        return [value.__func__]
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return [str(value.dtype), *value.shape, hashlib.sha256(value.tobytes()).digest()]
    if "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor):
        step = max(value.numel() // VALUES_OF_A_TENSOR, 1)
        return [*value.shape, repr(value.detach().reshape(-1)[::step].tolist())]
    return _object_parts(value)


def _function_parts(function: FunctionType) -> list[object]:
    parts: list[object] = [function.__qualname__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # The variable has no value yet.
            parts.append(cell.cell_contents)
    if not _is_installed(function.__code__.co_filename):
        parts += [function.__code__, function.__defaults__, function.__kwdefaults__, vars(function)]
        parts += [function.__globals__.get(name) for name in _names_in(function.__code__)]
    return parts


def _namespace_parts(namespace: ModuleType | type) -> list[object]:
    module = inspect.getmodule(namespace)
    name = getattr(module, "__name__", "")
    # A notebook's module has no file, and neither have those that are built into Python.
    if name != "__main__" and _is_installed(getattr(module, "__file__", None)):
        return [name, namespace.__name__]
    members = {
        key: member
        for key, member in vars(namespace).items()
        if not key.startswith("__") or callable(member)
    }
    return [namespace.__name__, members, *getattr(namespace, "__bases__", ())]


def _object_parts(value: Any) -> list[object]:
    """List what pickling would store of an object, or else its attributes."""
    with suppress(Exception):
        reduced = value.__reduce_ex__(4)
        if not isinstance(reduced, str):
            parts = [list(part) if isinstance(part, Iterator) else part for part in reduced]
            return [type(value), *parts]
    return [type(value), getattr(value, "__qualname__", None), getattr(value, "__dict__", None)]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _is_installed(file: str | None) -> bool:
    if file is None or file.startswith((_STANDARD_LIBRARY, "<frozen")):
        return True
    return "site-packages" in file or "dist-packages" in file
