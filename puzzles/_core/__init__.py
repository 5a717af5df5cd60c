"""What every layer uses: cells, errors, outcomes, search control, text and files."""
