"""The `Call:` line: the user's Python call, as the R call that reruns it."""

import ast
import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from types import FrameType
from typing import Any, ParamSpec, TypeVar

import executing
import numpy as np

from pypsych.environment import blas_threads_for
from pypsych.errors import nearest_hint
from pypsych.inputs.arguments import RotationOptions
from pypsych.inputs.translate import translate
from pypsych.rbase.deparse import Call, Expression, literal, symbol

P = ParamSpec("P")
R = TypeVar("R")

_OURS_ALONE = ("seed",)
_MOST_VALUES_WRITTEN_OUT = 100


def recorded(function: Callable[P, R]) -> Callable[P, R]:
    """Run an analysis on the threads that suit it, and set its result's `Call` from the arguments passed."""
    parameters = list(inspect.signature(function).parameters)
    known = [*parameters[:-1], *RotationOptions.__annotations__] if parameters[-1] == "rotation" else parameters

    @functools.wraps(function)
    def analysis(*args: P.args, **kwargs: P.kwargs) -> R:
        for name in kwargs.keys() - known:  # R would also take a name cut short, such as nfactor
            raise TypeError(f"{function.__name__}() takes no argument {name!r}.{nearest_hint(name, known)}")
        passed = dict(zip(parameters, args, strict=False)) | kwargs
        with blas_threads_for(passed.get(parameters[0])):
            result = function(*args, **kwargs)
        caller = sys._getframe(1)
        sources = _argument_sources(caller, analysis, parameters)
        arguments = tuple(
            (name.replace("_", "."), _expression(passed[name], name == parameters[0], name, sources, caller))
            for name in dict.fromkeys([*parameters, *passed])  # R's order, then what goes to its dots
            if passed.get(name) is not None and not _is_ours_alone(name, passed[name])
        )
        return replace(result, Call=Call(function.__name__.replace("_", "."), arguments))  # type: ignore[type-var]

    return analysis


def _is_ours_alone(name: str, value: object) -> bool:
    return name in _OURS_ALONE or (name == "quant" and isinstance(value, str))


def _expression(value: Any, is_data: bool, name: str, sources: Mapping[str, ast.expr], caller: FrameType) -> Expression:
    if not is_data and (isinstance(value, str | bool | int | float | np.generic) or _is_short_list(value)):
        return literal(value)
    if name in sources:
        return translate(sources[name])
    for scope in (caller.f_locals, caller.f_globals):
        variables = [variable for variable, held in scope.items() if held is value]
        if variables := [variable for variable in variables if not variable.startswith("_")]:
            return symbol(variables[0])
    return "data" if is_data else name.replace("_", ".")


def _is_short_list(value: object) -> bool:
    return isinstance(value, list | tuple | dict | range) and len(value) <= _MOST_VALUES_WRITTEN_OUT


def _argument_sources(caller: FrameType, callee: object, parameters: list[str]) -> dict[str, ast.expr]:
    """The source of each argument, if the caller's line is known and plainly calls `callee`."""
    node = executing.Source.executing(caller).node
    if not isinstance(node, ast.Call) or _value_of(node.func, caller) is not callee:
        return {}
    positional = [] if any(isinstance(argument, ast.Starred) for argument in node.args) else node.args
    named = {keyword.arg: keyword.value for keyword in node.keywords if keyword.arg}
    return dict(zip(parameters, positional, strict=False)) | named


def _value_of(node: ast.expr, frame: FrameType) -> object:
    """What a dotted name refers to, found without running any of the user's code."""
    if isinstance(node, ast.Name):
        return frame.f_locals.get(node.id, frame.f_globals.get(node.id))
    if isinstance(node, ast.Attribute):
        owner = _value_of(node.value, frame)
        return vars(owner).get(node.attr) if inspect.ismodule(owner) or inspect.isfunction(owner) else None
    return None
