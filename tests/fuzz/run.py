"""Runs the fuzz targets one after another, each for some seconds of processor time."""

import argparse
import json
import os
import re
import struct
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LARGEST_SEED = 24_000
NAMED_FILE = re.compile(rb"[\w/]+\.(?:guicode|map|scene|material|effect|tsx)\b")
FAULT = re.compile(r"broken promise: .*|.*runtime error: .*|.*error: Failure!|SUMMARY: .*")


def bundle(files: dict[bytes, bytes], first: bytes) -> bytes:
    """One input of several files, as files.c reads it."""
    return first + b"".join(b"\n#file %s\n%s" % pair for pair in files.items())


def with_named_files(path: Path) -> bytes:
    content = path.read_bytes()
    beside = {name: path.parent / name.decode() for name in NAMED_FILE.findall(content)}
    return bundle({name: at.read_bytes() for name, at in beside.items() if at.is_file()}, content)


def as_text(glb: bytes) -> bytes:
    """In a GLB file, any change to the length of the JSON is refused before the JSON is read."""
    (length,) = struct.unpack_from("<I", glb, 12)
    document = json.loads(glb[20:][:length])
    document["buffers"][0]["uri"] = "a.bin"
    return bundle({b"a.bin": glb[28:][length:]}, json.dumps(document, indent=0).encode())


def write_seeds(name: str, corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    found = re.search(r"Seeds: (.*)", (HERE / "targets" / f"{name}.c").read_text())
    listed = subprocess.check_output(["git", "ls-files", "-z", *found[1].split()]) if found else b""
    paths = [Path(path) for path in os.fsdecode(listed).split("\0")[:-1]]
    for path in [*paths, *Path("tests/fuzz/inputs", name).glob("*")]:
        seed = with_named_files(path)
        if path.suffix == ".glb" and len(seed) > 2000:
            seed = as_text(seed)
        if len(seed) <= LARGEST_SEED:
            (corpus / "-".join(path.parts)).write_bytes(seed)


def fuzz(program: Path, work: Path, name: str, seconds: int) -> tuple[float, int, str]:
    """Returns the processor time and the runs that it had, and the fault that ended it, if any."""
    corpus, log = work / "corpus" / name, work / f"{name}.log"
    write_seeds(name, corpus)
    (work / "faults").mkdir(exist_ok=True)
    command = [program, f"--target={name}", f"--seconds={seconds}", f"--example={corpus}/example"]
    command += [f"-artifact_prefix={work}/faults/{name}-", f"-max_len={LARGEST_SEED}"]
    command += ["-timeout=0", "-malloc_limit_mb=1024", "-print_final_stats=1", "-reload=0", corpus]
    options = {"ASAN_OPTIONS": "malloc_context_size=6", "UBSAN_OPTIONS": "print_stacktrace=1"}
    with log.open("wb") as output:
        child = subprocess.Popen(command, stdout=output, stderr=output, env=options | os.environ)
        _, status, usage = os.wait4(child.pid, 0)
    said = log.read_text(errors="replace")
    runs = re.search(r"number_of_executed_units: (\d+)", said)
    fault = ""
    if status != 0:
        cause, kept = FAULT.search(said), re.search(r"Test unit written to (.*)", said)
        fault = f"{cause[0] if cause else 'it failed'}\n    {kept[1] if kept else log}"
        if kept:
            log.rename(f"{kept[1]}.log")
    return usage.ru_utime + usage.ru_stime, int(runs[1]) if runs else 0, fault


def add_to_table(table: Path, name: str, *figures: float) -> None:
    rows = {}
    for line in table.read_text().splitlines()[1:] if table.exists() else []:
        rows[line.split()[0]] = [float(cell) for cell in line.split()[1:]]
    rows[name] = [old + new for old, new in zip(rows.get(name, [0, 0, 0]), figures)]
    lines = [f"{'target':16}{'CPU seconds':>12}{'runs':>12}{'faults':>8}"]
    lines += [f"{key:16}{row[0]:12.1f}{row[1]:12.0f}{row[2]:8.0f}" for key, row in rows.items()]
    table.write_text("\n".join(lines) + "\n")


def main() -> int:
    known = sorted(path.stem for path in (HERE / "targets").glob("*.c"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="reel-fuzz; the work is kept beside it")
    parser.add_argument("names", nargs="*", metavar="name", help="of " + ", ".join(known))
    parser.add_argument("--seconds", type=int, default=300)
    options = parser.parse_args()
    for name in set(options.names) - set(known):
        parser.error(f"there is no target '{name}'; there are {', '.join(known)}")
    program = options.program.resolve()
    work = program.parent / "work"
    os.chdir(ROOT)
    faults = 0
    for name in options.names or known:
        seconds, runs, fault = fuzz(program, work, name, options.seconds)
        add_to_table(work / "times.txt", name, seconds, runs, bool(fault))
        print(f"{name}: {runs} runs in {seconds:.0f} s: {fault or 'no fault'}", flush=True)
        faults += bool(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
