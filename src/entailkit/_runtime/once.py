"""Loads that threads share: unlike with `functools.cache`, a second thread waits for the first."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable
from functools import update_wrapper
from threading import RLock
from typing import Any, Generic, ParamSpec, Self, TypeVar, overload

P = ParamSpec("P")
R = TypeVar("R")

_locks: dict[Hashable, RLock] = {}


def _stored(values: dict[Any, Any], key: Hashable, compute: Callable[[], R]) -> R:
    # A forked child takes new locks, as the threads that held its parent's are not in it.
    name = os.getpid(), id(values), key
    with _locks.setdefault(name, RLock()):
        if key not in values:
            values[key] = compute()
        _locks.pop(name, None)  # Not after a failure: those who wait must still take turns.
        return values[key]


class once(Generic[P, R]):
    """Keep a function's value for each set of arguments. A failure is not kept.

    >>> load = once(list)
    >>> load("ab") is load("ab")
    True
    """

    def __init__(self, function: Callable[P, R]) -> None:
        self._function = function
        self._values: dict[Hashable, R] = {}
        update_wrapper(self, function, updated=())

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        key = args, frozenset(kwargs.items()) if kwargs else None
        if key in self._values:
            return self._values[key]
        return _stored(self._values, key, lambda: self._function(*args, **kwargs))

    def cache_clear(self) -> None:
        self._values = {}


class once_property(Generic[R]):
    """Like `functools.cached_property`, but computed once for each object under any threads."""

    def __init__(self, method: Callable[[Any], R]) -> None:
        self._method = method
        self.__doc__ = method.__doc__

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type | None = None) -> R: ...
    def __get__(self, instance: object, owner: type | None = None) -> Self | R:
        if instance is None:
            return self
        return _stored(vars(instance), self._name, lambda: self._method(instance))
