# votes
