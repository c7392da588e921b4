"""Counts the lines of the judge, and of all that it imports to decide."""

from collections import Counter
from pathlib import Path

import proofpass
from proofpass.certificate.rules import files_of_rules

PACKAGE = Path(proofpass.__file__).parent

if __name__ == "__main__":
    lines = Counter[tuple[str, str]]()
    for file in files_of_rules(PACKAGE):
        lines[file.relative_to(PACKAGE).parts[0], file.suffix] += len(file.read_bytes().splitlines())
    print(f"{'':8}{'code':>7}{'words':>7}")
    for layer in dict.fromkeys(layer for layer, _ in lines):
        print(f"{layer:8}{lines[layer, '.py']:7}{lines[layer, '.toml']:7}")
    code, words = (sum(n for (_, kind), n in lines.items() if kind == suffix) for suffix in (".py", ".toml"))
    print(f"{'all':8}{code:7}{words:7}")
