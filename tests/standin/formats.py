"""An answer in each endpoint's own format. A list stands for a stream of events."""

import itertools
from dataclasses import replace

_serial = itertools.count(1)
CREATED = 1_750_000_000


def new_id(prefix):
    return f"{prefix}{next(_serial):012d}"


def render(request, answer):
    answer = replace(
        answer,
        served=answer.served or request.model,
        input_tokens=_tokens(answer.input_tokens, request.prompt),
        output_tokens=_tokens(answer.output_tokens, answer.text),
    )
    return ENDPOINTS[endpoint(request.path)](request, answer)


def endpoint(path):
    return path.rpartition("/")[2].rpartition(":")[2]


def _tokens(given, text):
    return (len(text) + 3) // 4 if given is None else given


def _usage(answer, input_name, output_name):
    output = answer.output_tokens + answer.reasoning_tokens
    total = answer.input_tokens + output
    return {input_name: answer.input_tokens, output_name: output, "total_tokens": total}


def chat(request, answer):
    usage = _usage(answer, "prompt_tokens", "completion_tokens")
    stop = answer.stop
    if request.provider != "mistral":
        usage["completion_tokens_details"] = {"reasoning_tokens": answer.reasoning_tokens}
    elif stop == "content_filter":
        stop = "stop"  # Mistral has no such finish reason.
    head = {"id": new_id("chatcmpl-"), "created": CREATED, "model": answer.served, "usage": usage}
    choice = {"index": 0, "finish_reason": stop}
    message = {"role": "assistant", "content": answer.text}
    if request.body.get("stream"):
        choices = [choice | {"delta": message}]
        return [head | {"object": "chat.completion.chunk", "choices": choices}, "[DONE]"]
    return head | {"object": "chat.completion", "choices": [choice | {"message": message}]}


def responses(request, answer):
    reason = {"length": "max_output_tokens", "content_filter": "content_filter"}.get(answer.stop)
    status = "incomplete" if reason else "completed"
    output = []
    if answer.reasoning_tokens:
        output.append({"type": "reasoning", "id": new_id("rs_"), "summary": []})
    if answer.text or not reason:
        content = [{"type": "output_text", "text": answer.text, "annotations": []}]
        message = {"type": "message", "id": new_id("msg_"), "role": "assistant"}
        output.append(message | {"status": status, "content": content})
    details = {
        "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": answer.reasoning_tokens},
    }
    response = {
        "id": new_id("resp_"),
        "object": "response",
        "created_at": CREATED,
        "model": answer.served,
        "status": status,
        "incomplete_details": reason and {"reason": reason},
        "output": output,
        "parallel_tool_calls": True,
        "tool_choice": "auto",
        "tools": [],
        "usage": _usage(answer, "input_tokens", "output_tokens") | details,
    }
    if request.body.get("stream"):
        return [
            {"type": "response.created", "sequence_number": 0, "response": response},
            {"type": f"response.{status}", "sequence_number": 1, "response": response},
        ]
    return response


def messages(request, answer):
    stops = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
    end = {"stop_reason": stops[answer.stop], "stop_sequence": None}
    usage = _usage(answer, "input_tokens", "output_tokens")
    del usage["total_tokens"]
    head = {"id": new_id("msg_"), "type": "message", "role": "assistant", "model": answer.served}
    if not request.body.get("stream"):
        content = [{"type": "text", "text": answer.text}] if answer.text else []
        return head | end | {"content": content, "usage": usage}
    start = head | {"content": [], "stop_reason": None, "usage": usage | {"output_tokens": 1}}
    delta = {"type": "text_delta", "text": answer.text}
    block = [
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
    ]
    return [
        {"type": "message_start", "message": start},
        *(block if answer.text else []),
        {"type": "message_delta", "delta": end, "usage": usage},
        {"type": "message_stop"},
    ]


def generate_content(request, answer):
    stop = {"stop": "STOP", "length": "MAX_TOKENS", "content_filter": "SAFETY"}[answer.stop]
    content = {"role": "model"} | ({"parts": [{"text": answer.text}]} if answer.text else {})
    return {
        "candidates": [{"index": 0, "content": content, "finishReason": stop}],
        "modelVersion": answer.served,
        "responseId": new_id("r"),
        "usageMetadata": {
            "promptTokenCount": answer.input_tokens,
            "candidatesTokenCount": answer.output_tokens,
            "thoughtsTokenCount": answer.reasoning_tokens,
            "totalTokenCount": answer.input_tokens + answer.output_tokens + answer.reasoning_tokens,
        },
    }


def conversations(request, answer):
    entry = {"object": "entry", "type": "message.output", "role": "assistant", "id": new_id("msg_")}
    return {
        "object": "conversation.response",
        "conversation_id": new_id("conv_"),
        "outputs": [entry | {"model": answer.served, "content": answer.text}],
        "usage": _usage(answer, "prompt_tokens", "completion_tokens"),
    }


ENDPOINTS = {
    "completions": chat,
    "responses": responses,
    "messages": messages,
    "generateContent": generate_content,
    "streamGenerateContent": lambda request, answer: [generate_content(request, answer)],
    "conversations": conversations,
}
