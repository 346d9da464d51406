## Reading files of pairwise votes

votes-not-scores = this table holds pairwise votes, and no scores
    .hint = Give it to “sealbook compare”, or to “Compare results” in the app, by itself.
votes-beside-scores = this table holds no votes, and { $other } does
    .hint = Compare votes and scores apart from each other.
votes-columns-missing = it is not known which columns name the two systems and the winner; the columns are { $columns }
    .hint = Name all three, as in --sides FIRST,SECOND --winner COLUMN.
votes-winner-unknown = it is not known which column says who won: { $known }
    .hint = Choose one.
votes-coding-unknown = it is not known who won where “{ $column }” says { $values }
    .hint = Say what each value means. “first” is the system in “{ $first }”, “second” the one in “{ $second }”, and “name” the system that is called so.
votes-value-unknown = “{ $text }” in column “{ $column }” is no side, no tie and no system's name
    .hint = Correct it, or say what it means: “first” is the system in “{ $first }”, “second” the one in “{ $second }”, and “skip” leaves the vote out.
votes-not-in-row = the winner “{ $name }” is neither of this row's two systems
    .hint = Correct it, or remove the row.
votes-not-a-mark = “{ $text }” in column “{ $column }” is neither 0 nor 1
    .hint = Correct it, or remove the row.
votes-not-one-mark = exactly one of the two sides and the tie must be marked
    .hint = Correct it, or remove the row. Ties need a column of their own, such as “winner_tie”.
votes-tie-as-name = a tie stands where a system's name should, so it is not known who met
    .hint = Write both names, and mark the row with 1 in a column “tie”.
votes-too-many-systems = the votes name more systems than the limit of { $limit }
    .hint = Check that the two columns hold names of systems, and not their outputs.
votes-too-many-values = column “{ $column }” has too many different values to say who won
    .hint = Name the column that does.
    .command = --winner COLUMN
votes-none = there is no vote between two different systems
votes-never-met = the chosen systems have no vote between them
    .hint = Leave out --candidate, to rank all the systems by way of those that they did meet.
votes-flag-of-scores = { $flag } is for scores, and these files hold pairwise votes
    .hint = Leave it out. To read the table as scores, --ignore its column of winners.
votes-tolerance = on votes, a tolerance is in points of the win rate, under 50, and “{ $text }” is not
    .hint = Write it as in 5pp, which lets the win rate fall to 45%.

votes-note-read = { $rows ->
        [one] 1 vote
       *[other] { $rows } votes
    } between “{ $first }” and “{ $second }”, with the winner in { $winner }{ $twice ->
        [yes] . Where the two disagree, the vote is a tie
       *[no] {""}
    }
votes-note-cluster = votes with the same “{ $column }” count as one cluster
votes-note-no-cluster = no column names a vote's prompt, so the votes count as independent. If some share one, name its column with --cluster
votes-note-rater = “{ $column }” names the rater
votes-note-itself = left out, as a system met itself: { $count ->
        [one] 1 row
       *[other] { $count } rows
    }
votes-note-look-alike = “{ $first }” and “{ $second }” count as two systems, though they read alike

## The results of votes

votes-sample = { $votes ->
        [one] 1 vote
       *[other] { $votes } votes
    }{ $clusters ->
        [0] {""}
        [one] {" "}in 1 cluster
       *[other] {" "}in { $clusters } clusters
    }{ $raters ->
        [0] {""}
        [one] {""}
       *[other] {" "}by { $raters } raters
    }
votes-rate = a win rate of { $rate } ({ $level } interval { $interval })
votes-duel = { $finding ->
    [better] { $candidate } is better than { $baseline }, with { votes-rate } on { $sample }, which is unlikely to be chance.
    [worse] { $candidate } is worse than { $baseline }, with { votes-rate } on { $sample }, which is unlikely to be chance.
    [unclear] No clear difference: against { $baseline }, { $candidate } has { votes-rate }, which on { $sample } could be chance.
    [nulls] No verdict: against { $baseline }, { $candidate } has { votes-rate }, but the { $excluded } missing votes could reverse that.
    [split] No verdict: against { $baseline }, { $candidate } has { votes-rate }, but the raters' own results do not all point that way.
   *[no_interval] No verdict: against { $baseline }, { $candidate } has a win rate of { $rate }, and there is no interval for { $sample }.
}
votes-outcome = { $finding ->
    [better] better
    [worse] worse
    [unclear] no clear difference
    [nulls] missing votes could reverse it
    [split] the raters disagree
    [no_interval] too few clusters
   *[never_met] never met
}
votes-record = won { $wins }, tied { $ties }, lost { $losses }
votes-judged-by = This is the judgement of { $names } alone.
votes-groups = There is no single ranking, because these groups never met: { $groups }.
votes-unbeaten = There is no full ranking, because the rest never won or tied against { $names }, whose lead has no finite size.
votes-no-strengths = No system has a finite strength, as every vote between two of them went the same way.
votes-among = { $whole ->
    [yes] { $ranked } systems
   *[no] the { $ranked } systems that can be ranked together
}
votes-clear = { $name } is first of { $among }, clear of all the others, on { $sample }.
votes-unclear = No clear winner among { $among }: the greatest strength is that of { $names }, but on { $sample }, any of { $count } could be first.
votes-excluded = Votes that are blank or failed, and are left out: { $count }.
votes-unplaced = No chain of wins or ties leads to the ranked systems and back, so these have no strength: { $names }.
votes-one-cluster = With nearly all their votes in one cluster, these have no interval: { $names }.
votes-rate-meaning = A win rate counts a tie as half a win, so 50% is no difference.
votes-ranks-meaning = A system could hold any rank that no significant gap rules out, with every pair tested under one correction. Its win rate also depends on whom it met.

votes-rates-title = Win rates
votes-contrasts-title = Against { $baseline }
votes-matrix-title = Head to head: each row's win rate against each column (votes)
votes-first-of = { $title }, the first { $shown } of { $total }
votes-column-rate = Win rate
votes-column-wins = Wins
votes-column-ties = Ties
votes-column-losses = Losses
votes-column-votes = Votes
votes-column-p = p, corrected
votes-column-result = Result
votes-axis-against = Win rate against { $baseline } (%); right is better
votes-axis-rate = Win rate against all that were met (%)
votes-axis-strength = Strength (natural logarithm of the odds); right is better
votes-legend = n = { $sample }. Lines are { $level } intervals.
votes-more = Add --all for every system.

votes-gate-check = { $candidate }: { $outcome ->
    [held] the win rate is within its tolerance
    [unsure] the win rate is past its tolerance, but not significantly
    [votes_missing] with the missing votes as losses, the win rate is past its tolerance
    [too_few_clusters] too few independent votes against the baseline for any loss to fail the gate
   *[primary_worse] the win rate is past its tolerance
}
votes-gate-detail = { $rate }, interval { $interval }; at least { $least } wanted; clusters: { $clusters }

## The screen of votes

votes-found = The files hold pairwise votes.
votes-show-all = Show every system
votes-reading-title = How the votes are read
votes-as-found = As usual
votes-winner-column = Column of winners
votes-prompt-column = Column of prompts
votes-rater-column = Column of raters
votes-value-means = “{ $value }” means
votes-meaning = { $meaning ->
    [first] first: “{ $first }” won
    [second] second: “{ $second }” won
    [tie] a tie
    [skip] skip: no vote
   *[name] name: the system so called won
}
votes-tolerance-label = The win rate may be under 50% by (as in 5pp)
