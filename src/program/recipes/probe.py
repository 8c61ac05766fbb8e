"""Says where this interpreter really is, and which modules come with it."""

import os
import pkgutil
import sys

library = os.path.dirname(os.__file__)
found = pkgutil.iter_modules([library, os.path.join(library, "lib-dynload")])
print(sys.executable, sys.prefix, sys.base_prefix, sys.implementation.name, sep="\n")
print(*sys.builtin_module_names, *(module.name for module in found))
