# The workflows use only GitHub's own actions, by their major versions.
rules:
  unpinned-uses:
    config:
      policies:
        actions/*: ref-pin
