"""Mutation testing of the rules, in a copy of the project. Prints each mutant that their tests let live.

It needs Linux, and `pip install -e ".[test,mutation]"`. With --module, it tries every mutant of those files.
"""

import argparse
import gc
import multiprocessing
import os
import random
import resource
import shutil
import sys
import time
import traceback
from collections import Counter
from contextlib import chdir
from itertools import accumulate, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, FunctionType

import coverage
import pytest

from tests.abuse import harness, mutants

ROOT = Path(__file__).parent.parent.parent
TESTS = [
    *(f"tests/games/mission/{name}" for name in ("rules", "sentries", "combat", "scenario/test_warnings.py")),
    *(f"tests/games/mission/test_{name}.py" for name in ("fog", "preview", "score", "undo", "unmissed")),
    *("tests/games/battle", "tests/games/match", "tests/campaign", "tests/tournament"),
    *(f"--ignore=tests/games/{name}.py" for name in ("battle/test_whole_games", "match/test_play")),
    *(f"--ignore=tests/campaign/{name}" for name in ("operation", "post")),
    *(f"--ignore=tests/campaign/test_{name}.py" for name in ("founding", "french", "packs")),
    "--ignore=tests/tournament/test_commands.py",
]
SLOW, STALLED, ENOUGH = 1, 4, 10  # seconds: a test that is left out, one that has hung, and all of a mutant's tests
ON_IMPORT = ""  # coverage's name for what runs outside any test


def collected(arguments, work):
    """Imports the project afresh, and gives its tests to `work` by name. Returns None if they cannot be collected."""
    for name in [name for name in sys.modules if name.partition(".")[0] in ("commandos", "tests")]:
        del sys.modules[name]
    results = []

    class Plugin:
        def pytest_runtestloop(self, session):
            if not session.testsfailed:
                results.append(work({test.nodeid: test for test in session.items}))
            return True

    quiet = ["-qqs", "--tb=no", "--no-summary", "--assert=plain", "--basetemp=temp", "-pno:cacheprovider"]
    pytest.main([*quiet, *arguments], [Plugin()])
    return results[0] if results else None


def passes(test, following, seconds):
    failures = test.session.testsfailed
    with harness.within(seconds):
        test.ihook.pytest_runtest_protocol(item=test, nextitem=following)
    return test.session.testsfailed == failures


def forked(work, *arguments):
    """What it returns, or None if the process dies. Nothing that it does stays in this one."""
    reader, writer = multiprocessing.Pipe(duplex=False)
    if not (child := os.fork()):
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            resource.setrlimit(resource.RLIMIT_AS, (harness.MEMORY, harness.MEMORY))
            writer.send(work(*arguments))
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(0)
    writer.close()
    try:
        return reader.recv()
    except EOFError:
        return None
    finally:
        os.waitpid(child, 0)


def survey(arguments, paths):
    """The time that each quick, passing test takes, and the tests that run each line of each module."""
    tracer, times = coverage.Coverage(data_file=None, include=list(map(str, paths))), {}

    def trace(tests):
        for test, following in pairwise([*tests.values(), None]):
            tracer.switch_context(test.nodeid)
            began = time.process_time()
            if passes(test, following, SLOW):
                times[test.nodeid] = time.process_time() - began

    with tracer.collect():
        collected(arguments, trace)
    return times, {path: tracer.get_data().contexts_by_lineno(str(path.resolve())) for path in paths}


def _codes(code):
    yield (code.co_qualname, code.co_firstlineno), code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _codes(inner)


def _file(test):
    return test.partition("::")[0]


def _reaching(mutant, times, lines, on_import):
    """The tests that run its line, the quickest first. For a constant, those that run its module or import from it."""
    reach = lines if on_import else [mutant.line] if mutant.line in lines else mutant.function
    names = {name for line in reach for name in lines.get(line, ()) if name in times}
    if on_import:
        module = ".".join(mutant.path.with_suffix("").parts)
        files = {file for file in set(map(_file, times)) if module in Path(file).read_text(encoding="utf-8")}
        names |= {name for name in times if _file(name) in files}
    names = sorted(names, key=times.get)
    return [name for name, spent in zip(names, accumulate(map(times.get, names)), strict=True) if spent < ENOUGH]


def survives(mutant, times, lines, tests, functions):
    """Tries its tests until one fails. It spoils the process that runs it."""
    resource.setrlimit(resource.RLIMIT_CPU, (4 * ENOUGH, 4 * ENOUGH))
    on_import = not mutant.function or ON_IMPORT in lines.get(mutant.line, ())
    names = _reaching(mutant, times, lines, on_import)

    def all_pass(tests):
        return all(passes(*pair, STALLED) for pair in pairwise([*(tests[name] for name in names), None]))

    source, file = mutant.source(), str(mutant.path.resolve())
    sys.dont_write_bytecode = True
    mutant.path.unlink()
    mutant.path.write_text(source, encoding="utf-8")  # in any case, since some rules are imported only as a game begins
    if on_import:
        return collected(sorted(set(map(_file, names))) or TESTS, all_pass)
    # Importing takes far longer than the tests do, so a function is given its new code where it stands.
    codes = dict(_codes(compile(source, file, "exec")))
    for function in functions:
        old = function.__code__
        if old.co_filename == file and old.co_firstlineno <= mutant.line and old.co_name != "<lambda>":
            function.__code__ = codes[old.co_qualname, old.co_firstlineno]
    return all_pass(tests)


def trial(sample, arguments):
    """Prints the survivors, and returns them."""
    times, lines = forked(survey, arguments, {mutant.path for mutant in sample})
    if not times:
        sys.exit("No test passes, or they cannot be collected. Run pytest to see why.")

    def judge(tests):
        print(f"{len(times)} tests; {len(tests) - len(times)} more are left out, as slow or failing", flush=True)
        functions = [each for each in gc.get_objects() if type(each) is FunctionType]
        gc.freeze()
        survivors = []
        for mutant in sample:
            os.link(mutant.path, "original")  # which keeps its date, and so its bytecode
            lives = forked(survives, mutant, times, lines[mutant.path], tests, functions)
            mutant.path.unlink()
            Path("original").rename(mutant.path)
            if lives:
                survivors.append(mutant)
                print(mutant.diff(), flush=True)
        return survivors

    return collected(arguments, judge)


def in_a_copy(work, *arguments):
    with TemporaryDirectory() as copy, chdir(copy):
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
        sys.path.insert(0, copy)
        sys.dont_write_bytecode = False
        work(*arguments)


def measure(options):
    every = [mutant for path in options.module or mutants.modules() for mutant in mutants.mutants_of(path)]
    sample = every if options.module else random.Random(options.seed).sample(every, min(options.size, len(every)))
    survivors = trial(sorted(sample, key=lambda mutant: (mutant.path, mutant.line)), TESTS)
    tried, alive = (Counter(mutant.path.parent for mutant in some) for some in (sample, survivors))
    for folder, count in sorted(tried.items()):
        print(f"{folder!s:<40}{count - alive[folder]:>5} of {count}")
    print(f"The tests kill {len(sample) - len(survivors)} of {len(sample)} mutants, drawn from {len(every)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="by default, 1")
    parser.add_argument("--size", type=int, default=400, help="by default, 400")
    parser.add_argument("--module", type=Path, nargs="+", help="such as commandos/games/match/scoring.py")
    in_a_copy(measure, parser.parse_args())
