"""A screen of its own, for programs that need one."""

import subprocess
from contextlib import contextmanager


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def x_server(size):
    """Gives its DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", f"{size}x24"]
    with running(*command, stdout=subprocess.PIPE, text=True) as server:
        yield ":" + server.stdout.readline().strip()
