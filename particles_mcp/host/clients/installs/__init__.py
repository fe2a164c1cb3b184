"""One module for each client that `init` wires: where it keeps its servers, hooks and skills."""
