### Reports, papers and their checks.
