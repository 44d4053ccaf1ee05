"""Finds the hence program, spells its options, and turns its messages into exceptions and warnings."""

import functools
import os
import subprocess
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

FilePath = str | os.PathLike[str]
Option = FilePath | bool | int | float | Sequence[str] | None


class HenceError(Exception):
    """The program refused its options or input, or it died."""


class HenceWarning(UserWarning):
    """The program went on, but had something to say."""


def program() -> str:
    """Return the path of the program: $HENCE_PROGRAM, or else the one that was installed with this package."""
    return os.environ.get("HENCE_PROGRAM") or _installed_program()


@functools.cache
def _installed_program() -> str:
    from importlib import metadata  # slow to import

    name = "hence.exe" if os.name == "nt" else "hence"
    places = [Path(__file__).parent.parent / "bin" / name]  # pip install --target records a wrong path
    for distribution in metadata.distributions(name="hence-parser"):
        places += [Path(file.locate()) for file in distribution.files or [] if file.name == name]
    for place in places:
        if place.is_file():
            return str(place.resolve())
    raise HenceError("the hence program is missing: install the package with pip, or set HENCE_PROGRAM to its path")


def flags(options: Mapping[str, Option]) -> tuple[str, ...]:
    """Spell min_confidence=0.5 as --min-confidence=0.5. The program alone knows which options there are."""
    spelled: list[str] = []
    for name, value in options.items():
        flag = "--" + name.strip("_").replace("_", "-")
        if isinstance(value, os.PathLike):
            spelled.append(f"{flag}={os.fspath(value)}")
        elif isinstance(value, list | tuple | set):
            spelled.append(f"{flag}={','.join(value)}")
        elif value is not None:
            spelled.append(f"{flag}={value}")
    return tuple(spelled)


def call(arguments: Sequence[FilePath], stdin: bytes = b"") -> str:
    """Run the program to its end, and return its standard output."""
    try:
        done = subprocess.run([program(), *arguments], input=stdin, capture_output=True, check=False)
    except OSError as error:
        raise HenceError(f"cannot start hence: {error}") from error
    if done.returncode != 0:
        raise failure(done.returncode, done.stderr or done.stdout)
    warn(done.stderr)
    return done.stdout.decode("utf-8-sig")


def failure(status: int, log: bytes) -> HenceError:
    messages = _messages(log)
    if status < 0 or not messages:
        messages.append(f"hence was killed by signal {-status}" if status < 0 else f"hence ended with status {status}")
    return HenceError("\n".join(messages))


def warn(log: bytes) -> None:
    for message in _messages(log):
        warnings.warn(message, HenceWarning, stacklevel=2)


def _messages(log: bytes) -> list[str]:
    return [line.removeprefix("hence: ") for line in log.decode(errors="replace").splitlines()]
