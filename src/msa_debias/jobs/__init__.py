"""One function a rule. Its arguments are the rule's named inputs, outputs and params."""
