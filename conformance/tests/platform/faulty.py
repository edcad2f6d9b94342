"""Runs the adapter in a CPython with faults: faulty.py FAULT ADAPTER"""
import faulthandler
import math
import os
import runpy
import subprocess
import sys
import time

right_sqrt = math.sqrt


def breed():
    """Starts a process that would live on, and that holds the file "alive" while it does."""
    subprocess.Popen([sys.executable, __file__, "linger"])
    while not os.path.exists("bred"):
        time.sleep(0.01)


def linger():
    with open("alive", "w") as alive:
        if os.name == "posix":
            import fcntl
            fcntl.flock(alive, fcntl.LOCK_EX)
        open("bred", "w").close()
        time.sleep(600)


def crash():
    print("last words", file=sys.stderr, flush=True)
    (faulthandler._read_null if os.name == "nt" else faulthandler._sigsegv)()


def hang():
    breed()
    open("hanging", "w").close()
    time.sleep(600)


def flood():
    sys.stderr.write("e" * 5000000)
    return 7.0


def on_sqrt_of_49(deed):
    math.sqrt = lambda x: deed() if x == 49 else right_sqrt(x)


def plant_inexact_formulas():
    math.expm1 = lambda x: math.exp(x) - 1
    math.log2 = lambda x: math.log(x) / math.log(2)
    math.sinh = lambda x: (math.exp(x) - math.exp(-x)) / 2
    math.erfc = lambda x: 1 - math.erf(x)
    math.ldexp = lambda x, n: x * 2.0 ** n
    math.fmod = lambda x, y: x - y * math.trunc(x / y)
    math.fma = lambda x, y, z: x * y + z
    math.hypot = lambda *sides: right_sqrt(sum(side * side for side in sides))
    math.fsum = lambda terms: float(sum(terms))


fault = sys.argv.pop(1)
if fault == "linger":
    linger()
    sys.exit()
if fault == "formulas":
    plant_inexact_formulas()
elif fault == "breed":
    breed()
else:
    on_sqrt_of_49({"crash": crash, "hang": hang, "flood": flood, "wrong": lambda: 7.5}[fault])
runpy.run_path(sys.argv.pop(1), run_name="__main__")
