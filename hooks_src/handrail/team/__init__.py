"""The team's own rules, from guards.yaml and guards.d/."""
