"""Writing again leaves nothing stale and loses nothing."""

import pytest

from neuroboard_eval.errors import UserError
from neuroboard_eval.report.folder import MANIFEST, check_folder, replace_report


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_stale_files_go_and_the_users_stay(tmp_path):
    replace_report(tmp_path, {"tables/a.csv": b"1", "figures/old.png": b"1"})
    (tmp_path / "figures/mine.png").write_bytes(b"mine")
    replace_report(tmp_path, {"tables/a.csv": b"2"})
    assert contents(tmp_path) == {"tables/a.csv": b"2", "figures/mine.png": b"mine"}


def test_an_edited_file_is_never_lost(tmp_path, caplog):
    for draft in (b"first", b"second"):
        (tmp_path / "manuscript.docx").write_bytes(draft)
        replace_report(tmp_path, {"manuscript.docx": b"new"})
    assert contents(tmp_path) == {
        "manuscript.docx": b"new",
        "edited/manuscript.docx": b"first",
        "edited/manuscript-2.docx": b"second",
    }
    assert "manuscript-2.docx" in caplog.text


@pytest.mark.parametrize("manifest", ['{"../outside.txt": "0"}', "[", "[]"])
def test_a_damaged_manifest_moves_nothing(tmp_path, manifest):
    (tmp_path / "outside.txt").write_bytes(b"mine")
    (out := tmp_path / "out").mkdir()
    (out / MANIFEST).write_text(manifest)
    replace_report(out, {"report.html": b"1"})
    assert contents(tmp_path) == {"outside.txt": b"mine", "out/report.html": b"1"}


def test_a_folder_with_logs_is_refused(tmp_path):
    logs = tmp_path / "a/b/logs"
    logs.mkdir(parents=True)
    (logs / "run.eval").touch()
    for out, source in ((logs, logs), (tmp_path, logs), (logs.parent, None), (logs, "s3://b/logs")):
        with pytest.raises(UserError, match="holds logs"):
            check_folder(out, source)
    check_folder(logs / "report", logs)
    with pytest.raises(UserError, match="is a file"):
        check_folder(logs / "run.eval", logs)
