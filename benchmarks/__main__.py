"""Run every benchmark, or one with its arguments: `python -m benchmarks [NAME [ARGUMENTS]]`."""

import os
import platform
import subprocess
import sys
from pathlib import Path


def main() -> None:
    modules = sorted(Path(__file__).parent.glob("[!_]*.py"))
    names = [path.stem for path in modules if "def main(" in path.read_text("utf-8")]
    if sys.argv[1:] and sys.argv[1] not in names:
        sys.exit(f"Choose one of: {', '.join(names)}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {machine}")
    failed = []
    for name in sys.argv[1:2] or names:
        print(f"\n## {name}\n", flush=True)
        # A process each, so that one benchmark's imports and memory do not count against the next.
        if subprocess.call([sys.executable, "-m", f"benchmarks.{name}", *sys.argv[2:]]):
            failed.append(name)
    if failed:
        sys.exit(f"Did not finish: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
