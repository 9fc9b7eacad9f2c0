"""Starts `ontobase` by forking a process that has done its imports, which are most of a small command's time.

The command is still a process of its own, with the launcher's pipes, folder and environment, and a real exit.
"""

import os
import pickle
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

LAUNCHER = """
import _pickle, _socket, os, sys
reading, writing = os.pipe()
call = _pickle.dumps((sys.argv[2:], os.getcwd(), dict(os.environ)))
descriptors = b"".join(one.to_bytes(4, sys.byteorder) for one in (0, 1, 2, writing))
_socket.socket(fileno=int(sys.argv[1])).sendmsg([call], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, descriptors)])
os.close(writing)
code = int(os.read(reading, 8))
os.kill(os.getpid(), -code) if code < 0 else os._exit(code)
"""


@contextmanager
def warm_command():
    """What stands for `ontobase` in a command line, and the descriptor that it must inherit."""
    ours, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1 << 17)
    theirs.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 17)
    with ours, theirs, subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs, stdout=subprocess.DEVNULL):
        try:
            yield [sys.executable, "-IS", "-c", LAUNCHER, str(ours.fileno())], ours.fileno()
        finally:
            ours.send(b"")


def _wait_for_a_call():
    """Returns only in a command's process."""
    calls, tests = socket.socket(fileno=os.dup(0)), os.getppid()
    calls.settimeout(5)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while os.getppid() == tests:
        try:
            call, descriptors, *_ = socket.recv_fds(calls, 1 << 20, 4)
        except TimeoutError:
            continue
        if not call:
            break
        if not os.fork():
            calls.close()
            return _become(*pickle.loads(call), descriptors)
        for one in descriptors:
            os.close(one)
    os._exit(0)


def _become(arguments, folder, environment, descriptors):
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if child := os.fork():
        os.write(descriptors[3], b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        os._exit(0)
    for number, one in enumerate(descriptors):
        if number < 3:
            os.dup2(one, number)
        os.close(one)
    sys.stdin, sys.stdout = (open(at, mode, encoding="utf-8", closefd=False) for at, mode in enumerate("rw"))  # noqa: SIM115
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    sys.path.insert(0, folder)  # As `python -m` does.


if __name__ == "__main__":
    import gc

    import ontobase.api.extraction
    import ontobase.cli.extract

    gc.freeze()
    _wait_for_a_call()
    ontobase.cli.main()
