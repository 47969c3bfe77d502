"""Tables, figures, web pages and model cards. This package does not import torch.

Start at `table`, which holds a table in any format, and `builder`, which makes one. In names,
`printed` stands for the scores that the thesis (Pluym 2023) reports.
"""
