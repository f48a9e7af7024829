"""Have R write reference_outputs/ again: python -m against_r.regenerate [--check]."""

import argparse
import filecmp
import shutil
import sys
import tempfile
from pathlib import Path

from against_r.cases import VERSIONS, read_outcomes
from against_r.r import HERE, run_in_r

STORED = HERE.parent / "reference_outputs"
_BLAS_NOISE = 1e-7  # the last digits of R's values depend on the processor


def write(folder: Path) -> None:
    (folder / "data").mkdir()
    shutil.copy(HERE.parent / "src" / "pypsych" / "data" / "health.csv", folder / "data")
    for version, name in VERSIONS.items():
        outcomes = run_in_r(HERE / "cases.R", folder / "data", folder / name, version)
        if failed := {case: outcome.text for case, outcome in outcomes.items() if outcome.failed}:
            raise SystemExit(f"R fails on {failed}")


def differences(fresh: Path) -> list[str]:
    data = filecmp.dircmp(fresh / "data", STORED / "data")
    found = [*data.left_only, *data.right_only, *data.diff_files]
    for name in VERSIONS.values():
        new, old = read_outcomes(fresh / name), read_outcomes(STORED / name)
        found += [f"{name}: {case}" for case in new.keys() ^ old.keys()]
        for case in new.keys() & old.keys():
            if new[case].text != old[case].text or new[case].unlike_values(old[case], _BLAS_NOISE):
                found.append(f"{name}: {case}")
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only compare the stored files with what R writes")
    check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch))
        if not check:
            shutil.rmtree(STORED, ignore_errors=True)
            STORED.mkdir()
            for part in Path(scratch).iterdir():
                shutil.copytree(part, STORED / part.name)
            return 0
        found = differences(Path(scratch))
    print("\n".join(["These differ from what R writes:", *found]) if found else "reference_outputs/ is what R writes.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
