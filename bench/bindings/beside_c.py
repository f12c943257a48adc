"""Times a life and a frame through JavaScript and C#, each beside C on the same instructions.

Run it with `make bench-bindings`. The programs run in turn, and each figure is the best of all.
"""

import argparse
import tempfile
from pathlib import Path

from runtimes import BUILD, BUILDERS, run

HERE = Path(__file__).parent
#: Each binding, and the C that it is held to.
YARDSTICKS = {"mono": "C", "dotnet": "C", "JavaScript": "C as WebAssembly"}


def commands(scratch: Path) -> dict[str, list[str | Path]]:
    found = {
        "C": [BUILD / "bench/life"],
        "C as WebAssembly": ["node", BUILD / "bench/life.cjs"],
        "JavaScript": ["node", HERE / "life.mjs", BUILD / "web/bpt.mjs"],
    }
    for name, build in BUILDERS.items():
        (scratch / name).mkdir()
        found[name] = build((HERE / "Life.cs").read_text(), scratch / name)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as scratch:
        programs = commands(Path(scratch))
        runs = [
            (name, run(*each).split()) for _ in range(rounds) for name, each in programs.items()
        ]
    if len({tuple(printed[:2]) for _, printed in runs}) != 1:
        raise SystemExit(f"the programs did different work: {runs}")

    best = {
        name: [min(float(printed[i]) for each, printed in runs if each == name) for i in (2, 3)]
        for name in programs
    }
    print(f"{'':18}{'life, ms':>10}{'over C':>8}{'frame, ms':>11}{'over C':>8}")
    for name, (life, frame) in best.items():
        c_life, c_frame = best[YARDSTICKS.get(name, name)]
        print(f"{name:18}{life:10.1f}{life / c_life:8.3f}{frame:11.3f}{frame / c_frame:8.3f}")


if __name__ == "__main__":
    main()
