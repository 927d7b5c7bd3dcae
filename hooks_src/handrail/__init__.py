"""Handrail's engine. A call flows: syntax -> resolve -> programs -> guards -> policy -> hook."""
