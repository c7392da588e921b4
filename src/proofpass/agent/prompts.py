"""The texts of `prompts.toml`."""

from proofpass.text.words import load_word_lists

_PROMPTS: dict[str, str] = load_word_lists(__package__, "prompts.toml")


def prompt(name: str, /, **values: object) -> str:
    return _PROMPTS[name].format(**values)
