## Refusals

governance-no-pi = this study has no principal investigator
    .hint = Name one first.
    .command = sealbook govern pi DIR NAME --purpose TEXT
governance-not-pi = only the principal investigator, { $pi }, can do this
governance-pi-exists = the principal investigator is named already
    .hint = The PI can name another by an override.
governance-needs-person = a decision or an override must be a person's
governance-fields-blank = these are blank: { $fields }
governance-lowering = lowering the mode or the risk bypasses a policy (rule: explained overrides)
    .hint = The PI can do so by an override.
    .command = sealbook govern override DIR --mode MODE --risk RISK --by NAME --why TEXT --policy-version N
policy-out-of-range = a policy's floors are shares from 0 to 1, its review floor is 1 to 6, and its days and uses are 1 or more
agreement-floor-out-of-range = the floor for the raters' agreement must be from 0 to 1
override-incomplete = an override must name who, why and the policy version (rule: explained overrides), and lacks: { $fields }
    .hint = The present version is { $version }.
override-version = the override names version { $named } of the policy, and the present one is { $version } (rule: explained overrides)
override-publish-risk = publish mode needs a risk of at least L2 (checked measurement)
override-one-change = an override makes exactly one change
    .hint = Give a gate's status, a mode and risk, new values of the policy, or a PI.
publish-mode = the study is not in publish mode (rule: gate before publishing)
    .hint = Move it there, and record the gate. A bundle can be exported in any mode.
    .command = sealbook govern frame DIR --mode publish
publish-gate-due = run { $run } has no gate that holds for the study as it is now (rule: gate before publishing)
    .hint = Record the gate.
    .command = sealbook govern gate DIR --run { $run }
publish-gate = the gate of run { $run } says “{ gate-status }”, and publishing needs a pass or a flag (rule: gate before publishing)
    .hint = Supply what is missing, or have the PI override the gate.
adopt-gate = the gate of run { $run } says “{ $status }”, so adopting the run or a finding from it needs an override (rule: explained overrides)
    .hint = Supply what is missing, or have the PI override the gate and say why.
    .command = sealbook govern override DIR --run { $run } --gate flag --by NAME --why TEXT --policy-version { $version }
adopt-gate-due = run { $run } lacks a current gate, and its last gate or the checks as they stand hold it back
    .hint = Record the gate.
    .command = sealbook govern gate DIR --run { $run }
gate-needs-owner = the gate says rework, which needs an owner
    .hint = Name who is to supply what is missing.
    .command = --owner NAME
gate-none = run { $run } has not been through the gate
    .hint = Record the gate first.
    .command = sealbook govern gate DIR --run { $run }
gate-same = the gate of run { $run } says that already
gate-ledger-fails = the ledger does not verify, so no gate can be recorded: { $cause }
handoff-event = event { $seq } took in no outputs, ratings, scores or review
handoff-incomplete = a handoff cannot be accepted without these (rule: complete handoffs): { $fields }
    .hint = Fill them in, or send it back. The list of open issues may be empty, but must be given.
memory-incomplete = a finding needs a statement, a curator and a source result (rule: sourced findings), and lacks: { $fields }
memory-undecided = the PI has not adopted or published run { $run } (rule: sourced findings)
    .hint = Record that decision first.
    .command = sealbook govern decide DIR adopt --run { $run } --by NAME --why TEXT
memory-gate-lapsed = the gate of run { $run } no longer holds for the study as it is (rule: sourced findings)
    .hint = Record the gate again.
    .command = sealbook govern gate DIR --run { $run }
memory-known = this study has that finding already
memory-unknown = no finding has the id “{ $id }”
    .hint = List the findings.
    .command = sealbook findings
replacement-unchecked = the code scorer “{ $scorer }” takes the place of the judge “{ $judge }”, and has not passed a check against it
    .hint = Score one run with both, and check the scorer against the judge there.
    .command = sealbook govern replace DIR --run N --judge { $judge } --scorer METRIC
replacement-metrics = “{ $metric }” of run { $run } cannot take that part
    .hint = Name a judge that scores single outputs, and a code scorer that reads their text. Both need a fixed range.
alert-unknown = no alert “{ $alert }” waits to be resolved{ $count ->
    [0] { "" }
   *[other] . These do: { $known }
}

## The frame and the policy

governance-mode = { $mode ->
    [explore] Explore
    [produce] Produce
   *[publish] Publish
}
governance-risk = { $risk ->
    [L0] L0 (sound record)
    [L1] L1 (honest evidence)
    [L2] L2 (checked measurement)
   *[L3] L3 (reviewed report)
}
governance-duty = { $duty ->
    [author] Author
    [operator] Operator
    [rater] Rater
    [adjudicator] Adjudicator
   *[reviewer] Reviewer
}
governance-sentence = Mode: { $mode }. Risk: { $risk }. { $has_pi ->
    [yes] Principal investigator: { $pi }.
   *[no] No principal investigator is named.
}
governance-purpose = Purpose: { $text }
governance-conflict = { $name } holds roles that conflict
governance-escalation = Event { $seq } raised the risk a level: { $cause ->
    [two_reworks] a second rework
    [handoff_sent_back] a handoff was sent back
   *[move_to_publish] the move to publish mode
}.
governance-figure = { $figure ->
    [rejection] Handoffs sent back
    [reworks] Reworks
    [findings] Findings added
    [reused] Findings reused
    [past] The PI went past the gate
    [back] The PI was stricter than the gate
   *[time] Time in state: { $state }
}
governance-duration = { $hours } h { $minutes } min
policy-version = Policy version { $version }.
policy-in-words = Raters' agreement must exceed { $agreement }, a review accepts from { $review }, and a code scorer replaces a judge from { $replacement }. A run is stale after { $days } days, and a case is worn after { $uses } runs.
policy-non-goals = Non-goals: { $text }
procedure-agreement-floor = agreement must exceed { $floor }

## Handoffs, the gate, overrides and decisions

handoff-verdict = { $accepted ->
    [yes] Accepted
   *[no] Sent back
}
handoff-of-event = { $what ->
    [outputs] Outputs
    [ratings] Ratings
    [scores] Scores
   *[review] Review
} of run { $run } (event { $seq })
gate-status = { $status ->
    [pass] Pass
    [flag] Flag
    [rework] Rework
   *[block] Block
}
gate-sentence = { $status ->
    [pass] Run { $run } has all the evidence that { $risk } requires.
    [flag] Run { $run } may go on at { $risk }, with what is flagged shown in its report.
    [rework] Run { $run } lacks something that { $risk } requires, which can still be supplied.
   *[block] Run { $run } lacks something that { $risk } requires, and only a new run can supply it.
}
gate-requirement = { $requirement ->
    [ledger] Ledger
    [roles] Roles
    [handoffs] Handoffs
    [evidence] Evidence class
    [measurement] Measurement
    [review] Independent review
   *[report_checks] Report checks
}
gate-found = { $found ->
    [verifies] replayed in full whenever the gate is recorded
    [no_conflict] nobody holds roles that conflict
    [conflict] somebody holds roles that conflict
    [researcher_rated] the researcher rated, with the key at hand
    [none_sent_back] none is waiting to come back
    [sent_back] work was sent back; accept its new version
    [preregistered] the plan was frozen before its results
    [declared] a replay or exploration, as the report's first lines say
    [stated] only the researcher's word puts the results after the freeze, as the report's first lines say
    [training_fit] the study had already seen these cases' labels or scores
    [not_evaluated] the run has no result yet; evaluate it
    [abandoned] the run was abandoned
    [raters_agree] blind raters agree at α = { $value }, above { $floor }
    [raters_disagree] blind raters agree at α = { $value }, not above { $floor }
    [no_agreement] the raters' agreement cannot be computed
    [judge_checked] the judge passed its instrument check
    [judge_unchecked] the judge has no passed instrument check; run one in this study
    [code_scored] scored by code, with no blind rating or checked judge beside it
    [imported] the scores were imported, with no blind rating or checked judge
    [accepted] overall { $value }, where { $floor } or more accepts
    [not_accepted] overall { $value }, where { $floor } or more accepts; answer the comments and ask again
    [no_review] there is none; ask for one
    [checks_passed] all four passed
    [checks_incomplete] none failed, but one lacked an input
    [checks_failed] one failed; correct the report and record them again
   *[no_checks] none is recorded; run and record them
}
gate-said = The gate's checks said “{ $status }” at event { $seq }. Mode: { $mode }. Risk: { $risk }.
gate-overturned = The PI changed that to “{ $status }”.
gate-owner = The rework is owned by { $owner }.
gate-checks-said = Overturned; the checks said “{ $status }”
gate-unrecorded = This is what the checks say now. It is not recorded yet.
gate-checks-recorded = The checks are recorded for the gate of run { $run }.
gate-explore = In explore mode, whatever is missing is only flagged.
override-in-words = Override by { $by } at { $at }, under policy version { $version }. { $change } Reason: { $why }
override-gate = The gate of run { $run } was set to “{ $status }”.
override-frame = The mode was set to “{ $mode }” and the risk to { $risk }.
override-policy = The policy for later runs was changed. { $policy }
override-pi = { $name } became the principal investigator.
decision-name = { $decision ->
    [adopt] Adopt
    [revise] Revise
    [publish] Publish
   *[stop] Stop
}
decision-in-words = The PI's decision on run { $run } is “{ $decision }”. Reason: { $why }
replacement-verdict = { $passed ->
    [yes] May replace it
   *[no] May not replace it
}

## Findings

memory-provenance = From “{ $study }” { $sources }. Gate: { $gate }. Decision: { $decision }{ $made_up ->
    [yes] . Made-up data
   *[no] { "" }
}.
memory-empty = No findings yet. They are adopted on a study's Governance screen.
memory-none = No finding matches.
memory-offered = An earlier finding may bear on this plan: “{ $statement }” (sealbook govern reuse DIR { $id })

## The audit

audit-label = { $state ->
    [clean] Clean
    [alerts] Alerts
   *[failed] Fails
}
audit-sentence = { $state ->
    [clean] The chain and the four invariants hold, and no alert is open.
    [alerts] The chain and the four invariants hold. { $count ->
        [one] 1 alert is
       *[other] { $count } alerts are
    } open.
   *[failed] The ledger does not verify, so nothing after the failure can be trusted.
}
audit-chain = Chain and replay
audit-chain-found = events: { $events }; results recomputed: { $results }; blobs withheld: { $withheld }
audit-partial = Some private texts are withheld, so what rests on them was not checked.
audit-finding-past-gate = The finding of event { $seq } was added although its gate said “{ $status }”. Rules version 1 allowed that without an override.
ruling-gate = Gate: { $status }.
ruling-decision = Decision: { $decision }. The gate said “{ $status }”.
ruling-decision-ungated = Decision: { $decision }. No gate was recorded.
ruling-override = Override. { $change }
ruling-whole-study = Whole study
ruling-by-checks = Sealbook's checks
ruling-grounds = { $mode } mode, risk { $risk }. { $found }
ruling-all-met = Every requirement was met.
audit-invariant = { $invariant ->
    [I1] Complete handoffs
    [I2] Gate before publishing
    [I3] Sourced findings
   *[I4] Explained overrides
}
audit-invariant-found = { $holds ->
    [yes] holds; events that it governs: { $count }
    [no] the event at which the replay fails is one that it governs
   *[unknown] not checked past the failure
}
alert-stale = Run { $run } stayed { $days } days in one state: { $state }
alert-overuse = Run { $run } uses cases that more than { $limit } runs have used: { $count }
alert-drift-name = The judge “{ $model }” has answered under several names: { $names }
alert-drift-check = The judge “{ $model }” once passed its instrument check, and failed it in run { $run }
alert-conflict = { $name } is an author, and a rater of run { $run }
alert-backup = { $ever ->
    [yes] A run has moved on since the last backup
   *[no] No backup of this study is known
}
alert-proposal = { $kind ->
    [stale] Take the run further, or abandon it.
    [overuse] Finish or abandon that run, and use new cases from now on.
    [drift] Run the judge's instrument check again.
    [conflict] Have somebody else rate, or finish the run and say so in its report.
   *[backup] Take a backup.
}
alert-state = { $state ->
    [resolved] { $id } is resolved, and stays open until its check passes. { $proposal }
    [passes] { $id } passes its check now, and stays open until a person resolves it.
   *[open] { $proposal } Then resolve { $id }.
}
