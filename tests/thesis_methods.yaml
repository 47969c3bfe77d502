# Over the demo: `distill` would take most of each test's time.
methods: [loss, inlp, rlace]
