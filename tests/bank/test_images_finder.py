import unicodedata

import pytest
from pictures import encoded, marked

from neuroboard_eval.bank.images.finder import ImageFinder
from neuroboard_eval.errors import UserError

FILES = [
    "a.png",
    "scans/B.JPG",
    "scans/12.png",
    "scans/T1, axial; post.png",
    "scans/" + unicodedata.normalize("NFD", "lesión.png"),
    "case1/ct.png",
    "case2/ct.png",
    "case1/only.png",
]


@pytest.fixture
def find(tmp_path):
    for name in FILES:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(encoded(marked()))
    (tmp_path / "12.txt").write_text("notes")
    finder = ImageFinder(tmp_path / "bank.csv")
    return lambda cell: [FILES.index(own_name(p.path, tmp_path)) for p in finder.find(cell)]


def own_name(path, folder):
    return next(name for name in FILES if path.samefile(folder / name))


@pytest.mark.parametrize(
    ("cell", "files"),
    [
        ("", []),
        (' "a.png" ', [0]),
        ("b.jpg", [1]),
        ("12", [2]),
        (r".\Scans\b.jpg", [1]),
        (r"C:\Users\Me\Desktop\case2\ct.png", [6]),
        ("/Users/me/pictures/b.jpg", [1]),
        ("T1, axial; post.png", [3]),
        ("scans/T1, axial; post.png\na.png", [3, 0]),
        ("lesión.png", [4]),
        ("a.png; b.jpg;", [0, 1]),
        ("b.jpg, a.png", [1, 0]),
        ("a.png and b.jpg", [0, 1]),
        ("a.png b.jpg", [0, 1]),
        ("a,12", [0, 2]),
        (r"C:\x\a.png C:\x\b.jpg", [0, 1]),
        (r"C:\x\a, C:\x\b", [0, 1]),
        ("case2/ct.png | case1/ct.png", [6, 5]),
    ],
)
def test_names_as_people_type_them(find, cell, files):
    assert find(cell) == files


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("ct.png", "case1/ct.png, case2/ct.png"),
        ("case2/only.png", "is not in"),
        ("a.png; gone.png", "gone.png is not in"),
        ("scans", "is not in"),
        ("12.txt", "not a readable"),
        ("https://example.invalid/a.png", "never fetched"),
        ("data:image/png;base64,AAAA", "never fetched"),
        ("x" * 5000, "is not in"),
        ("a\0b", "is not in"),
    ],
)
def test_doubt_is_refused(find, cell, message):
    with pytest.raises(UserError, match=message):
        find(cell)


def test_two_files_of_another_computer_are_not_taken_for_one(find):
    assert find(r"D:\first\only.png") == [7]
    with pytest.raises(UserError, match="same file name"):
        find(r"D:\second\only.png")


def test_the_folder_may_be_elsewhere(find, tmp_path):
    finder = ImageFinder(tmp_path / "case1" / "bank.csv", tmp_path / "scans")
    assert [picture.path.name for picture in finder.find("12; images/12.png")] == ["12.png"] * 2
    with pytest.raises(UserError, match="does not exist"):
        ImageFinder(tmp_path / "bank.csv", tmp_path / "gone")
