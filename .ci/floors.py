"""Print pip constraints that hold each requirement in pyproject.toml to its lowest release."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
extras = project["optional-dependencies"]
for requirement in project["dependencies"] + extras["plot"] + extras["xlsx"] + extras["test"]:
    if floor := re.match(r"([\w-]+)>=([\d.]+)", requirement):
        print(f"{floor[1]}=={floor[2]}")
print("pyparsing<3.3")  # later releases warn about the lowest matplotlib, and the tests allow none
