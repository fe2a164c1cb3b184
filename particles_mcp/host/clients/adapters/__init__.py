"""One module for each client that runs our hooks. A hook imports only its own client's."""
