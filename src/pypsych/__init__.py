"""R's psych package in Python: PCA, factor analysis and reliability, printed as R prints them.

psych is the work of William Revelle, and we follow its arguments, defaults and output.
"""

import importlib.util
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pypsych.api import *  # noqa: F403
else:
    # numpy and pandas load when a name is first used, so that `pypsych --help` answers at once.

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return importlib.import_module("importlib.metadata").version("pypsych")
        if name != "__all__" and (name.startswith("_") or importlib.util.find_spec(f"pypsych.{name}")):
            raise AttributeError(f"module 'pypsych' has no attribute {name!r}")
        api = importlib.import_module("pypsych.api")
        public = {"__all__": api.__all__} | {each: getattr(api, each) for each in api.__all__}
        globals().update(public)
        if name not in public:
            raise AttributeError(f"module 'pypsych' has no attribute {name!r}")
        return public[name]

    def __dir__() -> list[str]:
        return sorted(__getattr__("__all__"))
