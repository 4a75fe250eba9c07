"""Marks on test methods. Autograders also read and set the attributes themselves, so their names are fixed."""

import functools
from collections.abc import Callable
from typing import Any

Method = Callable[..., Any]
Decorator = Callable[[Method], Method]


def marking(**marks: object) -> Decorator:
    def mark(method: Method) -> Method:
        for name, value in marks.items():
            setattr(method, f"__{name}__", value)
        return method

    return mark


def with_setter(keyword: str, name: str, mark: Decorator) -> Decorator:
    """The method gets a function as the argument `keyword`, with which it sets its own mark `name`."""

    def decorate(method: Method) -> Method:
        @functools.wraps(method)
        def call(*arguments: Any, **keywords: Any) -> Any:
            keywords[keyword] = functools.partial(setattr, call, f"__{name}__")
            return method(*arguments, **keywords)

        return mark(call)

    return decorate


def weight(val: float) -> Decorator:
    return marking(weight=val)


def number(val: object) -> Decorator:
    return marking(number=str(val))


def visibility(val: str) -> Decorator:
    return marking(visibility=val)


def hide_errors(val: str = "Test failed") -> Decorator:
    return marking(hide_errors=val)


def tags(*names: str) -> Decorator:
    return marking(tags=names)


def partial_credit(weight: float) -> Decorator:
    return with_setter("set_score", "score", marking(weight=weight))


def leaderboard(column_name: str, sort_order: str = "desc") -> Decorator:
    column = marking(leaderboard_column=column_name, leaderboard_sort_order=sort_order)
    return with_setter("set_leaderboard_value", "leaderboard_value", column)
