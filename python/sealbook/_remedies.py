"""The command's remedies, as they are typed in Python."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence

_WORD = r"""(?:'[^']*'|"[^"]*"|[^\s|()`;'"])+"""
_SWITCHES = "accept-changed-code|accept-failures|adjudicate|all|gate|leaderboard|new-run|untried|with-private"
_FLAG = rf"--(?:({_SWITCHES})\b|([a-z][a-z-]+)[ =]((?!--){_WORD}))"
# A flag stays a flag in a line for the command, and a quoted name is the user's text.
_FLAG_OR_KEPT = rf"“[^”]*”|sealbook [a-z][^\n|)`]*|(?<![\w-]){_FLAG}"

_METHODS = {
    r"sealbook study packets \S+ --adjudicate --rater NAME --out \w+": "study.packets(NAME, out=PATH, adjudicate=True)",
    r"sealbook study packets \S+ --rater NAME(?:…|\.\.\.)? --out \w+": "study.packets(NAME, out=PATH)",
    r"sealbook study add ratings \S+ RETURN": "study.add_ratings(RETURN)",
    r"sealbook study add scores \S+ FILE": "study.run(scores=TABLE)",
    r"sealbook study add outputs \S+ FILE": "study.run(outputs=TABLE)",
    r"sealbook study clone DIR|sealbook run PLAN --out DIR --new-run": "Study.create(…, new_run=True)",
    r"sealbook (?:run|study (?:freeze|generate|judge|evaluate)) DIR(?! --)": "study.run()",
    r"--run-code-in FOLDER": "study.confirm(PATH)",
    r" ?\((?:in Python|Python에서는),? \w+=True\)": "",
    r"sealbook study reveal DIR FILE, or --missing REASON": "study.reveal(TABLE), or study.reveal(missing=REASON)",
    r"--missing REASON": "study.evaluate(missing=REASON)",
}


def in_python(text: str, given_flags: Sequence[str] = (), folder: str | None = None) -> str:
    """Writes flags as keywords, and steps as methods. What Python lacks stays a command line, with its folder."""
    if "--" not in text and "sealbook " not in text:
        return text
    text = re.sub(r"(?m)^  sealbook (?:compare|agree) (.*)$", lambda line: _additions(line[1], given_flags), text)
    for command, method in _METHODS.items():
        text = re.sub(command, method, text)
    text = re.sub(_FLAG_OR_KEPT, _keyword, text)
    if folder is None:
        return text
    return re.sub(r"\bDIR\b", lambda _: shlex.quote(folder), text)


def _additions(line: str, given_flags: Sequence[str]) -> str:
    """The keywords that a suggested command line has beyond those that were given."""
    keywords = []
    for flag in re.finditer(_FLAG, line):
        if "=".join(shlex.split(flag[0])) not in given_flags:
            keywords.append(_keyword(flag))
    return "  " + ", ".join(keywords)


def _keyword(flag: re.Match[str]) -> str:
    switch, name, value = flag.groups()
    if switch:
        return f"{_name(switch)}=True"
    if not name:
        return flag[0]
    punctuation = value[-1] if value[-1] in ".,:" else ""
    value = value.removesuffix(punctuation)
    if not re.fullmatch(r"[A-Z]+", value):
        value = repr("".join(shlex.split(value.removesuffix("\\"))))
    return f"{_name(name)}={value}{punctuation}"


def _name(flag: str) -> str:
    return "as_" if flag == "as" else flag.replace("-", "_")
