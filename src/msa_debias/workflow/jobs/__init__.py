"""One function a rule. Each reads files, calls the library and writes what it gives."""
