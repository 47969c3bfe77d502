"""Released interfaces that have been replaced, each a thin layer over its successor."""
