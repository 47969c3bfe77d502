"""The tables of a workflow run. Each is a declaration for `reporting.builder.build_table`."""
