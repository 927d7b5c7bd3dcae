"""The built-in rules and their exemptions. They judge effects, and never read shell text."""
