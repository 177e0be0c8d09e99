from hashlib import sha256


def version_of(content: str) -> str:
    """A short name for an address or a key, which changes whenever the content does."""
    return sha256(content.encode()).hexdigest()[:20]
