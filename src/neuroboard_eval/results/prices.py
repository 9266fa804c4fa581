"""What tokens cost, from the list that ships with genai-prices."""

from datetime import UTC, date, datetime, time
from functools import cache
from typing import NamedTuple

# Inspect's name for a provider, where genai-prices has another.
_PROVIDERS = {"grok": "x-ai", "xai": "x-ai", "bedrock": "aws", "azureai": "azure"}
_PROBE = 1000  # tokens: below any tier for long prompts
BATCH_SHARE = 0.5


class Price(NamedTuple):
    """US dollars for a million tokens."""

    input: float
    output: float

    def of(self, input_tokens: float, output_tokens: float, batch: bool | None = None) -> float:
        dollars = (input_tokens * self.input + output_tokens * self.output) / 1e6
        return dollars * BATCH_SHARE if batch else dollars


@cache
def list_price(model: str, day: date) -> Price | None:
    """The price of one of Inspect's models on a day. None where it is unknown."""
    from genai_prices import Usage, calc_price

    provider, _, name = model.removeprefix("openai-api/").partition("/")
    try:
        priced = calc_price(
            Usage(input_tokens=_PROBE, output_tokens=_PROBE),
            name,
            provider_id=_PROVIDERS.get(provider, provider),
            genai_request_timestamp=datetime.combine(day, time(12), UTC),
        )
    except LookupError:
        return None
    scale = 1e6 / _PROBE
    price = Price(float(priced.input_price) * scale, float(priced.output_price) * scale)
    return price if any(price) else None
