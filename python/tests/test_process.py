import itertools
import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import hence


def text(n):
    return f"We left because it rained for {n} days."


def cause(n):
    return hence.parse(text(n)).relations[0].cause.text


def check(documents):
    """Return how many documents there are, if each has the answer to its own text."""
    answers = [(d.relations[0].cause.text, f"it rained for {d.id} days") for d in documents]
    assert all(got == want for got, want in answers)
    return len(answers)


@pytest.fixture
def children(monkeypatch):
    started, start = [], subprocess.Popen

    def record(*arguments, **options):
        started.append(start(*arguments, **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", record)
    return started


def test_one_process_serves_every_call(children):
    with hence.Parser() as parser:
        parser.parse("")
        assert check(parser.pipe(map(text, range(2000)))) == 2000
        assert [d.id for d in parser.pipe({"a": "", "b": " "})] == ["a", "b"]
        assert [child.poll() for child in children] == [None]
    assert children[0].poll() is not None


def test_pipe_is_lazy_and_can_be_left():
    numbers = itertools.count()
    documents = hence.pipe(map(text, numbers))
    assert check(itertools.islice(documents, 3)) == 3
    assert next(numbers) < 2000
    assert cause(7) == "it rained for 7 days"  # beside the open pipe
    documents.close()
    assert cause(8) == "it rained for 8 days"


def test_texts_and_answers_larger_than_a_pipe_buffer():
    long = (text(1) + " " * 200 + "\n\n") * 400
    assert [len(d.relations) for d in hence.pipe([long] * 4, types=["Explicit"])] == [400] * 4


def test_results_come_before_the_error_of_a_later_text():
    documents = hence.pipe([text(0), text(1), 2.5])
    assert check(itertools.islice(documents, 2)) == 2
    with pytest.raises(TypeError, match="text 2 is float"):
        next(documents)


def test_a_dead_child(children):
    parser = hence.Parser()
    with pytest.raises(hence.HenceError, match="killed by signal 9"):
        for _ in parser.pipe(map(text, itertools.count())):
            children[0].kill()
    parser.parse("")
    children[1].kill()
    children[1].wait()
    assert check(parser.pipe([text(0)])) == 1


def test_ctrl_c_leaves_no_stale_answer(children):
    parser = hence.Parser()
    threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        parser.parse(text(1) * 200_000)
    assert children[0].poll() is not None
    assert check(parser.pipe([text(0)])) == 1


def test_threads_and_forks_get_their_own_answers():
    want = [f"it rained for {n} days" for n in range(40)]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(cause, range(40))) == want
    with multiprocessing.get_context("fork").Pool(2) as forks:
        assert forks.map(cause, range(40)) == want
    assert cause(1) == want[1]


def test_exit_is_quiet_with_a_pipe_open():
    script = "import hence, itertools; pipe = hence.pipe(itertools.repeat('It rained. ' * 999)); next(pipe)"
    done = subprocess.run([sys.executable, "-X", "dev", "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
