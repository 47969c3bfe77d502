"""What classifiers, embedders and rerankers share."""
