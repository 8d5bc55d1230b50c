"""Runs the benchmarks named, or every one, each in a process of its own: `python -m benchmarks [NAME...]`."""

import subprocess
import sys
from pathlib import Path


def runnable() -> list[str]:
    """The modules that are programs. The others here only support them."""
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    return [file.stem for file in files if '__name__ == "__main__"' in file.read_text(encoding="utf-8")]


def main(names: list[str]) -> None:
    if unknown := sorted(set(names) - set(runnable())):
        sys.exit(f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(runnable())}.")
    failed = []
    for name in names or runnable():
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    sys.exit(f"\nFailed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
