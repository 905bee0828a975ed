"""Characters that are not seen themselves, but change those beside them."""

JOINER, AS_EMOJI = "\u200d", "\ufe0f"
