"""Real `reel` processes on one clock, which moves only while all of them sleep. To them, every
machine is infinitely fast, so a match goes the same way however busy the real one is."""

import socket
import struct
import subprocess
from collections.abc import Callable
from pathlib import Path

from support import REEL

SECOND = 10**9
TIME = struct.Struct("q")


class Machine:
    def __init__(self, process: subprocess.Popen, line: socket.socket, log: Path, wake: int):
        self.process, self.line, self.log, self.wake = process, line, log, wake

    def output(self) -> str:
        """What it has written to stdout so far."""
        return self.log.read_text(encoding="utf-8")

    def errors(self) -> str:
        return self.log.with_suffix(".errors").read_text(encoding="utf-8")


class SharedClock:
    """Call `close` when done."""

    def __init__(self, folder: Path, environment: dict[str, str]) -> None:
        self.folder, self.now = folder, SECOND
        self.machines: list[Machine] = []
        library, source = folder / "shared_clock.so", "tests/cli/data/shared_clock.c"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        sanitizer = environment.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
        self.environment = environment | {"LD_PRELOAD": str(library), "ASAN_OPTIONS": sanitizer}

    def start(self, *arguments: object) -> Machine:
        ours, theirs = socket.socketpair()
        ours.settimeout(600)
        log = self.folder / f"machine-{len(self.machines) + 1}.log"
        with theirs, log.open("w") as output, log.with_suffix(".errors").open("w") as errors:
            process = subprocess.Popen(
                [str(word) for word in (REEL, *arguments)],
                env=self.environment | {"SHARED_CLOCK": str(theirs.fileno())},
                pass_fds=[theirs.fileno()],
                stdout=output,
                stderr=errors,
            )
        self.machines.append(Machine(process, ours, log, self.now))
        return self.machines[-1]

    def give_turn(self, machine: Machine) -> None:
        self.now = machine.wake
        try:
            machine.line.sendall(TIME.pack(self.now))
            answer = machine.line.recv(TIME.size)
        except ConnectionError:
            answer = b""
        if answer:
            (machine.wake,) = TIME.unpack(answer)
        else:
            machine.process.wait()

    def run(self, seconds: float) -> None:
        end = self.now + round(seconds * SECOND)
        while due := [m for m in self.machines if m.process.returncode is None and m.wake <= end]:
            self.give_turn(min(due, key=lambda machine: machine.wake))
        self.now = end

    def run_until(self, condition: Callable[[], object], most_seconds: float) -> None:
        end = self.now + most_seconds * SECOND
        while not condition():
            if self.now > end:
                ends = [m.output()[-300:] + m.errors()[-300:] for m in self.machines]
                raise AssertionError(f"not within {most_seconds} s: {ends}")
            self.run(0.1)

    def close(self) -> None:
        for machine in self.machines:
            machine.process.kill()
            machine.process.wait()
            machine.line.close()
