"""Error statuses, in each provider's own body shape."""

from dataclasses import dataclass, field

ANTHROPIC_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    529: "overloaded_error",
}
GOOGLE_TYPES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    503: "UNAVAILABLE",
}


@dataclass
class Status:
    code: int
    message: str = "The request failed."
    headers: dict = field(default_factory=dict)
    fields: dict = field(default_factory=dict)
    """Added to the error object, such as OpenAI's `code`."""
    variants: dict = field(default_factory=dict)
    """By provider, the status that it sends for the same fault. `{model}` is filled in."""

    def render(self, request):
        """The code, headers and body that the request's provider would send."""
        status = self.variants.get(request.provider, self)
        code, fields = status.code, status.fields
        error = {"message": status.message.replace("{model}", request.model)}
        kind = "invalid_request_error" if code < 500 else "server_error"
        if request.provider == "anthropic":
            error["type"] = ANTHROPIC_TYPES.get(code, kind if code < 500 else "api_error")
            body = {"type": "error", "error": error | fields}
        elif request.provider == "mistral" and code == 401:
            body = {"detail": error["message"]}
        elif request.provider == "google":
            error |= {"code": code, "status": GOOGLE_TYPES.get(code, "INTERNAL")}
            body = {"error": error | fields}
        else:
            error |= {"type": kind, "param": None, "code": None} | fields
            body = (
                {"object": "error"} | error if request.provider == "mistral" else {"error": error}
            )
        return code, status.headers, body


def _fault(openai, **variants):
    openai.variants = variants
    return openai


def _details(kind, **fields):
    return {"details": [{"@type": f"type.googleapis.com/google.rpc.{kind}", **fields}]}


def _google_quota(quota, retry_after):
    # Google words a minute's limit and a day's alike. Only the quota's id tells them apart.
    details = _details("QuotaFailure", violations=[{"quotaId": quota}])
    details["details"] += _details("RetryInfo", retryDelay=f"{retry_after}s")["details"]
    return Status(429, NO_QUOTA, fields=details)


NO_QUOTA = "You exceeded your current quota, please check your plan and billing details."


def bad_key():
    return _fault(
        Status(401, "Incorrect API key provided: stan***-key.", fields={"code": "invalid_api_key"}),
        anthropic=Status(401, "invalid x-api-key"),
        google=Status(
            400,
            "API key not valid. Please pass a valid API key.",
            fields=_details("ErrorInfo", reason="API_KEY_INVALID", domain="googleapis.com"),
        ),
        mistral=Status(401, "Unauthorized"),
    )


def unknown_model():
    return _fault(
        Status(
            404,
            "The model `{model}` does not exist or you do not have access to it.",
            fields={"code": "model_not_found"},
        ),
        anthropic=Status(404, "model: {model}"),
        google=Status(
            404,
            "models/{model} is not found for API version v1beta, or is not supported for "
            "generateContent.",
        ),
        mistral=Status(
            400, "Invalid model: {model}", fields={"type": "invalid_model", "code": "1500"}
        ),
    )


def no_quota():
    """Mistral has no error for this alone: it gets the 429 of a full free tier."""
    return _fault(
        Status(429, NO_QUOTA, fields={"type": "insufficient_quota", "code": "insufficient_quota"}),
        anthropic=Status(
            400,
            "Your credit balance is too low to access the Anthropic API. Please go to Plans & "
            "Billing to upgrade or purchase credits.",
        ),
        google=_google_quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", 30),
        mistral=Status(
            429,
            "Service tier capacity exceeded for this model.",
            fields={"type": "service_tier_capacity_exceeded", "code": "3505"},
        ),
    )


def rate_limit(retry_after=1):
    headers = {"retry-after": str(retry_after)}
    return _fault(
        Status(
            429,
            f"Rate limit reached for {{model}}. Please try again in {retry_after}s.",
            headers,
            {"type": "requests", "code": "rate_limit_exceeded"},
        ),
        anthropic=Status(429, "This request would exceed your organization's rate limit.", headers),
        google=_google_quota("GenerateRequestsPerMinutePerProjectPerModel", retry_after),
        mistral=Status(
            429, "Rate limit exceeded", headers, {"type": "rate_limited", "code": "1300"}
        ),
    )


def no_images():
    return _fault(
        Status(400, "Invalid content type. image_url is only supported by certain models."),
        anthropic=Status(400, "'{model}' does not support image input."),
        google=Status(400, "Image input modality is not enabled for models/{model}"),
        mistral=Status(
            400,
            "Image input is not enabled for this model",
            fields={"type": "invalid_request_invalid_args", "code": "3051"},
        ),
    )
