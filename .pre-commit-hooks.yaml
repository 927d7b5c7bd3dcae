- id: handrail-check
  name: Handrail's guards are live
  description: Fails if the Claude Code guards in .claude would not load, or are not whole.
  # This repository's engine, not the checked one's: an emptied guard.py cannot vouch for itself.
  entry: hooks_src/guard.py check
  language: script
  pass_filenames: false
  always_run: true
