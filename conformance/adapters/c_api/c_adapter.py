"""c_adapter.py DIRECTORY: the Python adapter, with the calls of the C API as further operations.

The calls are built-in names too, so the source of a route can use them. DIRECTORY is for the
extension. One more request is answered: `reproducer s:TEXT` gives lines of C, as in reproducer.py.
"""
import builtins
import os
import sys
from typing import Any, Dict

HERE = os.path.dirname(os.path.abspath(__file__))
sys.dont_write_bytecode = True
sys.path.insert(0, HERE)
from calls import CALLS  # noqa: E402
from extension import CannotBuild, c_names  # noqa: E402
from reproducer import reproducer  # noqa: E402


def main(directory: str) -> None:
    try:
        names = c_names(directory)
    except CannotBuild as error:
        sys.exit(str(error))
    vars(builtins).update(names)

    with open(os.path.join(HERE, "..", "python", "adapter.py"), encoding="utf-8") as file:
        definitions, mark, serving = file.read().rpartition("\nif BATCHES:")
    adapter: Dict[str, Any] = {"__name__": "__main__"}
    exec(definitions, adapter)
    adapter["HOST"] = adapter["implementation"]() + " C API"
    fields = adapter["hello"]("") + ("api=c",)
    adapter["HOST"] = ""
    for table in adapter["OPERATIONS"]:
        table.update((name, names[name]) for name in CALLS)
    adapter["OPERATIONS"][1].update(hello=lambda protocol: fields,
                                    reproducer=lambda text: reproducer(text, adapter["SCOPE"]))
    adapter["OPERATIONS"][2].update(
        nb_add_declines=lambda a, b: names["nb_add"](a, b) is NotImplemented,
        tp_richcompare_declines=lambda a, b: names["tp_richcompare"](a, b, 0) is NotImplemented)
    exec(mark + serving, adapter)


if __name__ == "__main__":
    main(sys.argv[1])
