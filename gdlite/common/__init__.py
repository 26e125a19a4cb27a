"""What every other folder uses: typed and printed numbers, limits, languages and files."""
