"""Every kind of model behind one `Scorer`."""
