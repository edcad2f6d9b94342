"""A board with CPython's floats, on a pty called `tty`: raw_repl.py MISHAP COMMAND...

It lasts as long as the command runs, and exits with its status. The mishap strikes on `a // b`.
"""
import contextlib
import io
import os
import subprocess
import sys
import threading
import time
import traceback
import tty
import warnings

BANNER = b"\r\nMicroPython on a pty\r\n>>> "
RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"


class Board:
    def __init__(self, mishap):
        self.mishap = mishap
        self.plug_in()
        self.is_raw, self.source, self.scope = False, b"", {}

    def plug_in(self):
        self.line, self.far_end = os.openpty()
        tty.setraw(self.far_end)
        with contextlib.suppress(FileNotFoundError):
            os.unlink("tty")
        os.symlink(os.ttyname(self.far_end), "tty")

    def reset(self):
        self.is_raw, self.scope = False, {}
        return BANNER

    def strike(self):
        """What the board sends in place of running its source, or None."""
        mishap = self.mishap
        self.mishap = "none" if mishap.endswith("-once") else mishap
        if mishap.startswith("reset"):
            return b"OK" + self.reset()
        if mishap.startswith("unplug"):
            os.close(self.line)
            os.close(self.far_end)
            self.plug_in()
            return self.reset()
        if mishap.startswith("fault"):
            os.write(self.line, b"OKHardFault\r\n")
            while not os.path.exists("pressed"):
                time.sleep(0.01)
            os.unlink("pressed")
            return self.reset()
        if mishap.startswith("full"):
            return b"OK\x04Traceback (most recent call last):\r\nMemoryError: \r\n\x04>"
        if mishap == "wrong":
            self.source = self.source.replace(b"a // b", b"float(math.floor(a / b))")
        return None

    def run(self):
        printed, failure = io.StringIO(), ""
        self.scope.update(__name__="__main__",
                          print=lambda *words, **keys: print(*words, **keys, file=printed))
        try:
            exec(self.source, self.scope)
        except Exception:
            failure = traceback.format_exc()
        return f"OK{printed.getvalue()}\x04{failure}\x04>".replace("\n", "\r\n").encode()

    def take(self, byte):
        if byte > 4:
            self.source += bytes([byte])
            return b""
        if byte in (1, 2):
            self.is_raw = byte == 1
            reply = RAW_BANNER if self.is_raw else BANNER
        elif byte == 3 or not self.is_raw:
            reply = b"" if self.is_raw else b"\r\n>>> "
        elif not self.source:
            self.scope = {}
            reply = b"OK\r\nMPY: soft reboot\r\n" + RAW_BANNER
        else:
            reply = (b"a // b" in self.source and self.strike()) or self.run()
        self.source = b""
        return reply

    def serve(self):
        while self.mishap != "silent":
            for byte in os.read(self.line, 4096):
                reply = self.take(byte)
                while reply:
                    reply = reply[os.write(self.line, reply):]


warnings.simplefilter("ignore")
threading.Thread(target=Board(sys.argv[1]).serve, daemon=True).start()
sys.exit(subprocess.call(sys.argv[2:]))
