import os
import subprocess
import sys


def abgui(*arguments, stdin="", **environment):
    """Run the real program. A variable given as None is unset."""
    env = {name: value for name, value in (os.environ | environment).items() if value is not None}
    command = [sys.executable, "-m", "abgui", *map(str, arguments)]
    return subprocess.run(command, input=stdin, env=env, capture_output=True, encoding="utf-8", timeout=120)
