"""For a student before an exam: the working shown, an answer marked, and fresh problems."""
