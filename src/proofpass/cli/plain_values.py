"""Spares most calls the import of pydantic, which takes as long as the rest of their start.

Newer versions of Typer convert every value with it. A default, a text or a path needs none of that; all else, and
whatever may be refused, is still left to Typer.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args, get_origin

from typer.core import TyperCommand, TyperGroup


class _NotPlain(Exception):
    pass


def _plain(value: object, kind: object) -> object:
    if isinstance(value, list | tuple) and get_origin(kind) is list:
        return [_plain(item, get_args(kind)[0]) for item in value]
    if isinstance(value, str | Path) and str(value).isprintable():
        if kind is str:
            return str(value)
        if kind is Path and (os.access(path := Path(value), os.R_OK) or not os.access(path, os.F_OK)):
            return path
    raise _NotPlain


@dataclass(frozen=True)
class _Conversion:
    typers_own: Callable[[], Any]

    def coerce(self, value: object, param: Any, ctx: Any) -> object:
        kind = param.type_descriptor.validation_annotation
        if value is None:
            return () if param.multiple or param.nargs == -1 else None
        try:
            return _plain(value, kind)
        except _NotPlain:
            if value is param.default and type(value) is kind:
                return value
        return self.typers_own().coerce(value, param=param, ctx=ctx)


def _shorten(params: list[Any]) -> None:
    for param in params:
        if hasattr(param, "get_runtime_param") and "get_runtime_param" not in vars(param):
            conversion = _Conversion(param.get_runtime_param)
            param.get_runtime_param = lambda conversion=conversion: conversion


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _shorten(self.get_params(ctx))
        return super().parse_args(ctx, args)


class Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _shorten(self.get_params(ctx))
        return super().parse_args(ctx, args)
