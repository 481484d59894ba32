"""The bundled word list and the sample files."""
