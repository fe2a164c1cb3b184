"""Bytes to records: Markdown, transcripts, conversations, claims and config."""
