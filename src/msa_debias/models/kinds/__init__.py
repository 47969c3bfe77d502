"""One module a kind of model. `loading` finds them all."""
