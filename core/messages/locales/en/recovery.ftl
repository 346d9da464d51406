## Trying a model

try-failed = { $model } was tried, and does not work: { $cause }
    .hint = Correct its name, its address or the setting. The address is the one before /chat/completions, and often ends in /v1. To go on without a try, as for Batch files, say so.
    .command = add --untried
try-unknown = { $model } could not be tried: { $cause }
try-outcome = { $outcome ->
    [wrong] Does not work
   *[unknown] Not tried
}
try-anyway = Go on without
try-anyway-text = Not every model answered a short test call. Cancel to correct it or to give its key. Go on if you use Batch files, or if the server is not up yet. A name or an address can still be corrected later, as a recorded deviation.
try-keys = Keys for trying the models
try-keys-help = Before the freeze, each model gets one short test call, which holds nothing of your study.
try-key = Key for { $endpoint }

## Correcting one

correction-heading = Correct a mistyped model
correction-help = These models have not given a usable reply yet. A correction holds for all their calls from now on, and the results state it.
correction-endpoint = Right address
correction-model = Right name
correction-key = Key to try it with
correction-send = Record the correction
correction-same = the correction changes neither the name nor the address
correction-refused = { $model } cannot be corrected: it has given a usable reply, has no call left to make, or was frozen under version 1
    .hint = To use another model, clone the run or change the lab's settings. If its server has moved, give the new address with the calls.
correction-none = no such model can be corrected: each has given a usable reply, has no call left to make, or was frozen under version 1
    .hint = To use another model, clone the run or change the lab's settings. If its server has moved, give the new address with the calls.
correction-ambiguous = several models could be meant: { $known }
    .hint = Say which one is mistyped.
    .command = add --from-model NAME or --from-endpoint URL
deviation-model-corrected = A model was corrected before it had given a usable reply: calls for { $from } go to { $to }.

## Asking again

unusable-replies = { $count } of { $total } { $work ->
        [judge] ratings by a model
       *[generate] replies
    } cannot be used: { $flaws }.
ask-again = Ask for them again
ask-again-text = All the unusable replies are set aside, and their calls are open again. They stay in the ledger, and the results say how many there were. Mend the server first: the requests will be the same.
ask-again-nothing = run { $run } has no unusable reply that can be asked for again
    .hint = Outputs can be asked for again until the seal, and a model's ratings until the evaluation. Those of a pilot that has been read stand.
ask-again-late = run { $run } has been scored, so its failures stand
ask-again-version = run { $run } was frozen under version 1, in which the first reply to a call stands
    .hint = Clone the run, or in a lab abandon it and start it again.
deviation-asked-again = { $work ->
        [judge] Ratings by a model
       *[generate] Replies
    } that were set aside before any score was computed, to be asked for again: { $flaws }.
deviation-asked-again-conditions = The replies that were set aside, by condition: { $counts }.
loop-run-broken = Run { $run } was not scored. { $cause } Mend the server and ask for them again, on the run's screen or with `sealbook study retry`; or go on with that run by hand. Then start the loop again.
calls-under-way = this study's model calls are under way, here or in another tab
    .hint = Wait for them, or stop them in the tab that started them.
calls-under-way-mark = Calling a model
calls-of-run = Replies in this run

## In a lab

final-predictions-unusable = The final test stays unopened: { $count } of the { $total } predictions of “{ $condition }” cannot be used.
    .hint = Mend the server and ask for them again. Or abandon this run, which does not spend the test, and change the settings.
    .command = sealbook persona retry DIR
final-labels-unusable = The final test is not scored yet: { $count } of the labeller's replies cannot be read.
    .hint = Mend the server and ask for them again. To score it as it is, evaluate the run with a reason.
    .command = sealbook persona retry DIR
final-abandon-warning = The final test has been revealed, and is opened only once. If you abandon it, this lab will never have a final result.
    .hint = If its labels are the trouble, ask for them again instead.
    .command = to abandon it all the same, add --spend-final-test
final-abandoned = The final test was revealed and then abandoned. It has no result, and cannot be run again.
repanel-short = Too few scored cases are left to replace the held ones. The panel would have { $count } of { $size }, so this iteration would end with no selection. You can then score more development cases and try the candidates again.
rerate-nothing = People have nothing to rate: the held cells are predictions that failed.
    .hint = Replace the held cases.
    .command = sealbook persona repanel DIR
lab-not-paused = The lab is not waiting on unusable replies.
lab-candidates-ready = The candidates
diagnosis-of-loop = The loop froze this panel by itself, on any failure, for the goal “{ $outcome }”.
diagnosis-reviews = The last reviews said: { $comments }
diagnosis-findings = Findings so far: { $findings }
