"""Keeps the program running, and trades one line of JSON with it for each text."""

import contextlib
import io
import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections import deque
from collections.abc import Generator, Hashable, Iterator, Sequence
from typing import IO, Any, cast

from .program import HenceError, failure, program, warn

Record = tuple[Hashable, str]  # an ID and a text
Answer = dict[str, Any]

# How far a stream reads ahead. However long the texts are, every core gets some.
MOST_TEXTS = 512
MOST_CHARACTERS = 1 << 20
FEWEST_TEXTS = 8 * (os.cpu_count() or 1)

# Waking for each answer takes time from the program. So while it has plenty to do, answers gather for a pause.
PLENTY = MOST_TEXTS // 4
PAUSE = 0.012 / (os.cpu_count() or 1)

_quote = json.JSONEncoder(ensure_ascii=False).encode
_decode = json.JSONDecoder().decode


def request(record: Record) -> bytes:
    identifier, text = record
    if not isinstance(text, str):
        raise TypeError(f"text {identifier!r} is {type(text).__name__}, not str: {text!r:.40}")
    # A lone surrogate becomes one "?", so that offsets still count the string's characters.
    return f'{{"id":{_quote(str(identifier))},"text":{_quote(text)}}}\n'.encode(errors="replace")


class Process:
    """One running program, for one caller at a time."""

    def __init__(self, arguments: Sequence[str]) -> None:
        # A file never fills up as a pipe does, and holds a warning by the time that its answer comes.
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115
        self._logged = 0
        self._last_warning = b""
        try:
            # In a session of its own, it outlives a Ctrl-C at the prompt. It ends when its input does.
            self._child = subprocess.Popen(
                [program(), *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                bufsize=0,
                start_new_session=True,
            )
        except OSError as error:
            self._log.close()
            raise HenceError(f"cannot start hence: {error}") from error
        self._input = cast(IO[bytes], self._child.stdin)
        self._output = cast(io.RawIOBase, self._child.stdout)
        self._unfinished = bytearray()
        self.close = weakref.finalize(self, _close, self._child, self._log, os.getpid())
        _processes.add(self)

    def usable(self) -> bool:
        return self.close.alive and self._child.poll() is None

    def send(self, requests: bytes) -> None:
        rest = memoryview(requests)
        with contextlib.suppress(OSError, ValueError):  # it has ended, and receive will say why
            while rest:
                rest = rest[self._input.write(rest) :]

    def receive(self) -> list[Answer]:
        """Return the answers that are ready, or wait for one."""
        if not self.close.alive:
            raise HenceError("a pipe cannot go on after a fork: start a new one in this process")
        while chunk := self._output.read(1 << 16):
            self._unfinished += chunk
            if b"\n" in chunk:
                lines, _, self._unfinished = self._unfinished.rpartition(b"\n")
                answers: list[Answer] = _decode("[" + lines.decode().replace("\n", ",") + "]")
                return answers
        status = self._child.wait()
        # Its last words may have been passed on as a warning, just before it ended.
        raise failure(status, self._news() or (self._last_warning if status > 0 else b""))

    def pass_on_warnings(self) -> None:
        if news := self._news():
            self._last_warning = news.splitlines()[-1]
            warn(news)

    def kill(self) -> None:
        if self.close.alive:
            self._child.kill()

    def _news(self) -> bytes:
        if os.fstat(self._log.fileno()).st_size == self._logged:
            return b""
        self._log.seek(self._logged)
        news = self._log.read()
        self._logged += len(news)
        return news


def _close(child: "subprocess.Popen[bytes]", log: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:
        child.kill()
    with child, log:  # closes the pipes, and waits unless it is another's child
        pass


_processes: "weakref.WeakSet[Process]" = weakref.WeakSet()


def _leave_to_parent() -> None:
    for process in list(_processes):
        process.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_leave_to_parent)


class Pool:
    """The processes of one command line. There is only one, unless calls overlap."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self._arguments = arguments
        self._idle: deque[Process] = deque()

    def ask(self, record: Record) -> Answer:
        line = request(record)
        with self._borrow() as process:
            process.send(line)
            return process.receive()[0]

    def stream(self, records: Iterator[Record]) -> Generator[tuple[Record, Answer], None, None]:
        """Yield each record with its answer. The records are drawn on the caller's thread."""
        window = Window(records)
        with self._borrow() as process, _sending(process) as outbox:
            while True:
                if requests := window.refill():
                    outbox.put(requests)
                if not window.waiting:
                    break
                answers = process.receive()
                if requests:  # only now, since a program that has not answered may have logged why it cannot start
                    process.pass_on_warnings()
                for answer in answers:
                    yield window.take(), answer
                if len(answers) < PLENTY // 4 and len(window.waiting) > PLENTY:
                    time.sleep(PAUSE)
        if window.error:
            raise window.error

    def close(self) -> None:
        while process := self._take():
            process.close()

    def _take(self) -> Process | None:
        with contextlib.suppress(IndexError):
            while not (process := self._idle.pop()).usable():
                process.close()
            return process
        return None

    @contextlib.contextmanager
    def _borrow(self) -> Iterator[Process]:
        process = self._take() or Process(self._arguments)
        try:
            yield process
            process.pass_on_warnings()
        except BaseException:
            process.close()  # it may owe answers, which the next caller must not get
            raise
        self._idle.append(process)


@contextlib.contextmanager
def _sending(process: Process) -> Iterator["queue.SimpleQueue[bytes]"]:
    """Send from a thread, because the program stops reading while its answers are not read."""
    outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def send_all() -> None:
        while requests := outbox.get():
            process.send(requests)

    sender = threading.Thread(target=send_all, name="hence", daemon=True)
    sender.start()
    try:
        yield outbox
    except BaseException:
        process.kill()  # frees a sender that is blocked
        raise
    finally:
        outbox.put(b"")
        if not sys.is_finalizing():  # by then a daemon thread never runs again
            sender.join()


class Window:
    """The records that were sent and are not yet answered."""

    def __init__(self, records: Iterator[Record]) -> None:
        self.waiting: deque[Record] = deque()
        self.error: Exception | None = None  # of the source; it waits until earlier records are answered
        self._records = records
        self._characters = 0

    def refill(self) -> bytes:
        """Return further requests, once half of the window is free."""
        if self.error or self._fuller_than(0.5):
            return b""
        requests = []
        try:
            for record in self._records:
                requests.append(request(record))
                self.waiting.append(record)
                self._characters += len(record[1])
                if self._fuller_than(1):
                    break
        except Exception as error:
            self.error = error
        return b"".join(requests)

    def take(self) -> Record:
        record = self.waiting.popleft()
        self._characters -= len(record[1])
        return record

    def _fuller_than(self, share: float) -> bool:
        texts = len(self.waiting)
        if texts < share * FEWEST_TEXTS:
            return False
        return texts >= share * MOST_TEXTS or self._characters >= share * MOST_CHARACTERS
