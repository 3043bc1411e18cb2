"""The library's results as exceptions."""

from collections.abc import Callable
from typing import Any

from . import raw
from ._values import FileResult, Result


class ThrongError(Exception):
    """The library refused. `result` is the kind of fault, and `problem` names its cause where that is known."""

    def __init__(self, result: Result, problem: str | None = None) -> None:
        super().__init__(result, problem)
        self.result, self.problem = result, problem

    def __str__(self) -> str:
        message: str = raw.throng_result_message(self.result).decode()
        return f"{self.problem} ({message})" if self.problem else message


class FileError(Exception):
    """A map, save or replay cannot be read or written. `result` is the kind of fault."""

    def __init__(self, result: FileResult, message: str) -> None:
        super().__init__(result, message)
        self.result, self.message = result, message

    def __str__(self) -> str:
        return self.message


def check(result: int, problem: bytes | None = None) -> None:
    if result != Result.OK:
        raise ThrongError(Result(result), problem.decode(errors="replace") if problem else None)


def check_file(function: Callable[..., Any], *arguments: object) -> None:
    """Calls a function whose last parameter is a throng_file_error."""
    error = raw.throng_file_error()
    if result := function(*arguments, error):
        raise FileError(FileResult(result), error.message.decode(errors="replace"))
