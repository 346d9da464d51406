"""The command's remedies, as they are typed in Python."""

from __future__ import annotations

import re
import shlex

_WORD = r"""(?:'[^']*'|"[^"]*"|\\.|[^\s|()`;'"\\])+"""
_SWITCHES = "accept-changed-code|accept-failures|adjudicate|all|gate|leaderboard|new-run|untried|with-private"
_FLAG = rf"--(?:({_SWITCHES})\b|([a-z][a-z-]+)[ =]((?!--){_WORD}))"
# A flag stays a flag in a line for the command, and a quoted name is the user's text.
_FLAG_OR_KEPT = rf"“[^”]*”|sealbook [a-z][^\n|)`]*|(?<![\w-]){_FLAG}"

_METHODS = {
    rf"sealbook study packets {_WORD} --adjudicate --rater NAME --out \w+": "study.packets(…, adjudicate=True)",
    rf"sealbook study packets {_WORD} --rater NAME(?:…|\.\.\.)? --out \w+": "study.packets(NAME, out=PATH)",
    rf"sealbook study add ratings {_WORD} RETURN": "study.add_ratings(RETURN)",
    rf"sealbook study add (scores|outputs) {_WORD} FILE": r"study.run(\1=TABLE)",
    rf"sealbook run {_WORD} --(scores|outputs) FILE --made (\S+)": r"study.run(\1=TABLE, made='\2')",
    r"sealbook study clone DIR(?! --run)|sealbook run PLAN --out DIR --new-run": "Study.create(…, new_run=True)",
    rf"(?m)sealbook (?:run|study (?:freeze|generate|judge|evaluate)) {_WORD}(?=\)|$)": "study.run()",
    rf"sealbook study reveal {_WORD} FILE.{{1,8}}--missing REASON": r"study.reveal(TABLE, missing=REASON)",
    rf"sealbook study reveal {_WORD} FILE": "study.reveal(TABLE)",
    r"--missing REASON": "study.evaluate(missing=REASON)",
    r"--run-code-in FOLDER": "study.confirm(PATH)",
    r" ?\((?:in Python|Python에서는),? \w+=True\)": "",
}


def in_python(text: str, folder: str | None = None) -> str:
    """Writes flags as keywords, and steps as methods. What Python lacks stays a command line, with its folder."""
    if "--" not in text and "sealbook " not in text:
        return text
    for command, method in _METHODS.items():
        text = re.sub(command, method, text)
    text = re.sub(_FLAG_OR_KEPT, _keyword, text)
    if folder is None:
        return text
    return re.sub(r"\bDIR\b", lambda _: shlex.quote(folder), text)


def _keyword(flag: re.Match[str]) -> str:
    switch, name, value = flag.groups()
    if switch:
        return f"{_name(switch)}=True"
    if not name:
        return flag[0]
    punctuation = value[-1] if re.search(r"(?<!\\)[.,:]$", value) else ""
    value = value.removesuffix(punctuation)
    if not re.fullmatch(r"[A-Z]+", value):
        value = repr("".join(shlex.split(value)))
    return f"{_name(name)}={value}{punctuation}"


def _name(flag: str) -> str:
    return "as_" if flag == "as" else flag.replace("-", "_")
