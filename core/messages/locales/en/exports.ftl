### Other tools' exports.

tool = { $tool ->
    [inspect] Inspect AI
    [lm_eval] lm-evaluation-harness
    [promptfoo] promptfoo
    [batch] OpenAI Batch
    [deepeval] DeepEval
    [swe_bench] SWE-bench
    [helm] HELM
    [lighteval] lighteval
    [alpaca_eval] AlpacaEval
    [braintrust] Braintrust
    [langfuse] Langfuse
   *[label_studio] Label Studio
}
import-tools = Results of Inspect AI, promptfoo, lm-evaluation-harness, DeepEval, Ragas, HELM, Braintrust, Langfuse, Label Studio and other tools are read as they are.

## Refusals

export-has-only-totals = this { $name } file has only totals, and no score for each case
    .hint = Give { $wanted } of each run instead.
row-without-input = row { $row } has neither an id nor an input, so it cannot be paired
    .hint = Export the run again with its inputs, or remove that row.
scores-unreadable = the scores in row { $row } are not a list of names and values
    .hint = The cell may have been cut off by a spreadsheet. Give the file as the tool wrote it.
status-unreadable = “{ $text }” under “{ $column }” does not say PASS, FAIL or ERROR
    .hint = Give the file as promptfoo wrote it, or its results as JSON.
log-too-many-metrics = the scores have more than { $limit } names
    .hint = Export only the scores that you want to compare.
samples-all-invalidated = every sample of this log has been marked as invalid
    .hint = Run the evaluation again.
scales-opposite = “{ $metric }” passes on one side of its threshold here, and on the other in { $first }, so the scales are opposite
    .hint = DeepEval has reversed some metrics between versions. Score both runs with one version.
report-lists-no-failures = this SWE-bench report does not list both the resolved instances and the unresolved ones
    .hint = Give the report that the harness writes, with resolved_ids and unresolved_ids, or the leaderboard's per_instance_details.json.
report-contradicts-itself = “{ $case }” is listed as both resolved and unresolved
    .hint = Give the report of one run, as the harness wrote it.
instances-all-perturbed = every instance in this HELM file is perturbed
    .hint = Run the scenario with its original instances too.
references-differ = these outputs were judged against “{ $here }”, and those in { $first } against other outputs (“{ $there }”), so their win rates cannot be compared
    .hint = Judge both models against the same reference outputs. One file alone compares a model with its reference.
spans-without-roots = this Braintrust export has no root spans, which hold the inputs
    .hint = Export the whole experiment, with span_parents and without a filter on spans.
scores-without-cases = these Langfuse scores name only traces, and not the case or the run that each trace is of
    .hint = Give with them an export of each run's traces, or each run as /api/public/datasets/NAME/runs/RUN returns it.
run-without-scores = no trace of this Langfuse run has a score
    .hint = Export the table of scores for the time of the run, and give that file too.
runs-not-told-apart = row { $row } repeats an earlier case, and this Langfuse export does not say which run each is of
    .hint = Filter the table to one run at a time, and give a file for each.

## Notes

note-log-errors = rows that ended in an error ({ $count }) { $tool ->
    [promptfoo] score 0, as promptfoo has it
    [swe_bench] or an empty patch score 0, as SWE-bench has it
   *[other] have only the scores that the tool gave them
}: { $cases }
note-invalidated = left out samples that were marked as invalidated ({ $count }): { $cases }
note-metric-errors = scores that ended in an error ({ $count }) are missing, and DeepEval counts their cases as failed under “success”: { $metrics }
note-other-judges = these scores were given by { $here }, and those in { $first } by { $there }. A difference may be the judges'
note-unattempted = left out instances that were not run ({ $count }). Of the whole data set, { $resolved } of { $total } are resolved
note-machine-faults = SWE-bench suspects its own environment in some failures ({ $count }), and still counts them as unresolved: { $cases }
note-perturbed = left out the rows of perturbed instances ({ $count }), as HELM's main figures do
note-other-splits = left out rows that are not of the test split ({ $count }), since HELM reports each split apart
note-win-rate = win_rate is against “{ $reference }”, and is not controlled for length
note-no-preference = rows without a preference from 1 to 2 ({ $count }) have no score, as in AlpacaEval
note-rootless-traces = left out traces whose root span is not in the file ({ $count })
note-lost-zeros = some traces lack a score, and none scores 0: { $metrics }. Some versions of Langfuse leave zeros out of an export of traces, so give the export of scores too
note-traces-without-input = left out traces without an input ({ $count })
