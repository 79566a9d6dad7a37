"""A private X display with a window manager, and games that run in real windows on it."""

import os
import queue
import subprocess
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

from support import REEL

# Only a failing test waits this long.
PATIENCE = 60.0


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.02)


class Display:
    """Xvfb and Openbox. Call `close` when done."""

    WIDTH, HEIGHT = 800, 600

    def __init__(self) -> None:
        reader, writer = os.pipe()
        screen = f"{self.WIDTH}x{self.HEIGHT}x24"
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(writer), "-screen", "0", screen]
            + ["-nolisten", "tcp", "-noreset"],
            pass_fds=[writer],
            stderr=subprocess.DEVNULL,
        )
        os.close(writer)
        with os.fdopen(reader) as answer:
            number = answer.readline().strip()
        if not number:
            raise AssertionError("Xvfb did not start")
        # Nothing may lead a program to the desktop of whoever runs the tests.
        foreign = ("WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XMODIFIERS", "SESSION_MANAGER")
        self.environment = {key: value for key, value in os.environ.items() if key not in foreign}
        self.environment.update(DISPLAY=f":{number}", LC_ALL="C.UTF-8")
        self.environment.update(DBUS_SESSION_BUS_ADDRESS="disabled:")
        self.environment.update(ALSOFT_DRIVERS="null")
        # Closing a window unloads the graphics driver, whose globals then look like leaks.
        self.environment.update(LSAN_OPTIONS="detect_leaks=0")
        self.manager = subprocess.Popen(
            ["openbox", "--sm-disable"],
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            wait_until(lambda: self.xdotool("get_num_desktops"), "Openbox")
        except AssertionError:
            self.close()
            raise

    def run(self, *command: object) -> str:
        """The output of a program on this display."""
        words = [str(word) for word in command]
        return subprocess.run(
            words, env=self.environment, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *arguments).strip()

    def close(self) -> None:
        for process in (self.manager, self.server):
            process.terminate()
            process.wait()


class Game:
    """`reel` with a window that has the focus. Call `close` when done."""

    def __init__(
        self, display: Display, saves: Path, *arguments: object, merged: bool = False
    ) -> None:
        """`merged` puts errors among the `lines`, which keeps the order of the two."""
        self.display = display
        self.process = subprocess.Popen(
            [str(REEL)] + [str(argument) for argument in arguments],
            env=display.environment | {"REEL_SAVE_DIR": str(saves)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if merged else subprocess.PIPE,
            encoding="utf-8",
        )
        self.lines: list[str] = []
        self.errors: list[str] = []
        self.unread: queue.Queue[str] = queue.Queue()
        self.readers = [
            threading.Thread(target=self.collect, args=pair, daemon=True)
            for pair in ((self.process.stdout, self.lines), (self.process.stderr, self.errors))
            if pair[0]
        ]
        for reader in self.readers:
            reader.start()
        self.window = ""
        try:
            wait_until(self.find_window, "the game's window")
        except AssertionError:
            self.close()
            raise

    def collect(self, stream: IO[str], lines: list[str]) -> None:
        with stream:
            for line in stream:
                lines.append(line.rstrip("\n"))
                self.unread.put(line.rstrip("\n"))

    def find_window(self) -> bool:
        if self.process.poll() is not None:
            raise AssertionError(f"the game ended: {self.errors}")
        self.window = self.display.xdotool("getactivewindow")
        if not self.window:
            # An Openbox that has only just started may not see the window until another event.
            self.display.xdotool("set_desktop", 0)
        owner = self.window and self.display.xdotool("getwindowpid", self.window)
        return owner == str(self.process.pid)

    def expect(self, part: str) -> str:
        """Waits for the next line of output or errors that holds `part`."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            try:
                line = self.unread.get(timeout=0.2)
            except queue.Empty:
                if self.process.poll() is not None:
                    break
            else:
                if part in line:
                    return line
        raise AssertionError(f"no '{part}' after {self.lines[-10:]}; errors: {self.errors}")

    def size(self) -> tuple[int, int]:
        text = self.display.xdotool("getwindowgeometry", "--shell", self.window)
        facts = dict(line.split("=") for line in text.splitlines())
        return int(facts["WIDTH"]), int(facts["HEIGHT"])

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def quit(self) -> int:
        """Closes the window as a player does, and returns the exit status."""
        self.display.xdotool("key", "alt+F4")
        self.process.wait(PATIENCE)
        self.close()
        return self.process.returncode

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        for reader in self.readers:
            reader.join()
