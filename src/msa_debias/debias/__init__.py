"""The debiasing methods. `method` defines their interface, and `methods` has the built-in ones."""
