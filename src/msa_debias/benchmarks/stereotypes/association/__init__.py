"""The association tests of an intersectional study (Tan & Celis 2019).

`stimuli` builds a study's words and sentences, `benchmark` scores a model on them, and `statistics`
gives the effect sizes and p-values. `weat` holds what they share with SEAT.
"""
