"""The generated messages of the wire contract, wildgym.v1."""
