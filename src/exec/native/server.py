"""The fork server's part in CPython: `python -c THIS MODULES SCRIPT ARG...`.

It imports MODULES and compiles SCRIPT once. Each forked child then runs the script as
`python SCRIPT ARG...` would. If anything fails before the fork, the judge uses exec instead.
"""

import _thread
import atexit
import builtins
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FunctionType, GeneratorType
else:
    # To import `types` would be to hide a module of that name beside the script.
    FunctionType = type(lambda: None)
    GeneratorType = type(_ for _ in ())

CHANNEL = 3
MOST_ARGUMENT_BYTES = 4096
OWN_STREAMS = (sys.stdout, sys.stderr)
# Installed packages may register some as the interpreter starts.
EXIT_CALLBACKS_OF_PACKAGES = atexit._ncallbacks()
# The script is free to replace these where they came from.
exit_at_once, fork = os._exit, os.fork


def import_standard(names: "list[str]", folder: str) -> None:
    """Imports the modules, unless the script's folder has its own in place of one."""
    for name in names:
        try:
            __import__(name)
        except ImportError:
            continue
    for module in list(sys.modules.values()):
        if os.path.dirname(getattr(module, "__file__", None) or "") == folder:
            sys.exit(1)


def compile_script(path: str) -> "CodeType":
    with open(path, "rb") as file:
        source = file.read()
    # `compile` lets invalid bytes pass in comments, where the interpreter itself does not.
    source.decode()
    return compile(source, path, "exec", dont_inherit=True)


def new_main(path: str) -> "dict[str, object]":
    main = type(sys)("__main__")
    loader = sys.modules["_frozen_importlib_external"].SourceFileLoader("__main__", path)
    if "__annotations__" in globals():
        vars(main)["__annotations__"] = {}
    vars(main).update(__loader__=loader, __builtins__=builtins, __file__=path, __cached__=None)
    sys.modules["__main__"] = main
    return vars(main)


def fork_for_each_run() -> "Callable[[], object]":
    """Returns only in a child, with the script ready to be called."""
    _, modules, path, *arguments = sys.argv
    folder = os.path.dirname(os.path.realpath(path))
    if sys.path[0] == "":
        sys.path[0] = folder
    command = getattr(sys, "orig_argv", [])
    del command[-len(sys.argv) - 1 :]
    sys.argv = [path, *arguments]
    import_standard(modules.split(), folder)
    script = FunctionType(compile_script(path), new_main(path))
    reseed = getattr(sys.modules.get("random"), "seed", None)
    encoding = sys.getfilesystemencoding()
    # The collector would write to every page that it looks at, and each child would have to copy it.
    gc.freeze()
    os.nice(0)  # Answered by preloaded.c.
    if reseed:
        reseed()
    if arguments:
        sent = os.read(CHANNEL, MOST_ARGUMENT_BYTES).decode(encoding, "surrogateescape")
        sys.argv[1:] = sent.split("\0")[:-1]
        os.close(CHANNEL)
    command += sys.argv
    return script


def ends_unseen(thing: object) -> bool:
    """Whether nobody could tell if this object, which has a finaliser, was never finalised."""
    if isinstance(thing, GeneratorType):
        return thing.gi_frame is None or thing.gi_code.co_name == "<genexpr>"
    if isinstance(thing, (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper)):
        return type(thing).__module__ == "_io" and (thing.closed or not thing.writable())
    return type(thing) in (io.BytesIO, io.StringIO)


def wind_down() -> bool:
    """Begins the shutdown, and returns whether all that is left of it is to flush."""
    if _thread._count() or atexit._ncallbacks() != EXIT_CALLBACKS_OF_PACKAGES:
        return False
    # These come next in any case, and are run only once.
    atexit._run_exitfuncs()
    if _thread._count() or "_ctypes" in sys.modules or (sys.stdout, sys.stderr) != OWN_STREAMS:
        return False
    made_by_script = gc.get_objects()
    finalised = {kind for kind in set(map(type, made_by_script)) if hasattr(kind, "__del__")}
    return not finalised or all(ends_unseen(thing) for thing in made_by_script if type(thing) in finalised)


def exit_early(status: object) -> None:
    """Skips the interpreter's shutdown, which costs more than most runs, if it would do nothing but flush."""
    try:
        if isinstance(status, int) and 0 <= status < 256 and wind_down():
            for stream in OWN_STREAMS:
                stream.flush()
            exit_at_once(status)
    except (OSError, ValueError, TypeError, AttributeError, RecursionError):
        # The script has left things in an odd state, which the interpreter knows how to report.
        pass
    gc.unfreeze()


def report(error: BaseException) -> None:
    """Prints the traceback without this file's frame."""
    if isinstance(error, (RecursionError, KeyboardInterrupt)):
        # The first may be due to that frame, and the second ends by a signal. To fork is to ask for exec.
        fork()
    trace = error.__traceback__ and error.__traceback__.tb_next
    sys.excepthook(type(error), error.with_traceback(trace), trace)


try:
    fork_for_each_run()()
except SystemExit as request:
    exit_early(0 if request.code is None else request.code)
    raise
except BaseException as uncaught:  # noqa: BLE001 (it is reported as the interpreter would)
    report(uncaught)
    exit_early(1)
    raise SystemExit(1) from None
else:
    exit_early(0)
