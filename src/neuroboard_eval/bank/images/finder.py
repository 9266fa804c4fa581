"""From what a person typed in an image cell to the files they meant."""

import os
import re
import unicodedata
from collections import defaultdict
from functools import cached_property
from pathlib import Path, PureWindowsPath

from neuroboard_eval.bank.images.picture import Picture, open_picture
from neuroboard_eval.errors import UserError

MAX_FILES = 200_000
_ENDINGS = ("png", "jpg", "jpeg", "jfif", "webp", "gif", "bmp", "tif", "tiff", "dcm", "dicom")
_AFTER_ENDING = "(?i)(?:" + "|".join(rf"(?<=\.{ending})" for ending in _ENDINGS) + ")"
# Tried in turn, since a comma or a space may be part of a name.
_SEPARATORS = ("\n", "[;|]", _AFTER_ENDING + r'["”]?[\s,]+(?:(?:and|&|\+)\s+)?', ",")
_URL = r"(?i)\b(?:[a-z][a-z0-9+.-]+://|data:[a-z]+/)"


class ImageFinder:
    """Finds a bank's images in `folder`, by default the bank's own, and in the folders below."""

    def __init__(self, bank_path: Path, folder: Path | None = None) -> None:
        home = Path(bank_path).absolute().parent
        self._folder = Path(folder).expanduser().absolute() if folder else home
        if not self._folder.is_dir():
            raise UserError(f"The image folder {folder} does not exist.")
        self._starts = (self._folder, home)
        self._pictures: dict[Path, Picture] = {}
        self._named_in: dict[Path, str] = {}

    def find(self, cell_text: str) -> list[Picture]:
        """The pictures that a cell names, in order."""
        if re.search(_URL, cell_text):
            raise UserError(
                "The image is a web address, and those are never fetched. "
                "Save the picture beside the bank and give its file name."
            )
        paths = self._paths(cell_text, _SEPARATORS)
        for path in paths:
            if path not in self._pictures:
                self._pictures[path] = open_picture(path)
        return [self._pictures[path] for path in paths]

    def _paths(self, text: str, separators: tuple[str, ...]) -> list[Path]:
        name = text.strip().strip('"“”').strip()
        if not name:
            return []
        is_list = re.search(_AFTER_ENDING + r'["”]?[\s,;|]', name)
        if path := self._exact(name) or (None if is_list else self._search(name)):
            return [path]
        for level, separator in enumerate(separators, start=1):
            if len(pieces := re.split(separator, name)) > 1:
                return [path for piece in pieces for path in self._paths(piece, separators[level:])]
        raise UserError(
            f"The image {name} is not in {self._folder.name or self._folder} or a folder inside "
            "it. Correct the name, or give the folder that holds the images."
        )

    def _exact(self, name: str) -> Path | None:
        typed = Path(os.path.expanduser(name.replace("\\", "/")))  # noqa: PTH111 (never raises)
        for start in self._starts:
            # Merely looking at \\host\share makes Windows log in to that host.
            if typed.drive.startswith(("\\\\", "//")) and typed.drive != start.drive:
                continue
            if os.path.isfile(start / typed):  # noqa: PTH113 (False for a name that is too long)
                return start / typed
        return None

    def _search(self, name: str) -> Path | None:
        """The one file whose path ends most like `name`."""
        typed = PureWindowsPath(_fold(name))
        parts = [part for part in typed.parts if part != ".."]
        if not parts:
            return None
        if self._index is None:
            raise UserError(
                f"The image {name} was not found, and {self._folder} holds over {MAX_FILES:,} "
                "files, too many to search. Give the folder that holds the images."
            )
        shared = {path: _shared_ending(parts, path) for path in self._index.get(parts[-1], [])}
        # Another computer's path can match only at its end. A relative one must match throughout,
        # or case2/ct.png, when missing, would be answered with case1/ct.png.
        loose = not re.search(r"[\n;|,]", name)  # The end of a list is not the end of a path.
        fitting = {
            path: count
            for path, count in shared.items()
            if count == len(parts) or (loose and (typed.anchor or path.parent == self._folder))
        }
        best = [path for path, count in fitting.items() if count == max(fitting.values())]
        if len(best) > 1:
            names = ", ".join(sorted(p.relative_to(self._folder).as_posix() for p in best)[:4])
            raise UserError(f"The image {name} could be any of {names}. Give its full path.")
        if best and len(parts) > 1 and self._named_in.setdefault(best[0], parts[-2]) != parts[-2]:
            raise UserError(
                f"The image {name} has the same file name as one in another folder, and only one "
                "such file was found. Copy the folders as they were."
            )
        return best[0] if best else None

    @cached_property
    def _index(self) -> dict[str, list[Path]] | None:
        """Files by name, and images also by name without its ending. None if there are too many."""
        index, count = defaultdict(list), 0
        for folder, folders, files in os.walk(self._folder):
            folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
            count += len(folders) + len(files)
            if count > MAX_FILES:
                return None
            for file in files:
                stem, _, ending = _fold(file).rpartition(".")
                for key in (_fold(file), stem) if ending in _ENDINGS else (_fold(file),):
                    index[key].append(Path(folder, file))
        return index


def _shared_ending(parts: list[str], path: Path) -> int:
    count = 1
    for typed, real in zip(reversed(parts[:-1]), reversed(path.parts[:-1]), strict=False):
        if typed != _fold(real):
            break
        count += 1
    return count


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace(".jpeg", ".jpg")
