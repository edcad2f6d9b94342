"""Checks that an exported program fails exactly the cases that `floatspec run` fails.

    export_agreement.py OPTION...

It does so for three faulty subjects, each planted in this Python, under the given options.
"""
import os
import pathlib
import subprocess
import sys
import warnings

TESTS = pathlib.Path(__file__).resolve().parent
ADAPTER = TESTS.parent / "adapters/python/adapter.py"
NAMES = "sorted({name for table in OPERATIONS for name in table} - {'hello', 'echo', 'evaluate'})"
SUBJECTS = ["import lenient; lenient.plant(wrap)",
            "import erratic; erratic.wrong_values(wrap, %s)" % NAMES,
            "import erratic; erratic.wrong_exceptions(wrap, %s)" % NAMES]


def floatspec(*arguments):
    options = ["--profile=3.%d" % sys.version_info[1], "--route=plain", *sys.argv[1:]]
    return subprocess.run(["floatspec", *arguments, *options], capture_output=True, text=True,
                          check=False).stdout


def replies_of(plant):
    with open("requests", "rb") as requests:
        planted = [sys.executable, TESTS / "adapters/planted.py", plant, ADAPTER]
        return subprocess.check_output(planted, stdin=requests, text=True).splitlines()


def failures_in_run(replies):
    """A baseline has a line for each."""
    pathlib.Path("replies").write_text("\n".join(replies) + "\n")
    pathlib.Path("known").unlink(missing_ok=True)
    floatspec("run", "--requests=requests", "--replies=replies", "--baseline=known",
              "--update-baseline")
    return [line for line in pathlib.Path("known").read_text().splitlines() if " => " in line]


def failed_in_program(code, plant):
    scope = {}
    exec(code, scope)

    def wrap(name, how):
        for table in scope["OPERATIONS"]:
            if name in table:
                table[name] = lambda *operands, right=table[name]: how(right, *operands)

    exec(plant, dict(scope, wrap=wrap))
    return {case[0] for _, _, cases in scope["GROUPS"] for case in cases
            if scope["check_group"]([case])[2]}


def main():
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(TESTS / "adapters"))
    os.environ.update(PYTHONPATH=sys.path[0], PYTHONDONTWRITEBYTECODE="1")
    warnings.simplefilter("ignore")
    floatspec("export", "--format=requests", "--output=requests")
    program = floatspec("export", "--operands=computed").partition("\nSTATUS = main()")[0]
    code = compile(program, "exported", "exec")
    requests = [line.partition(" ")[2] for line in pathlib.Path("requests").read_text().split("\n")]
    right = replies_of("")
    status = 0
    for plant in SUBJECTS:
        given, in_program = replies_of(plant), failed_in_program(code, plant)
        count = len(failures_in_run(given))
        # With those cases put right, run must fail none. Equal counts then mean equal sets.
        others = failures_in_run([right[i] if requests[i] in in_program else reply
                                  for i, reply in enumerate(given)])
        print(count, "fail in run, and", len(in_program), "in the program", *others[:10], sep=" ")
        status |= count != len(in_program) or bool(others)
    return status


if __name__ == "__main__":
    sys.exit(main())
