"""The keys of the config, and the checks that a config passes before any job runs."""
