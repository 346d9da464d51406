### Rating as the researcher sees it.

## What can be wrong with a rubric

question-free-text = free text has no score, so it cannot be a metric's question
    .hint = Ask it after a scored question, as that question's free text.
question-preference = a preference has three answers, in this order: the first output, the second, and a tie
question-weights-unused = kappa weights need an ordered scale
preference-direction = on a preference, higher is always better
    .hint = Word the question so that the better output is the one to pick.
too-many-pairs = cases × pairs of conditions × replicates come to more than the limit of { $limit }
procedure-unused = the plan has settings for raters, but no rated metric
overlap-out-of-range = the overlap is a share from 0 to 1
adjudication-needs-two = adjudication needs at least two raters for each output
neutral-name = each condition needs a neutral name of its own that gives no real name away, and “{ $name }” is not one
known-item = { $kind ->
    [practice] practice item
   *[check] attention check
} { $number }
known-item-metric = “{ $metric }” is not a rated metric; those are { $known }
known-item-shown = it needs a text for “{ $name }”, as the real items have
known-item-outputs = it needs { $count ->
    [one] one output
   *[other] { $count } outputs
}
known-item-answer = its right answer must be one of { $options }

## With packets and returns

nothing-to-rate = the plan has no rated metric
nothing-to-adjudicate = there are not enough open disagreements to give each of these raters one
    .hint = Only a plan that asks for adjudication has a queue, and it fills as the returns come in.
rater-names = name 1 to { $limit } raters, each with a name of their own
rater-two-spellings = “{ $name }” has a packet already, and this name differs only in letter case
    .hint = Spell the name as before, or give another person another name.
rater-is-person = “{ $name }” already has a packet as a person
    .hint = Give the model a name of its own.
replacing-themselves = a rater cannot take over their own items
too-many-raters = too little is left that { $raters ->
    [one] this rater could take
   *[other] each of these { $raters } raters could take
}
    .hint = Items that are answered or in a packet are not dealt again, and nobody rates one twice. If a rater has dropped out, reassign their items.
    .command = --replacing NAME
ratings-missing = for { $metric }, { $count } of { $total } items have no rating that counts yet
    .hint = Issue packets and add the returns, or state why you evaluate without them.
    .command = sealbook study add ratings DIR RETURN, or --missing REASON
disputes-open = for { $metric }, disagreements still waiting for adjudication: { $count }
    .hint = Give them to an adjudicator, or state why you evaluate without them.
    .command = sealbook study packets DIR --adjudicate --rater NAME --out FOLDER
unknown-packet = run { $run } issued no packet { $packet }
not-the-rater-page = this is not the built rater's page
    .hint = Build the app, and use its rater.html.
    .command = --page dist/rater.html
return-other-packet = this return answers packet { $packet }, which run { $run } did not issue
    .hint = Check that it belongs to this study and this run.
return-no-consent = this return has answers, but not the consent that the plan asks for
return-after-reference = { $rater } has since been given the reference answers, so their earlier packet takes no new answer

## With a table of ratings

several-rating-columns = more than one column is marked as the rating
    .hint = Keep one, and ignore the others.
rater-count = agreement needs 2 to { $limit } raters, and this table has { $count }: { $raters }
    .hint = Check which column is taken as the rater.
    .command = --rater COLUMN
rater-respelled = the rater “{ $name }” is also spelled in another letter case or Unicode form
    .hint = Spell each rater one way.
rating-twice = duplicate row: “{ $rater }” already rated item “{ $item }” in row { $first }
    .hint = If they rate different outputs, call the column that tells those apart “condition”. If the table has a row for each rater, say which column names the raters. Remove a row only if it is a true repeat.
scale-repeats = the scale has a blank or repeated level
value-off-scale = “{ $value }” is not on the scale { $scale }
too-many-levels = there are more than { $limit } distinct values, too many for a rating scale
    .hint = Check that only ratings are taken as ratings.
note-blank-ratings = Blank ratings, which count as missing: { $count }.
note-sparse-raters = Raters with under half of the { $most } ratings that the busiest gave: { $raters }. Check that no name is misspelt.
note-scale-assumed = { $kind ->
    [numbers] The scale is taken to be the values that occur, equally spaced: { $scale }. If it has further levels, give the whole scale, since the weights and AC1 depend on it.
   *[words] The values are taken as unordered categories, in any letter case: { $scale }. If they have an order, give the scale.
}

## The plan

fact-procedure = Rating procedure
procedure-overlap = more than one rater on { $share } of the cases
procedure-adjudicate = disagreements go to blind adjudication
procedure-consent = raters give consent first
procedure-practice = practice items: { $count }
procedure-checks = attention checks: { $count }, of which a rater may fail { $allowed }
procedure-guess = raters guess the condition at the end
metric-free-text = then free text: “{ $text }”
weights = { $weights ->
    [linear] linear kappa weights
    [quadratic] quadratic kappa weights
   *[none] no kappa weights
}
procedure-overlap-share = Share of cases with that many
procedure-overlap-help = The other cases get one rater. Agreement needs items that several have rated.
procedure-adjudicate-add = Send disagreements to a blind adjudicator
procedure-consent-add = Ask for consent first
procedure-consent-text = Consent text
procedure-guess-add = At the end, ask raters to guess the condition
procedure-guess-text = The question
procedure-neutral-name = What raters call “{ $name }” (optional)
procedure-allowed = Checks that a rater may fail
procedure-allowed-help = A rater who fails more is excluded, and their items are dealt again.
known-add = { $kind ->
    [practice] Add a practice item
   *[check] Add an attention check
}
known-output = Output { $number }
known-answer = Right answer
known-feedback = Feedback

## The Rating screen

raters-title = Raters
raters-names = Raters' names
raters-help = Planned raters for each output: { $planned }. Names stay private; the ledger uses pseudonyms.
raters-models = These raters are models, not people
rating-open = Open the rating
rating-unplanned = Nothing is rated in this run
rating-unplanned-text = When a metric is rated blind by people, their packets go out and come back here.
rating-early = Rating has not started
rating-early-text = Packets can be made once the outputs are sealed and any labels revealed.
rating-packets = Packets
rating-rated = Items fully rated
rating-finished = All rated: go on to evaluate
rating-unassigned = Planned ratings that are in nobody's packet: { $count }.
rating-ready = Ready for the questions that show the reference: { $names }.
rating-download = Download the packet
rating-download-json = As JSON
rating-send = Send each rater their packet, and nothing else of the study. It opens by itself, with no network. For a phone, put it on any static host and send its address. A JSON packet opens at
rating-drop = Returns from your raters
rating-others = Send packets to raters
rating-issue = Make the packets
rating-issue-text = The items are dealt among these raters. No packet says which condition made an output.
rating-reassign = Reassign
rating-reassign-text = The items that { $name } has not answered go to others. Answers that are in, or that still come, all count.
rating-reassign-names = Who takes them?
rating-own = Rate by yourself
rating-own-text = You see the same blind form as any rater. The results will say that you had access to the vault.
rating-own-start = Start rating
rating-researcher = The researcher
packet-mark = { $mark ->
    [model] a model
    [researcher] has the vault
    [references] with references
    [adjudication] adjudication
    [released] reassigned
   *[excluded] excluded: failed attention checks
}
adjudication-title = Adjudication
adjudication-queue = Disagreements in the queue: { $count }. The adjudicator sees each item blind, without the earlier answers.
adjudication-name = Adjudicator's name
adjudication-issue = Make their packet
adjudication-own = Adjudicate by yourself
unblinding-title = What could unblind a rater
unblinding-name = Outputs that name their own condition or model: { $count }, in { $cases }.
unblinding-pair = { $a } from { $b } on { $share } of cases

## Agreement

agree-title = Agreement
agree-lead = How far raters give the same answers, beyond what chance would give.
agree-scale = The whole scale, lowest first, separated by commas (optional)
agree-scale-apply = Use this scale
agreement-open = See the agreement
agreement-title = { $metric }: { $text }{ $by ->
    [models] {" "}(models, apart from people)
   *[people] {""}
}
agreement-sentence = Raters agree { $raw } of the time on the { $n ->
    [one] one item
   *[other] { $n } items
} rated more than once. { $name } is { $alpha }.
agreement-none = No item has been rated by two raters, so agreement cannot be computed.
agreement-help = Beyond raw agreement, 1 is perfect and 0 is what chance gives. Intervals come from resampling the items.
agreement-pairs = Each pair of raters
agreement-confusion = Confusion matrix
agreement-disputes = The most disputed items
agreement-remarks = Remarks and flags
agreement-pace = Each rater's pace
confusion-corner = { $a } ↓  { $b } →
resolved-by = Resolved by { $rater }
coefficient = { $coefficient ->
    [raw_agreement] Raw agreement
    [kappa] Cohen's kappa
    [kappa_linear] Kappa, linear
    [kappa_quadratic] Kappa, quadratic
    [fleiss_kappa] Fleiss' kappa
    [gwet_ac1] Gwet's AC1
    [alpha_nominal] Krippendorff's alpha (nominal)
    [alpha_ordinal] Krippendorff's alpha (ordinal)
   *[alpha_interval] Krippendorff's alpha (interval)
}
coefficient-meaning = { $coefficient ->
    [raw_agreement] how often two raters give the same answer
    [fleiss_kappa] beyond chance; low when one answer is very common
    [gwet_ac1] beyond chance; steady when one answer is very common
    [alpha_nominal] beyond chance; allows missing ratings
    [alpha_ordinal] a near miss counts less, by rank
   *[alpha_interval] a near miss counts less, by steps on the scale
}
undefined = { $why ->
    [no_shared_item] no shared item
    [one_value] only one value was given
    [unequal_counts] items have different numbers of ratings
   *[unordered] the values have no order
}
column-coefficient = Coefficient
column-value = Value
column-items = Items
column-rater = Rater
column-raters = Raters
column-pace = Median seconds an answer
column-checks = Checks failed
column-remark = About
column-text = Text
column-without = Without
column-verdict = Verdict

## Beside the results

win-rate = win rate { $rate }
win-rate-axis = { $metric } (win rate, %)
win-rate-against = win rate against { $baseline }
finding-preference = { $candidate } has a win rate of { $rate } against { $baseline } on { $metric }
share-of = { $share } ({ $count } of { $total }; interval { $lo } to { $hi })
finding-position = On { $metric }, raters who chose a side picked the first in { $share }{ $beyond ->
    [yes] , a bias of position. Sides are balanced, so it favours no condition.
   *[no] .
}
finding-guesses = Raters guessed the condition right in { $share }, where chance gives { $chance }. { $beyond ->
    [yes] Right or swapped, their guesses tell the conditions apart, so the rating was not fully blind.
   *[no] That does not show that they could tell the conditions apart.
}
leave-out = { $count ->
    [0] The verdict survives leaving out any one rater.
   *[other] The verdict changes when one of these raters is left out: { $raters }.
}
deviation-under-rated = Items with fewer ratings than planned: { $count }.
deviation-had-vault = Rated by the researcher, who had access to the vault: { $raters }.
deviation-models = These raters are models, not people: { $raters }.
deviation-released = Dropped out, and their open items were reassigned: { $raters }.
deviation-excluded = Excluded by the plan's rule for failing attention checks: { $raters }.
deviation-adjudicated = Disagreements resolved by blind adjudication: { $count }, by { $raters }.
