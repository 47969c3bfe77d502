"""The kinds of model, one in each module. `loading` finds them without a list."""
