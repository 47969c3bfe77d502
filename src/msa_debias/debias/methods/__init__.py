"""The built-in methods, each in its own module.

The planner imports all of them, so they import torch only inside `fit`.
"""
