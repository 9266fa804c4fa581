"""OpenAI's and Anthropic's batch endpoints, as far as Inspect uses them.

A batch ends once all its requests have a reply, so one `Hang` keeps it in progress. A `Reset`
becomes an expired request.
"""

import asyncio

from pydantic_core import from_json, to_json

from standin.answers import Reset
from standin.errors import Status
from standin.formats import CREATED, new_id, render
from standin.request import Request

STAMP = "2025-06-15T15:06:40Z"


class Batches:
    def __init__(self, reply):
        self._reply = reply
        self._files = {}
        self.submitted = {}
        """By batch id, the task that gives its result lines."""

    async def handle(self, http):
        """A JSON object, the bytes of a result file, or None for an unknown route."""
        match http.path.split("/")[3:]:
            case ["files"]:
                file = new_id("file-")
                with (await http.post())["file"].file as upload:
                    self._files[file] = upload.read()
                return {"id": file, "object": "file", "purpose": "batch"}
            case ["batches"]:
                file = self._files.pop((await http.json())["input_file_id"])
                lines = map(from_json, file.splitlines())
                entries = [(line["custom_id"], line["url"], line["body"]) for line in lines]
                return self._openai(self._submit(http, entries, _openai_line))
            case ["batches", batch]:
                return self._openai(batch)
            case ["messages", "batches"]:
                lines = (await http.json())["requests"]
                entries = [(line["custom_id"], "/v1/messages", line["params"]) for line in lines]
                return self._anthropic(http, self._submit(http, entries, _anthropic_line))
            case ["messages", "batches", batch]:
                return self._anthropic(http, batch)
            case ["files", batch, "content"] | ["messages", "batches", batch, "results"]:
                # Providers promise no order, so a client that relies on one should fail here.
                return b"\n".join(map(to_json, reversed(self._lines(batch)))) + b"\n"
        return None

    def _submit(self, http, entries, line):
        async def result(custom_id, path, body):
            request = Request.received(http, path, body, batch=True)
            return {"custom_id": custom_id} | line(request, await self._reply(request))

        batch = new_id("batch_")
        self.submitted[batch] = asyncio.gather(*(result(*entry) for entry in entries))
        return batch

    def _lines(self, batch):
        return self.submitted[batch].result() if self.submitted[batch].done() else []

    def _openai(self, batch):
        lines = self._lines(batch)
        good = sum(not line["error"] and line["response"]["status_code"] == 200 for line in lines)
        return {
            "id": batch,
            "object": "batch",
            "created_at": CREATED,
            "status": "completed" if lines else "in_progress",
            "output_file_id": batch if lines else None,
            "request_counts": {"total": len(lines), "completed": good, "failed": len(lines) - good},
        }

    def _anthropic(self, http, batch):
        kinds = [line["result"]["type"] for line in self._lines(batch)]
        counted = ("processing", "succeeded", "errored", "canceled", "expired")
        results = f"{http.url.origin()}/anthropic/v1/messages/batches/{batch}/results"
        return {
            "id": batch,
            "type": "message_batch",
            "created_at": STAMP,
            "processing_status": "ended" if kinds else "in_progress",
            "results_url": results if kinds else None,
            "request_counts": {kind: kinds.count(kind) for kind in counted},
        }


def _openai_line(request, reply):
    if isinstance(reply, Reset):
        return {"response": None, "error": {"code": "batch_expired", "message": "Expired."}}
    if isinstance(reply, Status):
        code, _, body = reply.render(request)
    else:
        code, body = 200, render(request, reply)
    return {"response": {"status_code": code, "body": body}, "error": None}


def _anthropic_line(request, reply):
    if isinstance(reply, Reset):
        return {"result": {"type": "expired"}}
    if isinstance(reply, Status):
        return {"result": {"type": "errored", "error": reply.render(request)[2]}}
    return {"result": {"type": "succeeded", "message": render(request, reply)}}
