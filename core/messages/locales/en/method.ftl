## What the method adds to results: raters, several candidates, rankings and earlier versions

method-default-decided = No verdict. { $cause }
method-of-contrast = { $metric }, { $candidate } against { $baseline }: { $text }
method-lost-to-correction = The interval leaves out 0, but with several comparisons one may do so by chance. Corrected for their number, p { $p }.
method-too-few-differ = The interval leaves out 0, but only { $count ->
    [one] one independent case differs
   *[other] { $count } independent cases differ
}, and so few can all fall one way by chance.
method-lost-to-test = The interval leaves out 0, but swapping the two conditions at random gives a difference this large too often (p { $p }).

method-judgement-of = This is the judgement of { $names }{ $kind ->
    [models] {" "}(models, not people)
   *[people] {""}
}{ $split ->
    [yes] , whose own results do not all point this way.
   *[no] {" "}alone.
}
method-rated-by-models = The raters are models, not people.
method-allows-for-raters = Allows for raters' tastes
method-stretch = { $count } raters; the interval is { $stretch } times as wide as for the cases alone
method-each-rater = Each rater's own result

method-best-clear = { $candidate } is also significantly ahead of every other candidate.
method-best-level = The data does not tell { $candidate } apart from { $names }.
method-best-beaten = { $cause ->
    [guardrail] Ahead of { $candidate }, but outside a guardrail: { $names }.
   *[circle] Every candidate loses to another, and { $candidate } loses to { $names }.
}
method-beaten-by = It is significantly behind { $names }.
method-runner-up = Runner-up: { $candidate }
method-outdone = Outdone: { $candidate }

method-current = By today's method (version 2)
method-current-detail = { $measured }, p { $p }
method-current-interval = By today's method (version 2), { $interval }.
method-verdict-differs = That is the verdict recorded under version 1. Under version 2 it would be “{ $verdict }”.
method-significance-differs = That was recorded under version 1. Under version 2 the difference { $significant ->
    [yes] would be significant.
   *[no] would not be established.
}

leave-out-some = The verdict survives leaving out any one of the { $count } raters, of { $total }, who move the difference most.
raters-of-two-kinds = { $name } is a model, and cannot share a deal with people
    .hint = Make the models' packets and the people's packets in separate steps.

leaderboard-strength-meaning = Strengths are Bradley–Terry's, over every pair that was judged, with a tie as half a win. A lead of 1 means odds of about 2.7 to 1.
leaderboard-unbeaten = Never lost or tied against the rest, and so has no finite strength: { $names }.
leaderboard-winless = Never won or tied against the rest, and so has no finite strength: { $names }.
leaderboard-never-met = There is no single ranking on { $metric }, because these groups were never judged against each other: { $groups }.
leaderboard-strength-axis = Strength on { $metric } (natural logarithm of the odds)
leaderboard-strength-legend = n = { $n }. Lines are { $level } intervals of the strengths. A filled point could be first.
column-strength = Strength

power-test = For { $power } power at alpha { $alpha }. The figures are only as good as the assumed noise.
power-without-range = That is for a score with no fixed range, such as a length. One from 0 to 1, or on a rating scale, needs more: give its range.
power-range = The score has a fixed range, unlike a cost, a time or a length

plan-interval = Interval
plan-interval-kind = { $kind ->
    [percentile] Percentile bootstrap (too narrow with few cases)
   *[bayesian] Bayesian bootstrap (recommended)
}
plan-raters = The raters are
plan-raters-role = { $role ->
    [panel] the panel whose own judgement is wanted
   *[sample] a sample of people like them
}
plan-raters-help = From three raters, a sample's interval allows for their tastes. A panel's result holds for its members alone, and all must point the same way.
