"""The embedder, behind the protocol that the service owns."""
