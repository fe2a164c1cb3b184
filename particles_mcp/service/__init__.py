"""One use case per file. The service owns transactions."""
