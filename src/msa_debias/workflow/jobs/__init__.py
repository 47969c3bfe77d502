"""The functions that the rules run, in one module for each stage.

Each reads files, calls the library and writes the result. Its parameters have the names of the
rule's inputs, outputs, wildcards and `call` arguments, and `running.run` fills them by name.
"""
