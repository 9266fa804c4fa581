"""The numbers and letters that Word shows before list paragraphs, and does not store."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from neuroboard_eval.bank.package import attribute

_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def setting(element: Element | None, path: str, default: str = "") -> str:
    """The `val` of a descendant, such as `pPr/pStyle`."""
    # A step at a time with the exact namespace, which is many times faster than a path search.
    for step in path.split("/"):
        if element is None:
            return default
        element = element.find(element.tag[: element.tag.rfind("}") + 1] + step)
    return attribute(element, "val", default)


class Numbering:
    """Counts as Word does. Call `label` on each paragraph in order."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self.abstracts = {
            attribute(a, "abstractNumId"): a for a in numbering.iterfind("{*}abstractNum")
        }
        self.lists = {attribute(num, "numId"): num for num in numbering.iterfind("{*}num")}
        self.styles = {attribute(style, "styleId"): style for style in styles.iterfind("{*}style")}
        # Lists that share a definition share its counters, unless one says to start again.
        self.counters: dict[str, dict[int, int]] = defaultdict(dict)
        self.begun: set[tuple[str, int]] = set()
        self.known_levels: dict[str, dict[int, Element]] = {}

    def inherited(self, paragraph: Element, path: str) -> str:
        """A paragraph's own setting, or else the nearest in its chain of styles."""
        value, name = setting(paragraph, path), setting(paragraph, "pPr/pStyle")
        for _ in range(10):
            if value or name not in self.styles:
                break
            value, name = setting(self.styles[name], path), setting(self.styles[name], "basedOn")
        return value

    def label(self, paragraph: Element) -> str:
        list_id = self.inherited(paragraph, "pPr/numPr/numId")
        if list_id not in self.lists:
            return ""
        levels = self._levels(list_id)
        style = setting(paragraph, "pPr/pStyle")
        linked = [
            depth for depth, level in levels.items() if style and setting(level, "pStyle") == style
        ]
        depth = int(self.inherited(paragraph, "pPr/numPr/ilvl") or (linked or [0])[0])
        if depth not in levels:
            return ""
        counts = self.counters[setting(self.lists[list_id], "abstractNumId")]
        restart = setting(self._overrides(list_id).get(depth), "startOverride")
        if restart and ((list_id, depth) not in self.begun or depth not in counts):
            counts[depth] = int(restart)
        else:
            counts[depth] = counts.get(depth, _start(levels[depth]) - 1) + 1
        self.begun.add((list_id, depth))
        for deeper in [other for other in counts if other > depth]:
            if setting(levels.get(deeper), "lvlRestart") != "0":
                del counts[deeper]
        if setting(levels[depth], "numFmt") == "bullet":
            return ""

        def shown(mark: re.Match[str]) -> str:
            level = levels.get(int(mark[1]) - 1)
            return _spelled(counts.get(int(mark[1]) - 1, _start(level)), setting(level, "numFmt"))

        label = re.sub(r"%(\d)", shown, setting(levels[depth], "lvlText"))
        return label + "." * label[-1:].isalnum()

    def _overrides(self, list_id: str) -> dict[int, Element]:
        return {
            int(attribute(o, "ilvl")): o for o in self.lists[list_id].iterfind("{*}lvlOverride")
        }

    def _levels(self, list_id: str) -> dict[int, Element]:
        if list_id not in self.known_levels:
            abstract = self.abstracts.get(setting(self.lists[list_id], "abstractNumId"))
            if link := setting(abstract, "numStyleLink"):
                abstract = next(
                    (a for a in self.abstracts.values() if setting(a, "styleLink") == link), None
                )
            defined = [] if abstract is None else abstract.findall("{*}lvl")
            own = self.lists[list_id].findall("{*}lvlOverride/{*}lvl")
            self.known_levels[list_id] = {int(attribute(lvl, "ilvl")): lvl for lvl in defined + own}
        return self.known_levels[list_id]


def _start(level: Element | None) -> int:
    return int(setting(level, "start", "1"))


def _spelled(count: int, style: str) -> str:
    if style.endswith("Letter"):
        text = chr(ord("a") + (count - 1) % 26) * min((count + 25) // 26, 9)
    elif style.endswith("Roman") and count < 40:
        text = "x" * (count // 10) + _ROMAN[count % 10]
    else:
        return "" if style == "none" else str(count)
    return text.upper() if style.startswith("upper") else text
