"""What a built floatspec must do on every system: test_program.py [EMULATOR] PROGRAM

The Python that runs this is also the subject, so on Windows or under Wine it is a Windows CPython.
All of it happens in a directory whose name has a space and letters outside any one code page.
"""
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
FLOATSPEC = [*sys.argv[1:-1], os.path.abspath(sys.argv[-1])]
AWKWARD = "Zo\u00eb's \u03c0 \u6570"
WINDOWS = os.name == "nt"

# Ctrl-C goes to every process of a console, so this runs in a console of its own.
PRESS_CTRL_C = """
import ctypes, os, signal, subprocess, sys, time
ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
signal.signal(signal.SIGINT, lambda *_: None)
floatspec = subprocess.Popen(sys.argv[1:])
while floatspec.poll() is None and not os.path.exists("hanging"):
    time.sleep(0.01)
os.kill(0, signal.CTRL_C_EVENT)
sys.exit(floatspec.wait())
"""


def subject(fault):
    return ["--python", '"%s" "%s" %s' % (sys.executable, HERE / "faulty.py", fault)]


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def descendant_is_gone():
    try:
        if WINDOWS:
            open("alive", "a").close()
            os.remove("alive")
        else:
            import fcntl
            with open("alive") as alive:
                fcntl.flock(alive, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (PermissionError, BlockingIOError):
        return False
    return True


class Program(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.top = Path(tempfile.mkdtemp(AWKWARD))
        cls.addClassCleanup(shutil.rmtree, cls.top)
        cls.addClassCleanup(os.chdir, HERE)
        cls.cases = cls.top / "cases.txt"
        cls.cases.write_text("@group mine/roots\n@why They are exact.\n"
                             "math.sqrt(float(n * n)) for n in range(12)\n")
        cls.vectors = cls.top / "roots.vec"
        subprocess.run([*FLOATSPEC, "record", cls.cases, "--python", sys.executable,
                        "--output", cls.vectors], check=True, capture_output=True)

    def setUp(self):
        os.chdir(tempfile.mkdtemp(dir=self.top))
        os.mkdir("temporary")
        os.environ["TMPDIR"] = os.environ["TEMP"] = os.path.abspath("temporary")

    def floatspec(self, status, *arguments):
        done = subprocess.run([*FLOATSPEC, *arguments], capture_output=True, timeout=600)
        output = (done.stdout + done.stderr).decode()
        self.assertEqual(done.returncode, status, output)
        self.assertNotIn("\r", output)
        self.assertEqual(os.listdir("temporary"), [])
        return output

    def roots(self, *arguments):
        return ["run", "--vectors", str(self.vectors), *arguments]

    def counts(self, status, *arguments):
        self.floatspec(status, *self.roots("--format", "json", "-o", "report.json", *arguments))
        return json.loads(Path("report.json").read_bytes())["counts"]

    def start_hanging_run(self, *arguments):
        process = subprocess.Popen([*FLOATSPEC, *arguments], stdout=subprocess.DEVNULL,
                                   stderr=subprocess.DEVNULL)
        self.addCleanup(process.kill)
        eventually(lambda: os.path.exists("hanging") or process.poll() is not None)
        self.assertFalse(descendant_is_gone())
        return process

    def test_run_and_sweep_with_several_jobs(self):
        self.floatspec(0, "run", "--only", "hex", "--jobs", "3", "--python", sys.executable)
        self.floatspec(0, "sweep", "--cases", "2000", "--jobs", "3", "--python", sys.executable)

    def test_eval(self):
        self.assertIn("0.30000000000000004",
                      self.floatspec(0, "eval", "0.1 + 0.2", "--cpython", sys.executable))
        self.assertIn("12.0", self.floatspec(0, "eval", 'float("\u0661\u0662")',
                                             "--cpython", sys.executable))

    def test_an_export_passes(self):
        self.floatspec(0, "export", "--quick", "--only", "hex", "-o", AWKWARD + ".py",
                       "--profile", "%d.%d" % sys.version_info[:2])
        subprocess.run([sys.executable, AWKWARD + ".py"], check=True, capture_output=True)

    def test_a_report_is_the_same_in_a_file_as_on_standard_output(self):
        self.counts(1, *subject("wrong"))
        for name in "text", "html", "junit", "markdown":
            path = os.path.abspath(AWKWARD + "." + name)
            self.floatspec(1, "merge", "report.json", "--format", name, "-o", path)
            self.assertEqual(self.floatspec(1, "merge", "report.json", "--format", name).encode(),
                             Path(path).read_bytes())

    def test_a_baseline_gates(self):
        gate = ["--baseline", os.path.join(os.curdir, AWKWARD + ".txt")]
        for _ in "new", "replaced":
            self.floatspec(0, *self.roots(*gate, "--update-baseline", *subject("wrong")))
        self.assertEqual(sorted(os.listdir()), [AWKWARD + ".txt", "temporary"])
        self.floatspec(0, *self.roots(*gate, *subject("wrong")))
        self.floatspec(1, *self.roots(*gate, *subject("crash")))
        self.floatspec(1, *self.roots(*gate, "--python", sys.executable))
        baseline = Path(gate[1])
        baseline.write_bytes(baseline.read_bytes().replace(b"\n", b"\r\n"))  # as git may
        self.floatspec(0, *self.roots(*gate, *subject("wrong")))

    def test_the_output_cannot_be_an_input_under_another_name(self):
        shutil.copy(self.vectors, "mine.vec")
        self.floatspec(2, "run", "--vectors", "mine.vec", "-o",
                       os.path.abspath("MINE.VEC" if WINDOWS else "mine.vec"))
        self.assertEqual(Path("mine.vec").read_bytes(), self.vectors.read_bytes())

    def test_a_crash_costs_one_case(self):
        counts = self.counts(1, *subject("crash"))
        self.assertEqual((counts["crash"], counts["pass"]), (1, 11))
        report = Path("report.json").read_text(encoding="utf-8")
        self.assertIn("access violation" if WINDOWS else "SIGSEGV", report)
        self.assertIn("last words", report)

    def test_a_hang_costs_one_case_and_leaves_no_process(self):
        counts = self.counts(1, "--timeout", "2", *subject("hang"))
        self.assertEqual((counts["timeout"], counts["pass"]), (1, 11))
        self.assertTrue(descendant_is_gone())

    def test_a_flood_of_errors_does_not_block_the_subject(self):
        self.assertEqual(self.counts(0, *subject("flood"))["pass"], 12)

    def test_no_process_outlives_a_run(self):
        self.floatspec(0, *self.roots(*subject("breed")))
        self.assertTrue(os.path.exists("bred"))
        self.assertTrue(descendant_is_gone())

    def test_no_process_outlives_a_kill(self):
        process = self.start_hanging_run(*self.roots("--timeout", "600", *subject("hang")))
        process.kill()
        process.wait()
        self.assertTrue(eventually(descendant_is_gone))

    def interrupt(self, *arguments):
        run = self.roots("--timeout", "600", *arguments, *subject("hang"))
        if WINDOWS:
            process = subprocess.Popen([sys.executable, "-c", PRESS_CTRL_C, *FLOATSPEC, *run],
                                       creationflags=subprocess.CREATE_NO_WINDOW)
        else:
            process = self.start_hanging_run(*run)
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(120), 2)
        self.assertTrue(os.path.exists("hanging"))
        self.assertTrue(descendant_is_gone())

    def test_an_interrupt_gives_a_report(self):
        self.interrupt("--format", "json", "-o", "report.json")
        self.assertFalse(json.loads(Path("report.json").read_bytes())["complete"])

    def test_an_interrupt_writes_no_baseline(self):
        self.interrupt("--baseline", "baseline.txt", "--update-baseline")
        self.assertFalse(os.path.exists("baseline.txt"))

    def test_each_argument_reaches_the_subject_whole(self):
        words = ["", AWKWARD, 'a "b"', "c:\\d e\\", '\\\\"', "*", "%PATH%", "&"]
        script = "import json, sys; json.dump(sys.argv[1:], open('words.json', 'w'))"
        self.floatspec(2, *self.roots("--", sys.executable, "-c", script, *words))
        self.assertEqual(json.loads(Path("words.json").read_bytes()), words)

    def test_a_missing_subject_is_named(self):
        self.assertIn("'no-such-python': command not found",
                      self.floatspec(2, *self.roots("--python", "no-such-python")))

    def test_an_unpacked_adapter_works_and_an_edit_to_it_is_kept(self):
        self.floatspec(0, "unpack", "adapters", "--into", AWKWARD)
        adapter = Path(AWKWARD, "adapters", "python", "adapter.py")
        self.floatspec(0, *self.roots("--", sys.executable, adapter))
        adapter.write_text("edited")
        self.assertIn("--force", self.floatspec(2, "unpack", "adapters", "--into", AWKWARD))
        self.assertEqual(adapter.read_text(), "edited")

    @unittest.skipUnless(WINDOWS, "only Windows has batch files")
    def test_a_batch_file_on_the_path_is_a_python(self):
        os.mkdir("my bin")
        Path("my bin", "python3.99.cmd").write_text('@"%s" %%*\n' % sys.executable)
        os.environ["PATH"] += os.pathsep + os.path.abspath("my bin")
        self.floatspec(0, *self.roots("--python", "python3.99"))
        self.assertIn("batch file", self.floatspec(2, *self.roots("--", "python3.99", '"&echo')))

    @unittest.skipUnless(WINDOWS, "it works elsewhere")
    def test_a_feature_that_is_missing_says_so(self):
        self.assertIn("not work on Windows", self.floatspec(2, "run", "--compiler", "cython"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + os.environ.get("TESTS", "").split())
