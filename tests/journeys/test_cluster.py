"""A study split over jobs, with its logs on S3, against one run whole."""

import boto3
import pytest
from commands import call
from exams import number_of, right, write_bank, wrong
from moto.server import ThreadedMotoServer

STUDY = """
bank: bank.jsonl
experiments: [text, no_exam]
repeats: 1
models: [openai-api/standin/a, openai-api/standin/bb, openai-api/standin/ccc]
ensembles: {trio: [a, bb, ccc]}
residents: {Spine: 0.7, Tumor: 0.6}
"""


@pytest.fixture
def bucket(monkeypatch):
    store = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    store.start()
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{store.get_host_and_port()[1]}")
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "test")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "test")
    monkeypatch.setenv("AWS_DEFAULT_REGION", "us-east-1")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    boto3.client("s3").create_bucket(Bucket="study")
    yield "s3://study/logs"
    store.stop()


def test_a_split_study_on_s3_gives_the_same_report(server, tmp_path, bucket):
    server.behaviour = lambda r: (right if number_of(r) % (len(r.model) + 1) else wrong)(r)
    write_bank(tmp_path, 12)
    (tmp_path / "study.yaml").write_text(STUDY)
    call("neuroboard", "run", "study.yaml", "-o", "whole", cwd=tmp_path)
    server.requests.clear()
    for only in (["--only", "a"], ["--only", "bb", "--only", "ccc"]):
        call("neuroboard", "run", "study.yaml", "--log-dir", bucket, *only, cwd=tmp_path)
    call("neuroboard", "run", "study.yaml", "--log-dir", bucket, "-o", "split", cwd=tmp_path)
    assert len(server.requests) == 3 * 2 * 12

    tables = sorted((tmp_path / "whole" / "tables").iterdir())
    untimed = [table for table in tables if b"latency" not in table.read_bytes()]
    assert len(untimed) > 10
    assert b"trio" in (tmp_path / "whole" / "tables" / "accuracy.csv").read_bytes()
    for table in untimed:
        assert table.read_bytes() == (tmp_path / "split" / "tables" / table.name).read_bytes()
