"""The embedder, the language models' providers, and their prompts."""
